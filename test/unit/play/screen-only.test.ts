// Card games that make no requests, so that only the order on the screen says which game a hand is of.
import { expect, test } from 'vitest';
import { Browser } from '../../harness/background';
import { game } from './games';

const showHand = (page, { deck }, nonce) =>
  page.show({
    rounds: [
      { hand: nonce + 1, cards: { zones: [{ name: 'screen/hand', role: 'own', piles: [deck(nonce).slice(0, 12)] }] } },
    ],
  });

function play(page, played) {
  const { hash: commitment, clientSeed, seed: serverSeed } = played;
  page.show({ commitment, clientSeed });
  for (const nonce of [0, 1]) showHand(page, played, nonce);
  page.show({ commitment, clientSeed, serverSeed });
}

test('each game on one page keeps its own hands', async () => {
  const browser = new Browser();
  const page = browser.open();
  for (const name of ['a', 'b', 'c']) play(page, game(name));
  expect((await browser.audits()).map(({ rounds }) => rounds.matched)).toEqual([2, 2, 2]);
});

test('a hand that is still appearing at the reveal is not given to a pair in another tab', async () => {
  const browser = new Browser();
  browser.open(1).http('/api/seeds', undefined, { serverSeedHash: game('pair').hash, nonce: 3 });
  const page = browser.open(2);
  play(page, game('a'));
  showHand(page, game('elsewhere'), 2);
  expect(await browser.shown(2)).toMatchObject({ verdict: 'incomplete', cardsSeen: 36 });
});
