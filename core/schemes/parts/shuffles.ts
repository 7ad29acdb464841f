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
export function shuffleDown(items: Item[], draws: Drawing, lowest = 1): void {
  for (let place = items.length - 1; place >= lowest; place--) swap(items, place, draws.below(place + 1, place));
}

/** One step of Fisher-Yates from the front, which settles that place. */
export function settleUp(items: Item[], place: number, draws: Drawing): void {
  if (place < items.length - 1) swap(items, place, place + draws.below(items.length - place, place));
}

/** Fisher-Yates inside out: each item in turn is swapped with one at or before its place. */
export function shuffleForward(items: Item[], first: number, draws: Drawing): void {
  for (let place = first; place < items.length; place++) swap(items, place, draws.below(place + 1, place));
}

/** The naive shuffle, which favours some orders: each of the first places is swapped with any place at all. */
export function swapAnyUp(items: Item[], count: number, draws: Drawing): void {
  for (let place = 0; place < count; place++) swap(items, place, draws.below(items.length, place));
}

export function swapAnyDown(items: Item[], draws: Drawing): void {
  for (let place = items.length - 1; place >= 0; place--) swap(items, place, draws.below(items.length, place));
}

/** Lowest key first. Items with the same key keep their order. */
export function sortByKeys<Key extends number | string>(items: Item[], keyAt: (place: number) => Key): void {
  const keyed = items.map((item, place) => ({ item, key: keyAt(place) }));
  keyed.sort((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key)));
  for (const [place, { item }] of keyed.entries()) items[place] = item;
}

export function copyItems(from: readonly Item[], to: Item[]): void {
  if (to.length > from.length) to.length = from.length;
  for (let index = 0; index < from.length; index++) to[index] = from[index] as Item;
}

export function countFrom(first: number, length: number): number[] {
  return Array.from({ length }, (_, index) => first + index);
}
