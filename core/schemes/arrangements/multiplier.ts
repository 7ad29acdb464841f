import type { Arrangement } from '../../model/recipe';
import type { DigitGroup } from '../parts/digit-group';
import type { Draws } from '../parts/draws';
import type { Game } from '../parts/game';
import { cutToSteps, numberOf } from '../parts/values';

/** −log2 of the chance that payout / x, for x spread evenly over 0…1, is cut to this value. */
function curveSurprise(value: number, payout: number, step: number, most: number, grain: number): number {
  const atLeast = value <= 1 ? 1 : payout / value;
  const above = value >= most ? 0 : payout / (value + step);
  return -Math.log2(Math.min(1, atLeast - above + grain));
}

/** An instant bust, a floor, a cap at a round number, or the last digits, which are less sure as the curve gets steeper. */
function isNearMultiplier(got: number, result: number, step: number, span = 2 ** 32): boolean {
  const isFloor = got > result && got <= 1.1;
  const isCap = got < result && got >= 20 && /^(?:\d{1,2}0+|25|9+(?:\.9+)?)$/.test(String(got));
  const isShortened =
    result >= 10 && [0.1, 1].some((unit) => Math.abs(got - result) < unit && Number.isInteger(got * (1 / unit)));
  return (
    got <= 1.01 ||
    isFloor ||
    isCap ||
    isShortened ||
    Math.abs(got - result) / step < 1.5 + result ** 2 * Math.max(1e-4, 2 / step / span)
  );
}

/** Limbo and its kin: payout × range / draw, cut to a number of places and never below 1. */
export function multiplierGame(recipe: Arrangement<'multiplier'>, draws: Draws): Game {
  const { payout, range, offset = 1, decimals = 2, most = Number.POSITIVE_INFINITY, orOneLess } = recipe;
  const unit = 10 ** decimals;
  // The payout has four places, and the recipe's limits keep both products below 2^53, so the division is exact.
  const dividend = Math.round(payout * 1e4) * range * 10 ** Math.max(0, decimals - 4);
  const divisorUnit = 10 ** Math.max(0, 4 - decimals);
  const held = (steps: number): number => Math.min(most, Math.max(1, steps / unit));
  return {
    decimals,
    play(round) {
      const divisor = (draws.below(range) + offset) * divisorUnit;
      draws.showWord();
      if (divisor === 0) return recipe.most;
      const remainder = dividend % divisor;
      const steps = (dividend - remainder) / divisor;
      const oneLess = orOneLess && remainder === 0 && numberOf(round.outcome) === held(steps - 1);
      return held(oneLess ? steps - 1 : steps);
    },
    surprise: ([agreed]) => curveSurprise(numberOf(agreed?.item), payout, 1 / unit, most, 2 / range),
    isNearMiss: (got, result) => isNearMultiplier(got, result, 1 / unit),
  };
}

/** bustabit's curve over the digest's top 52 bits, in doubles as the operators work it. */
export function bustGame({ significantDigits }: Arrangement<'bust'>, draws: Draws): Game {
  return {
    decimals: 2,
    play() {
      const integer = draws.next().value * 2 ** 20 + (draws.next().value >>> 12);
      const exact = integer / 2 ** 52;
      const fraction = significantDigits ? Number(exact.toPrecision(significantDigits)) : exact;
      draws.steps?.push({ step: 'integer', value: String(integer) }, { step: 'fraction', value: String(fraction) });
      return fraction < 1 ? Math.max(1, Math.floor(99 / (1 - fraction)) / 100) : undefined;
    },
    surprise: ([agreed]) =>
      curveSurprise(numberOf(agreed?.item), 0.99, 0.01, Number.POSITIVE_INFINITY, 10 ** -(significantDigits ?? 15)),
    isNearMiss: (got, result) => isNearMultiplier(got, result, 0.01),
  };
}

type Curve = Arrangement<'curve'>;

/** Where a group lies on the way up the curve, from 0 to 1. */
export function heightOf({ inverse, offset = 0 }: Curve, { value, span }: DigitGroup): number {
  return (inverse ? span - value - offset : value + offset) / span;
}

/** The curve's result, in steps of its last decimal place. */
export function curveSteps(curve: Curve, group: DigitGroup): number {
  const { payout, slope = 0, decimals = 2, rounded, least = 1, most = Number.POSITIVE_INFINITY, bust } = curve;
  const [unit, x] = [10 ** decimals, heightOf(curve, group)];
  if (bust && isBust(bust, group, x)) return bust.shows * unit;
  // 0.99 × 100 is not 99 in doubles, and sites write 99.
  const inSteps = (share: number): number => (Math.round(share * 1e4) * unit) / 1e4;
  const exact = (inSteps(payout) - inSteps(slope) * x) / (1 - x);
  return Math.min(most * unit, Math.max(inSteps(least), Math.floor(rounded ? exact + 0.5 : exact)));
}

function isBust({ when }: NonNullable<Curve['bust']>, group: DigitGroup, x: number): boolean {
  if ('under' in when) return x < when.under;
  return bustRemainder(when, group) === 0;
}

function bustRemainder({ every, of }: { every: number; of: 'digest' | 'group' }, group: DigitGroup): number {
  return of === 'digest' ? group.digestRemainder(every) : group.remainder(every);
}

/** Any curve busts so often that a bust shows little. */
const BUST_BITS = 3;

/** Crash and limbo curves over a group of any width. */
export function curveGame(curve: Curve, draws: Draws): Game {
  const { payout, slope = 0, decimals = 2, inSteps, uncut, most = Number.POSITIVE_INFINITY } = curve;
  const unit = 10 ** decimals;
  const written = inSteps ? unit : 1;
  return {
    decimals: inSteps ? 0 : decimals,
    play({ outcome }) {
      const group = draws.next();
      const steps = curveSteps(curve, group);
      draws.showWord(true);
      const when = draws.steps && curve.bust?.when;
      if (when && 'every' in when) {
        const detail = `of the ${when.of === 'digest' ? 'digest' : 'integer'} by ${when.every}, where 0 is an instant loss`;
        draws.steps?.push({ step: 'remainder', value: String(bustRemainder(when, group)), detail });
      }
      if (uncut && cutToSteps(outcome, unit) === steps) return numberOf(outcome);
      return Number.isFinite(steps) ? (steps * written) / unit : undefined;
    },
    surprise([agreed]) {
      const value = numberOf(agreed?.item) / written;
      return value <= 1
        ? BUST_BITS
        : curveSurprise(value - slope, payout - slope, 1 / unit, most - slope, 2 / draws.number.span);
    },
    // A few busts cannot show which of many divisors is the site's.
    isNearMiss: (got, result) =>
      (curve.bust !== undefined && result <= written) ||
      isNearMultiplier(got / written, result / written, 1 / unit, draws.number.span),
  };
}
