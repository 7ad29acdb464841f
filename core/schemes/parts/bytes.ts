import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';

const encoder = new TextEncoder();

const SLAB_LENGTH = 16_384;
let slab = new ArrayBuffer(0);
let used = 0;

/** Zeroed bytes. A buffer of their own costs more than hashing them, so short runs are cut from a shared one. */
export function allocate(length: number): Uint8Array {
  if (used + length > slab.byteLength) [slab, used] = [new ArrayBuffer(Math.max(length, SLAB_LENGTH)), 0];
  used += length;
  return new Uint8Array(slab, used - length, length);
}

export function textBytes(text: string): Uint8Array {
  const bytes = allocate(text.length);
  // One byte a character is room enough only for ASCII.
  return encoder.encodeInto(text, bytes).read === text.length ? bytes : encoder.encode(text);
}

/** Undefined unless the text is whole bytes of hex, with or without `0x`. */
export function hexBytes(text: unknown): Uint8Array | undefined {
  const digits = typeof text === 'string' ? /^(?:0x)?([0-9a-f]+)$/i.exec(text)?.[1] : undefined;
  return digits && digits.length % 2 === 0 ? hexToBytes(digits) : undefined;
}

const digestView = new DataView(new ArrayBuffer(64));

export function wordsToHex(words: Int32Array): string {
  writeWords(digestView, words);
  return bytesToHex(new Uint8Array(digestView.buffer, 0, words.byteLength));
}

export function writeWords(view: DataView, words: Int32Array): void {
  for (let index = 0; index < words.length; index++) view.setInt32(4 * index, words[index] as number);
}

export function readWords(bytes: Uint8Array, words: Int32Array): void {
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  for (let index = 0; index < words.length; index++) words[index] = view.getInt32(4 * index);
}

/** Writes a digest from `at` on, as its bytes or as hex text, and gives the end. */
export function writeDigest(out: Uint8Array, at: number, words: Int32Array, asBytes: boolean): number {
  const length = asBytes ? words.byteLength : 2 * words.byteLength;
  for (let index = 0; index < length; index++) {
    out[at + index] = asBytes
      ? (words[index >> 2] as number) >>> (24 - 8 * (index & 3))
      : '0123456789abcdef'.charCodeAt(digitAt(words, index));
  }
  return at + length;
}

export const digitAt = (words: Int32Array, index: number): number =>
  ((words[index >> 3] as number) >>> (28 - 4 * (index & 7))) & 15;
