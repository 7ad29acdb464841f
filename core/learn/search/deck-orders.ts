import type { Items } from '../../model/recipe';
import { cardsOf } from '../../schemes/decks';
import { orders } from './words';

export interface DeckOrder {
  items: Items;
  /** The card at each index of the unshuffled deck. */
  cards: readonly string[];
  rarity: number;
}

const USUAL_SUITS = ['CDHS', 'HDCS', 'SHDC', 'DHSC', 'SHCD', 'HDSC'];

const LAYOUTS = [
  [{ deck: 'by-suit' }, 0],
  [{ deck: 'by-suit', ranks: 'two-to-ace' }, 0],
  [{ deck: 'by-rank' }, 1],
  [{ deck: 'by-rank', ranks: 'ace-to-king' }, 1],
  [{ deck: 'by-suit', ranks: 'ace-to-two' }, 2],
  [{ deck: 'by-suit', ranks: 'king-to-ace' }, 2],
  [{ deck: 'by-rank', ranks: 'ace-to-two' }, 3],
  [{ deck: 'by-rank', ranks: 'king-to-ace' }, 3],
] as const;

/** The 192 ways in which sites lay out 52 cards before the shuffle, likeliest first. */
export function deckOrders(): DeckOrder[] {
  const allSuits = orders([...'CDHS']).map((suits) => suits.join(''));
  return LAYOUTS.flatMap(([layout, rarity]) =>
    allSuits.map((suits): DeckOrder => {
      const items = { ...layout, suits };
      return { items, cards: cardsOf(items), rarity: rarity + Number(!USUAL_SUITS.includes(suits)) };
    }),
  ).sort((a, b) => a.rarity - b.rarity);
}
