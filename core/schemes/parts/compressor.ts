import { _SHA256, _SHA512, sha256, sha512 } from '@noble/hashes/sha2.js';

/** The library's compression function, without the copying and wiping that its `update` and `digest` do. */
export interface Compressor {
  readonly blockLen: number;
  /** The chaining value, which after the last block is the digest as big-endian words. */
  readonly state: Int32Array;
  compress(blocks: DataView, offset: number): void;
}

class Sha256Compressor extends _SHA256 implements Compressor {
  readonly state: Int32Array = this.S;
  compress(blocks: DataView, offset: number): void {
    this.process(blocks, offset);
  }
}

class Sha512Compressor extends _SHA512 implements Compressor {
  readonly state: Int32Array = this.S;
  compress(blocks: DataView, offset: number): void {
    this.process(blocks, offset);
  }
}

export interface Sha2 {
  readonly name: string;
  readonly digest: (bytes: Uint8Array) => Uint8Array;
  readonly initial: Int32Array;
  readonly Compressor: new () => Compressor;
  /** For work that loads its own state first and copies the result out. */
  readonly shared: Compressor;
  /** An HMAC's last block, padded and waiting for the inner digest. */
  readonly outerBlock: DataView;
}

function sha2(bits: number, digest: Sha2['digest'], Compressor: Sha2['Compressor']): Sha2 {
  const shared = new Compressor();
  const { blockLen, state } = shared;
  const outerBlock = new DataView(new ArrayBuffer(blockLen));
  pad(outerBlock, state.byteLength, blockLen + state.byteLength, blockLen);
  return { name: `SHA-${bits}`, digest, initial: state.slice(), Compressor, shared, outerBlock };
}

export const SHA2: Record<'sha256' | 'sha512', Sha2> = {
  sha256: sha2(256, sha256, Sha256Compressor),
  sha512: sha2(512, sha512, Sha512Compressor),
};

/** For eight words a loop is faster than `set`. */
export function copyWords(from: Int32Array, to: Int32Array): void {
  for (let index = 0; index < from.length; index++) to[index] = from[index] as number;
}

/** Pads the bytes before `end`, the last of a message of `length` bytes, and gives the end of the last block. */
export function pad(blocks: DataView, end: number, length: number, blockLen: number): number {
  const padded = Math.ceil((end + 1 + blockLen / 8) / blockLen) * blockLen;
  blocks.setUint8(end, 0x80);
  for (let index = end + 1; index < padded - 4; index++) blocks.setUint8(index, 0);
  blocks.setUint32(padded - 4, 8 * length);
  return padded;
}
