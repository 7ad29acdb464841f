import type { Item } from './game';

export interface Drawing {
  below(range: number, place: number): number;
}

export function swap(items: Item[], a: number, b: number): void {
  const item = items[a] as Item;
  items[a] = items[b] as Item;
  items[b] = item;
}

/** Fisher-Yates from the back. */
export function shuffleDown(items: Item[], draws: Drawing): void {
  for (let place = items.length - 1; place > 0; place--) swap(items, place, draws.below(place + 1, place));
}

/** One step of Fisher-Yates from the front, which settles that place. */
export function settleUp(items: Item[], place: number, draws: Drawing): void {
  if (place < items.length - 1) swap(items, place, place + draws.below(items.length - place, place));
}

export function copyItems(from: readonly Item[], to: Item[]): void {
  if (to.length > from.length) to.length = from.length;
  for (let index = 0; index < from.length; index++) to[index] = from[index] as Item;
}

export function countFrom(first: number, length: number): number[] {
  return Array.from({ length }, (_, index) => first + index);
}
