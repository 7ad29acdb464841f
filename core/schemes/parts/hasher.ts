import { allocate, wordsToHex, writeWords } from './bytes';
import { type Compressor, copyWords, pad, type Sha2 } from './compressor';

/**
 * Hashes, or HMACs, many messages that share a key and a beginning. Both are absorbed once, so a short message costs
 * two compressions and no allocation.
 */
export class Hasher {
  /** The caller writes each message's ending here, from `tailStart` on. */
  readonly tail: Uint8Array;
  readonly tailStart: number;
  private readonly tailView: DataView;
  private readonly compressor: Compressor;
  private readonly inner: Int32Array;
  private readonly outer: Int32Array | undefined;
  private readonly outerBlock: DataView;
  private readonly words: Int32Array;
  private readonly absorbed: number;
  private lastEnd = -1;
  private paddedEnd = 0;

  constructor(hash: Sha2, key: Uint8Array | undefined, head: Uint8Array, longestTail: number) {
    const compressor = hash.shared;
    const { blockLen, state } = compressor;
    this.compressor = compressor;
    this.outerBlock = hash.outerBlock;
    this.tail = allocate(3 * blockLen + longestTail);
    this.tailView = new DataView(this.tail.buffer, this.tail.byteOffset);
    this.words = new Int32Array(state.length);
    copyWords(hash.initial, state);
    if (key) {
      const short = key.length > blockLen ? hash.digest(key) : key;
      this.absorbKey(hash, short, 0x5c);
      this.outer = state.slice();
      this.absorbKey(hash, short, 0x36);
    }
    this.tailStart = head.length % blockLen;
    const whole = head.length - this.tailStart;
    for (let offset = 0; offset < whole; offset += blockLen) {
      this.tail.set(head.subarray(offset, offset + blockLen));
      compressor.compress(this.tailView, 0);
    }
    this.tail.set(whole > 0 ? head.subarray(whole) : head);
    this.inner = state.slice();
    this.absorbed = whole + (key ? blockLen : 0);
  }

  /** The digest of the head and the tail up to `end`, as words that the next call overwrites. */
  digest(end: number): Int32Array {
    const { compressor, tailView, outer } = this;
    const { blockLen, state } = compressor;
    if (end !== this.lastEnd) {
      this.paddedEnd = pad(tailView, end, this.absorbed + end, blockLen);
      this.lastEnd = end;
    }
    copyWords(this.inner, state);
    for (let offset = 0; offset < this.paddedEnd; offset += blockLen) compressor.compress(tailView, offset);
    if (outer) {
      writeWords(this.outerBlock, state);
      copyWords(outer, state);
      compressor.compress(this.outerBlock, 0);
    }
    copyWords(state, this.words);
    return this.words;
  }

  private absorbKey(hash: Sha2, key: Uint8Array, mask: number): void {
    const { compressor, tail } = this;
    tail.fill(mask, 0, compressor.blockLen);
    for (let index = 0; index < key.length; index++) tail[index] = (key[index] as number) ^ mask;
    copyWords(hash.initial, compressor.state);
    compressor.compress(this.tailView, 0);
  }
}

export function hexDigest(hash: Sha2, bytes: Uint8Array): string {
  const hasher = new Hasher(hash, undefined, bytes, 0);
  return wordsToHex(hasher.digest(hasher.tailStart));
}
