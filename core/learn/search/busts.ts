import type { Arrangement } from '../../model/recipe';
import { log2Choose } from '../../schemes/parts/odds';

type Curve = Arrangement<'curve'>;
type When = NonNullable<Curve['bust']>['when'];

const USUAL_DIVISORS = [101, 33, 25, 20];
const OTHER_DIVISORS = [50, 100, 51, 40, 34, 30, 15, 10, 200];
/** A stolen win looks like a bust, and among many rules some would give it. So a rule must single out its busts this well. */
const [USUAL_BITS, OTHER_BITS] = [9, 13];
/** A group may have any of several widths. */
const GROUP_BITS = 3;

const WHENS: readonly When[] = [
  ...[...USUAL_DIVISORS, ...OTHER_DIVISORS].flatMap((every) =>
    (['digest', 'group'] as const).map((of) => ({ every, of })),
  ),
  ...[0.01, 0.02, 0.03, 0.04, 0.05].map((under) => ({ under })),
];

/** `given`: how many of the `busts` among so many `rounds` the rule gives. */
function isShown({ payout }: Curve, when: When, given: number, busts: number, rounds: number): boolean {
  // A curve with no other edge nearly always has a bust.
  const isExpected = payout === 1;
  if (given < (isExpected ? 1 : 2)) return false;
  if ('under' in when) return true;
  const isUsual = USUAL_DIVISORS.includes(when.every);
  if (isExpected && isUsual && when.of === 'digest' && given === busts) return true;
  const bits =
    given * Math.log2(when.every) - (rounds - busts) * Math.log2(1 - 1 / when.every) - log2Choose(busts, given);
  return bits >= (isUsual ? USUAL_BITS : OTHER_BITS) + (when.of === 'group' ? GROUP_BITS : 0);
}

/**
 * The curve with each instant bust that the rounds show. `busts`: the results of 1 or less where the curve alone gives
 * more. `countGiven`: how many of those a curve gives.
 */
export function withBusts(
  curve: Curve,
  rounds: number,
  busts: readonly number[],
  countGiven: (curve: Curve) => number,
): Curve[] {
  const shows = busts.includes(0) ? 0 : 1;
  return (busts.length > 0 ? WHENS : []).flatMap((when) => {
    const busting = { ...curve, bust: { when, shows } };
    return isShown(curve, when, countGiven(busting), busts.length, rounds) ? busting : [];
  });
}
