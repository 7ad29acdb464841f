import { isCard, JOKER, STANDARD_DECK } from '../../model/cards';
import type { Items, Quantity } from '../../model/recipe';
import { MAX_OUTCOME_ITEMS } from '../../model/values';
import type { Item } from '../../schemes/parts/game';
import { countFrom } from '../../schemes/parts/shuffles';
import { resolve } from '../../schemes/parts/values';
import { deckOrders } from './deck-orders';
import { fewOf, holdsForMost, type ListRound, mostRepeats, sharedParams } from './list-rounds';
import type { Rated } from './sources';
import { orders } from './words';

/** The items as they lie before the shuffle. */
export interface Lineup {
  items: Items;
  /** The item at each index of one copy. */
  labels: readonly Item[];
  rarity: number;
}

/** The items that some lists may have been picked from. One shuffle of its indices serves all of its lineups. */
export interface ItemSet {
  /** Of all its copies together. */
  size: Quantity;
  copies: number;
  rarity: number;
  lineups: Lineup[];
  /** In place of lineups: these may lie in any order, which the rounds must show and pay for. */
  unordered?: readonly Item[];
}

const DECK = STANDARD_DECK.length;
const COPIES: Rated<number> = [
  [1, 0],
  [6, 2],
  [8, 2],
  [2, 3],
  [4, 3],
];
/** Coins, doors, dice, digits, boards, lotteries, decks and keno. */
const USUAL_SIZES = [2, 3, 4, 5, 6, 10, 16, 25, 36, 37, 40, 49, 52, 64, 75, 80, 90, 100];
/** A size is tried if so many items would all lie as low as these at least once in 2^this series. */
const SLACK_BITS = 10;
const MOST_ODD_SIZES = 12;
const MOST_NAMES = 512;
const MOST_ORDERED_NAMES = 4;
const SMALLEST_DECK = 20;

const itemsOf = ({ rows }: ListRound): Item[] => rows.flat();
const isWhole = (item: Item): item is number => Number.isInteger(item) && Number(item) >= 0;
const named = (labels: readonly Item[], rarity: number): Lineup => ({
  items: { names: labels.map(String) },
  labels,
  rarity,
});

/** Several decks, where a card comes twice in a round or the rounds are too short to show that none would. */
function withCopies(set: ItemSet, rounds: readonly ListRound[]): ItemSet[] {
  const longest = Math.max(...rounds.map(({ count }) => count));
  const isOneDeck = longest > DECK / 2 && holdsForMost(rounds, (round) => mostRepeats(round) === 1);
  const whole = longest > DECK && longest % DECK === 0 && longest <= 8 * DECK ? [[longest / DECK, 0] as const] : COPIES;
  return whole
    .filter(([copies]) => copies === 1 || !isOneDeck)
    .map(([copies, rarity]) => ({ ...set, size: DECK * copies, copies, rarity: set.rarity + rarity }));
}

/** A whole deck that has jokers or lacks its low ranks lies as a full one would, with the jokers last. */
function otherDeck({ rows: [cards = []] }: ListRound): ItemSet[] {
  const plain = new Set(cards.filter((card) => card !== JOKER));
  const jokers = cards.filter((card) => card === JOKER);
  const ranks = new Set([...plain].map((card) => String(card).slice(0, -1)));
  const hasWholeRanks = plain.size === 4 * ranks.size && plain.size + jokers.length === cards.length;
  if (!hasWholeRanks || cards.length === DECK || cards.length < SMALLEST_DECK || cards.length > MOST_NAMES) return [];
  const lineups = deckOrders().map(({ cards: all, rarity }) =>
    named([...all.filter((card) => plain.has(card)), ...jokers], rarity),
  );
  return [{ size: cards.length, copies: 1, rarity: 0, lineups }];
}

function cardSets(rounds: readonly ListRound[]): ItemSet[] {
  const other = rounds.slice(0, 2).flatMap(otherDeck).slice(0, 1);
  if (other.length > 0) return other;
  const lineups = deckOrders().map(({ items, cards, rarity }) => ({ items, labels: cards, rarity }));
  return withCopies({ size: DECK, copies: 1, rarity: 0, lineups }, rounds);
}

/** The numbers from 0 or 1, as far as the rounds make likely. */
function numberSets(rounds: readonly ListRound[]): ItemSet[] {
  const numbers = rounds.map((round) => itemsOf(round).filter(isWhole));
  const tops = numbers.map((each) => each.reduce((a, b) => Math.max(a, b), 0)).sort((a, b) => b - a);
  const [highest = 0, high = 0] = [tops[0], tops[Math.min(1, fewOf(rounds.length))]];
  const [drawn, zeros] = [numbers.flat().length, numbers.filter((each) => each.includes(0)).length];
  const sets = new Map<string, ItemSet>();

  function add(size: Quantity, from: number, rarity: number): void {
    const sizes = rounds.map(({ params }) => resolve(size, params, MAX_OUTCOME_ITEMS) ?? 0);
    const fits = numbers.filter((each, at) => each.every((item) => item >= from && item < from + (sizes[at] ?? 0)));
    if (Math.min(...sizes) < 2 || rounds.length - fits.length > fewOf(rounds.length)) return;
    const largest = Math.max(...sizes);
    const unseen = Math.max(0, largest + from - 1 - highest) + Number(from === 0 && zeros === 0);
    const share = typeof size === 'number' || Math.min(...sizes) === largest ? 1 - unseen / largest : 1;
    const slack = -drawn * Math.log2(share);
    if (slack > SLACK_BITS) return;
    const own = rarity + Math.floor(slack / 4) + (fits.length < rounds.length ? 2 : 0);
    const set = sets.get(JSON.stringify(size)) ?? { size, copies: 1, rarity: own, lineups: [] };
    set.rarity = Math.min(set.rarity, own);
    set.lineups.push({ items: { size, from: from || undefined }, labels: countFrom(from, largest), rarity: 0 });
    sets.set(JSON.stringify(size), set);
  }

  const near = [...countFrom(high, MOST_ODD_SIZES), highest, highest + 1];
  for (const from of [0, 1]) {
    for (const param of sharedParams(rounds).slice(0, 8)) add({ param }, from, 0);
    for (const size of new Set([...USUAL_SIZES, ...near, 256, 1000]))
      add(size, from, USUAL_SIZES.includes(size) ? 0 : size + from - 1 === highest || size % 5 === 0 ? 1 : 3);
  }
  const all = [...sets.values()].flatMap((set) => (set.size === DECK ? withCopies(set, rounds) : [set]));
  // Whatever the rounds leave, some size is the likeliest.
  const least = Math.min(...all.map(({ rarity }) => rarity));
  return all.map((set) => ({ ...set, rarity: set.rarity - least }));
}

/** The items that the rounds show, in an order of the site's own: sides, symbols, or a deck laid out otherwise. */
function shownSets(shown: readonly Item[], rarity: number): ItemSet[] {
  const isWord = (item: Item): boolean => String(item).length >= 1 && String(item).length <= 40;
  if (shown.length < 2 || shown.length > MOST_NAMES || !shown.every(isWord)) return [];
  const set = { size: shown.length, copies: 1, rarity };
  if (shown.length > MOST_ORDERED_NAMES) return [{ ...set, lineups: [], unordered: shown }];
  const lineups = orders(shown.map((_, at) => String(at))).map((order) =>
    named(
      order.map((at) => shown[Number(at)] as Item),
      1,
    ),
  );
  return [{ ...set, lineups }];
}

/** What these lists may have been picked from, likeliest first. */
export function itemSetsFor(rounds: readonly ListRound[]): ItemSet[] {
  const shown = [...new Set(rounds.flatMap(itemsOf))].sort();
  const areAll = (test: (item: Item) => boolean): boolean =>
    holdsForMost(rounds, (round) => itemsOf(round).every(test));
  if (shown.length < 2) return [];
  const usual = areAll(isCard) ? cardSets(rounds) : areAll(isWhole) ? numberSets(rounds) : [];
  if (usual.length === 0) return shownSets(shown, 0);
  const isPermutation = rounds.length > 1 && holdsForMost(rounds, ({ count }) => count === shown.length);
  const own = shown.length === 2 || isPermutation ? shownSets(shown, shown.length === 2 ? 1 : 4) : [];
  return [...usual, ...own].sort((a, b) => a.rarity - b.rarity);
}
