import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';

const encoder = new TextEncoder();

export function textBytes(text: string): Uint8Array {
  return encoder.encode(text);
}

/** Undefined unless the text is whole bytes of hex, with or without `0x`. */
export function hexBytes(text: unknown): Uint8Array | undefined {
  const digits = typeof text === 'string' ? /^(?:0x)?([0-9a-f]+)$/i.exec(text)?.[1] : undefined;
  return digits && digits.length % 2 === 0 ? hexToBytes(digits) : undefined;
}

export function wordsToHex(words: Int32Array): string {
  const view = new DataView(new ArrayBuffer(words.byteLength));
  writeWords(view, words);
  return bytesToHex(new Uint8Array(view.buffer));
}

export function writeWords(view: DataView, words: Int32Array): void {
  for (let index = 0; index < words.length; index++) view.setInt32(4 * index, words[index] as number);
}

export function readWords(bytes: Uint8Array, words: Int32Array): void {
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  for (let index = 0; index < words.length; index++) words[index] = view.getInt32(4 * index);
}
