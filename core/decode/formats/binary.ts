// Bytes do not name their format, so each is tried, from the one that is hardest to match by chance to the easiest.
import { MAX_MESSAGE_LENGTH } from '../../model/message-limits';
import { parseJson } from '../body';
import { joinBytes } from '../replies';
import { isText, NOT_TEXT } from '../signs';
import { lossyText } from '../wire';
import { bcGameFrame } from './bcgame';
import { readCbor } from './cbor';
import { hasCompressionHeader, inflate } from './inflate';
import { readMsgpack } from './msgpack';
import { attempt, dig, type Framing, isPlainObject, MAX_PARTS, type Part, partOf } from './part';
import { Budget } from './plain';
import { mayBeRandom, readField, readProtobuf } from './protobuf';

const MAX_LAYERS = 3;
/** Bytes spent on trying a streamed message before its end. Each try costs its whole length. */
const EARLY_BYTES = 2_000_000;
const FRAME_HEAD = 5;
const COLYSEUS_MESSAGE = 13;

const isWord = (value: unknown): value is string => typeof value === 'string' && value !== '' && !NOT_TEXT.test(value);
const isContainer = (value: unknown): boolean => Array.isArray(value) || value instanceof Map || isPlainObject(value);

/** The letters in a value's keys and strings. Another format's bytes, read as this one, give few, or garbled ones. */
function lettersIn(root: unknown): number {
  const waiting = [root];
  let letters = 0;
  for (let seen = 0; waiting.length > 0 && seen < 2000; seen++) {
    const value = waiting.pop();
    if (typeof value === 'string') letters += NOT_TEXT.test(value) ? -4 * value.length : value.length;
    else if (Array.isArray(value)) waiting.push(...value.slice(0, 200));
    else if (isContainer(value)) {
      const entries = value instanceof Map ? [...value] : Object.entries(value as object);
      if (entries.some(([key]) => typeof key !== 'string' && !Number.isInteger(key))) return -1;
      waiting.push(...entries.slice(0, 200).flat());
    }
  }
  return letters;
}

/** A message behind a type, which names it unless it names itself. */
function named(type: unknown, value: unknown): unknown {
  const hasName = Array.isArray(value)
    ? isWord(value[0])
    : value instanceof Map
      ? value.get('type')
      : dig(value, 'type');
  if (typeof type === 'number') return hasName ? value : [`type ${type}`, value];
  return value === undefined ? [type] : [type, value];
}

/** The messages that a run of values makes: each a list or a map, or one behind its type. */
function messagesIn(values: unknown[] = []): unknown[] | undefined {
  const [first, second, third] = values;
  if (values.length > 0 && values.every(isContainer)) return values;
  const isType = (value: unknown): boolean => Number.isInteger(value) || isWord(value);
  if (values.length === 2 && isType(first) && isContainer(second)) return [named(first, second)];
  return first === COLYSEUS_MESSAGE && values.length <= 3 && isType(second) ? [named(second, third)] : undefined;
}

function readSelfDescribing(bytes: Uint8Array): unknown[] | undefined {
  // In both, a list, a map and MessagePack's strings begin with a high byte.
  if (bytes[0] !== COLYSEUS_MESSAGE && !bytes.subarray(0, 2).some((byte) => byte >= 0x80)) return undefined;
  const [packed, cbor] = [readMsgpack, readCbor].map((read) => messagesIn(attempt(() => read(bytes))));
  const [packedLetters, cborLetters] = [packed ? lettersIn(packed) : -1, cbor ? lettersIn(cbor) : -1];
  if (packedLetters < 0 && cborLetters < 0) return undefined;
  return packedLetters >= cborLetters ? packed : cbor;
}

const uint32At = (bytes: Uint8Array, at: number): number => new DataView(bytes.buffer, bytes.byteOffset).getUint32(at);

/** The whole gRPC-web or Connect frames that the bytes begin with. Each is a flag, a length and a message. */
function framesIn(bytes: Uint8Array): Uint8Array[] {
  const frames: Uint8Array[] = [];
  for (let at = 0; at + FRAME_HEAD <= bytes.length && ((bytes[at] ?? 0) & 0x7c) === 0; ) {
    const end = at + FRAME_HEAD + uint32At(bytes, at + 1);
    if (end > bytes.length || frames.length > MAX_PARTS) break;
    frames.push(bytes.subarray(at, end));
    at = end;
  }
  return frames;
}

const lengthOf = (pieces: readonly Uint8Array[]): number => pieces.reduce((sum, { length }) => sum + length, 0);

function readFrame(frame: Uint8Array, budget: Budget): unknown[] {
  const [flags = 0] = frame;
  const payload = flags & 1 ? inflate(frame.subarray(FRAME_HEAD), budget) : frame.subarray(FRAME_HEAD);
  const text = lossyText(payload);
  // The last frame holds gRPC's trailers, or Connect's account of how the call ended.
  if (flags & 0x80) return /grpc-status: ?[1-9]/i.test(text) ? [{ error: true }] : [];
  if (flags & 2) return dig(parseJson(text), 'error') ? [{ error: true }] : [];
  return [text.startsWith('{"') ? text : readProtobuf(payload)];
}

function readFrames(bytes: Uint8Array, budget: Budget): unknown[] | undefined {
  const frames = framesIn(bytes);
  return lengthOf(frames) === bytes.length
    ? attempt(() => frames.flatMap((frame) => readFrame(frame, budget)))
    : undefined;
}

function readInflated(bytes: Uint8Array, budget: Budget, layers: number): unknown[] | undefined {
  const inner = layers < MAX_LAYERS ? attempt(() => inflate(bytes, budget)) : undefined;
  if (!inner?.length) return undefined;
  // Raw deflate has no header, and one run of bytes in a few hundred inflates to a letter or two.
  if (isText(inner))
    return inner.length * 2 > bytes.length || hasCompressionHeader(bytes) ? [lossyText(inner)] : undefined;
  return readLayer(inner, budget, layers + 1);
}

/** The formats that show where they end. */
function readDelimited(bytes: Uint8Array, budget: Budget, layers: number): unknown[] | undefined {
  if (hasCompressionHeader(bytes)) {
    const inflated = readInflated(bytes, budget, layers);
    if (inflated) return inflated;
  }
  return readFrames(bytes, budget) ?? readSelfDescribing(bytes);
}

/** A type byte or a length before a message of another format. */
function readBehindHeader(bytes: Uint8Array, budget: Budget, layers: number): unknown[] | undefined {
  const isLength = bytes.length > 4 && uint32At(bytes, 0) === bytes.length - 4;
  const rest = bytes.subarray(isLength ? 4 : 1);
  const json = rest[0] === 0x7b || rest[0] === 0x5b ? parseJson(lossyText(rest)) : undefined;
  const values = json
    ? [json]
    : hasCompressionHeader(rest)
      ? readInflated(rest, budget, layers)
      : readSelfDescribing(rest);
  if (isLength) return values ?? attempt(() => [readProtobuf(rest)]);
  if (values?.length !== 1 || lettersIn(values) < 4) return undefined;
  return typeof values[0] === 'string' ? values : [named(bytes[0], values[0])];
}

function readLayer(bytes: Uint8Array, budget: Budget, layers: number): unknown[] | undefined {
  const frame = bcGameFrame(bytes);
  return (
    (frame && [frame]) ??
    readDelimited(bytes, budget, layers) ??
    readBehindHeader(bytes, budget, layers) ??
    (hasCompressionHeader(bytes) ? undefined : readInflated(bytes, budget, layers)) ??
    attempt(() => [readProtobuf(bytes)]) ??
    (NOT_TEXT.test(lossyText(bytes)) ? undefined : [lossyText(bytes)])
  );
}

/** The messages in a whole body or frame. Throws if it is in no known format. */
export function readBinary(bytes: Uint8Array): Part[] {
  const values = readLayer(bytes, new Budget(), 0);
  if (!values) throw new RangeError('These bytes are in no known format.');
  return values.map(partOf);
}

/** Bytes within a message: a hash, a list of numbers, text, or another message. */
export function readInnerBytes(bytes: Uint8Array, budget: Budget): unknown {
  budget.spend(bytes.length >> 4);
  const mayHoldMessage =
    bytes.length > 8 && !mayBeRandom(bytes) && (hasCompressionHeader(bytes) || (bytes[0] ?? 0) >= 0x80);
  const [message, ...more] = (mayHoldMessage && readDelimited(bytes, budget, 1)) || [];
  return message !== undefined && more.length === 0 && lettersIn(message) > 3 ? message : readField(bytes);
}

/** Reads a binary reply as it arrives, each message as soon as the page could act on it. */
export class BinaryStream implements Framing {
  private pieces: Uint8Array[] = [];
  private length = 0;
  private tried = 0;

  push(piece: Uint8Array): Part[] {
    this.pieces.push(piece);
    this.length += piece.length;
    if (this.length > MAX_MESSAGE_LENGTH) throw new RangeError('The message is too long.');
    if (this.tried > EARLY_BYTES) return [];
    this.tried += this.length;
    const bytes = joinBytes(this.pieces);
    const framed = lengthOf(framesIn(bytes));
    const isGrpc = framed > 0 || (bytes[0] ?? 0) < 4;
    const used = isGrpc ? framed : bytes.length;
    // The start of a protobuf message is a message too, so that alone must wait for the end.
    const values = used > 0 ? readDelimited(bytes.subarray(0, used), new Budget(), 0) : undefined;
    if (!values || (!isGrpc && lettersIn(values) < 4 && !hasCompressionHeader(bytes))) return [];
    [this.pieces, this.length, this.tried] = [[bytes.subarray(used)], bytes.length - used, 0];
    return values.map(partOf);
  }

  end(): Part[] {
    return this.length > 0 ? readBinary(joinBytes(this.pieces)) : [];
  }
}
