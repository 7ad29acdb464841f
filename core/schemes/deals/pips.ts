import type { Item } from '../parts/game';

/** A card's count: one for an ace, ten for a face. Never less than one, so that every hand ends. */
export function pips(card: Item): number {
  const name = String(card);
  return name.startsWith('A') ? 1 : Math.max(1, Number.parseInt(name, 10) || 10);
}

export function blackjackTotal(hand: readonly Item[]): number {
  const hard = hand.reduce<number>((sum, card) => sum + pips(card), 0);
  return hard <= 11 && hand.some((card) => pips(card) === 1) ? hard + 10 : hard;
}

export const areAllBust = (hands: readonly (readonly Item[])[]): boolean =>
  hands.every((hand) => blackjackTotal(hand) > 21);
