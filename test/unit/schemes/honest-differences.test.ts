import { createHash, createHmac } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { commitmentsOf, openingRule } from '../../../core/schemes/commitments';
import { BUILT_IN_RECIPES } from '../../../core/schemes/operators';
import { findScheme, schemeOf } from '../../../core/schemes/registry';
import { explainRounds } from '../../../core/schemes/slips';

const hash = (name, data) => createHash(name).update(data).digest('hex');
const [SEED, CLIENT] = ['tin-whistle-88', 'player'];

/** Stake's fractions for one bet. */
const fractions = (nonce, count) =>
  Array.from({ length: count }, (_, at) => {
    const block = createHmac('sha256', SEED)
      .update(`${CLIENT}:${nonce}:${at >> 3}`)
      .digest();
    return block.readUInt32BE(4 * (at % 8)) / 2 ** 32;
  });

describe('the rule that opens a commitment', () => {
  test.each([
    ['sha256 text', SEED, hash('sha256', SEED)],
    ['sha3-256 text', SEED, hash('sha3-256', SEED)],
    ['sha3-512 hex', 'c0ffee', hash('sha3-512', Buffer.from('c0ffee', 'hex'))],
    // The topic of ERC-20's Transfer event.
    [
      'keccak256 text',
      'Transfer(address,address,uint256)',
      'ddf252ad1be2c89b69c2b068fc378daa952ba7f163c4a11628f55a4df523b3ef',
    ],
    ['sha256 uint64le', '513', hash('sha256', Buffer.from([1, 2, 0, 0, 0, 0, 0, 0]))],
    ['sha256 uint64le', '18446744073709551615', hash('sha256', Buffer.alloc(8, 255))],
  ])('%s', (name, seed, commitment) => {
    expect(openingRule(seed, commitment)?.name).toBe(name);
    expect(commitmentsOf(seed)).toContain(commitment);
    expect(openingRule(`${seed}0`, commitment)).toBeUndefined();
  });

  test.each([
    ['sha256 text {seed}{salt} length 4', hash('sha256', 'ab12cd')],
    ['sha512 text {salt}:{seed}', hash('sha512', 'cd:ab12')],
    ['sha3-256 hex {seed}{salt} length 4', hash('sha3-256', Buffer.from('ab12cd', 'hex'))],
  ])('%s needs its salt', (name, commitment) => {
    const rule = openingRule('ab12', commitment, 'cd');
    expect([rule.name, rule.commit('ab12')]).toEqual([name, commitment]);
    expect([openingRule('ab12', commitment), openingRule('ab12', commitment, 'ce')]).toEqual([undefined, undefined]);
  });

  test('no second spelling of a number opens its hash', () => {
    const commitment = hash('sha256', Buffer.from([7, 0, 0, 0, 0, 0, 0, 0]));
    for (const seed of ['07', String(2n ** 64n + 7n)]) expect(openingRule(seed, commitment)).toBeUndefined();
    expect(openingRule('-1', hash('sha256', Buffer.alloc(8, 255)))).toBeUndefined();
  });
});

test('a list that stops early contradicts only where an item is wrong', () => {
  const dealer = findScheme('stake/flip').dealer(SEED);
  const sides = fractions(0, 4).map((fraction) => (fraction <= 0.5 ? 'tails' : 'heads'));
  expect(dealer.holds(CLIENT, 0, { outcome: sides })).toBe(false);
  expect(dealer.compare(CLIENT, 0, { outcome: sides }).contradicts).toBe(false);
  const outcome = sides.with(3, sides[3] === 'heads' ? 'tails' : 'heads');
  expect(dealer.compare(CLIENT, 0, { outcome }).contradicts).toBe(true);
});

describe('slips', () => {
  const strongSlips = (id, outcomes) =>
    explainRounds({
      scheme: findScheme(id),
      serverSeed: SEED,
      rounds: outcomes.map((outcome, nonce) => ({ clientSeed: CLIENT, nonce, round: { outcome } })),
    }).flatMap(({ slip, chance }) => (chance < 0.01 ? slip : []));

  test('keno numbers counted from 0', () => {
    const squares = Array.from({ length: 40 }, (_, square) => square);
    const drawn = fractions(0, 10).map((fraction) => squares.splice(Math.floor(fraction * squares.length), 1)[0]);
    expect(strongSlips('stake/keno', [drawn])).toEqual(['counted-from-other-start']);
  });

  test('a rounded multiplier, which must explain every round', () => {
    const exact = Array.from(
      { length: 80 },
      (_, nonce) => (0.99 * 2 ** 24) / (Math.floor(fractions(nonce, 1)[0] * 2 ** 24) + 1),
    );
    const rounded = exact.map((value) => Math.max(1, value).toFixed(2));
    expect(strongSlips('stake/limbo', rounded)).toEqual(['multiplier-rounded']);
    expect(strongSlips('stake/limbo', rounded.with(70, '777.77'))).toEqual([]);
    const cut = exact.findIndex((value) => value > 1 && (value * 100) % 1 > 0.5);
    expect(strongSlips('stake/limbo', rounded.with(cut, Math.floor(exact[cut] * 100) / 100))).toEqual([]);
  });
});

test('a crash round from before its chain’s rule is not contradicted, though it gives no links', () => {
  const chain = [hash('sha256', SEED)];
  while (chain.length <= 60) chain.unshift(hash('sha256', Buffer.from(chain[0], 'hex')));
  const recipe = BUILT_IN_RECIPES.find(({ id }) => id === 'bustabit/crash');
  const scheme = schemeOf({ ...recipe, published: { ...recipe.published, end: chain[0], firstLink: 50 } });
  const round = { params: { salt: recipe.published.salt }, outcome: '98765.43' };
  const contradicts = (links) => scheme.dealer(chain[links]).compare('', 0, round).contradicts;
  expect([1, 49, 50, 60].map(contradicts)).toEqual([false, false, true, true]);
});
