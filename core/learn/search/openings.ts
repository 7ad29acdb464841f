import { isTableau } from '../../judge/card-table';
import { tableauForms } from '../../judge/follow-deal';
import { isOurs } from '../../judge/play';
import { type Deal, joined } from '../../model/deal';
import { usualWays, type Way } from '../ways-of-dealing';
import type { DeckOrder } from './deck-orders';

/** One way of dealing: for each deal, the places of each seat that could have had its cards. */
export interface Seats {
  byDeal: number[][][];
  /** How many cards it takes from the shoe. */
  reach: number;
  rarity: number;
}

const TABLEAU_PILES = 7;
const LARGEST_HAND = 26;
/** So many of a tableau's cards, or of a run that is turned up one by one, are enough to know a shuffle by. */
const [TABLEAU_CARDS, RUN_CARDS] = [10, 4];

const isOnlyTableau = ({ hands: [zone] }: Deal): boolean =>
  (zone?.piles.length ?? 0) >= TABLEAU_PILES || (zone?.piles[0]?.length ?? 0) > LARGEST_HAND;

/** The cards by which a shuffle is tried on a deal. One card says little, so it is taken with those that follow it. */
export function openingOf(deal: Deal): string[] {
  const { piles = [] } = deal.hands[0] ?? {};
  if (isOnlyTableau(deal)) return joined(piles).slice(0, TABLEAU_CARDS);
  const [hand = []] = piles;
  if (hand.length > 1 || deal.beside.length > 0) return hand;
  const drawn = deal.later.filter(isOurs).flatMap(({ arrivals }) => arrivals.map(({ card }) => card));
  return [...hand, ...drawn].slice(0, RUN_CARDS);
}

function rarityOf(way: Way): number {
  const { piles } = way;
  if (isTableau(way)) return 0;
  const burns = piles[0]?.[0] !== 0;
  const isUsual = piles.length <= 2 || (piles.length === 4 && (piles[0]?.length ?? 0) > 5);
  return Number(burns) + (way.way === 'packets' ? 1 : 0) + (isUsual ? 0 : piles.length <= 6 ? 1 : 2);
}

/** The usual ways to deal such openings from so many cards, likeliest first. The deals have hands of one size. */
export function seatsFor(deals: readonly Deal[], size: number): Seats[] {
  const [first] = deals;
  const { piles = [] } = first?.hands[0] ?? {};
  const shown = joined(piles).length;
  if (shown === 1) {
    const byDeal = deals.map((deal) => [openingOf(deal).map((_, place) => place)]);
    return [{ byDeal, reach: RUN_CARDS, rarity: 0 }];
  }
  return usualWays(shown, piles[0]?.length ?? 0, size)
    .filter((way) => isTableau(way) || (first && !isOnlyTableau(first)))
    .map((way): Seats => {
      const seats = isTableau(way)
        ? tableauForms(way.piles, shown).map((places) => places.slice(0, TABLEAU_CARDS))
        : way.piles;
      return { byDeal: deals.map(() => seats), reach: Math.max(...joined(seats)) + 1, rarity: rarityOf(way) };
    })
    .sort((a, b) => a.rarity - b.rarity);
}

/** A number for each index of the unshuffled deck, such that two sets of indices hardly ever have the same sum. */
export const WEIGHTS = Int32Array.from({ length: 64 }, (_, index) => {
  const mixed = Math.imul(index + 1, 0x9e3779b1);
  return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 6;
});

const NO_ORDERS: readonly number[] = [];

/**
 * What a hand's indices would add up to under each deck order. A sum does not depend on how the hand was sorted, and one
 * look-up tries a seat under every order at once.
 */
export class HandSums {
  private readonly orders = new Map<number, number[]>();

  constructor(cards: readonly string[], orders: readonly DeckOrder[]) {
    for (const [order, deck] of orders.entries()) {
      const indices = cards.map((card) => deck.cards.indexOf(card));
      if (indices.includes(-1)) continue;
      const sum = indices.reduce((total, index) => total + (WEIGHTS[index] as number), 0);
      this.orders.set(sum, [...(this.orders.get(sum) ?? []), order]);
    }
  }

  /** The orders under which the hand lies at these places. `dealt`: the weight of the index at each place. */
  at(places: readonly number[], dealt: readonly number[]): readonly number[] {
    let sum = 0;
    for (const place of places) sum += dealt[place] ?? -1;
    return this.orders.get(sum) ?? NO_ORDERS;
  }
}
