import type { Arrangement } from '../../model/recipe';
import type { Draws } from '../parts/draws';
import type { Game } from '../parts/game';
import { numberOf } from '../parts/values';

/** −log2 of the chance that payout / x, for x spread evenly over 0…1, is cut to this value. */
function curveSurprise(value: number, payout: number, step: number, most: number, grain: number): number {
  const atLeast = value <= 1 ? 1 : payout / value;
  const above = value >= most ? 0 : payout / (value + step);
  return -Math.log2(Math.min(1, atLeast - above + grain));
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
  };
}

/** bustabit's curve over the digest's top 52 bits, in doubles as the operators work it. */
export function bustGame({ significantDigits }: Arrangement<'bust'>, draws: Draws): Game {
  return {
    decimals: 2,
    play() {
      const integer = draws.nextWord() * 2 ** 20 + (draws.nextWord() >>> 12);
      const exact = integer / 2 ** 52;
      const fraction = significantDigits ? Number(exact.toPrecision(significantDigits)) : exact;
      draws.steps?.push({ step: 'integer', value: String(integer) }, { step: 'fraction', value: String(fraction) });
      return fraction < 1 ? Math.max(1, Math.floor(99 / (1 - fraction)) / 100) : undefined;
    },
    surprise: ([agreed]) =>
      curveSurprise(numberOf(agreed?.item), 0.99, 0.01, Number.POSITIVE_INFINITY, 10 ** -(significantDigits ?? 15)),
  };
}
