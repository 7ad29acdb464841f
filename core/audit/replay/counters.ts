import type { Facts } from '../facts';

/** The site's count of rounds at one moment, beside how many had been seen here. */
export interface Reckoning {
  seq: number;
  counted: number;
  seen: number;
}

export function reckonings({ statuses, rounds }: Facts): Reckoning[] {
  let seen = 0;
  return statuses.flatMap(({ seq, counter }) => {
    while ((rounds[seen]?.seq ?? Number.POSITIVE_INFINITY) <= seq) seen++;
    return counter === undefined ? [] : [{ seq, counted: counter, seen }];
  });
}

/** How many of the reckonings were made by `seq`. */
export function madeBy(all: readonly Reckoning[], seq: number): number {
  let [low, high] = [0, all.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((all[middle]?.seq ?? 0) <= seq) low = middle + 1;
    else high = middle;
  }
  return low;
}
