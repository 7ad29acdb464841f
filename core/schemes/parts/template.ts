import { bytesToHex } from '@noble/hashes/utils.js';
import type { WorkingStep } from '../../model/audit';
import { PLACEHOLDER } from '../../model/recipe';
import { allocate, hexBytes, textBytes } from './bytes';

export interface Inputs {
  readonly server: string;
  readonly client: string;
  readonly salt: unknown;
  readonly drand: unknown;
  /** A nonce that is no count, such as a UUID or a time. */
  readonly nonce: unknown;
}

/** A template with the seeds filled in, and only the counters left. */
export type Part = Uint8Array | 'nonce' | 'block';

const MAX_COUNTER_DIGITS = 16;

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

function partFor(name: string, inputs: Inputs): Part | undefined {
  if (name === 'nonce' && inputs.nonce !== undefined) return textBytes(String(inputs.nonce));
  if (name === 'nonce' || name === 'block') return name;
  if (name === 'server' || name === 'client') return textBytes(inputs[name]);
  if (name === 'server:hex') return hexBytes(inputs.server);
  if (name === 'salt') return typeof inputs.salt === 'string' ? textBytes(inputs.salt) : undefined;
  // Duel reads the signature's bytes as text, so each bad sequence becomes U+FFFD.
  const signature = hexBytes(inputs.drand);
  return signature && textBytes(decoder.decode(signature));
}

/** A template's fixed text as bytes, and the names of its placeholders. */
type Piece = Uint8Array | string;

const MAX_PARSED = 1000;
const parsed = new Map<string, Piece[]>();

function piecesOf(template: string): Piece[] {
  const known = parsed.get(template);
  if (known) return known;
  const pieces = template
    .split(PLACEHOLDER)
    .flatMap((piece, index): Piece[] => (index % 2 === 1 ? [piece] : piece ? [textBytes(piece)] : []));
  if (parsed.size < MAX_PARSED) parsed.set(template, pieces);
  return pieces;
}

/** Undefined when an input is missing or has the wrong form. */
export function bind(template: string, inputs: Inputs): Part[] | undefined {
  const parts = piecesOf(template).map((piece) => (typeof piece === 'string' ? partFor(piece, inputs) : piece));
  return parts.every((part) => part !== undefined) ? parts : undefined;
}

export function isCounter(part: Part): part is 'nonce' | 'block' {
  return typeof part === 'string';
}

/** The most bytes that the parts can come to. */
export function longest(parts: readonly Part[]): number {
  return parts.reduce((sum, part) => sum + (isCounter(part) ? MAX_COUNTER_DIGITS : part.length), 0);
}

export function fill(parts: readonly Part[], nonce: number, block: number): Uint8Array {
  const [first] = parts;
  if (first && parts.length === 1 && !isCounter(first)) return first;
  const bytes = allocate(longest(parts));
  const end = fillInto(bytes, 0, parts, nonce, block);
  return end < bytes.length ? bytes.subarray(0, end) : bytes;
}

/** As {@link fill}, into a buffer from `start` on. Gives the end. */
export function fillInto(out: Uint8Array, start: number, parts: readonly Part[], nonce: number, block: number): number {
  let at = start;
  for (let index = 0; index < parts.length; index++) {
    const part = parts[index] as Part;
    if (isCounter(part)) at = writeDecimal(out, at, part === 'nonce' ? nonce : block);
    else for (let offset = 0; offset < part.length; offset++) out[at++] = part[offset] as number;
  }
  return at;
}

function writeDecimal(out: Uint8Array, start: number, value: number): number {
  let end = start + 1;
  for (let power = 10; power <= value; power *= 10) end++;
  for (let at = end - 1, rest = value; at >= start; at--) {
    const tens = Math.floor(rest / 10);
    out[at] = 48 + (rest - 10 * tens);
    rest = tens;
  }
  return end;
}

export function stepOf(step: 'key' | 'message', template: string, bytes: Uint8Array): WorkingStep {
  return /\{(server:hex|drand)\}/.test(template)
    ? { step, value: bytesToHex(bytes), encoding: 'hex' }
    : { step, value: decoder.decode(bytes), encoding: 'text' };
}
