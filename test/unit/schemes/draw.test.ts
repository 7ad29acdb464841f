import { expect, test } from 'vitest';
import { sha256Text } from '../../../core/schemes/commitments';
import { scale } from '../../../core/schemes/parts/digit-group';
import { findScheme } from '../../../core/schemes/registry';
import { hash, hmac, times, wordsOf } from './reference';

// The figures are those of "How to Verify a Provably Fair Game Result Yourself", DEV Community, 1 October 2026.
const SEED = 'orchard-lamp-5521';
const WHEEL = { params: { outcomes: 37 } };
const draw = findScheme('generic/draw');
const workingOf = (dealer, client, nonce) =>
  Object.fromEntries(dealer.working(client, nonce, WHEEL).map(({ step, value }) => [step, value]));
const swappedKey = { ...draw.mixing, key: '{client}:{nonce}', message: '{server}' };

test.each([
  [SEED, 'devto-reader', 1, undefined, 'd9e7e144', '60626324', 1_617_060_644, '0.3765', 13],
  [SEED, 'devto-reader', 2, undefined, 'd9e7e144', 'e00ba11b', 3_758_858_523, '0.8752', 32],
  [SEED, 'devto-readers', 1, undefined, 'd9e7e144', 'a531a965', 2_771_495_269, '0.6453', 23],
  [SEED, 'devto-reader', 1, swappedKey, 'd9e7e144', '3e0b9ccc', 1_040_948_428, '0.2424', 8],
  ['orchard-lamp-5522', 'devto-reader', 1, undefined, '8e69f737', '972f1261', 2_536_444_513, '0.5906', 21],
])('the article’s table: %s, %s, %i', (seed, client, nonce, mixing, seedHash, digest, integer, fraction, pocket) => {
  const steps = workingOf(draw.dealer(seed, mixing), client, nonce);
  expect(sha256Text(seed).slice(0, 8)).toBe(seedHash);
  expect([steps.hash.slice(0, 8), steps.digest.slice(0, 8)]).toEqual([seedHash, digest]);
  expect([Number(steps.integer), Number(steps.fraction).toFixed(4), Number(steps.result)]).toEqual([
    integer,
    fraction,
    pocket,
  ]);
});

test('the working runs from the hash to the pocket', () => {
  expect(draw.dealer(SEED).working('devto-reader', 1, WHEEL)).toEqual([
    { step: 'seed', value: SEED, encoding: 'text' },
    { step: 'hash', value: hash(SEED), algorithm: 'SHA-256' },
    { step: 'key', value: SEED, encoding: 'text' },
    { step: 'message', value: 'devto-reader:1', encoding: 'text' },
    { step: 'digest', value: hmac(SEED, 'devto-reader:1'), algorithm: 'HMAC-SHA256' },
    { step: 'integer', value: '1617060644' },
    { step: 'fraction', value: expect.stringMatching(/^0\.3765/) },
    { step: 'result', value: '13' },
  ]);
});

test('the article’s slips land where it says', () => {
  const dealer = draw.dealer(SEED);
  expect(draw.dealer(SEED, { ...draw.mixing, message: '{client}:{nonce}\n' }).deal('devto-reader', 1, WHEEL)).toBe(31);
  expect(dealer.deal('devto-reader', 0, WHEEL)).toBe(0);
  expect([dealer.deal('caf\u00e9', 1, WHEEL), dealer.deal('cafe\u0301', 1, WHEEL)]).toEqual([34, 22]);
  expect(findScheme('generic/draw-mod').dealer(SEED).deal('devto-reader', 1, WHEEL)).toBe(27);
});

test('scaling gives its seven extra integers to the pockets that the article names', () => {
  const starts = times(38, (pocket) => Math.ceil((pocket * 2 ** 32) / 37));
  const sizes = times(37, (pocket) => {
    expect([scale(starts[pocket], 37), scale(starts[pocket + 1] - 1, 37)]).toEqual([pocket, pocket]);
    return starts[pocket + 1] - starts[pocket];
  });
  expect(times(37, Number).filter((pocket) => sizes[pocket] === 116_080_198)).toEqual([0, 5, 10, 15, 21, 26, 31]);
  expect(sizes.filter((size) => size === 116_080_197)).toHaveLength(30);
});

test('scaling is exact where a product of doubles rounds up', () => {
  expect(scale(2 ** 32 - 1, 2 ** 32 - 1)).toBe(2 ** 32 - 2);
  expect(scale(2 ** 31 + 1, 2 ** 31 - 1)).toBe(2 ** 30 - 1);
  const [word] = wordsOf(hmac(SEED, 'c:1'));
  for (const outcomes of [2, 1e8, 2 ** 32, 1e15]) {
    expect(draw.dealer(SEED).deal('c', 1, { params: { outcomes } })).toBe(
      Number((BigInt(word) * BigInt(outcomes)) >> 32n),
    );
  }
});

test('a pocket is 5.2 bits, and without a count of outcomes it is a fit', () => {
  const dealer = draw.dealer(SEED);
  expect(dealer.compare('devto-reader', 1, { ...WHEEL, outcome: 13 }).bits).toBeCloseTo(5.2, 1);
  expect(dealer.compare('devto-reader', 1, { ...WHEEL, outcome: 14 })).toMatchObject({ contradicts: true, bits: 0 });
  expect(draw.variants(WHEEL)).toEqual([]);
  const round = { outcome: 37 };
  expect(draw.variants(round).filter((variant) => dealer.holds('devto-reader', 1, round, variant))).toEqual(['100']);
  expect(dealer.compare('devto-reader', 1, round, '38')).toMatchObject({ expected: 14, contradicts: false });
});
