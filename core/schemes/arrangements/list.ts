import { type Arrangement, MAX_ROWS } from '../../model/recipe';
import { MAX_OUTCOME_ITEMS } from '../../model/values';
import type { Draws } from '../parts/draws';
import type { Agreed, Game, Item } from '../parts/game';
import { holdsCards, Shoe } from '../parts/shoe';
import { resolve } from '../parts/values';
import type { Played } from '../scheme';

/** How much of an endless game to deal when the round shows none of it. */
const ENDLESS_SAMPLE = 20;

/** Items from a shoe: a deck, a run of cards, the mines on a board, or with `rows` the floors of a tower. */
export function listGame(recipe: Arrangement<'list'>, draws: Draws): Game {
  const shoe = new Shoe(recipe, draws);
  const reused: Item[] = [];
  let count = 0;

  function countOf({ params, outcome }: Played): number | undefined {
    const most = shoe.putsBack ? MAX_OUTCOME_ITEMS : shoe.pool.length;
    if (recipe.count !== 'endless') return resolve(recipe.count ?? shoe.pool.length, params, most);
    return Math.min(most, (Array.isArray(outcome) && outcome.length) || ENDLESS_SAMPLE);
  }

  function take(items: Item[]): Item[] {
    if (items.length > count) items.length = count;
    for (let index = 0; index < count; index++) items[index] = shoe.next();
    return items;
  }

  function rowSurprise(agreed: readonly Agreed[]): number {
    // In any order, each item could have come at any place that was still free.
    const freedom = recipe.anyOrder ? agreed.reduce((bits, _, index) => bits + Math.log2(count - index), 0) : 0;
    return shoe.surprise(agreed) - freedom;
  }

  return {
    anyOrder: recipe.anyOrder,
    cards: holdsCards(recipe.items),
    play(round) {
      count = (shoe.refill(round.params) && countOf(round)) || 0;
      if (count === 0) return undefined;
      if (recipe.rows === undefined) return take(reused);
      const itemsPerRow = shoe.putsBack ? count : shoe.pool.length;
      const rows = resolve(recipe.rows, round.params, Math.min(MAX_ROWS, MAX_OUTCOME_ITEMS / itemsPerRow));
      if (!rows) return undefined;
      return Array.from({ length: rows }, (_, row) => {
        if (row > 0) shoe.refill(round.params);
        return take([]);
      });
    },
    surprise(agreed) {
      if (recipe.rows === undefined) return rowSurprise(agreed);
      const rows: Agreed[][] = Array.from({ length: MAX_ROWS }, () => []);
      for (const each of agreed) rows[Number.parseInt(each.path, 10)]?.push(each);
      return rows.reduce((bits, row) => bits + (row.length && rowSurprise(row)), 0);
    },
  };
}
