import { JOKER, RANKS, type Rank, STANDARD_DECK } from '../../model/cards';
import { bySuit } from '../../schemes/decks';
import { type DeckOrder, deckOrders } from './deck-orders';
import { ALL_AT_ONCE, FROM_THE_BACK, ONE_AT_A_TIME, Shuffles, WITH_REPEATS } from './shuffles';

/** Decks of one size, so many times over, and the ways to take cards from them. */
export interface CandidateShoe {
  /** Likeliest first. */
  orders: readonly DeckOrder[];
  copies: number;
  shuffles: Shuffles;
  /** It draws for a card only when that is taken. */
  isLazy: boolean;
  rarity: number;
}

/** The lowest ranks that short decks have, beside the ace. */
const SHORT_DECKS: Rank[] = ['9', '7', '6'];
/** So many cards with no low one among them show that the deck has none. */
const TELLING_CARDS = 16;

const named = (cards: string[], rarity: number): DeckOrder => ({ items: { names: cards }, cards, rarity });

/** A sorted deck as it is read where the site's numbers start elsewhere than ours: indices at 1, or ranks at 0. */
function numberedOtherwise(): DeckOrder[] {
  const ranks = ['K', ...RANKS.slice(0, -1)];
  const ranksFromZero = ['CDHS', 'DHSC'].flatMap((suits) => [
    bySuit(suits, ranks),
    ranks.flatMap((rank) => bySuit(suits, [rank])),
  ]);
  return [[...STANDARD_DECK.slice(1), JOKER], ...ranksFromZero].map((cards) => named(cards, 1));
}

/** The decks that could have given these cards, in lists of one size, each with its rarity. */
function decksFor(seen: readonly string[]): [DeckOrder[], number][] {
  const standard = deckOrders();
  const changed = (change: (cards: readonly string[]) => string[]): DeckOrder[] =>
    standard.map(({ cards, rarity }) => named(change(cards), rarity));
  const whole = [...standard, ...numberedOtherwise()];
  if (seen.includes(JOKER))
    return [
      [whole, 0],
      [changed((cards) => [...cards, JOKER, JOKER]), 0],
      [changed((cards) => [...cards, JOKER]), 0],
    ];
  const isKept = (card: string, lowest: Rank): boolean =>
    card.startsWith('A') || RANKS.findIndex((rank) => card.startsWith(rank)) >= RANKS.indexOf(lowest);
  const lowest = SHORT_DECKS.find((rank) => seen.length >= TELLING_CARDS && seen.every((card) => isKept(card, rank)));
  if (!lowest) return [[whole, 0]];
  return [
    [changed((cards) => cards.filter((card) => isKept(card, lowest))), 0],
    [whole, 2],
  ];
}

/**
 * The shoes to try for a game. `seen`: the cards of its deals. `isCasinoGame`: its hands are of one card or two, as in
 * the games that are dealt from several decks or an endless shoe. `hasCopies`: some hand held a card twice.
 */
export function shoesFor(seen: readonly string[], isCasinoGame: boolean, hasCopies: boolean): CandidateShoe[] {
  const copyRarities = isCasinoGame ? { 1: 0, 6: 1, 8: 1, 2: 2, 4: 2 } : { 1: 0, 2: hasCopies ? 0 : 2, 4: 4 };
  return decksFor(seen).flatMap(([orders, rarityOfDeck]) => {
    const size = orders[0]?.cards.length ?? 0;
    const shoe = (copies: number, shuffles: Shuffles, isLazy: boolean, rarity: number): CandidateShoe => ({
      orders,
      copies,
      shuffles,
      isLazy,
      rarity: rarityOfDeck + rarity,
    });
    return [
      shoe(1, new Shuffles(size, WITH_REPEATS), true, isCasinoGame || hasCopies ? 0 : 2),
      ...Object.entries(copyRarities).flatMap(([key, rarity]) => {
        const copies = Number(key);
        // Hundreds of draws for each try leave time only for the common shuffles.
        const wholly = copies > 2 ? ALL_AT_ONCE.slice(0, 2) : [...ALL_AT_ONCE, ...FROM_THE_BACK];
        return [
          shoe(copies, new Shuffles(size * copies, ONE_AT_A_TIME), true, rarity),
          shoe(copies, new Shuffles(size * copies, wholly), false, rarity + Number(copies > 2)),
        ];
      }),
    ];
  });
}
