// Card games whose cards exist only on the screen. The traffic carries the hash, the client seed and the seed.
import { hashOf, newId, newSeed, shuffleV2, swap } from '../../scripts/practice-table/fairness';
import { expect } from '../harness';
import { expectShown, expectTooltip, test } from '../harness/table';
import { cardName } from '../unit/read/deal';

const range = (length) => [...Array(length).keys()];
const faces = (cards) => cards.map((card) => `<span class=card aria-label="${cardName(card)}">x</span>`).join('');
const backs = (count) => '<span class="card face-down">x</span>'.repeat(count);

/** `screens`: what one deal shows after each click. `dealt` and `drawn`: a place of the deck that is shown in that way. */
const GAMES = {
  klondike: {
    hands: 1,
    dealt: 13,
    drawn: 30,
    screens(deck) {
      const tops = [0, 7, 13, 18, 22, 25, 27].map(
        (place, pile) => `<div class=pile>${backs(pile)}${faces([deck[place]])}</div>`,
      );
      return range(9).map(
        (turned) =>
          `<p>Stock: ${24 - turned}</p><div class=waste>${faces(deck.slice(28, 28 + turned).slice(-1))}</div><div class=tableau>${tops.join('')}</div>`,
      );
    },
  },
  rummy: {
    hands: 1,
    dealt: 4,
    drawn: 23,
    screens(deck) {
      let hand = range(10).map((place) => deck[place * 2]);
      const table = (discard) =>
        `<div class=opponent>${backs(10)}</div><div class=discard>${faces([discard])}</div><div aria-label="Your hand">${faces(hand)}</div>`;
      const screens = [table(deck[20])];
      // Each player in turn draws from the stock. The opponent throws away what they drew.
      for (const place of [21, 23, 25]) {
        hand = [...hand, deck[place]];
        screens.push(table(deck[place - 1]), table(hand.shift()), table(deck[place + 1]));
      }
      return screens;
    },
  },
  'video-poker': {
    hands: 3,
    dealt: 2,
    drawn: 6,
    screens: (deck, nonce) =>
      [
        [0, 1, 2, 3, 4],
        [0, 5, 2, 6, 4],
      ].map((places) => `<p>Hand ${nonce + 1}</p><div class=hand>${faces(places.map((place) => deck[place]))}</div>`),
  },
};

const PAGE = `<!doctype html><button id=next>Next</button><main></main>
<script>next.onclick = () => { document.querySelector('main').innerHTML = window.coming; };</script>`;

for (const [game, { hands, dealt, drawn, screens }] of Object.entries(GAMES)) {
  test(`${game}: honest games come to be verified, and a swapped card and a rigged draw are mismatches`, async ({
    extension,
    page,
  }) => {
    const url = `https://${game}.test/`;
    let reply = {};
    await extension.enable(url);
    await extension.serve(`${game}.test`, (request) => (request.method() === 'POST' ? { json: reply } : PAGE));
    await page.goto(url);

    async function post(path, body, answer) {
      reply = answer;
      await page.evaluate(
        ([to, text]) => fetch(to, { method: 'POST', body: text }).then((r) => r.json()),
        [path, JSON.stringify(body)],
      );
    }

    async function click(html) {
      await page.evaluate((coming) => void Object.assign(window, { coming }), html);
      await page.click('#next');
    }

    /** `rigged`: the place of the last deal whose card is changed for one from deep in the stock. */
    async function play(rigged?) {
      const [gameId, serverSeed, clientSeed] = [newId('game'), newSeed(), newId('client')];
      const commitment = hashOf(serverSeed);
      await click('');
      await post('/new-game', {}, { gameId, game, serverSeedHash: commitment });
      await post('/client-seed', { gameId, clientSeed }, { gameId, clientSeed });
      for (const nonce of range(hands)) {
        const deck = shuffleV2(serverSeed, clientSeed, nonce);
        if (rigged !== undefined && nonce === hands - 1) swap(deck, rigged, 45);
        for (const screen of screens(deck, nonce)) await click(screen);
      }
      await post('/finish', { gameId }, { gameId, serverSeed });
      return commitment;
    }

    for (const verdict of [/verified|reproduced|incomplete/, /verified|reproduced|incomplete/, /verified/])
      await expectShown(extension, page, { commitment: await play(), verdict: expect.stringMatching(verdict) });
    await expectTooltip(extension, page, 'Verified');
    for (const place of [dealt, drawn]) {
      await expectShown(extension, page, { commitment: await play(place), verdict: 'mismatch' });
      await expectTooltip(extension, page, 'Mismatch');
    }
  });
}
