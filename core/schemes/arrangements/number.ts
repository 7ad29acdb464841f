import type { Arrangement } from '../../model/recipe';
import { WORD_RANGE } from '../parts/digit-group';
import type { Draws } from '../parts/draws';
import type { Game } from '../parts/game';
import { resolve, wholeOf } from '../parts/values';
import type { Played } from '../scheme';

const NONE: readonly number[] = [];

/** From this range up, results are so many that sister rules differ in the last digit. */
const FINE_RANGE = 200;
/** Within this of the edge between two results, a sister that reads fewer digits could fall on the other side. */
const EDGE = 1 / 1000;
/** Below this range, too many rigged rounds would look like a sister's. */
const SMALL_RANGE = 6;

/** The ranges to try, where the round leaves its own unsaid. */
export function rangesToTry({ range, usualRanges = [] }: Arrangement<'number'>, round: Played): readonly number[] {
  return typeof range === 'object' && round.params?.[range.param] === undefined ? usualRanges : NONE;
}

/** One draw: a roll of the dice, a pocket, a segment. */
export function numberGame(recipe: Arrangement<'number'>, draws: Draws): Game {
  const { from = 0, decimals = 0, names } = recipe;
  const unit = 10 ** decimals;
  let range: number | undefined;
  let stated = true;
  return {
    decimals,
    play(round, variant) {
      range = resolve(recipe.range, round.params, Number.MAX_SAFE_INTEGER - from);
      stated = range !== undefined;
      if (!stated) {
        const [likeliest] = rangesToTry(recipe, round);
        range = likeliest && wholeOf(variant ?? likeliest, 2, WORD_RANGE);
      }
      if (!range) return undefined;
      const drawn = draws.below(range);
      draws.showWord();
      return names ? names[drawn] : (from + drawn) / unit;
    },
    surprise: ([agreed]) =>
      Math.log2(Math.min(range ?? 1, draws.number.span) / (names?.filter((name) => name === agreed?.item).length ?? 1)),
    isNearMiss(got, result) {
      const [given, drawn] = [Math.round(got * unit) - from, Math.round(result * unit) - from];
      if (!range || names || Number.isNaN(given)) return false;
      // A sister that skips only from a higher limit keeps a number that this rule passes over.
      if (draws.skipped && !draws.scales && draws.firstSkipped % range === given) return true;
      const { fraction } = draws.number;
      const isOnEdge = draws.scales && Math.abs(fraction - Math.max(given, drawn) / range) < EDGE;
      if (Math.abs(given - drawn) <= 1 && (decimals > 0 || range >= FINE_RANGE || isOnEdge)) return true;
      // A site may skip a high number and take the next. With a coin, every other rigged round would look so.
      const isHigh = fraction > (range < SMALL_RANGE ? 0.99 : 0.9);
      if (isHigh && draws.below(range) === given) return true;
      if (range < SMALL_RANGE) return false;
      // An end of the range may be written otherwise: 37 as 36, 0 or "00", and 0 as 1 or 37.
      if (drawn === 0) return given === 1 || given === range;
      return drawn === range - 1 && (given === drawn - 1 || given <= 0);
    },
    settles: () => stated,
  };
}
