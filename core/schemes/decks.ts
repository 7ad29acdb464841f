import { JOKER, RANKS, STANDARD_DECK } from '../model/cards';
import { type Deck, rankOrderOf } from '../model/recipe';

/** The suits in that order, each from ace to king unless other ranks are given. */
export function bySuit(suits: string, ranks: readonly string[] = RANKS): string[] {
  return [...suits].flatMap((suit) => ranks.map((rank) => rank + suit));
}

const TWO_TO_ACE = [...RANKS.slice(1), 'A'];
const RANK_ORDERS: Readonly<Record<NonNullable<Deck['ranks']>, readonly string[]>> = {
  'ace-to-king': RANKS,
  'two-to-ace': TWO_TO_ACE,
  'king-to-ace': RANKS.toReversed(),
  'ace-to-two': TWO_TO_ACE.toReversed(),
};

/** The 52 cards before they are shuffled. */
export function cardsOf(items: Deck): string[] {
  const ranks = RANK_ORDERS[rankOrderOf(items)];
  if (items.deck === 'by-suit') return bySuit(items.suits, ranks);
  return ranks.flatMap((rank) => [...items.suits].map((suit) => rank + suit));
}

export function repeat<T>(items: readonly T[], copies: number): T[] {
  return ([] as T[]).concat(...Array.from({ length: copies }, () => items));
}

function withJokers(copies: number, jokersEach: number): [string, string[]][] {
  const jokers = repeat([JOKER], jokersEach);
  const name = `standard-x${copies}-${copies * jokersEach}-jokers`;
  const afterAll = [...repeat(STANDARD_DECK, copies), ...repeat(jokers, copies)];
  if (copies === 1) return [[name, afterAll]];
  return [
    [`${name}-after-each`, repeat([...STANDARD_DECK, ...jokers], copies)],
    [`${name}-after-all`, afterAll],
  ];
}

const NINE_UP = RANKS.slice(8);
const ACE_LAST = bySuit('CDHS', [...NINE_UP, 'A']);
const ACE_FIRST = bySuit('CDHS', ['A', ...NINE_UP]);

/** The unshuffled decks that SuitedGames may use, likeliest first. It publishes only the standard one. */
export const CANDIDATE_DECKS: Readonly<Record<string, readonly string[]>> = Object.fromEntries([
  ['standard', STANDARD_DECK],
  ['nine-up-ace-last', ACE_LAST],
  ['nine-up-ace-first', ACE_FIRST],
  ['nine-up-ace-last-x2', repeat(ACE_LAST, 2)],
  ['nine-up-ace-first-x2', repeat(ACE_FIRST, 2)],
  ...[2, 3, 4, 6, 8].map((copies) => [`standard-x${copies}`, repeat(STANDARD_DECK, copies)]),
  ...[2, 1, 3, 4].flatMap((copies) => [...withJokers(copies, 2), ...withJokers(copies, 1)]),
  ...['S', 'C', 'H', 'D', 'SH', 'HS', 'CD', 'CH', 'SD', 'SHDC'].map((suits) => [
    `spider-${suits}`,
    repeat(bySuit(suits), 8 / suits.length),
  ]),
]);
