import { bytesToHex } from '@noble/hashes/utils.js';
import type { WorkingStep } from '../../model/audit';
import { PLACEHOLDER } from '../../model/mixing';
import { allocate, hexBytes, textBytes } from './bytes';

export interface Inputs {
  readonly server: string;
  readonly client: string;
  readonly salt: unknown;
  readonly drand: unknown;
  /** A nonce that is no count, such as a UUID or a time. */
  readonly nonce: unknown;
}

/** A part of a key or a message that changes from round to round, or from digest to digest. */
export interface Variable {
  readonly longest: number;
  readonly followsBlock: boolean;
  /** Writes it from `at` on, and gives its end. */
  write(out: Uint8Array, at: number, nonce: number, block: number): number;
}

/** A template with the seeds filled in, and only what changes left. */
export type Part = Uint8Array | Variable;

/** Gives the earlier stage's digest, as hex text or as bytes. */
export type FirstStage = (asBytes: boolean) => Variable;

const MAX_COUNTER_DIGITS = 16;

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** `{nonce}`, `{block}`, or their sum `{counter}`: in decimal, or as so many bytes. */
class Counter implements Variable {
  readonly longest: number;
  readonly followsBlock: boolean;
  private readonly followsNonce: boolean;

  constructor(
    name: string,
    private readonly encoding: string | undefined,
  ) {
    this.longest = encoding ? Number.parseInt(encoding.slice(1), 10) / 8 : MAX_COUNTER_DIGITS;
    this.followsBlock = name !== 'nonce';
    this.followsNonce = name !== 'block';
  }

  write(out: Uint8Array, at: number, nonce: number, block: number): number {
    const value = (this.followsNonce ? nonce : 0) + (this.followsBlock ? block : 0);
    if (!this.encoding) return writeDecimal(out, at, value);
    const { longest } = this;
    const isLowestFirst = this.encoding.endsWith('le');
    for (let byte = 0, rest = value; byte < longest; byte++, rest = Math.floor(rest / 256))
      out[isLowestFirst ? at + byte : at + longest - 1 - byte] = rest % 256;
    return at + longest;
  }
}

function encoded(text: unknown, encoding: string | undefined): Uint8Array | undefined {
  if (typeof text !== 'string') return undefined;
  if (!encoding) return textBytes(text);
  if (encoding === 'hex') return hexBytes(text);
  if (!/^(?:0|[1-9]\d{0,14})$/.test(text)) return undefined;
  const counter = new Counter('nonce', encoding);
  return Number(text) < 256 ** counter.longest ? fill([counter], Number(text), 0) : undefined;
}

interface Placeholder {
  readonly name: string;
  readonly encoding: string | undefined;
  readonly counter: Counter | undefined;
}

function partFor({ name, encoding, counter }: Placeholder, inputs: Inputs, first?: FirstStage): Part | undefined {
  if (name === 'nonce' && inputs.nonce !== undefined) return encoded(String(inputs.nonce), encoding);
  if (counter) return counter;
  if (name === 'first') return first?.(encoding === 'hex');
  if (name === 'server' || name === 'client' || name === 'salt') return encoded(inputs[name], encoding);
  // Duel reads the signature's bytes as text, so each bad sequence becomes U+FFFD.
  const signature = hexBytes(inputs.drand);
  return signature && textBytes(decoder.decode(signature));
}

/** A template's fixed text as bytes, and its placeholders. */
type Piece = Uint8Array | Placeholder;

const MAX_PARSED = 1000;
const parsed = new Map<string, Piece[]>();

function placeholderOf(text: string): Placeholder {
  const [name = '', encoding] = text.split(':');
  const counts = name === 'nonce' || name === 'block' || name === 'counter';
  return { name, encoding, counter: counts ? new Counter(name, encoding) : undefined };
}

function piecesOf(template: string): Piece[] {
  const known = parsed.get(template);
  if (known) return known;
  const pieces: Piece[] = [];
  for (const [index, piece] of template.split(PLACEHOLDER).entries())
    if (piece) pieces.push(index % 2 === 1 ? placeholderOf(piece) : textBytes(piece));
  if (parsed.size === MAX_PARSED) parsed.clear();
  parsed.set(template, pieces);
  return pieces;
}

/** Undefined when an input is missing or has the wrong form. */
export function bind(template: string, inputs: Inputs, first?: FirstStage): Part[] | undefined {
  const parts = piecesOf(template).map((piece) =>
    piece instanceof Uint8Array ? piece : partFor(piece, inputs, first),
  );
  return parts.every((part) => part !== undefined) ? parts : undefined;
}

export function isVariable(part: Part): part is Variable {
  return !(part instanceof Uint8Array);
}

/** The most bytes that the parts can come to. */
export function longest(parts: readonly Part[]): number {
  return parts.reduce((sum, part) => sum + (isVariable(part) ? part.longest : part.length), 0);
}

export function fill(parts: readonly Part[], nonce: number, block: number): Uint8Array {
  const [first] = parts;
  if (first && parts.length === 1 && !isVariable(first)) return first;
  const bytes = allocate(longest(parts));
  const end = fillInto(bytes, 0, parts, nonce, block);
  return end < bytes.length ? bytes.subarray(0, end) : bytes;
}

/** As {@link fill}, into a buffer from `start` on. Gives the end. */
export function fillInto(out: Uint8Array, start: number, parts: readonly Part[], nonce: number, block: number): number {
  let at = start;
  for (let index = 0; index < parts.length; index++) {
    const part = parts[index] as Part;
    if (isVariable(part)) at = part.write(out, at, nonce, block);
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
  return /\{(?:\w+:\w+|drand)\}/.test(template)
    ? { step, value: bytesToHex(bytes), encoding: 'hex' }
    : { step, value: decoder.decode(bytes), encoding: 'text' };
}
