import type { Sample } from '../../model/evidence';
import type { Arrangement } from '../../model/recipe';
import type { Rated } from './sources';

type Named = Arrangement<'number'>;

const MOST_WORDS = 4;
const REDS = [1, 3, 5, 7, 9, 12, 14, 16, 18, 19, 21, 23, 25, 27, 30, 32, 34, 36];

const split = (range: number, rarity: number, ...firsts: number[]): Rated<number[]> =>
  firsts.map((first) => [[first, range - first], rarity]);

/** Runs of draws with one name each, by the number of names: `roll % 100 < 49`, or a green before seven reds and seven blacks. */
const SHARES: Readonly<Record<number, Rated<number[]>>> = {
  2: [
    ...split(100, 1, 50),
    ...split(10_000, 1, 5000),
    ...split(10, 2, 5),
    ...split(1000, 2, 500),
    ...split(100, 2, 49, 51, 48, 52),
    ...split(10_000, 3, 4950, 5050, 4900, 5100),
  ],
  3: [
    [[1, 7, 7], 0],
    [[7, 7, 1], 1],
    [[1, 18, 18], 1],
    [[2, 49, 49], 2],
    [[49, 49, 2], 2],
  ],
};

export const orders = (names: readonly string[]): string[][] =>
  names.length < 2
    ? [[...names]]
    : names.flatMap((name) => orders(names.filter((other) => other !== name)).map((rest) => [name, ...rest]));

/** Wheels whose colours alternate, or lie as a roulette table's do. */
function colourWheels([zero = '', red = '', black = '']: readonly string[]): string[][] {
  const wheel = (length: number, isRed: (pocket: number) => boolean): string[] =>
    Array.from({ length }, (_, pocket) => (pocket === 0 ? zero : isRed(pocket) ? red : black));
  const isOdd = (pocket: number): boolean => pocket % 2 === 1;
  return [wheel(15, isOdd), wheel(37, isOdd), wheel(37, (pocket) => REDS.includes(pocket))];
}

function arrangementsOf(words: readonly string[]): Rated<Named> {
  const named = (names: string[], shares?: number[]): Named => ({
    kind: 'number',
    range: shares?.reduce((sum, share) => sum + share) ?? names.length,
    names,
    shares,
  });
  const rarest = words.at(-1);
  const suits = (names: string[], shares: number[]): boolean =>
    words.length === 2 || names[shares.indexOf(Math.min(...shares))] === rarest;
  return orders(words).flatMap(
    (names): Rated<Named> => [
      [named(names), 0],
      ...(SHARES[words.length] ?? [])
        .filter(([shares]) => suits(names, shares))
        .map(([shares, rarity]) => [named(names, shares), rarity] as const),
      ...(words.length === 3 && names[0] === rarest ? colourWheels(names) : []).map(
        (wheel) => [named(wheel), 1] as const,
      ),
    ],
  );
}

/** The ways in which one draw could give these words, such as a coin's sides. A word that comes once may be rigged. */
export function wordArrangements(samples: readonly Sample[]): Rated<Named> {
  const spellings = new Map<string, string[]>();
  for (const word of samples.map(({ outcome }) => String(outcome)))
    spellings.set(word.toLowerCase(), [...(spellings.get(word.toLowerCase()) ?? []), word]);
  const byCount = [...spellings.values()].sort((a, b) => b.length - a.length);
  const repeated = byCount.filter(({ length }) => length > 1);
  const isWord = ({ length }: string): boolean => length > 0 && length <= 40;
  return [byCount, ...(repeated.length < byCount.length ? [repeated] : [])]
    .map((each) => each.map((spelled) => spelled[spelled.length >> 1] ?? ''))
    .filter((words) => words.length >= 2 && words.length <= MOST_WORDS && words.every(isWord))
    .flatMap(arrangementsOf);
}
