import { type Arrangement, MAX_ROWS, type Quantity } from '../../model/recipe';
import { MAX_OUTCOME_ITEMS } from '../../model/values';
import { sameItem } from '../parts/compare';
import type { Draws } from '../parts/draws';
import type { Agreed, Game, Item } from '../parts/game';
import { holdsCards, Shoe } from '../parts/shoe';
import { resolve } from '../parts/values';
import type { Played } from '../scheme';

/** How much of an endless game to deal when the round shows none of it. */
const ENDLESS_SAMPLE = 20;

const shownLength = (shown: unknown): number => (Array.isArray(shown) && shown.length) || ENDLESS_SAMPLE;

/** Items from a shoe: a deck, a run of cards, the mines on a board, or with `rows` the floors of a tower. */
export function listGame(recipe: Arrangement<'list'>, draws: Draws): Game {
  const shoe = new Shoe(recipe, draws);
  const reused: Item[] = [];
  let count = 0;
  let shown: unknown;

  function countOf({ params, outcome }: Played): number | undefined {
    const most = shoe.putsBack ? MAX_OUTCOME_ITEMS : shoe.pool.length;
    if (recipe.count !== 'endless') return resolve(recipe.count ?? shoe.pool.length, params, most);
    return Math.min(most, shownLength(recipe.rows && Array.isArray(outcome) ? outcome[0] : outcome));
  }

  function rowsOf({ params, outcome }: Played, rows: Quantity | 'endless'): number | undefined {
    const most = Math.min(MAX_ROWS, Math.floor(MAX_OUTCOME_ITEMS / (shoe.putsBack ? count : shoe.pool.length)));
    return rows === 'endless' ? Math.min(most, shownLength(outcome)) : resolve(rows, params, most);
  }

  function refill({ params }: Played): boolean {
    draws.beginRow();
    return shoe.refill(params);
  }

  function take(items: Item[]): Item[] {
    if (items.length > count) items.length = count;
    shoe.expect(count);
    for (let index = 0; index < count; index++) items[index] = shoe.next();
    return recipe.reversed ? items.reverse() : items;
  }

  /**
   * Some sites draw again where an item would come twice running. So a round that agrees as far as such a repeat
   * counts as one with a skipped number, and accuses only once others have held through theirs.
   */
  function noteRepeat(items: Item[], { outcome }: Played): Item[] {
    for (let place = 1; shoe.putsBack && Array.isArray(outcome) && place < items.length; place++) {
      if (!recipe.anyOrder && !sameItem(items[place - 1], outcome[place - 1])) break;
      if (items[place] === items[place - 1]) draws.skipped = true;
    }
    return items;
  }

  /** Whether a round from several decks first differs just where a card would have come twice running. */
  function avoidsRepeat(): boolean {
    if (shoe.putsBack || recipe.rows !== undefined || !Array.isArray(shown)) return false;
    const given: readonly unknown[] = shown;
    const place = reused.findIndex((item, at) => !sameItem(item, given[at]));
    return place > 0 && reused[place] === reused[place - 1];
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
      shown = round.outcome;
      count = (refill(round) && countOf(round)) || 0;
      if (count === 0) return undefined;
      if (recipe.rows === undefined) return noteRepeat(take(reused), round);
      const rows = rowsOf(round, recipe.rows);
      if (!rows) return undefined;
      return Array.from({ length: rows }, (_, row) => {
        if (row > 0) refill(round);
        return take([]);
      });
    },
    // The round keeps a repeat just where the rule drew it and passed it over, as a site would that allows some.
    isNearMiss: () =>
      avoidsRepeat() ||
      shoe.refused.some(
        ({ place, item }) =>
          Array.isArray(shown) &&
          sameItem(item, shown[place]) &&
          shown.slice(0, place).some((earlier) => sameItem(item, earlier)),
      ),
    surprise(agreed) {
      if (recipe.rows === undefined) return rowSurprise(agreed);
      const rows: Agreed[][] = Array.from({ length: MAX_ROWS }, () => []);
      for (const each of agreed) rows[Number.parseInt(each.path, 10)]?.push(each);
      return rows.reduce((bits, row) => bits + (row.length && rowSurprise(row)), 0);
    },
  };
}
