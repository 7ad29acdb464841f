import { RANKS } from '../../model/cards';
import type { Sample } from '../../model/evidence';
import type { Arrangement } from '../../model/recipe';
import { deckOrders } from './deck-orders';
import { fewOf } from './list-rounds';
import type { Rated } from './sources';

/** The orders in which one draw may pick a card, or only its rank, as in hi-lo. */
export const cardLineups = (): Rated<readonly string[]> => [
  [RANKS, 0],
  [[...RANKS.slice(1), 'A'], 0],
  ...deckOrders().map(({ cards, rarity }) => [cards, rarity] as const),
];

/** The ways in which one draw could give these results, if they are cards or ranks. */
export function cardArrangements(samples: readonly Sample[]): Rated<Arrangement<'number'>> {
  const shown = samples.map(({ outcome }) => String(outcome).toUpperCase());
  // The numbers from 2 to 10 alone are no sign of cards.
  if (shown.every((name) => /^\d+$/.test(name))) return [];
  return cardLineups()
    .filter(([names]) => shown.filter((name) => !names.includes(name)).length <= fewOf(shown.length))
    .map(([names, rarity]) => [{ kind: 'number', range: names.length, names: [...names] }, rarity]);
}
