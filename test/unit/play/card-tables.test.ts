// Turns of play that a short game never reaches, each beside a rigged card that must still be caught there.
import { expect } from 'vitest';
import { Browser } from '../../harness/background';
import { bySuit, copies, roll, shuffle } from '../../sites/arithmetic';
import { upTo } from '../../sites/random';
import { at, LAST, RUMMY, sitting } from './sitting';
import { alerted, flagged, is, notAccused, twins } from './twins';
import { seedsOf } from './wheel';

const DIFFERS = is('mismatch', 'outcome-mismatch');
const calm = (verdict) => async (browser, audit) => {
  await is(verdict)(browser, audit);
  expect(browser.alerts).toEqual([]);
};
const table = (name, checks, hand) =>
  twins(name, { honest: calm('verified'), ...checks }, (rigged) => sitting(rigged, hand, { honestGames: 4 }));

table('a double and the dealer’s draws come in one reply', { rigged: DIFFERS }, ({ ask, deck, rigged }) => {
  ask('deal', {}, { hand: at(deck, [0, 2]), dealer: [deck[1]] });
  ask('double', {}, { hand: at(deck, [0, 2, 4]), dealer: at(deck, [1, 3, 5, rigged ? 44 : 6]) });
});

table('video poker’s last hand has a key of its own', { rigged: DIFFERS }, ({ ask, deck, rigged }) => {
  ask('deal', {}, { cards: deck.slice(0, 5) });
  ask('draw', { held: [0, 3] }, { finalHand: at(deck, [0, 5, 6, 3, rigged ? 30 : 7]) });
});

table('the stock is reshuffled during the other seats’ turns', { rigged: DIFFERS }, ({ ask, deck, rigged }) => {
  const hand = at(deck, [0, 4, 8, 12, 16]);
  const draw = (place, deckCount) => ask('draw', {}, { hand: hand.push(deck[place]) && hand, deckCount });
  ask('deal', {}, { hand, topCard: deck[20], deckCount: 31 });
  draw(rigged ? 47 : 21, 30);
  for (const deckCount of [10, 1, 30]) ask('pass', {}, { hand, deckCount });
  draw(5, 29);
});

table('a draw repeats a card that still lies in the discard pile', { rigged: alerted }, ({ ask, deck, rigged }) => {
  const hand = at(deck, RUMMY);
  ask('deal', {}, { hand, discard: [deck[20]], stockCount: 31 });
  ask('draw', {}, { hand: [...hand, deck[rigged ? 20 : 21]], discard: [deck[20]], stockCount: 30 });
});

table('the opponent shows a card that is still in the stock', { rigged: flagged }, ({ ask, deck, rigged }) => {
  const hand = at(deck, RUMMY);
  const theirs = RUMMY.map((place) => (rigged && place === 0 ? 50 : place + 1));
  ask('deal', {}, { hand, discard: [deck[20]], stockCount: 31 });
  ask('knock', {}, { hand, opponentHand: at(deck, theirs), stockCount: 31 });
});

table('the player picks the cut in Cribbage', { rigged: DIFFERS }, ({ ask, deck, nonce, played, rigged }) => {
  const position = 16 + ((Number.parseInt(played.seed.slice(0, 4), 16) + 11 * nonce) % 30);
  ask('deal', {}, { hand: at(deck, [0, 2, 4, 6, 8, rigged ? 13 : 10]) });
  ask('cut', { position }, { starter: deck[position] });
});

table(
  'a player leaves a table of hold’em',
  { rigged: flagged, honest: calm('reproduced') },
  ({ ask, deck, played, rigged }) => {
    const seats = played === LAST ? 5 : 6;
    ask('deal', {}, { hand: at(deck, [1, 1 + seats]) });
    ask('call', {}, { board: at(deck, [2 * seats + 1, 2 * seats + 2, rigged ? 40 : 2 * seats + 3]) });
  },
);

table(
  'a run leaves a one-suit Spider, and cards turn up after it',
  { rigged: flagged },
  ({ ask, nonce, played, rigged }) => {
    const deck = shuffle({ seed: played.seed, client: played.clientSeed }, nonce, copies(8, bySuit('S')));
    const tops = upTo(10).map((pile) => (pile < 4 ? 50 : 40) + pile);
    let tableau = tops.map((place) => [deck[place]]);
    ask('deal', {}, { tableau });
    for (const row of [54, 64]) {
      tableau = tableau.map((pile, column) => [...pile, deck[row + column]]);
      ask('draw', {}, { tableau });
    }
    // Thirteen cards go, among them all of the first pile's.
    tableau = tableau.map((pile, column) => (column === 0 ? [deck[40]] : pile.slice(0, column === 1 ? 1 : 2)));
    ask('move', {}, { tableau });
    const turned = rigged
      ? bySuit('S').find((card) => !at(deck, [40, 30, 20, 10, ...tops.map((place) => place - 10)]).includes(card))
      : deck[30];
    ask('move', {}, { tableau: tableau.with(0, [turned]).with(9, [...tableau[9], deck[40]]) });
  },
);

twins('bets without nonces overlap, after one that was lost', { rigged: flagged, honest: notAccused }, (rigged) => {
  const browser = new Browser('https://dice.test');
  const [page, seeds] = [browser.open(), seedsOf('overlapping')];
  page.http('/api/seeds', undefined, {
    scheme: 'stake/dice',
    serverSeedHash: seeds.hash,
    clientSeed: seeds.client,
    nonce: 0,
  });
  const told = (nonce) => ({ roll: (roll(seeds, rigged && nonce === 2 ? 99 : nonce) / 100).toFixed(2) });
  for (const nonces of [[0, 1], [2, 3], [4, 5], [8, 7], [10, 9], [12, 11], [13]]) {
    const answers = nonces.map(() => page.ask('/api/bet', { amount: 1 }));
    for (const [turn, nonce] of nonces.entries()) answers[turn](told(nonce));
  }
  page.http('/api/rotate', {}, { previous: { serverSeed: seeds.seed }, serverSeedHash: seedsOf('next').hash });
  return browser;
});
