import type { Agreed, Item } from './game';

/** log2 of the number of ways to choose `some` of `all`. */
export function log2Choose(all: number, some: number): number {
  let bits = 0;
  for (let taken = 0; taken < Math.min(some, all - some); taken++) bits += Math.log2((all - taken) / (taken + 1));
  return bits;
}

/** −log2 of the chance of drawing these items from the pool, each at its own place. */
export function poolSurprise(pool: readonly Item[], agreed: readonly Agreed[], putBack: boolean): number {
  const copies = new Map<Item, number>();
  for (const item of pool) copies.set(item, (copies.get(item) ?? 0) + 1);
  let left = pool.length;
  let bits = 0;
  for (const { item } of agreed) {
    const count = copies.get(item);
    // A card shown twice, as a held one is, was drawn once.
    if (!count) continue;
    bits += Math.log2(left / count);
    if (putBack) continue;
    copies.set(item, count - 1);
    left--;
  }
  return bits;
}

/** The chance of each total of `count` draws below `range`. */
export function sumChances(range: number, count: number): number[] {
  let chances = [1];
  for (let term = 0; term < count; term++) {
    const next = new Array<number>(chances.length + range - 1).fill(0);
    chances.forEach((chance, total) => {
      for (let sum = total; sum < total + range; sum++) next[sum] = (next[sum] as number) + chance / range;
    });
    chances = next;
  }
  return chances;
}
