import { isNearlyStandard, JOKER, RANKS, STANDARD_DECK } from '../model/cards';
import { readCards } from './cards';

const SMALLEST_DECK = 24;
const LARGEST_DECK = 432;
/** The ranks that each kind of deck leaves out: none, or all from the two up to the five, six or eight. */
const STRIPPED_RANKS = [0, 4, 5, 7];
const USUAL_SIZES = [24, 52, 54, 104, 108];

const rankIndex = (card: string): number => (RANKS as readonly string[]).indexOf(card.slice(0, -1));

/**
 * Whether the cards make up whole decks. A few may be wrong, as in a rigged deck, but far fewer than in what is left of
 * a larger deck in mid-hand.
 */
function isWhole(cards: readonly string[]): boolean {
  const plain = cards.filter((card) => card !== JOKER);
  const suits = plain.length >= 104 ? new Set(plain.map((card) => card.at(-1))).size : 4;
  return STRIPPED_RANKS.some((stripped) => {
    const copies = plain.length / ((13 - stripped) * suits);
    if (!Number.isInteger(copies) || copies === 0) return false;
    const counts = new Map<string, number>();
    const strays = plain.filter((card) => {
      counts.set(card, (counts.get(card) ?? 0) + 1);
      const rank = rankIndex(card);
      return (counts.get(card) ?? 0) > copies || (rank > 0 && rank <= stripped);
    });
    return strays.length <= (stripped ? 1 : 5);
  });
}

/** Whether most neighbours follow each other, as in a new or a sorted deck. */
function isOrdered<T>(items: readonly T[], follows: (a: T, b: T) => boolean): boolean {
  return items.filter((item, place) => follows(item, items[place + 1] ?? item)).length > items.length * 0.7;
}

function cardFollows(a: string, b: string): boolean {
  const step = Math.abs(rankIndex(a) - rankIndex(b));
  return step === 0 || (a.at(-1) === b.at(-1) && (step === 1 || step === 12));
}

export function isShuffledDeck(cards: readonly string[]): boolean {
  return cards.length >= SMALLEST_DECK && isWhole(cards) && !isOrdered(cards, cardFollows);
}

function readIndices(values: readonly unknown[], labelled: boolean): number[] | undefined {
  const size = values.length;
  if (!labelled && !USUAL_SIZES.includes(size)) return undefined;
  if (!values.every((value) => typeof value !== 'object' && /^\d{1,3}$/.test(String(value)))) return undefined;
  const numbers = values.map(Number);
  const first = numbers.includes(size) && !numbers.includes(0) ? 1 : 0;
  const indices = numbers.map((number) => number - first);
  const whole = indices.every((index) => index < size) && new Set(indices).size >= size - (labelled ? 5 : 2);
  // A deck with its top cards dealt can also hold only low indices, but then its size is an odd one.
  const plausible = USUAL_SIZES.includes(size) || size % 4 === 0;
  return whole && plausible && !isOrdered(indices, (a, b) => Math.abs(a - b) <= 1) ? indices : undefined;
}

/** A whole shuffled deck as cards, or as indices where its unshuffled order is not known. */
export function readDeck(values: readonly unknown[], labelled: boolean): string[] | number[] | undefined {
  if (values.length < SMALLEST_DECK || values.length > LARGEST_DECK) return undefined;
  const cards = readCards(values);
  if (cards) return isShuffledDeck(cards) ? cards : undefined;
  const indices = readIndices(values, labelled);
  return indices?.length === STANDARD_DECK.length ? indices.flatMap((index) => STANDARD_DECK[index] ?? []) : indices;
}

/** A shuffled standard deck that may have lost or gained a card or two. */
export function readResizedDeck(values: readonly unknown[]): string[] | undefined {
  const cards = isNearlyStandard(values.length) ? readCards(values) : undefined;
  return cards && !isOrdered(cards, cardFollows) ? cards : undefined;
}

/** Some cards of a deck, by name or by their index in the standard deck. */
export function readHand(values: readonly unknown[]): string[] | undefined {
  if (values.length < 2 || values.length > STANDARD_DECK.length / 2) return undefined;
  return readCards(values.map((value) => (typeof value === 'number' ? STANDARD_DECK[value] : value)));
}
