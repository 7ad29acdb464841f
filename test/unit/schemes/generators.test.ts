import { describe, expect, test } from 'vitest';
import { Recipe } from '../../../core/model/recipe';
import { generatorOf } from '../../../core/schemes/parts/generators';
import { schemeOf } from '../../../core/schemes/registry';
import { times } from './reference';

function outputs(generator, words, count, message = '') {
  const next = generatorOf(generator, Int32Array.from(words), () => new TextEncoder().encode(message));
  return times(count, () => next() >>> 0);
}
const highBitsOf = (...fractions) => fractions.map((fraction) => Math.floor(fraction * 2 ** 32));

test('generators give their published values', () => {
  // The C++ standard's check of std::mt19937, Marsaglia's paper, and Numerical Recipes.
  expect(outputs({ name: 'mt19937' }, [5489], 10_000).at(-1)).toBe(4_123_659_995);
  expect(outputs({ name: 'xorshift32' }, [2_463_534_242], 1)).toEqual([723_471_715]);
  expect(outputs({ name: 'lcg' }, [0], 3)).toEqual([0x3c6ef35f, 0x47502932, 0xd1ccf6e9]);
  // numpy.random.RandomState(0).rand(2)
  const fractions = outputs({ name: 'mt19937-53' }, [0], 2).map((word) => (word / 2 ** 32).toFixed(7));
  expect(fractions).toEqual(['0.5488135', '0.7151894']);
  // What its ports to Go, Python, C++ and Dart are checked by.
  expect(outputs({ name: 'mulberry32' }, [42], 2)).toEqual(highBitsOf(0.6011037519201636, 0.44829055899754167));
  // The test of the Go package maloquacious/prng, whose outputs start with the thirteenth.
  expect(outputs({ name: 'sfc32' }, [0, 12_345, 0, 1], 15).slice(12)).toEqual([
    235_160_590, 2_967_261_163, 116_171_463,
  ]);
  // seedrandom's README.
  const greeted = (name, count) => outputs({ name, seed: 'message' }, [], count, 'hello.');
  expect(greeted('seedrandom', 2)).toEqual(highBitsOf(0.9282578795792454, 0.3752569768646784));
  expect(greeted('alea', 1)).toEqual(highBitsOf(0.4783254903741181));
});

// Every expected value here was printed by Python 3.11.
describe('Python’s random.Random', () => {
  function deal(changes, nonce = 0) {
    const recipe = Recipe.parse({
      id: 'own/python',
      commitment: { hash: 'sha256', seed: 'text' },
      hash: 'sha256',
      message: '{server}:{client}:{nonce}',
      generator: { name: 'python', seed: 'message' },
      draw: 'high-bits',
      ...changes,
    });
    return schemeOf(recipe).dealer('harbour').deal('mine', nonce, {});
  }

  test.each([
    [[0, 0], 3_626_764_237],
    [[0, 0, 5], 2_675_342_405],
    [[1, 0], 485_306_839],
  ])('takes the number with the words %j', (words, first) => {
    expect(outputs({ name: 'python', seed: 'number' }, words, 1)).toEqual([first]);
  });

  test('takes text of any length', () => {
    const texts = ['', 'a', 'ab', 'abc', 'é€😀', 'x'.repeat(3000)];
    expect(texts.flatMap((text) => outputs({ name: 'python', seed: 'message' }, [], 1, text))).toEqual([
      4_124_137_760, 1_168_357_962, 2_374_834_749, 3_315_820_543, 429_132_848, 2_036_772_161,
    ]);
  });

  test('goes on past its first state', () => {
    expect(outputs({ name: 'python', seed: 'number' }, [1], 1300).at(-1)).toBe(3_223_856_108);
  });

  test.each([
    [undefined, 860_158, 82_031_007_105],
    ['message', 51_516, 4_912_940_542],
    ['number', 931_075, 88_794_136_804],
    ['number-8', 339_155, 32_344_261_242],
    ['number-16', 460_058, 43_874_473_241],
  ])('gives randint(1, 10**6) and int(random() * 10**11) for the seed %s', (seed, whole, scaled) => {
    const arrangement = { kind: 'number', range: 10 ** 6, from: 1 };
    expect(Number(deal({ generator: { name: 'python', seed }, arrangement }))).toBe(whole);
    const fraction = { generator: { name: 'python-53', seed }, group: { digits: 16 }, draw: 'scale' };
    expect(Number(deal({ ...fraction, arrangement: { kind: 'number', range: 10 ** 11 } }))).toBe(scaled);
  });

  test('gives shuffle', () => {
    const arrangement = { kind: 'list', items: { size: 12 }, pick: 'shuffle-down' };
    expect(deal({ arrangement })).toEqual([11, 9, 1, 4, 3, 5, 7, 6, 10, 8, 2, 0]);
  });

  test.each([
    [21, 2, [0, 3, 1, 20, 7]],
    [22, 2, [0, 3, 19, 1, 18]],
    [25, 3, [15, 24, 7, 16, 1, 0]],
    [85, 2, [3, 14, 76, 6, 84, 74]],
    [86, 2, [3, 14, 76, 6, 74, 30]],
    [86, 0, [6, 22, 71, 18, 52, 54, 51, 53, 62, 49, 75, 84, 24, 26, 43, 20, 66, 40, 59, 3, 79]],
    [86, 0, [6, 22, 71, 18, 52, 54, 51, 53, 62, 49, 75, 24, 26, 43, 20, 84, 66, 40, 59, 3, 74, 41]],
  ])('gives sample on each side of its change of method, among %i', (size, nonce, items) => {
    const arrangement = { kind: 'list', items: { size }, pick: 'python-sample', count: items.length };
    expect(deal({ arrangement }, nonce)).toEqual(items);
  });
});
