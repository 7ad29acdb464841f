import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import canonicalize from 'canonicalize';
import { InputError } from '../model/input-problem';
import { isRecord } from '../schemes/parts/values';

const BATCH = 1000;
/** A proof's long lists lie no deeper than this. */
const LIST_DEPTH = 4;

/** Each listed name is looked for in each object, so the list must be short. */
const MAX_NAMES = 64;

function namesIn(value: unknown, names: Set<string>): Set<string> {
  if (Array.isArray(value)) for (const item of value) namesIn(item, names);
  else if (isRecord(value)) for (const name in value) namesIn(value[name], names.add(name));
  return names;
}

/** Given the names in order, the engine writes the same text as the library, four times as fast. */
function byEngine(value: unknown): string | undefined {
  const names = namesIn(value, new Set());
  if (names.size > MAX_NAMES || names.has('__proto__')) return undefined;
  const text = JSON.stringify(value, [...names].sort());
  // It escapes half of a surrogate pair, which RFC 8785 forbids.
  return text?.includes('\\ud') ? undefined : text;
}

/** The value as RFC 8785 writes it. */
export function canonicalJson(value: unknown): string {
  try {
    return byEngine(value) ?? canonicalize(value) ?? '';
  } catch (error) {
    if (error instanceof RangeError) throw new InputError('too-large');
    // RFC 8785 has no half of a surrogate pair. UTF-8 makes U+FFFD of it, so the seed's bytes stay the same.
    const wellFormed = (_: string, item: unknown): unknown => (typeof item === 'string' ? item.toWellFormed() : item);
    return canonicalize(JSON.parse(JSON.stringify(value, wellFormed))) ?? '';
  }
}

/** The same text in pieces. Written whole, a million rounds would be copied again at every level. */
export function* canonicalPieces(value: unknown, depth = 0): Generator<string> {
  if (Array.isArray(value) && depth <= LIST_DEPTH) {
    const step = depth === 1 ? 1 : BATCH;
    yield '[';
    for (let from = 0; from < value.length; from += step) {
      if (from > 0) yield ',';
      if (step === 1) yield* canonicalPieces(value[from], depth + 1);
      else yield canonicalJson(value.slice(from, from + step)).slice(1, -1);
    }
    yield ']';
  } else if (isRecord(value) && depth < LIST_DEPTH) {
    const keys = Object.keys(value).filter((key) => value[key] !== undefined);
    yield '{';
    for (const [index, key] of keys.sort().entries()) {
      yield `${index > 0 ? ',' : ''}${canonicalJson(key)}:`;
      yield* canonicalPieces(value[key], depth + 1);
    }
    yield '}';
  } else {
    yield canonicalJson(value);
  }
}

export function digestOf(pieces: Iterable<string>): string {
  const hash = sha256.create();
  for (const piece of pieces) hash.update(utf8ToBytes(piece));
  return bytesToHex(hash.digest());
}
