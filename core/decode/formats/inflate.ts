import { Gunzip, Inflate, Unzlib } from 'fflate';
import { joinBytes } from '../replies';
import { attempt } from './part';
import { Budget } from './plain';

/** Deflate grows a thousandfold at most, so input goes in slices and a bomb is stopped within a megabyte. */
const SLICE = 1024;
/** The longest block gives nothing until it is whole. After more than that, the stream has ended and the rest is junk. */
const LONGEST_BLOCK = 70_000;

const isGzip = ([first, second, method]: Uint8Array): boolean => first === 0x1f && second === 0x8b && method === 8;
const isZlib = ([first = 0, second = 0]: Uint8Array): boolean =>
  (first & 0x8f) === 8 && first > 8 && (first * 256 + second) % 31 === 0 && !(second & 0x20);

export const hasCompressionHeader = (bytes: Uint8Array): boolean => isGzip(bytes) || isZlib(bytes);

function adler32(bytes: Uint8Array): number {
  let [low, high] = [1, 0];
  for (const byte of bytes) {
    low = (low + byte) % 65_521;
    high = (high + low) % 65_521;
  }
  return high * 65_536 + low;
}

/** gzip ends with its length and zlib with a checksum. The library reads neither, and so may take a part for the whole. */
function endsAsPromised(bytes: Uint8Array, inflated: Uint8Array): boolean {
  if (!hasCompressionHeader(bytes)) return true;
  const last = new DataView(Uint8Array.from(bytes.subarray(-4)).buffer);
  return isGzip(bytes) ? last.getUint32(0, true) === inflated.length : last.getUint32(0) === adler32(inflated);
}

function inflateInto(pieces: Uint8Array[], bytes: Uint8Array, budget: Budget): void {
  const Inflater = isGzip(bytes) ? Gunzip : isZlib(bytes) ? Unzlib : Inflate;
  let [at, grewAt] = [0, 0];
  const inflater = new Inflater((piece: Uint8Array) => {
    if (piece.length > 0) grewAt = at;
    pieces.push(piece);
    budget.spend(piece.length);
  });
  for (; at < bytes.length; at += SLICE) {
    if (at - grewAt > LONGEST_BLOCK) throw new RangeError('These bytes are not compressed.');
    inflater.push(bytes.subarray(at, at + SLICE), at + SLICE >= bytes.length);
  }
}

/** Inflates gzip, zlib or raw deflate. Throws on anything else, on a stream that is cut short, and past the budget. */
export function inflate(bytes: Uint8Array, budget: Budget): Uint8Array {
  const pieces: Uint8Array[] = [];
  inflateInto(pieces, bytes, budget);
  const inflated = joinBytes(pieces);
  if (!endsAsPromised(bytes, inflated)) throw new RangeError('The compressed stream is cut short.');
  return inflated;
}

/** What can be had of a message that is damaged or too long, which may show that it was about a game. */
export function salvage(bytes: Uint8Array): Uint8Array {
  const pieces: Uint8Array[] = [];
  attempt(() => inflateInto(pieces, bytes, new Budget()));
  return joinBytes([bytes, ...pieces]);
}
