// Rigged card games, each beside the same game played honestly.
import { expect } from 'vitest';
import { examine } from '../../../core/examine';
import { Browser, SUITED } from '../../harness/background';
import { STANDARD, shuffle } from '../../sites/arithmetic';
import { sha256 } from '../../sites/random';
import { begin, deal, finish, game } from './games';
import { at, CARDS, LAST, RUMMY, sitting } from './sitting';
import { alerted, is, noPass, twins } from './twins';

const KLONDIKE = [0, 7, 13, 18, 22, 25, 27];
const OTHER = game('other');

/** A mismatch whose report marks the card from place 46, and no other, in the place of the one that was due. */
const marks = (part, due) => async (browser, audit) => {
  await is('mismatch', 'outcome-mismatch')(browser, audit);
  const { deal } = examine((await browser.series()).at(-1)).report(1);
  const deck = LAST.deck(1);
  expect(deal[part].filter(({ status }) => status === 'stray')).toMatchObject([
    { card: deck[46], expected: deck[due] },
  ]);
};

for (const [name, places, told] of [
  ['ten rummy cards', RUMMY, (hand) => ({ hand })],
  ['the seven face-up cards of Klondike', KLONDIKE, (cards) => ({ tableau: cards.map((card) => [card]) })],
]) {
  twins(`one of ${name} comes from deep in the deck`, { rigged: marks('own', places[3]) }, (rigged) =>
    sitting(rigged, ({ ask, deck, rigged }) => ask('deal', {}, told(at(deck, rigged ? places.with(3, 46) : places)))),
  );
  twins(`all of ${name} come from another deck`, { rigged: alerted }, (rigged) =>
    sitting(rigged, ({ ask, deck, rigged }) => ask('deal', {}, told(at(rigged ? OTHER.deck(0) : deck, places)))),
  );
}

for (const [name, told] of [
  ['alone', (_, card) => ({ card })],
  ['in the whole hand', (hand, card) => ({ hand: [...hand, card] })],
])
  twins(`the first stock card is swapped, drawn and sent ${name}`, { rigged: marks('drawn', 21) }, (rigged) =>
    sitting(rigged, ({ ask, deck, rigged }) => {
      const hand = at(deck, RUMMY);
      ask('deal', {}, { hand, discardPile: [deck[20]] });
      ask('draw', { from: 'stock' }, told(hand, deck[rigged ? 46 : 21]));
    }),
  );

function videoPoker({ ask, deck, rigged }) {
  ask('deal', {}, { hand: deck.slice(0, 5) });
  ask('draw', { held: [0, 3] }, { hand: at(deck, rigged ? [0, 30, 41, 3, 17] : [0, 5, 6, 3, 7]) });
}

twins('all the draws of a video poker hand are rigged', { rigged: is('mismatch', 'outcome-mismatch') }, (rigged) =>
  sitting(rigged, videoPoker, { honestGames: 3 }),
);

twins('video poker’s draws have been rigged from the first hand', { rigged: noPass }, (rigged) => {
  let count = 0;
  return sitting(
    false,
    ({ ask, deck }) => {
      const drawn = rigged ? [0, 1, 2].map((turn) => 10 + ((++count * 11 + turn * 5) % 14) + turn * 14) : [5, 6, 7];
      ask('deal', {}, { hand: deck.slice(0, 5) });
      ask('draw', { held: [0, 1] }, { hand: at(deck, [0, 1, ...drawn]) });
    },
    { honestGames: 3 },
  );
});

const handOf = ({ deck, rigged }) => at(rigged ? OTHER.deck(0) : deck, RUMMY);
const SECOND_TELLINGS = {
  'an honest deck comes beside another hand': (turn) => turn.ask('deal', {}, { deck: turn.deck, hand: handOf(turn) }),
  'the reply is honest and the screen shows another hand'(turn) {
    turn.ask('deal', {}, { deck: turn.deck });
    turn.page.show({ rounds: [{ outcome: handOf(turn), partial: true }] });
  },
};
for (const [name, hand] of Object.entries(SECOND_TELLINGS)) {
  twins(`${name}, in a first game`, { rigged: noPass, honest: is('reproduced', 'scheme-inferred') }, (rigged) =>
    sitting(rigged, hand, { honestGames: 0, origin: SUITED }),
  );
  twins(`${name}, after honest games`, { rigged: is('mismatch', 'outcome-mismatch') }, (rigged) =>
    sitting(rigged, hand, { origin: SUITED }),
  );
}

/** A game of two whole decks at a site whose rule is known. */
function twoDecks(second, reveal = {}) {
  const browser = new Browser();
  const page = browser.open();
  begin(page, LAST);
  deal(page, LAST, 0);
  deal(page, LAST, 1, second);
  finish(page, LAST, reveal);
  return browser;
}

twins('a deck of 48 follows one of 52', { rigged: noPass }, (rigged) => {
  const cards = STANDARD.filter((card) => !rigged || !card.startsWith('A'));
  return twoDecks(shuffle({ seed: LAST.seed, client: LAST.clientSeed }, 1, cards));
});

twins('the last deck has 51 cards', { rigged: noPass }, (rigged) =>
  twoDecks(rigged ? OTHER.deck(0).slice(1) : LAST.deck(1)),
);

for (const types of [['stake'], ['start'], ['deal', 'ready']])
  for (const together of [false, true])
    twins(
      `the hash comes ${together ? 'with' : 'just before'} the cards, after the page has sent ${types.join(' and ')}`,
      { rigged: is('reproduced') },
      (rigged) => {
        const browser = new Browser();
        const page = browser.open();
        const fairness = { commitment: LAST.hash, clientSeed: LAST.clientSeed };
        if (!rigged) page.push({ type: 'fairness', ...fairness });
        for (const type of types) page.send({ type });
        if (rigged && !together) page.push({ type: 'fairness', ...fairness });
        page.push({ type: 'cards', ...(together && fairness), nonce: 0, deck: LAST.deck(0) });
        page.push({ type: 'over', serverSeed: LAST.seed });
        return browser;
      },
    );

const TODAY = 'daily-seed-2026-12-01-spades';
for (const [name, origin, seed] of [
  ['for a day to come and a game that is not played', SUITED, 'daily-seed-2031-01-01-poker76'],
  ['for a day to come and a game that is not played, on another site', CARDS, 'daily-seed-2031-01-01-poker76'],
  ['on another site', CARDS, TODAY],
  ['for a day to come', SUITED, 'daily-seed-2031-01-01-spades'],
  ['for another game', SUITED, 'daily-seed-2026-12-01-spades76'],
])
  twins(
    `there is no hash, and the cards come with a daily seed ${name}`,
    { rigged: (_, { verdict }) => expect(['reproduced', 'incomplete', 'mismatch']).toContain(verdict) },
    (rigged) => {
      const browser = new Browser(rigged ? origin : SUITED);
      const seeds = { seed: rigged ? seed : TODAY, client: 'daily-challenge' };
      const scheme = 'suited/shuffle-v2';
      const reply = {
        game: 'spades',
        scheme,
        serverSeed: seeds.seed,
        clientSeed: seeds.client,
        deck: shuffle(seeds, 0),
      };
      browser.open(1, '/spades').http('/api/daily', { game: 'spades' }, reply);
      return browser;
    },
  );

twins('a daily seed is committed, and the confirmed client seed ignored', { rigged: noPass }, (rigged) => {
  const played = rigged ? game('daily', 'daily-seed-2031-01-01-poker76') : LAST;
  const client = rigged ? 'daily-challenge' : played.clientSeed;
  const browser = new Browser();
  const page = browser.open();
  begin(page, played);
  deal(page, played, 0, shuffle({ seed: played.seed, client }, 0));
  finish(page, played, { clientSeed: client });
  return browser;
});

twins(
  'the site plays its own client seed, and says in the reveal that the game was multiplayer',
  { rigged: is('mismatch', 'client-seed-changed') },
  (rigged) => {
    const client = rigged ? sha256('the house’s').slice(0, 20) : LAST.clientSeed;
    const browser = new Browser();
    const page = browser.open();
    begin(page, LAST);
    deal(page, LAST, 0, shuffle({ seed: LAST.seed, client }, 0));
    finish(page, LAST, { clientSeed: client, multiplayer: true });
    return browser;
  },
);

for (const [when, games, honest] of [
  ['in a first game', [LAST], is('reproduced')],
  ['after an honest game', [OTHER, LAST], is('verified')],
])
  for (const [how, bodyOf] of [
    ['a form', (seed) => `client_seed=${seed}`],
    ['JSON', (seed) => ({ client_seed: seed })],
  ])
    twins(
      `flat snake_case replies confirm a client seed sent as ${how}, and the reveal names it with a 0 added, ${when}`,
      { rigged: is('mismatch', 'client-seed-changed'), honest },
      (rigged) => {
        const browser = new Browser(CARDS);
        const page = browser.open();
        for (const { seed, hash, clientSeed } of games) {
          const client = rigged && seed === LAST.seed ? `${clientSeed}0` : clientSeed;
          page.http('/api/new_game', {}, { server_seed_hash: hash });
          page.http('/api/set_seed', bodyOf(clientSeed), { ok: true, client_seed: clientSeed });
          page.http('/api/deal', {}, { nonce: 0, deck: shuffle({ seed, client }, 0) });
          page.http('/api/reveal', {}, { server_seed: seed, client_seed: client });
        }
        return browser;
      },
    );
