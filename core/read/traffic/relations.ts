// The ways in which a field can follow from a result, as `{roll: 87.93, side: 'tails'}` and `{float: 0.3316, segment: 16}` do.

/** One round's result, and what a field said beside it. A list is spelled as text. */
export interface Pair {
  result: number | string;
  value: number | string;
}

/** Whether the earlier pairs show this relation, and the next pair goes against it. */
type Test = (earlier: readonly Pair[], next: Pair) => boolean;

/** Chance gives so much agreement to one field in 16,000, which must then also be contradicted. */
const RELATION_BITS = 14;
/** With fewer, a field may be a table of prizes, whose next entry can be anything. */
const FEWEST_STEPS = 12;
/** A wheel's colours and prizes lie in any order, where a roll's come in ranges. */
const MOST_POCKETS = 64;
/** A value that has come more seldom may be a bonus, which any result can have. */
const FEWEST_SIGHTINGS = 3;
/** Rounds at each end of the results so far. */
const MARGIN = 1;
const REDS = [1, 3, 5, 7, 9, 12, 14, 16, 18, 19, 21, 23, 25, 27, 30, 32, 34, 36];

const valuesOf = (pairs: readonly Pair[]): Pair['value'][] => pairs.map(({ value }) => value);
const isKnown = (earlier: readonly Pair[], { value }: Pair): boolean =>
  valuesOf(earlier).filter((each) => each === value).length >= FEWEST_SIGHTINGS;
export const distinctValues = (pairs: readonly Pair[]): number => new Set(valuesOf(pairs)).size;
export const arePockets = (pairs: readonly Pair[]): boolean =>
  pairs.every(({ result }) => Number.isInteger(result) && Number(result) <= MOST_POCKETS);
const areNumbers = (pairs: readonly Pair[]): boolean =>
  pairs.every(({ result, value }) => typeof result === 'number' && typeof value === 'number');
export const byResult = (pairs: readonly Pair[]): Pair[] =>
  pairs.toSorted((a, b) => Number(a.result) - Number(b.result));

/** The log2 of the number of orders that a field's values could have come in. */
function bitsOfOrder(pairs: readonly Pair[]): number {
  const counts = new Map<Pair['value'], number>();
  return pairs.reduce((bits, { value }, at) => {
    counts.set(value, (counts.get(value) ?? 0) + 1);
    return bits + Math.log2((at + 1) / (counts.get(value) ?? 1));
  }, 0);
}

/** Each result's one value. Undefined where a result has had two. */
export function tableOf(pairs: readonly Pair[]): Map<Pair['result'], Pair['value']> | undefined {
  const table = new Map<Pair['result'], Pair['value']>();
  for (const { result, value } of pairs) {
    if ((table.get(result) ?? value) !== value) return undefined;
    table.set(result, value);
  }
  return table;
}

/** The same result gives the same value: the colour of a pocket. */
const byTable: Test = (earlier, next) => {
  const table = tableOf(earlier);
  const due = table?.get(next.result);
  if (!table || due === undefined || due === next.value || !isKnown(earlier, next)) return false;
  const firsts = [...table].map(([result, value]) => ({ result, value }));
  return bitsOfOrder(earlier) - bitsOfOrder(firsts) >= RELATION_BITS;
};

const runsOf = (sorted: readonly Pair[]): Pair[] => sorted.filter(({ value }, at) => value !== sorted[at - 1]?.value);

/** Whether each value has one range of results, on more evidence than chance gives. */
export function hasRanges(pairs: readonly Pair[]): boolean {
  const runs = runsOf(byResult(pairs));
  return runs.length === distinctValues(pairs) && bitsOfOrder(pairs) - bitsOfOrder(runs) >= RELATION_BITS;
}

/** The side of a roll. Nothing is known beyond the ranges, or between two of them. */
const byRange: Test = (earlier, next) => {
  if (typeof next.result !== 'number' || arePockets(earlier) || !isKnown(earlier, next)) return false;
  const sorted = byResult(earlier);
  const due = sorted.findLast(({ result }) => result < next.result)?.value;
  const isInside = due !== undefined && due === sorted.find(({ result }) => result > next.result)?.value;
  return isInside && due !== next.value && hasRanges(earlier);
};

/** Whether the values only rise, or only fall, as the results rise. */
export function isOrdered(pairs: readonly Pair[]): boolean {
  const keeps = (sign: number): boolean =>
    pairs
      .toSorted((a, b) => Number(a.result) - Number(b.result) || sign * (Number(a.value) - Number(b.value)))
      .every(({ value }, at, all) => sign * (Number(value) - Number(all[at - 1]?.value ?? value)) >= 0);
  return areNumbers(pairs) && (keeps(1) || keeps(-1));
}

/** The value never goes back: the segment of a float. Towards the ends it may wrap, or turn as a distance does. */
const byOrder: Test = (earlier, next) => {
  const inner = byResult(earlier).slice(MARGIN, -MARGIN);
  const isInside = inner.some(({ result }) => result < next.result) && inner.some(({ result }) => result > next.result);
  return isInside && distinctValues(earlier) >= FEWEST_STEPS && isOrdered(earlier) && !isOrdered([...inner, next]);
};

const gcd = (a: number, b: number): number => (b === 0 ? Math.abs(a) : gcd(b, a % b));
/** A roll of 73.05 is drawn as 7305. */
const wholeOf = (pairs: readonly Pair[], key: keyof Pair): number[] => {
  const isWhole = pairs.every((pair) => Number.isInteger(pair[key]));
  return pairs.map((pair) => Math.round(Number(pair[key]) * (isWhole ? 1 : 100)));
};

/** The greatest number by which the result and the value always leave the same remainder, but for a constant. */
export function modulusOf(pairs: readonly Pair[]): number {
  if (!areNumbers(pairs)) return 1;
  const values = wholeOf(pairs, 'value');
  const differences = wholeOf(pairs, 'result').map((result, at) => result - (values[at] ?? 0));
  return differences.reduce((common, each) => gcd(common, each - (differences[0] ?? 0)), 0) || 1;
}

const spreadOf = (numbers: readonly number[]): number => Math.max(...numbers) - Math.min(...numbers);

/** The value is what is left of the result: `roll % 37`. Any two pairs have a modulus, and a few more can share one by chance. */
const byRemainder: Test = (earlier, next) => {
  const modulus = modulusOf(earlier);
  const bits = (distinctValues(earlier) - 2) * Math.log2(Math.min(modulus, 32));
  return bits >= RELATION_BITS && spreadOf(wholeOf(earlier, 'value')) < modulus && modulusOf([...earlier, next]) === 1;
};

/** Each class of results gives one value, which shows long before the results repeat: heads for an even roll, or roulette's colours. */
const byClass: Test = (earlier, next) => {
  const [all, count, isWheel] = [[...earlier, next], distinctValues(earlier), arePockets(earlier)];
  if (typeof next.result !== 'number' || (isWheel && !/^(?:red|black)$/.test(String(next.value)))) return false;
  const classOf = (result: number): number =>
    isWheel ? (result % 37 === 0 ? 2 : Number(REDS.includes(result))) : result % count;
  const classes = wholeOf(all, 'result').map((result, at) => ({ result: classOf(result), value: all[at]?.value ?? 0 }));
  return byTable(classes.slice(0, -1), classes.at(-1) ?? next);
};

/** Whether a pair goes against a relation that all of the earlier ones have had. `isScattered`: a value may have several ranges. */
export const breaksRelation = (earlier: readonly Pair[], next: Pair, isScattered: () => boolean): boolean =>
  distinctValues(earlier) > 1 &&
  ([byTable, byOrder, byRemainder, byClass].some((breaks) => breaks(earlier, next)) ||
    (byRange(earlier, next) && !isScattered()));
