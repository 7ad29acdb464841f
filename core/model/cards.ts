export const RANKS = ['A', '2', '3', '4', '5', '6', '7', '8', '9', '10', 'J', 'Q', 'K'] as const;
export const SUITS = ['C', 'D', 'H', 'S'] as const;
export const JOKER = 'JK';

export type Rank = (typeof RANKS)[number];
export type Suit = (typeof SUITS)[number];

/** Clubs, diamonds, hearts, spades, each from ace to king. */
export const STANDARD_DECK: readonly string[] = SUITS.flatMap((suit) => RANKS.map((rank) => rank + suit));

const CARDS: ReadonlySet<unknown> = new Set([...STANDARD_DECK, JOKER]);

export function isCard(value: unknown): value is string {
  return CARDS.has(value);
}

/** As many cards as a standard deck that has lost or gained one or two. */
export const isNearlyStandard = (count: number): boolean => Math.abs(count - STANDARD_DECK.length) <= 2;
