import type { Arrangement } from '../../model/recipe';
import { writingOf } from './ranges';
import type { Rated } from './sources';

type Curve = Arrangement<'curve'>;
type Writing = Pick<Curve, 'decimals' | 'inSteps' | 'uncut'>;

/** What is left after the house's edge, in hundredths, likeliest first. */
const PAYOUTS: Rated<number> = [
  ...[99, 98, 97, 96, 95].map((payout) => [payout, 0] as const),
  ...[100, 98.5, 97.5, 99.5, 94, 93, 92, 90, 96.5, 99.9].map((payout) => [payout, 1] as const),
  ...[95.5, 99.2, 98.9, 99.01, 98.04, 99.1, 99.25, 98.75, 99.6, 99.8, 91, 88, 85].map((payout) => [payout, 2] as const),
];
/** No curve here lies further below 1 / (1 − x) than this. */
export const LEAST_PAYOUT = 0.84;

/** How the results are written, if they look like a curve's: half of those are below 2, and few below 1. */
export function curveWriting(values: readonly number[]): Writing | undefined {
  const sorted = values.toSorted((a, b) => a - b);
  const [{ decimals, uncut }, median = 0] = [writingOf(values, 4), sorted[sorted.length >> 1]];
  const widest = 3 + 60 / values.length;
  const low = values.filter((value) => value > 0 && value < (decimals === 0 ? 84 : LEAST_PAYOUT));
  if (decimals > 6 || low.length * 8 > values.length) return undefined;
  if (decimals === 0) return median >= 100 && median <= 100 * widest ? { inSteps: true } : undefined;
  return median >= 1 && median <= widest ? { decimals: decimals === 2 ? undefined : decimals, uncut } : undefined;
}

/** The curves that climb in one direction, without what shows only in rare rounds. */
export function curvesFor(writing: Writing, inverse: boolean): Rated<Curve> {
  const base = { kind: 'curve', inverse: inverse || undefined, ...writing } as const;
  const shapes = PAYOUTS.flatMap(([payout, rarity]): Rated<Curve> => {
    const share = (hundredths: number): number => Math.round(hundredths * 100) / 1e4;
    const plain = [{ ...base, payout: share(payout) }, rarity] as const;
    // The edge is taken from the winnings alone: (100 − x) / (1 − x) hundredths.
    const classic = [{ ...base, payout: 1, slope: share(100 - payout) }, rarity] as const;
    // Or that curve is cut again by an edge.
    const twice = [{ ...base, payout: share(payout), slope: share(payout / 100) }, rarity + 1] as const;
    return payout === 100 ? [plain] : Number.isInteger(payout) ? [plain, classic, twice] : [plain, classic];
  });
  return shapes
    .flatMap(
      ([curve, rarity]): Rated<Curve> => [
        [curve, rarity],
        [{ ...curve, offset: 1 }, rarity],
        [{ ...curve, rounded: true }, rarity],
        [{ ...curve, rounded: true, offset: 1 }, rarity + 1],
      ],
    )
    .toSorted((a, b) => a[1] - b[1]);
}

/** A lower cap cannot be told from wins that were cut. */
const LOWEST_CAP = 100;

/** The curve with each floor and cap that these results call for. */
export function withBounds(curve: Curve, values: readonly number[]): Curve[] {
  const [lowest, highest] = [Math.min(...values.filter((value) => value > 0)), Math.max(...values)];
  const isRepeated = (value: number): boolean => values.filter((each) => each === value).length > 1;
  const floors = lowest < 1 ? [0] : lowest === 1.01 && isRepeated(lowest) ? [undefined, 1.01] : [undefined];
  const caps = isRepeated(highest) && highest >= LOWEST_CAP && highest % 5 === 0 ? [undefined, highest] : [undefined];
  return floors.flatMap((least) => caps.map((most) => ({ ...curve, least, most })));
}
