import { bytesToHex, concatBytes } from '@noble/hashes/utils.js';
import type { WorkingStep } from '../../model/audit';
import { PLACEHOLDER } from '../../model/recipe';
import { hexBytes, textBytes } from './bytes';

export interface Inputs {
  readonly server: string;
  readonly client: string;
  readonly salt: unknown;
  readonly drand: unknown;
}

/** A template with the seeds filled in, and only the counters left. */
export type Part = Uint8Array | 'nonce' | 'block';

export const MAX_COUNTER_DIGITS = 16;

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

function partFor(name: string, inputs: Inputs): Part | undefined {
  if (name === 'nonce' || name === 'block') return name;
  if (name === 'server' || name === 'client') return textBytes(inputs[name]);
  if (name === 'server:hex') return hexBytes(inputs.server);
  if (name === 'salt') return typeof inputs.salt === 'string' ? textBytes(inputs.salt) : undefined;
  // Duel reads the signature's bytes as text, so each bad sequence becomes U+FFFD.
  const signature = hexBytes(inputs.drand);
  return signature && textBytes(decoder.decode(signature));
}

/** Undefined when an input is missing or has the wrong form. */
export function bind(template: string, inputs: Inputs): Part[] | undefined {
  const parts = template
    .split(PLACEHOLDER)
    .flatMap((piece, index) => (index % 2 === 1 ? [partFor(piece, inputs)] : piece ? [textBytes(piece)] : []));
  return parts.every((part) => part !== undefined) ? parts : undefined;
}

export function isCounter(part: Part): part is 'nonce' | 'block' {
  return typeof part === 'string';
}

export function fill(parts: readonly Part[], nonce: number, block: number): Uint8Array {
  const counters = { nonce, block };
  return concatBytes(...parts.map((part) => (isCounter(part) ? textBytes(String(counters[part])) : part)));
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
