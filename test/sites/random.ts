import { createHash } from 'node:crypto';

export const sha256 = (data) => createHash('sha256').update(data).digest('hex');
export const upTo = (length) => Array.from({ length }, (_, index) => index);

/** Choices that follow from a name. Each concern has a stream of its own, so changing one leaves the others as they were. */
export function randomOf(name) {
  let count = 0;
  const hex = (length) => sha256(`${name} ${count++}`).slice(0, length);
  const fraction = () => Number.parseInt(hex(8), 16) / 2 ** 32;
  const below = (range) => Math.floor(fraction() * range);
  return { hex, below, chance: (odds) => fraction() < odds, pick: (items) => items[below(items.length)] };
}
