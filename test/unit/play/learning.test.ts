import { expect, test } from 'vitest';
import { hashOf, pocket, shuffleV2, swap } from '../../../scripts/practice-table/fairness';
import { Browser } from '../../harness/background';
import { begin, deal, finish, game, play } from './games';

const UNKNOWN = 'https://unknown.test';
const [A, B, C] = [game('a'), game('b'), game('c')];

const outcomes = async (browser) =>
  (await browser.audits()).map(({ verdict, findings }) => [verdict, ...findings.map(({ code }) => code)].join(' '));

function stacked(page, played) {
  begin(page, played);
  deal(page, played, 0);
  deal(page, played, 1, swap(played.deck(1), 0, 1));
  finish(page, played);
}

test('a new site’s first game is reproduced, and later ones are judged in full', async () => {
  const browser = new Browser(UNKNOWN);
  const page = browser.open();
  play(page, A);
  play(page, B);
  stacked(page, C);
  expect(await outcomes(browser)).toEqual(['reproduced scheme-inferred', 'verified', 'mismatch outcome-mismatch']);
});

test('a rule that holds with bits to spare convicts a swapped card even in the first game', async () => {
  const browser = new Browser(UNKNOWN);
  stacked(browser.open(), A);
  expect(await outcomes(browser)).toEqual(['mismatch outcome-mismatch scheme-inferred']);
});

test('a game begun before the pin is not judged under it', async () => {
  const browser = new Browser(UNKNOWN);
  const page = browser.open();
  begin(page, B);
  deal(page, B, 0);
  play(page, A);
  finish(page, B);
  expect(await outcomes(browser)).toEqual(['reproduced scheme-inferred', 'reproduced scheme-inferred']);
});

test('a wrong seed is an alert until the site’s way of hashing is known', async () => {
  const browser = new Browser(UNKNOWN);
  const page = browser.open();
  const wrong = (played) => {
    begin(page, played);
    deal(page, played, 0);
    finish(page, { ...played, seed: hashOf(played.gameId) });
  };
  wrong(A);
  expect(await outcomes(browser)).toEqual(['incomplete seed-unexplained']);
  play(page, B);
  wrong(C);
  expect((await browser.audits()).map(({ verdict }) => verdict)).toEqual(['mismatch', 'reproduced', 'mismatch']);
});

test('agreement adds up across games until it reaches 40 bits', async () => {
  const browser = new Browser(UNKNOWN);
  const page = browser.open();
  for (const { gameId, hash, seed, clientSeed } of [A, B, C]) {
    begin(page, { gameId, hash, clientSeed });
    for (const nonce of [1, 2, 3, 4, 5])
      page.http('/spin', { gameId }, { gameId, nonce, outcomes: 37, result: pocket(seed, clientSeed, nonce) });
    finish(page, { gameId, seed });
    if (seed === A.seed) expect(await outcomes(browser)).toEqual(['incomplete scheme-unknown']);
  }
  expect(await outcomes(browser)).toEqual(['reproduced scheme-inferred', 'reproduced scheme-inferred', 'verified']);
});

test('a site in another language is linked by hashing, and its tokens are not kept', async () => {
  const browser = new Browser(UNKNOWN);
  const page = browser.open();
  const token = hashOf('login');
  for (const [played, revealed] of [
    [A, A],
    [B, B],
    [C, A],
  ]) {
    page.http('/partida', {}, { huella: played.hash, llave: token });
    page.http('/azar', { mia: played.clientSeed }, {});
    page.http('/repartir', {}, { baraja: played === C ? shuffleV2(hashOf('x'), C.clientSeed, 0) : played.deck(0) });
    page.http('/fin', {}, { semilla: revealed === played ? played.seed : hashOf('x') });
    await browser.audits();
  }
  expect((await browser.audits()).map(({ verdict }) => verdict)).toEqual(['reproduced', 'verified', 'mismatch']);
  expect(await browser.dump({ ever: true })).not.toContain(token);
});

function playHands(page, played, handOf, hands = 2) {
  begin(page, played);
  for (let nonce = 0; nonce < hands; nonce++)
    page.show({ rounds: [{ outcome: handOf(played.deck(nonce), nonce), partial: true }] });
  finish(page, played);
}

const at = (places) => (deck) => places.map((place) => deck[place]);

test.each([
  ['a block', at([0, 1, 2, 3, 4]), at([10, 11, 12, 13, 14])],
  ['round the table, sorted', (deck) => at([1, 5, 9, 13, 17])(deck).sort(), at([3, 7, 11, 15, 19])],
  ['from the back', at([51, 49, 47, 45, 43]), at([50, 48, 46, 44, 42])],
  ['Klondike', at([0, 7, 13, 18, 22, 25, 27]), at([0, 7, 13, 18, 22, 25, 27])],
])('hands dealt as %s are pinned, in any seat, and a card that departs is a mismatch', async (_, first, second) => {
  const browser = new Browser();
  const page = browser.open();
  // The first time that the player has another seat, the site may have chosen it.
  const secondVerdict =
    String(first(A.deck(0))) === String(second(A.deck(0))) ? 'verified' : 'reproduced scheme-inferred';
  playHands(page, A, first);
  playHands(page, B, second);
  playHands(page, game('d'), first);
  playHands(page, C, (deck, nonce) => (nonce === 1 ? first(deck).with(0, deck[33]) : first(deck)));
  expect(await outcomes(browser)).toEqual([
    'reproduced scheme-inferred',
    secondVerdict,
    'verified',
    'mismatch outcome-mismatch',
  ]);
});

test('an unusual way of dealing needs two games', async () => {
  const browser = new Browser();
  const page = browser.open();
  playHands(page, A, at([0, 2, 3, 10, 17]));
  expect((await browser.shown()).verdict).toBe('incomplete');
  for (const played of [B, C]) playHands(page, played, at([0, 2, 3, 10, 17]));
  expect(await outcomes(browser)).toEqual(['reproduced scheme-inferred', 'reproduced scheme-inferred', 'verified']);
});

test('hands on screen may be numbered from 0', async () => {
  const browser = new Browser();
  const page = browser.open();
  begin(page, A);
  for (const [nonce, number] of [{ nonce: 0 }, { hand: 1 }, { hand: 2 }].entries()) {
    page.show({ rounds: [{ ...number, outcome: A.deck(nonce).slice(0, 5), partial: true }] });
  }
  finish(page, A);
  expect(await outcomes(browser)).toEqual(['reproduced scheme-inferred']);
});

test('one short hand is too little to pass', async () => {
  const browser = new Browser();
  playHands(browser.open(), A, at([0, 1, 2, 3, 4]), 1);
  expect((await browser.shown()).findings).toMatchObject([{ code: 'scheme-unknown', reason: 'too-few-bits' }]);
});

test.for([
  ['is its top, and costs nothing', [0, 1, 2, 3, 4], 'verified'],
  ['lies nowhere, and is flagged', [3, 9, 20, 31, 44], 'incomplete layout-differs'],
])('a hand on screen beside the whole deck %s', async ([, places, expected]) => {
  const browser = new Browser();
  const page = browser.open();
  begin(page, A);
  deal(page, A, 0);
  page.show({ rounds: [{ nonce: 0, outcome: at(places)(A.deck(0)), partial: true }] });
  finish(page, A);
  expect(await outcomes(browser)).toEqual([expected]);
});

test('a client seed that is sent before the page has been told its field is still the player’s', async () => {
  const browser = new Browser(UNKNOWN);
  for (const played of [A, B]) {
    const page = browser.open();
    page.http('/partida', {}, { huella: played.hash });
    const answer = page.ask('/azar', { mia: played.clientSeed });
    await browser.audits();
    answer({ mia: played.clientSeed });
    page.http('/repartir', {}, { baraja: played.deck(0) });
    page.http('/fin', {}, { semilla: played.seed });
    await browser.audits();
  }
  expect(await outcomes(browser)).toEqual(['reproduced scheme-inferred', 'verified']);
});
