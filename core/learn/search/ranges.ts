import type { Sample } from '../../model/evidence';
import { MAX_RANGE } from '../../model/mixing';
import type { Arrangement } from '../../model/recipe';
import { sameItem } from '../../schemes/parts/compare';
import { cutToSteps, numberOf, wholeOf } from '../../schemes/parts/values';
import type { Rated } from './sources';

const MOST_DECIMALS = 9;
/** Pockets, segments, faces and cards. */
const USUAL_SMALL = [2, 6, 37, 38, 15, 100, 101, 52, 54, 10, 20, 25, 36, 13, 12, 3, 4, 8];
/** A range is tried if so many results would all lie as low as these at least once in 2^this series. */
const SLACK_BITS = 10;
const MOST_ODD_RANGES = 24;

/** So many of some results may be rigged, and so lie outside the range or have other decimals. */
const strays = (count: number): number => Math.floor(count / 8);

/** How results are written. Those with all of a double's decimals are compared to `compared` places. */
export function writingOf(values: readonly number[], compared: number): { decimals: number; uncut?: true } {
  for (let decimals = 0; decimals <= MOST_DECIMALS; decimals++) {
    const finer = values.filter((value) => !sameItem(Number(value.toFixed(decimals)), value));
    if (finer.length <= strays(values.length)) return { decimals };
  }
  return { decimals: compared, uncut: true };
}

/** A result in steps of its last decimal place. */
export const stepsOf = (value: number, { decimals = 0, uncut }: { decimals?: number; uncut?: boolean }): number =>
  uncut ? cutToSteps(value, 10 ** decimals) : Math.round(value * 10 ** decimals);

function rarityOf(range: number): number | undefined {
  const isRound = (size: number, pattern: RegExp): boolean => size >= 100 && pattern.test(String(size));
  if (USUAL_SMALL.includes(range) || isRound(range, /^10+1?$/)) return 0;
  if (range <= 64 || isRound(range, /^(?:9+|\d0+)$/)) return 1;
  if (Number.isInteger(Math.log2(range)) || isRound(range, /^(?:\d\d0+|\d0+1)$/)) return 2;
  return undefined;
}

/** Ranges from `least` to `most`: the round ones, and the first few others. */
function rangesBetween(least: number, most: number): Rated<number> {
  const ranges = new Set(Array.from({ length: 63 + MOST_ODD_RANGES }, (_, at) => (at < 63 ? at + 2 : least + at - 63)));
  for (let power = 1; power < MAX_RANGE; power *= 10)
    for (let lead = 10; lead <= 100; lead += lead < 20 ? 1 : 5)
      for (const more of [0, 1, -1]) ranges.add(lead * power + more);
  for (let power = 128; power <= MAX_RANGE; power *= 2) ranges.add(power);
  return [...ranges]
    .filter((range) => range >= Math.max(2, least) && range <= Math.min(most, MAX_RANGE))
    .flatMap((range) => {
      const rarity =
        rarityOf(range) ?? (range < least + MOST_ODD_RANGES && most - least < 20 * MOST_ODD_RANGES ? 3 : undefined);
      return rarity === undefined ? [] : [[range, rarity] as const];
    });
}

const upTo = (last: number): string[] => Array.from({ length: last }, (_, index) => String(index + 1));

/** Wheels whose draw is a place and not the pocket's number. */
export const WHEELS: Rated<string[]> = [
  [['0', ...upTo(36), '00'], 0],
  [['0', '00', ...upTo(36)], 0],
  [['00', '0', ...upTo(36)], 1],
  [[...upTo(36), '0', '00'], 1],
  [
    '0 32 15 19 4 21 2 25 17 34 6 27 13 36 11 30 8 23 10 5 24 16 33 1 20 14 31 9 22 18 29 7 28 12 35 3 26'.split(' '),
    1,
  ],
  [
    '0 28 9 26 30 11 7 20 32 17 5 22 34 15 3 24 36 13 1 00 27 10 25 29 12 8 19 31 18 6 21 33 16 4 23 35 14 2'.split(
      ' ',
    ),
    2,
  ],
  ['1 14 2 13 3 12 4 0 11 5 10 6 9 7 8'.split(' '), 2],
];

function wheelsFor(samples: readonly Sample[], high: number): Rated<Arrangement<'number'>> {
  const hasDoubleZero = samples.some(({ outcome }) => outcome === '00');
  return WHEELS.filter(([{ length }]) => high < length && high * 2 > length).map(([names, rarity]) => [
    { kind: 'number', range: names.length, names },
    rarity + (names.includes('00') === hasDoubleZero ? 0 : 1),
  ]);
}

/** The ways in which one draw could give these results. */
export function numberArrangements(samples: readonly Sample[]): Rated<Arrangement<'number'>> {
  const values = samples.map(({ outcome }) => numberOf(outcome));
  const { decimals, uncut } = writingOf(values, 6);
  const steps = values.map((value) => stepsOf(value, { decimals, uncut })).sort((a, b) => a - b);
  const spare = Math.min(strays(steps.length), 2);
  const [lowest = 0, high = 0, highest = 0] = [steps[spare], steps.at(-1 - spare), steps.at(-1)];
  const arrangement = (range: Arrangement<'number'>['range'], from: number): Arrangement<'number'> => ({
    kind: 'number',
    range,
    from: from || undefined,
    decimals: decimals || undefined,
    uncut,
  });
  const params = Object.keys(samples[0]?.params ?? {}).filter(
    (name) =>
      name !== 'nonce' &&
      /^\w{1,40}$/.test(name) &&
      samples.every(({ params }) => wholeOf(params?.[name], 2, MAX_RANGE)),
  );
  const plain = [0, 1]
    .filter((from) => from <= lowest)
    .flatMap((from): Rated<Arrangement<'number'>> => {
      const most = Math.ceil((highest + 1) * 2 ** (SLACK_BITS / steps.length)) + 1;
      const rarityOfFrom = from === 1 && decimals > 0 ? 1 : 0;
      return [
        ...params.slice(0, 4).map((param) => [arrangement({ param }, from), 0] as const),
        ...rangesBetween(high + 1 - from, most).map(
          ([range, rarity]) =>
            [arrangement(range, from), rarity + rarityOfFrom + Number(range + from <= highest)] as const,
        ),
      ];
    });
  const wheels = decimals === 0 ? wheelsFor(samples, high) : [];
  return [...wheels, ...plain].toSorted((a, b) => a[1] - b[1]);
}
