import type { StatedRound } from '../../model/reading';
import { readCard } from '../cards';
import { count, each, id } from './wire';

export const cards = (value: unknown): string[] | undefined => each(value, readCard);
export const counts = (value: unknown): number[] | undefined => each(value, count);

/** A float cut to two places. 1.13 × 100 is just under 113 in doubles, so the last bits are rounded away first. */
export function hundredths(value: unknown, least = 0): string | undefined {
  const number = Math.max(least, Number(id(value)));
  return Number.isFinite(number) ? (Math.floor(Number((number * 100).toPrecision(14))) / 100).toFixed(2) : undefined;
}

export function baccarat(playerCards: unknown, bankerCards: unknown): StatedRound {
  const [player, banker] = [cards(playerCards), cards(bankerCards)];
  return { outcome: player && banker && { player, banker } };
}

/** Unless `heldCards` lists dealt cards, no holds are stated, and the scheme reads them from the two hands. */
export function videoPoker(
  dealtCards: unknown,
  finalCards: unknown,
  heldCards?: unknown,
  stockCards?: unknown,
): StatedRound {
  const [dealt, final] = [cards(dealtCards), cards(finalCards)];
  if (!dealt || !final) return { outcome: dealt && { dealt }, open: true };
  const held = Array.isArray(heldCards) ? heldCards.map((card) => dealt.indexOf(readCard(card) ?? '')) : [-1];
  const stock = cards(stockCards);
  const outcome = { dealt, final, ...(stock?.length === dealt.length && { stock }) };
  return { params: held.includes(-1) ? undefined : { held: held.sort() }, outcome };
}
