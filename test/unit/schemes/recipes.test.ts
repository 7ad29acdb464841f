import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Recipe } from '../../../core/model/recipe';
import { BUILT_IN_RECIPES } from '../../../core/schemes/operators';
import { findScheme, schemeOf } from '../../../core/schemes/registry';
import { cut, hash, hmac, reject, stream, times, upTo, wordsOf } from './reference';

const PAGE = readFileSync(new URL('../../../docs/recipes.md', import.meta.url), 'utf8');
const [EXAMPLE, ROUND] = [...PAGE.matchAll(/```json\n(.*?)```/gs)].map(([, json]) => JSON.parse(json));
const STREAM = { ...EXAMPLE, hash: 'sha256', message: '{client}:{nonce}:{block}' };
const dealerOf = (changes) => schemeOf(Recipe.parse({ ...STREAM, ...changes })).dealer('s');

test('the manual’s example holds, with the working that it shows', () => {
  const { scheme: id, serverSeed, commitment, clientSeed, nonce, outcome } = ROUND;
  const digest = hmac(serverSeed, `${clientSeed}-${nonce}`, 'sha512');
  const [word] = wordsOf(digest);
  expect([commitment, outcome]).toEqual([hash(serverSeed), ((word % 10_000) / 100).toFixed(2)]);
  expect(PAGE).toContain(`\`${digest.slice(0, 8)}\` is ${word.toLocaleString('en')}`);
  const scheme = findScheme(id, [Recipe.parse(EXAMPLE)]);
  expect(scheme.commitment.commit(serverSeed)).toBe(commitment);
  expect(scheme.dealer(serverSeed).holds(clientSeed, nonce, ROUND)).toBe(true);
  expect(scheme.dealer(serverSeed).holds(clientSeed, nonce + 1, ROUND)).toBe(false);
});

test('the built-in operators are recipes that a user could have written, and the manual names all their words', () => {
  for (const recipe of BUILT_IN_RECIPES) {
    const own = JSON.parse(JSON.stringify({ ...recipe, id: 'own/copy' }));
    expect(Recipe.parse(own)).toEqual(own);
    const { kind, pick = kind } = own.arrangement;
    for (const word of [...Object.keys(own), ...Object.keys(own.arrangement), kind, pick, own.draw]) {
      expect(PAGE).toContain(`\`${word}\``);
    }
  }
});

test('a recipe cannot pose as an operator', () => {
  const posing = { ...EXAMPLE, id: 'stake/dice' };
  expect(Recipe.safeParse(posing).success).toBe(false);
  expect(findScheme('stake/dice', [posing])).toBe(findScheme('stake/dice'));
  expect(findScheme('stake/new', [{ ...posing, id: 'stake/new' }])).toBeUndefined();
});

test.each([
  ['message', { key: '{client}', message: '{nonce}' }],
  ['message', { message: '{clientSeed}:{nonce}' }],
  ['message', { message: '{client}'.repeat(9) }],
  ['hash', { hash: 'crc32' }],
  ['', { script: 'alert(1)' }],
  ['arrangement.copies', { arrangement: { kind: 'baccarat', items: { size: 52 }, copies: 1e6, pick: 'take-out' } }],
  ['arrangement.count', { arrangement: { kind: 'sum', range: 6, count: 1e9 } }],
  ['arrangement.items', { arrangement: { kind: 'list', items: { deck: 'by-suit', suits: 'CCCC' }, pick: 'take-out' } }],
  ['arrangement.payout', { arrangement: { kind: 'multiplier', payout: 0.98765, range: 100 } }],
])('a bad recipe is refused at "%s"', (path, changes) => {
  expect(Recipe.safeParse({ ...EXAMPLE, ...changes }).error.issues[0].path.join('.')).toMatch(new RegExp(`^${path}`));
});

test.each([
  { kind: 'list', items: { size: 4096 }, copies: 8, pick: 'take-out' },
  { kind: 'list', items: { size: 4096 }, pick: 'shuffle-down', count: 1, rows: 64 },
  { kind: 'list', items: { size: 4096 }, pick: 'rotate-sha512', count: 1, rows: 64 },
  { kind: 'list', items: { size: 2 }, pick: 'independent', count: 4096, rows: 64 },
  { kind: 'blackjack', items: { names: ['2C', '2D'] }, pick: 'take-out' },
])('a recipe that asks for too much gives no result: %j', (arrangement) => {
  expect(dealerOf({ arrangement }).deal('c', 1, { params: { actions: ['stand'] } })).toBeUndefined();
});

test('a dealer stops drawing whatever the cards are called', () => {
  const arrangement = { kind: 'blackjack', items: { names: ['-1', '-2'] }, pick: 'independent' };
  expect(dealerOf({ arrangement }).deal('c', 1, { params: { actions: ['stand'] } }).dealer).toHaveLength(7);
});

test('a rejected word is skipped, and a lone digest that runs out gives no result', () => {
  const range = 2 ** 31 + 1;
  const arrangement = { kind: 'number', range };
  const [streamed, perDraw] = [dealerOf({ arrangement }), dealerOf({ arrangement, block: 'per-draw' })];
  const expected = times(1500, (nonce) => reject(wordsOf(hmac('s', `c:${nonce}:0`)).values(), range));
  expect(expected).toContain(undefined);
  expect(times(1500, (nonce) => perDraw.deal('c', nonce, {}))).toEqual(expected);
  expect(times(1500, (nonce) => streamed.deal('c', nonce, {}))).toEqual(
    times(1500, (nonce) => reject(stream('s', 'c', nonce), range)),
  );
  const deck = { kind: 'list', items: { size: 52 }, pick: 'shuffle-down' };
  expect(dealerOf({ arrangement: deck, message: '{client}:{nonce}' }).deal('c', 1, {})).toBeUndefined();
});

test('a plain hash, a SHA-512 stream and a SHA-512 commitment', () => {
  const scheme = schemeOf(
    Recipe.parse({
      id: 'own/plain',
      commitment: { hash: 'sha512', seed: 'text' },
      hash: 'sha512',
      message: '{block}|{nonce}|{server}|{client}',
      draw: 'mod',
      arrangement: { kind: 'list', items: { size: 6, from: 1 }, pick: 'independent', count: 32 },
    }),
  );
  const nonce = Number.MAX_SAFE_INTEGER;
  const words = upTo(2).flatMap((block) => wordsOf(hash(`${block}|${nonce}|s|c`, 'sha512')));
  expect(scheme.dealer('s').deal('c', nonce, {})).toEqual(words.map((word) => 1 + (word % 6)));
  expect(scheme.commitment.commit('s')).toBe(hash('s', 'sha512'));
});

test('one step less passes only on an exact quotient, and a multiplier keeps within its bounds', () => {
  const dealer = dealerOf({
    draw: 'mod',
    arrangement: { kind: 'multiplier', payout: 0.99, range: 100, offset: 0, most: 40, orOneLess: true },
  });
  for (const nonce of upTo(600)) {
    const drawn = stream('s', 'c', nonce).next().value % 100;
    const outcome = drawn < 3 ? '40.00' : cut(99, drawn);
    const holds = (change) => dealer.holds('c', nonce, { outcome: (Number(outcome) + change).toFixed(2) });
    expect([holds(0), holds(0.01), holds(-0.01)]).toEqual([
      true,
      false,
      drawn >= 3 && drawn < 99 && 9900 % drawn === 0,
    ]);
  }
});
