import type { Item } from '../parts/game';

/** A card's count: one for an ace, ten for a face. Never less than one, so that every hand ends. */
export function pips(card: Item): number {
  const name = String(card);
  return name.startsWith('A') ? 1 : Math.max(1, Number.parseInt(name, 10) || 10);
}
