import { RANKS } from '../../model/cards';
import type { StatedRound } from '../../model/reading';
import type { Game } from '../../model/traffic-rules';
import { readCard } from '../cards';
import { blackjack, type Table } from './blackjack';
import { count, each, id, items, text } from './wire';

const cards = (value: unknown): string[] | undefined => each(value, readCard);
const counts = (value: unknown): number[] | undefined => each(value, count);

/** A float cut to two places. 1.13 × 100 is just under 113 in doubles, so the last bits are rounded away first. */
function hundredths(value: unknown, least = 0): string | undefined {
  const number = Math.max(least, Number(id(value)));
  return Number.isFinite(number) ? (Math.floor(Number((number * 100).toPrecision(14))) / 100).toFixed(2) : undefined;
}

function baccarat(playerCards: unknown, bankerCards: unknown): StatedRound {
  const [player, banker] = [cards(playerCards), cards(bankerCards)];
  return { outcome: player && banker && { player, banker } };
}

/** Unless `heldCards` lists dealt cards, no holds are stated, and the scheme reads them from the two hands. */
function videoPoker(dealtCards: unknown, finalCards: unknown, heldCards?: unknown, stockCards?: unknown): StatedRound {
  const [dealt, final] = [cards(dealtCards), cards(finalCards)];
  if (!dealt || !final) return { outcome: dealt && { dealt }, open: true };
  const held = Array.isArray(heldCards) ? heldCards.map((card) => dealt.indexOf(readCard(card) ?? '')) : [-1];
  const stock = cards(stockCards);
  const outcome = { dealt, final, ...(stock?.length === dealt.length && { stock }) };
  return { params: held.includes(-1) ? undefined : { held: held.sort() }, outcome };
}

/** BC.Game's code for a card is 16 × suit + rank, with suits from 10 and ranks from 1. */
function bcGameCards(codes: unknown): (string | undefined)[] {
  return items(codes).map((item) => {
    const code = count(item) ?? 0;
    const [rank, suit] = [RANKS[(code % 16) - 1], 'SHCD'[(code >> 4) - 10]];
    return rank && suit && rank + suit;
  });
}

/** Each tile that the site has called a mine: in any of its lists, or by ending the game as a loss on it. */
function mines(lists: unknown, openedTiles: unknown, lost: unknown): number[] | undefined {
  const [listed, ...others] = each(lists, counts) ?? [];
  if (!listed) return undefined;
  const told = [...listed, ...others.flat().filter((tile) => !listed.includes(tile))];
  // Several tiles may be opened at once, and then any of them may be the mine.
  const opened = lost === undefined ? [] : (counts(openedTiles) ?? []);
  return opened.some((tile) => told.includes(tile)) ? told : [...told, ...opened.slice(-1)];
}

export interface Play {
  readonly inPlay: boolean;
  /** Reads a table of blackjack with the moves that led to it, where those were followed. */
  readonly withMoves?: (table: Table) => StatedRound;
}

/** The ways that sites write a result. Each takes the values that a profile's game names. */
export const OUTCOMES: Readonly<Record<Game['as'], (values: readonly unknown[], play: Play) => StatedRound>> = {
  number: ([value]) => ({ outcome: count(value) }),
  hundredths: ([value]) => ({ outcome: hundredths(value) }),
  'whole-hundredths': ([value]) => ({ outcome: hundredths((count(value) ?? Number.NaN) / 100) }),
  multiplier: ([value]) => ({ outcome: hundredths(value, 1) }),
  numbers: ([list]) => ({ outcome: counts(list) }),
  'numbers-from-zero': ([list]) => ({ outcome: counts(list)?.map((number) => number + 1) }),
  rows: ([rows]) => ({ outcome: each(rows, counts) }),
  turns: ([path]) => ({ outcome: each(path, (turn) => (turn === 'L' ? 0 : turn === 'R' ? 1 : count(turn))) }),
  mines: ([lists, opened, lost]) => ({ outcome: mines(lists, opened, lost) }),
  // The gem that Stake's calculator draws in pink also goes by `orange`.
  gems: ([hand]) => ({ outcome: each(hand, (gem) => text(gem)?.toLowerCase().replace('orange', 'pink')) }),
  cards: ([list]) => ({ outcome: cards(list) }),
  baccarat: ([player, banker]) => baccarat(player, banker),
  'video-poker': ([dealt, final, held], { inPlay }) =>
    inPlay ? videoPoker(cards(dealt) ?? final, []) : videoPoker(dealt, final, held),
  blackjack: ([hands, dealer], { inPlay, withMoves = blackjack }) => withMoves({ hands: items(hands), dealer, inPlay }),
  'bcgame-baccarat': ([player, banker]) => baccarat(bcGameCards(player), bcGameCards(banker)),
  'bcgame-video-poker': ([ten, hand, held], { inPlay }) => {
    if (inPlay) return videoPoker(bcGameCards(hand), []);
    // The five cards dealt, then the five that could be drawn.
    const cards = bcGameCards(ten);
    return videoPoker(cards.slice(0, 5), bcGameCards(hand), held && bcGameCards(held), cards.slice(5));
  },
};
