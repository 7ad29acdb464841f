import { type Arrangement, MAX_SUM_TERMS } from '../../model/recipe';
import type { Draws } from '../parts/draws';
import type { Game } from '../parts/game';
import { sumChances } from '../parts/odds';
import { resolve } from '../parts/values';

const PLINKO_ROWS = { least: 8, most: 16 };

/** The total of several draws: a plinko bucket, or with `rows` several throws of dice. */
export function sumGame(recipe: Arrangement<'sum'>, draws: Draws): Game {
  const { range, from = 0, rows, fromTop } = recipe;
  const chancesByCount: number[][] = [];
  let count = 0;
  let asTerms = false;

  const term = (): number => from + (fromTop ? range - 1 - draws.below(range) : draws.below(range));
  function total(): number {
    let [sum, last] = [0, -1];
    for (let index = 0; index < count; index++) {
      const next = term();
      // As with a list, a site may draw again where a die would repeat the one before.
      if (range > 2 && next === last) draws.skipped = true;
      [sum, last] = [sum + next, next];
    }
    return sum;
  }

  /** The player chooses a plinko board's rows. Where the rounds do not say them, another number may give the bucket. */
  function fitsOtherRows(got: number, result: number): boolean {
    if (range !== 2 || rows || typeof recipe.count !== 'number' || Number.isNaN(got)) return false;
    const fewer = Math.max(0, count - PLINKO_ROWS.least);
    const more = Math.max(0, PLINKO_ROWS.most - count);
    return got >= result - fewer && got <= result + more;
  }

  return {
    play(round) {
      count = resolve(recipe.count, round.params, MAX_SUM_TERMS) ?? 0;
      // A plinko path says all that its bucket does, and more.
      asTerms = !rows && Array.isArray(round.outcome);
      if (count === 0) return undefined;
      if (asTerms) return Array.from({ length: count }, term);
      return rows ? Array.from({ length: rows }, total) : total();
    },
    isNearMiss: fitsOtherRows,
    surprise(agreed) {
      if (asTerms) return agreed.length * Math.log2(range);
      const chances = chancesByCount[count] ?? sumChances(range, count);
      chancesByCount[count] = chances;
      return agreed.reduce((bits, { item }) => bits - Math.log2(chances[Number(item) - count * from] ?? 1), 0);
    },
  };
}
