import type { Arrangement, Quantity } from '../../model/recipe';
import { showInvisible } from './invisible';
import { number, quote } from './words';

/** Takes what is left of a part of a recipe once it is in words, so that a new field does not compile until it has some. */
export function allSaid(_rest: Record<string, never>): void {}

/** Whether a round takes one number from the seeds, and not several. */
export const drawsOnce = ({ kind }: Arrangement): boolean =>
  kind === 'number' || kind === 'curve' || kind === 'multiplier' || kind === 'bust';

/** "25", or "the round’s “mines”". */
export function quantityInWords(quantity: Quantity): string {
  if (typeof quantity === 'number') return number(quantity);
  const { param, values, ...rest } = quantity;
  allSaid(rest);
  const meanings = Object.entries(values ?? {}).map(([name, value]) => `${number(value)} for ${showInvisible(name)}`);
  return `the round’s ${quote(param)}${meanings.length > 0 ? ` (${meanings.join(', ')})` : ''}`;
}
