import type { Group, Mixing } from '../../model/mixing';
import { digitAt } from './bytes';

export const WORD_RANGE = 2 ** 32;
/** A double holds this many hex digits exactly. */
const EXACT_DIGITS = 13;

const SPANS = Float64Array.from({ length: 129 }, (_, digits) => Number(16n ** BigInt(digits)));
const spanOf = (digits: number): number => SPANS[digits] as number;

/** floor(word × range / 2^32). The product does not fit a double, so it is taken in two halves. */
export function scale(word: number, range: number): number {
  if (range > WORD_RANGE) return Number((BigInt(word) * BigInt(range)) >> 32n);
  return Math.floor(((word >>> 16) * range + Math.floor(((word & 0xffff) * range) / 0x10000)) / 0x10000);
}

/** Several times faster than `%`, which takes its slow way for numbers past 31 bits. */
const remainderOf = (value: number, range: number): number => value - Math.floor(value / range) * range;

/** What {@link DigitGroup.draw} gives when the group is passed over. */
export const SKIP = -1;

const orSkip = (drawn: number, range: number): number => (drawn < range ? drawn : SKIP);
/** The least power of two that is above the number. */
const powerAbove = (value: number): number =>
  value < 2 ** 30 ? 1 << (32 - Math.clz32(value)) : 2 ** value.toString(2).length;

/** A run of a digest's hex digits, read as one number, and the ways to bring that into a range. */
export class DigitGroup {
  /** Rounded, as `parseInt` would, where it is wider than a double. */
  value = 0;
  /** One more than the highest value. */
  readonly span: number;
  readonly digits: number;
  readonly start: number;
  private readonly littleEndian: boolean;
  /** From this value up, a signed group is negative. */
  private readonly negative: number;
  private readonly below: number;
  private readonly modulo: number;
  private readonly isExact: boolean;
  private words: Int32Array = new Int32Array(0);
  private at = 0;

  constructor(
    { digits = 8, start = 0, littleEndian = false, signed = false, below, modulo }: Group,
    digestDigits: number,
  ) {
    this.digits = digits === 'all' ? digestDigits : digits;
    this.start = start;
    this.littleEndian = littleEndian;
    this.below = below ?? Number.POSITIVE_INFINITY;
    this.modulo = modulo ?? 0;
    this.negative = signed && this.digits <= EXACT_DIGITS ? spanOf(this.digits) / 2 : Number.POSITIVE_INFINITY;
    this.span = Math.min(spanOf(this.digits), this.negative, this.below, modulo ?? Number.POSITIVE_INFINITY);
    this.isExact = this.digits <= EXACT_DIGITS || modulo !== undefined;
  }

  get fraction(): number {
    return this.value / this.span;
  }

  /** The value with all of its digits, for the working. */
  get exactly(): bigint {
    if (this.isExact) return BigInt(this.value);
    let value = 0n;
    for (let from = 0; from < this.digits; from += 8) {
      const count = Math.min(8, this.digits - from);
      value = (value << BigInt(4 * count)) | BigInt(this.part(from, count));
    }
    return value;
  }

  /** The digits that were read, highest first. */
  get hex(): string {
    return Array.from({ length: this.digits }, (_, index) => this.part(index, 1).toString(16)).join('');
  }

  /** Reads the group that begins at that digit. False when it is to be skipped. */
  read(words: Int32Array, at: number): boolean {
    const { digits } = this;
    this.words = words;
    this.at = at;
    let value: number;
    if (digits <= 8) value = this.part(0, digits);
    else {
      // One rounding, in the last sum, as if the number had been read whole.
      const middle = Math.min(8, digits - 8);
      const low = Math.min(8, Math.max(0, digits - 16));
      const rest = this.part(8, middle) + this.part(16, low) / spanOf(low);
      value = (this.part(0, 8) * spanOf(middle) + rest) * spanOf(digits - 8 - middle);
    }
    if (value >= this.negative) value = 2 * this.negative - value;
    if (this.modulo === 0) this.value = value;
    else this.value = digits <= EXACT_DIGITS ? remainderOf(value, this.modulo) : this.longRemainder(this.modulo);
    return value < this.below;
  }

  remainder(range: number): number {
    return this.isExact ? remainderOf(this.value, range) : this.longRemainder(range);
  }

  /** The remainder of the whole digest that the group lies in. */
  digestRemainder(range: number): number {
    return this.words.reduce((rest, word) => remainderOf(rest * WORD_RANGE + (word >>> 0), range), 0);
  }

  /** A whole number from 0 to `range` − 1, or {@link SKIP}. */
  draw(method: Mixing['draw'], range: number): number {
    const { value, span } = this;
    switch (method) {
      case 'scale':
        return span === WORD_RANGE ? scale(value, range) : Math.min(range - 1, Math.floor((value * range) / span));
      case 'mod':
      case 'divide':
        return this.remainder(range);
      case 'reject':
        // The first test spares nearly every draw the slow remainder.
        return value >= span - range && value >= span - (span % range) ? SKIP : this.remainder(range);
      case 'round':
        return Math.round((value * (range - 1)) / (span - 1));
      case 'scale-to-top':
        return Math.min(range - 1, Math.floor((value / (span - 1)) * range));
      case 'mod-float':
        return value % range;
      case 'high-bits':
        return orSkip(Math.floor((value / span) * powerAbove(range)), range);
      case 'low-bits':
        return orSkip(this.remainder(powerAbove(range - 1)), range);
      case 'scale-inclusive':
        // A value exactly on a boundary belongs to the lower side.
        return this.draw('scale', range) - Number(value > 0 && (BigInt(value) * BigInt(range)) % BigInt(span) === 0n);
    }
  }

  /** The number in so many of the group's digits, from its highest on. */
  private part(from: number, count: number): number {
    const { words, at, littleEndian } = this;
    const offset = (at + from) & 7;
    if (count > 0 && offset + count <= 8 && !littleEndian)
      return ((words[(at + from) >> 3] as number) << (4 * offset)) >>> (32 - 4 * count);
    let value = 0;
    // Reversed bytes keep their two digits in order.
    for (let index = from; index < from + count; index++)
      value = value * 16 + digitAt(words, at + (littleEndian ? (this.digits - 1 - index) ^ 1 : index));
    return value;
  }

  private longRemainder(range: number): number {
    // The remainder so far and the next digits must fit a double together.
    const step = range <= 2 ** 20 ? 8 : 4;
    let rest = 0;
    for (let from = 0; from < this.digits; from += step) {
      const count = Math.min(step, this.digits - from);
      rest = remainderOf(rest * spanOf(count) + this.part(from, count), range);
    }
    return rest;
  }
}
