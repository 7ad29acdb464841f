import type { Arrangement } from '../../model/recipe';
import { type Draws, WORD_RANGE } from '../parts/draws';
import type { Game } from '../parts/game';
import { resolve, wholeOf } from '../parts/values';
import type { Played } from '../scheme';

const NONE: readonly number[] = [];

/** The ranges to try, where the round leaves its own unsaid. */
export function rangesToTry({ range, usualRanges = [] }: Arrangement<'number'>, round: Played): readonly number[] {
  return typeof range === 'object' && round.params?.[range.param] === undefined ? usualRanges : NONE;
}

/** One draw: a roll of the dice, a pocket, a segment. */
export function numberGame(recipe: Arrangement<'number'>, draws: Draws): Game {
  const { from = 0, decimals = 0 } = recipe;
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
      return (from + drawn) / unit;
    },
    surprise: () => Math.log2(Math.min(range ?? 1, WORD_RANGE)),
    settles: () => stated,
  };
}
