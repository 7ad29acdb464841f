// Protobuf without its schema. Field numbers are the keys, and one kind of value always takes the same form, since
// that is all that the reader has to learn a field by.
import { BinaryReader, WireType } from '@bufbuild/protobuf/wire';
import { bytesToHex } from '@noble/hashes/utils.js';
import { MAX_VALUES } from '../../model/message-limits';
import { NOT_TEXT } from '../signs';
import { lossyText } from '../wire';
import { attempt } from './part';

type Field = readonly [number: number, value: number | bigint | Uint8Array];

/** Random bytes mostly begin with a far higher field number than any schema has. */
const HIGHEST_FIELD = 2047;
const HIGHEST_CARD = 54;
const SMALLEST_DECK = 24;
/** The lengths of ids, seeds and hashes. */
const RANDOM_LENGTHS = [16, 20, 32, 48, 64];

/** Fixed-width fields do not say whether they are floats. A float that a game would send is of moderate size. */
const orInteger = (float: number, integer: number | bigint): number | bigint =>
  Math.abs(float) > 1e-9 && Math.abs(float) < 1e15 ? float : integer;

function readValue(reader: BinaryReader, type: WireType): Field[1] {
  if (type === WireType.Varint) return BigInt(reader.int64());
  if (type === WireType.LengthDelimited) return reader.bytes();
  if (type !== WireType.Bit32 && type !== WireType.Bit64) throw new RangeError('Groups are long out of use.');
  const { pos } = reader;
  const float = type === WireType.Bit32 ? Number(reader.float().toPrecision(7)) : reader.double();
  reader.pos = pos;
  return orInteger(float, type === WireType.Bit32 ? reader.fixed32() : BigInt(reader.fixed64()));
}

function fieldsOf(bytes: Uint8Array): Field[] {
  const reader = new BinaryReader(bytes);
  const fields: Field[] = [];
  while (reader.pos < bytes.length) {
    const [number, type] = reader.tag();
    if (number > HIGHEST_FIELD || fields.length > MAX_VALUES) throw new RangeError('These bytes are not protobuf.');
    fields.push([number, readValue(reader, type)]);
  }
  if (reader.pos > bytes.length) throw new RangeError('The last field is cut short.');
  return fields;
}

/** A field that comes again is a list. Strings, bytes and inner messages are left as bytes, for {@link readField}. */
function toRecord(fields: readonly Field[]): Record<string, unknown> {
  const values = new Map<number, unknown[]>();
  for (const [number, value] of fields) {
    if (!values.has(number)) values.set(number, []);
    values.get(number)?.push(value);
  }
  return Object.fromEntries([...values].map(([number, all]) => [number, all.length > 1 ? all : all[0]]));
}

/** Throws unless the bytes are one whole message. */
export const readProtobuf = (bytes: Uint8Array): Record<string, unknown> => toRecord(fieldsOf(bytes));

function packedNumbers(bytes: Uint8Array): number[] | undefined {
  const reader = new BinaryReader(bytes);
  const numbers: number[] = [];
  while (reader.pos < bytes.length) numbers.push(Number(reader.uint64()));
  return numbers.every((number) => number < 2 ** 14) ? numbers : undefined;
}

export const mayBeRandom = (bytes: Uint8Array): boolean => RANDOM_LENGTHS.includes(bytes.length);

const isWord = (value: Field[1]): boolean => value instanceof Uint8Array && /^[ -~]{2,}$/.test(lossyText(value));

/**
 * About one hash in a hundred, and as many hands of card numbers, happen to parse as a message. Hardly any has its
 * fields in order from a low number, as encoders write them, with nothing unreadable among them.
 */
function isMessage(fields: readonly Field[], bytes: Uint8Array): boolean {
  const inOrder = fields.every(([number], at) => number >= (fields[at - 1]?.[0] ?? 0));
  const hasWord = fields.some(([, value]) => isWord(value) && (value as Uint8Array).length > 3);
  if (!mayBeRandom(bytes)) return inOrder || hasWord || bytes.length > 64;
  const isClear = ([number, value]: Field): boolean =>
    number < 32 &&
    (!(value instanceof Uint8Array) ||
      value.length <= 16 ||
      isWord(value) ||
      attempt(() => fieldsOf(value)) !== undefined);
  return hasWord || (inOrder && fields.every(isClear));
}

/** A deck has no card twice. A shorter list is taken for cards unless it is a number, or parses as numbers and words. */
function isCardNumbers(bytes: Uint8Array, text: string): boolean {
  if (bytes.length < 2 || bytes.some((byte) => byte > HIGHEST_CARD) || new Set(bytes).size < bytes.length) return false;
  if (/^-?[\d.]+$/.test(text)) return false;
  const isPlain = ([, value]: Field): boolean =>
    value instanceof Uint8Array ? bytes.length < SMALLEST_DECK : typeof value === 'bigint' && value < 128;
  return !attempt(() => fieldsOf(bytes))?.every(isPlain);
}

/** Bytes of unknown meaning as a string, a message, a list of small numbers, or else hex. */
export function readField(bytes: Uint8Array): unknown {
  const text = lossyText(bytes);
  if (isCardNumbers(bytes, text)) return [...bytes];
  const isText = !NOT_TEXT.test(text);
  // A message that holds one long string is all letters too: `"@` begins 64 of them in field 4.
  if (isText && !/^[\n"*]/.test(text)) return text;
  const fields = attempt(() => fieldsOf(bytes));
  if (fields && isMessage(fields, bytes)) return toRecord(fields);
  if (isText) return text;
  const isSmall = bytes.every((byte) => byte < 128);
  return (isSmall || !mayBeRandom(bytes) ? attempt(() => packedNumbers(bytes)) : undefined) ?? bytesToHex(bytes);
}
