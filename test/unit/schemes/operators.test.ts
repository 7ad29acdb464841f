import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { allSchemes, findScheme } from '../../../core/schemes/registry';
import { bytes, hash, times } from './reference';
import { REFERENCE } from './reference-operators';

const SEED = hash('operators');
const ENDLESS = /^stake\/(blackjack|hilo|baccarat|rockpaperscissors)|^housebets\/(hilo|coinflip)/;
const SETS = /^(stake|duel|fortunejack)\/(mines|keno)/;

/** The outcome with one item changed, for each of its items. */
function* altered(outcome, path = []) {
  if (typeof outcome !== 'object') {
    yield [path.join('.'), Number.isNaN(Number(outcome)) ? 'JK' : Number(outcome) + 1000];
    return;
  }
  for (const [key, part] of Object.entries(outcome)) {
    for (const [where, other] of altered(part, [...path, key])) {
      yield [where, Array.isArray(outcome) ? outcome.with(Number(key), other) : { ...outcome, [key]: other }];
    }
  }
}

test('every scheme has a reference here or a test file of its own', () => {
  const others = allSchemes().filter(({ id }) => !(id in REFERENCE));
  expect(others.map(({ id }) => id)).toEqual(['suited/shuffle-v1', 'cardentropy/deck', 'pyth/entropy']);
});

describe.each(Object.entries(REFERENCE))('%s', (id, [params, deal]) => {
  const scheme = findScheme(id);
  const outcome = deal(SEED, 'client', 7);
  const dealer = scheme.dealer(SEED);
  const holds = (round) => dealer.holds('client', 7, { params, ...round });

  test('deals what the reference deals, and uses the parameters that it lists', () => {
    for (const seed of times(6, (index) => hash(`${id} ${index}`))) {
      const keyed = scheme.dealer(seed);
      for (const [index, nonce] of [0, 9, 10, 1_234_567, 3].entries()) {
        const client = index < 3 ? 'café' : seed;
        const round = { params, outcome: deal(seed, client, nonce) };
        expect(keyed.compare(client, nonce, round)).toMatchObject({ expected: round.outcome, differences: [] });
        expect(keyed.holds(client, nonce, round)).toBe(true);
      }
    }
    const names = scheme.params.map(({ name }) => name);
    expect(names).toEqual(expect.arrayContaining(Object.keys(params)));
    const plain = hash(/^duel|^bustabit\/crash$/.test(id) ? bytes(SEED) : SEED);
    expect(scheme.commitment.commit(SEED)).toBe(id === 'skinclub/roll' ? undefined : plain);
  });

  test('names the place of any altered item', () => {
    for (const [path, other] of altered(outcome)) {
      expect(holds({ outcome: other })).toBe(false);
      expect(dealer.compare('client', 7, { params, outcome: other })).toMatchObject({
        differences: [path],
        contradicts: true,
      });
    }
  });

  test('passes no empty outcome, and a shorter or reordered one only where the game allows', () => {
    for (const empty of [undefined, [], {}, '', [[]], { dealt: [] }]) {
      expect([holds({ outcome: empty }), holds({ outcome: empty, open: true })]).toEqual([false, false]);
    }
    if (!Array.isArray(outcome)) return;
    expect(holds({ outcome: outcome.slice(0, -1) })).toBe(ENDLESS.test(id));
    expect(holds({ outcome: outcome.slice(0, -1), open: true })).toBe(true);
    const reversed = outcome.toReversed();
    if (String(reversed) !== String(outcome)) expect(holds({ outcome: reversed })).toBe(SETS.test(id));
    if (SETS.test(id)) expect(holds({ outcome: outcome.with(1, outcome[0]) })).toBe(false);
  });

  test('claims no more bits against unrelated rounds than chance allows', () => {
    // Without its place on the chain, each crash round that differs would be walked for two million links.
    const round = { params: { ...params, ...(id.startsWith('bustabit') && { links: 3 }) }, outcome };
    const bits = times(96, (index) => scheme.dealer(hash(`other ${index}`)).compare('client', 7, round).bits);
    expect(bits.filter((each) => each > 4).length).toBeLessThanOrEqual(12);
    expect(Math.max(...bits)).toBeLessThan(14);
    expect(dealer.compare('client', 7, { params, outcome }).bits).toBeGreaterThan(1);
  });
});

test('no outcome, parameters or seed makes a scheme throw, and holds agrees with compare', () => {
  const item = fc.oneof(
    fc.integer({ min: -1, max: 60 }),
    fc.double(),
    fc.constantFrom('AS', '3', '', 'hit', 'split', 'constructor', '0x'),
  );
  const list = fc.array(fc.oneof(item, fc.array(item, { maxLength: 4 })), { maxLength: 6 });
  const keys = fc.constantFrom('player', 'dealer', 'banker', 'dealt', 'final', 'length');
  const names = fc.constantFrom(...allSchemes().flatMap(({ params }) => params.map(({ name }) => name)));
  const rounds = fc.record(
    {
      outcome: fc.oneof(item, list, fc.dictionary(keys, list)),
      params: fc.dictionary(names, fc.oneof(item, fc.boolean(), fc.array(item, { maxLength: 4 })), { maxKeys: 12 }),
      open: fc.constant(true),
    },
    { requiredKeys: [] },
  );
  const seeds = fc.constantFrom(SEED, SEED, SEED, '', 'abc', 'not hex');
  const property = fc.property(
    fc.constantFrom(...allSchemes()),
    seeds,
    seeds,
    fc.constantFrom(0, 5, 5, -1, 0.5),
    rounds,
    (scheme, server, client, nonce, round) => {
      const dealer = scheme.dealer(server);
      const variant = scheme.variants(round).at(-1);
      const { expected, differences, bits } = dealer.compare(client, nonce, round, variant);
      expect(dealer.holds(client, nonce, round, variant)).toBe(expected !== undefined && differences.length === 0);
      expect(bits >= 0 && bits < 300).toBe(true);
      expect(dealer.working(client, nonce, round, variant).at(-1).step === 'result').toBe(expected !== undefined);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 4000 });
});

test.each([
  ['stake/mines', SEED, {}],
  ['stake/mines', SEED, { mines: 26 }],
  ['stake/wheel', SEED, { segments: 2.5 }],
  ['stake/plinko', SEED, { rows: 1e9 }],
  ['stake/dragontower', SEED, { difficulty: 'constructor' }],
  ['stake/slide', SEED, {}],
  ['duel/dice', 'not hex', {}],
  ['duel/crash', SEED, { drandSignature: 'xyz' }],
  ['duel/videopoker', SEED, { held: [5] }],
  ['duel/blackjack', SEED, { actions: ['surrender'] }],
])('%s gives no result, and so no accusation, for bad input', (id, seed, params) => {
  const comparison = findScheme(id).dealer(seed).compare('c', 1, { params, outcome: 1 });
  expect(comparison).toEqual({ differences: [], contradicts: false, bits: 0, cardsSettled: 0 });
});

test('numbers compare by value, in outcomes and in parameters', () => {
  const nonce = times(200, Number).find((each) => REFERENCE['stake/dice'][1](SEED, 'c', each).endsWith('0'));
  const roll = REFERENCE['stake/dice'][1](SEED, 'c', nonce);
  const holds = (outcome) => findScheme('stake/dice').dealer(SEED).holds('c', nonce, { outcome });
  expect([roll, Number(roll), roll.slice(0, -1), `${roll}00`].map(holds)).toEqual([true, true, true, true]);
  expect([`${roll}1`, ` ${roll}`, [roll]].map(holds)).toEqual([false, false, false]);
  const mines = REFERENCE['stake/mines'][1](SEED, 'c', 1).map(String).sort();
  expect(
    findScheme('stake/mines')
      .dealer(SEED)
      .holds('c', 1, { params: { mines: '9' }, outcome: mines }),
  ).toBe(true);
});

test('a plinko path is checked step by step', () => {
  const path = REFERENCE['housebets/coinflip'][1](SEED, 'c', 2).map((side) => Number(side === 'tails'));
  const compare = (outcome) =>
    findScheme('stake/plinko')
      .dealer(SEED)
      .compare('c', 2, { params: { rows: 4 }, outcome });
  expect(compare(path)).toMatchObject({ differences: [], bits: 4 });
  expect(compare(path.with(2, 1 - path[2])).differences).toEqual(['2']);
});

test('a limbo result is worth the bits of its own chance', () => {
  const bitsOf = (wanted) => {
    const results = times(600, (nonce) => REFERENCE['stake/limbo'][1](SEED, 'c', nonce));
    const nonce = results.findIndex(wanted);
    return findScheme('stake/limbo').dealer(SEED).compare('c', nonce, { outcome: results[nonce] }).bits;
  };
  expect(bitsOf((result) => result === '1.00')).toBeCloseTo(-Math.log2(1 - 0.99 / 1.01), 2);
  expect(bitsOf((result) => Number(result) > 20)).toBeGreaterThan(15);
});
