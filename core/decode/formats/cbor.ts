import { decodeFirst, type TagDecoder } from 'cborg';
import { listOf, MAX_PARTS } from './part';

/** cbor-x gives a record's keys once, under this tag, and the tag of their id from then on. */
const RECORD_KEYS = 57_343;

/** A tag only says what kind of thing its content is, so the content is read as it stands. */
function anyTag(): Record<number, TagDecoder> {
  const keysById = new Map<unknown, unknown[]>();
  const toRecord = (keys: unknown[], values: unknown[]): unknown => new Map(keys.map((key, at) => [key, values[at]]));
  function read(tag: number, content: unknown): unknown {
    const keys = keysById.get(tag);
    if (tag !== RECORD_KEYS) return keys ? toRecord(keys.slice(0, listOf(content).length), listOf(content)) : content;
    const [id, names, ...values] = listOf(content);
    keysById.set(id, listOf(names));
    return toRecord(listOf(names), values);
  }
  return new Proxy(
    {},
    {
      get:
        (_, tag): TagDecoder =>
        (decode) =>
          read(Number(tag), decode()),
    },
  );
}

/** The CBOR values that fill the bytes. Throws if they do not. */
export function readCbor(bytes: Uint8Array): unknown[] {
  const options = { useMaps: true, rejectInvalidUtf8: true, tags: anyTag() };
  const values: unknown[] = [];
  for (let rest = bytes; rest.length > 0; ) {
    const [value, after] = decodeFirst(rest, options);
    // Most bytes are a number or a string of their own, and a run of those is no message.
    if (values.length > (typeof value === 'object' ? MAX_PARTS : 0)) throw new RangeError('These bytes are not CBOR.');
    values.push(value);
    rest = after;
  }
  return values;
}
