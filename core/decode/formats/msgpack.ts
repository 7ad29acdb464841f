import { Unpackr } from '@colyseus/msgpackr/unpack-no-eval';
import { MAX_VALUES } from '../../model/message-limits';

/** From 0xc0 to 0xdf: the bytes of each type's length, and the bytes that it takes beyond that length. */
const LENGTH_BYTES = [0, 0, 0, 0, 1, 2, 4, 1, 2, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 2, 4, 2, 4];
const FIXED_BYTES = [0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 4, 8, 1, 2, 4, 8, 1, 2, 4, 8, 2, 3, 5, 9, 17, 0, 0, 0, 0, 0, 0, 0];

/** Whether the bytes can hold all that they announce. The library reserves room for a list before it reads the list. */
function lengthsFit(bytes: Uint8Array): boolean {
  let [at, items] = [0, 0];
  for (let values = 0; at < bytes.length && values < MAX_VALUES; values++) {
    const type = bytes[at++] ?? 0;
    let length = 0;
    for (let left = LENGTH_BYTES[type - 0xc0] ?? 0; left > 0; left--) length = length * 256 + (bytes[at++] ?? 0);
    if (type >= 0xdc && type <= 0xdf) items += length;
    else at += type >= 0xa0 && type < 0xc0 ? type - 0xa0 : length + (FIXED_BYTES[type - 0xc0] ?? 0);
  }
  return at === bytes.length && items <= Math.min(bytes.length, MAX_VALUES);
}

/** The MessagePack values that fill the bytes, with the record extension that Colyseus uses. Throws if they do not. */
export function readMsgpack(bytes: Uint8Array): unknown[] {
  if (!lengthsFit(bytes)) throw new RangeError('These bytes are not MessagePack.');
  const options = { mapsAsObjects: false, structuredClone: false, sequential: true };
  return new Unpackr(options).unpackMultiple(bytes.subarray());
}
