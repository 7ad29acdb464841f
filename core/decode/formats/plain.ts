import { MAX_DEPTH, MAX_MESSAGE_LENGTH } from '../../model/message-limits';

/** Counts what a message grows to. References let a few bytes stand for any amount, and so does compression. */
export class Budget {
  constructor(private left = MAX_MESSAGE_LENGTH) {}

  spend(length: number, depth = 0): void {
    this.left -= length;
    if (this.left < 0 || depth > MAX_DEPTH) throw new RangeError('The message is too large or too deep.');
  }
}

/** What to read in the place of a string or of bytes. */
export type Opener = (content: string | Uint8Array, budget: Budget) => unknown;

/** A library's value as one that JSON can hold. A reference to what holds it becomes null. Throws past the limits. */
export function toPlain(root: unknown, open: Opener, budget = new Budget()): unknown {
  const holders = new Set<object>();

  function convert(given: unknown, depth: number): unknown {
    const value = typeof given === 'string' || given instanceof Uint8Array ? open(given, budget) : given;
    budget.spend(typeof value === 'string' ? value.length + 2 : 2, depth);
    if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
    if (typeof value !== 'object' || value === null || value instanceof Date) return value;
    if (value instanceof ArrayBuffer) return convert(new Uint8Array(value), depth);
    if (holders.has(value)) return null;
    holders.add(value);
    const plain = convertItems(value, depth + 1);
    holders.delete(value);
    return plain;
  }

  function convertItems(value: object, depth: number): unknown {
    // A sparse array is short on the wire, so it is counted item by item.
    if (Symbol.iterator in value && !(value instanceof Map))
      return Array.from(value as Iterable<unknown>, (item) => convert(item, depth));
    const entries = (value instanceof Map ? [...value] : Object.entries(value)).map(([key, item]) => {
      const name = typeof key === 'object' ? '' : String(key);
      budget.spend(name.length);
      return [name, convert(item, depth)];
    });
    return Object.fromEntries(entries);
  }

  return convert(root, 0);
}
