import { writeWords } from './bytes';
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
  private readonly outerView: DataView;
  private readonly absorbed: number;
  private lastEnd = -1;
  private paddedEnd = 0;

  constructor(hash: Sha2, key: Uint8Array | undefined, head: Uint8Array, longestTail: number) {
    const compressor = new hash.Compressor();
    const { blockLen, state } = compressor;
    const memory = new ArrayBuffer(4 * blockLen + longestTail);
    this.compressor = compressor;
    this.outerView = new DataView(memory, 0, blockLen);
    this.tailView = new DataView(memory, blockLen);
    this.tail = new Uint8Array(memory, blockLen);
    if (key) {
      const short = key.length > blockLen ? hash.digest(key) : key;
      this.absorbKey(hash, short, 0x5c);
      this.outer = state.slice();
      this.absorbKey(hash, short, 0x36);
      pad(this.outerView, state.byteLength, blockLen + state.byteLength, blockLen);
    }
    this.tailStart = head.length % blockLen;
    const whole = head.length - this.tailStart;
    for (let offset = 0; offset < whole; offset += blockLen) {
      this.tail.set(head.subarray(offset, offset + blockLen));
      compressor.compress(this.tailView, 0);
    }
    this.tail.set(head.subarray(whole));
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
      writeWords(this.outerView, state);
      copyWords(outer, state);
      compressor.compress(this.outerView, 0);
    }
    return state;
  }

  private absorbKey(hash: Sha2, key: Uint8Array, mask: number): void {
    const { compressor, tail } = this;
    tail.fill(mask, 0, compressor.blockLen);
    for (let index = 0; index < key.length; index++) tail[index] = (key[index] as number) ^ mask;
    copyWords(hash.initial, compressor.state);
    compressor.compress(this.tailView, 0);
  }
}
