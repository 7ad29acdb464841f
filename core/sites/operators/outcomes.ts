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

/** `heldCards` unknown: a deck has no card twice, so those that stayed in their places are the ones held. */
export function videoPoker(dealtCards: unknown, finalCards: unknown, heldCards: unknown): StatedRound {
  const [dealt, final] = [cards(dealtCards), cards(finalCards)];
  if (!dealt || !final) return { outcome: dealt && { dealt }, open: true };
  const asked = Array.isArray(heldCards) ? heldCards.map(readCard) : undefined;
  const known = asked?.every((card) => card && dealt.includes(card));
  const held = dealt.flatMap((card, place) => ((known ? asked?.includes(card) : final[place] === card) ? place : []));
  return { params: { held }, outcome: { dealt, final } };
}
