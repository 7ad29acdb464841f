// Ways of speaking that differ from the practice table's, each with the verdict that the design gives it.
import { expect, test } from 'vitest';
import { pocket, shuffleV2, swap } from '../../../scripts/practice-table/fairness';
import { Browser } from '../../harness/background';
import { begin, deal, finish, game } from './games';

const [A, B] = [game('a'), game('b')];
const DAILY = { serverSeed: 'daily-seed-2026-11-03-spades', clientSeed: 'daily-challenge' };
const post = (path, reply, body = {}) => [path, body, reply];
const started = [post('/start', { commitment: A.hash }), post('/seed', {}, { clientSeed: A.clientSeed })];
const dealt = (nonce, extra = {}) => post('/deal', { nonce, deck: A.deck(nonce), ...extra });
const revealed = post('/finish', { serverSeed: A.seed });
const challenge = post('/start', { challengeId: 'c1', commitment: A.hash, clientSeed: A.clientSeed });
const alone = post('/start', { commitment: A.hash, serverSeed: A.seed, clientSeed: A.clientSeed });
const handsUpTo = (count) => post('/deal', { hands: [0, 1, 2].slice(0, count).map((n) => dealt(n)[2]) });

/** A step is an exchange over HTTP, or a pushed message. */
const FLOWS = {
  'a deck only in the reveal': [
    'reproduced outcome-not-witnessed',
    ...started,
    { serverSeed: A.seed, deck: A.deck(0) },
  ],
  'a deck only in the answer to the last move': [
    'reproduced outcome-not-witnessed',
    ...started,
    post('/move', { serverSeed: A.seed, deck: A.deck(0) }),
  ],
  'the last deal with the seed': ['verified', ...started, dealt(0), dealt(1, { serverSeed: A.seed })],
  'a hash picked after the client seed was echoed': [
    'reproduced commitment-ambiguous',
    { commitments: [A.hash, B.hash] },
    post('/seed', { clientSeed: A.clientSeed }, { clientSeed: A.clientSeed }),
    { gameId: A.gameId, commitment: A.hash },
    dealt(0, { gameId: A.gameId }),
    revealed,
  ],
  'two hands on one nonce': [
    'mismatch nonce-reused',
    ...started,
    dealt(0, { hand: 1 }),
    dealt(0, { hand: 2 }),
    revealed,
  ],
  'each reply lists all the hands so far': ['verified', ...started, ...[1, 2, 3].map(handsUpTo), revealed],
  'an API that is at v1': ['verified', { version: 'v1', commitment: A.hash }, started[1], dealt(0), revealed],
  'a deal at a table being watched': [
    'incomplete',
    ...started,
    dealt(0),
    { gameId: B.gameId, nonce: 1, deck: B.deck(1) },
    dealt(1),
    revealed,
  ],
  'a single-player seed that does not open its hash': [
    'mismatch seed-mismatch',
    { ...alone[2], commitment: B.hash },
    dealt(0),
  ],
  'a swapped seed that one hand ties to the game': [
    'mismatch seed-mismatch',
    { commitment: B.hash, clientSeed: A.clientSeed },
    { hand: A.deck(0).slice(0, 13) },
    { commitment: A.hash, serverSeed: A.seed },
  ],
  'a wrong seed under the id of a game whose play was not read': [
    'mismatch seed-mismatch',
    { gameId: A.gameId, commitment: A.hash },
    { gameId: A.gameId, serverSeed: 'some-other-seed' },
  ],
  'an abandoned game’s id given to a new one': [
    'verified',
    { gameId: 'table-one', commitment: B.hash },
    { gameId: 'table-one', nonce: 0, deck: B.deck(0) },
    post('/api/create', { gameId: 'table-one', commitment: A.hash, clientSeed: A.clientSeed }),
    dealt(0, { gameId: 'table-one' }),
    revealed,
  ],
  'a daily sent with its cards': [
    'verified seed-not-secret',
    post('/daily', { ...DAILY, deck: shuffleV2(DAILY.serverSeed, DAILY.clientSeed, 0) }),
  ],
  'a single-player deal played twice': ['verified seed-not-secret', alone, dealt(0), alone, dealt(0)],
  'a challenge played twice without ids': [
    'verified',
    ...[1, 2].flatMap(() => [challenge, dealt(0), dealt(1), revealed]),
  ],
};

async function expectShown(browser, expected, tab?) {
  const [verdict, ...codes] = expected.split(' ');
  expect(await browser.shown(tab)).toMatchObject({ verdict, codes: expect.arrayContaining(codes) });
  if (verdict !== 'mismatch') expect(browser.accusations).toEqual([]);
}

test.each(Object.entries(FLOWS))('%s', async (_, [expected, ...steps]) => {
  const browser = new Browser();
  const page = browser.open(1, '/spades');
  for (const step of steps) Array.isArray(step) ? page.http(...step) : page.push(step);
  await expectShown(browser, expected);
});

test('the page’s address tells apart two games that deal thirteen cards in different ways', async () => {
  const browser = new Browser();
  const [inTurn, inBlock] = [(_, place) => place % 4 === 0, (_, place) => place < 13];
  for (const [path, played, isOurs] of [
    ['/hearts', A, inTurn],
    ['/spades', B, inBlock],
  ]) {
    const page = browser.open(1, path);
    begin(page, played);
    for (const nonce of [0, 1]) page.push({ nonce, hand: played.deck(nonce).filter(isOurs) });
    finish(page, played);
  }
  await expectShown(browser, 'reproduced scheme-inferred');
});

test('a swapped seed is tied by its cards to a game in another tab', async () => {
  const browser = new Browser();
  const page = browser.open();
  begin(page, { ...A, hash: B.hash });
  deal(page, A, 0, swap(A.deck(0), 0, 1));
  browser.open(2).push({ serverSeed: A.seed });
  await expectShown(browser, 'mismatch seed-mismatch', 1);
});

function spin(page, { hash, seed, clientSeed }, nonces, alter = (reply) => reply, bet = {}) {
  page.http('/start', {}, { serverSeedHash: hash, clientSeed });
  for (const [turn, nonce] of nonces.entries())
    page.http('/spin', bet, alter({ nonce, result: pocket(seed, clientSeed, nonce) }, turn));
  page.http('/finish', {}, { serverSeed: seed });
}

const TEN = [...Array(10).keys()];
const moved = (reply) => ({ ...reply, result: (reply.result + 5) % 37 });

test.each([
  ['every spin moved', TEN, moved, 'mismatch outcome-mismatch'],
  ['the last spin moved', TEN, (reply) => (reply.nonce === 9 ? moved(reply) : reply), 'mismatch outcome-mismatch'],
  ['two bets on one nonce', [0, 1, 1], (reply, turn) => ({ ...reply, id: `bet-${turn}` }), 'mismatch nonce-reused'],
])('after an unnamed roulette is learned: %s', async (_, nonces, alter, expected) => {
  const browser = new Browser('https://wheel.test');
  const page = browser.open();
  spin(page, A, TEN);
  spin(page, B, nonces, alter);
  await expectShown(browser, expected);
});

test('a game of dice that is asked for by name is not held to a learned roulette', async () => {
  const browser = new Browser('https://wheel.test');
  const page = browser.open();
  spin(page, A, TEN, undefined, { game: 'roulette' });
  spin(page, B, TEN, (reply) => ({ ...reply, result: (reply.result % 6) + 1 }), { game: 'dice' });
  await expectShown(browser, 'incomplete scheme-unknown');
});

test('games of one spin add up to a pin, though many fit 38 pockets too', async () => {
  const browser = new Browser('https://wheel.test');
  const page = browser.open();
  for (const name of [...TEN, 10, 11]) spin(page, game(name), [0]);
  await expectShown(browser, 'verified');
});

test('of two hashes that were pushed together, the one named after the client seed was the site’s choice', async () => {
  const browser = new Browser();
  const page = browser.open();
  page.push({ offers: [{ serverSeedHash: A.hash }, { serverSeedHash: B.hash }] });
  page.send({ type: 'seed', clientSeed: A.clientSeed });
  page.push({ serverSeedHash: A.hash, clientSeed: A.clientSeed });
  page.http(...dealt(0));
  page.http(...revealed);
  const audit = (await browser.audits()).find(({ commitment }) => commitment === A.hash);
  expect(audit.findings.map(({ code }) => code)).toContain('commitment-ambiguous');
});
