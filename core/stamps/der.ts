import { bytesToHex, concatBytes } from '@noble/hashes/utils.js';

export const TAG = { integer: 2, bits: 3, octets: 4, oid: 6, sequence: 0x30, set: 0x31, first: 0xa0 } as const;

/** One DER element, as views of the bytes that it was read from: signatures cover those, not a re-encoding. */
export interface Element {
  tag: number;
  bytes: Uint8Array;
  content: Uint8Array;
}

export function readElements(bytes: Uint8Array): Element[] {
  const elements: Element[] = [];
  for (let at = 0; at < bytes.length; ) {
    const [tag = 0, head = 0] = bytes.subarray(at, at + 2);
    const start = at + 2 + (head > 0x7f ? head - 0x80 : 0);
    const end = start + (head > 0x7f ? bytes.subarray(at + 2, start).reduce((sum, byte) => sum * 256 + byte, 0) : head);
    if (head === 0x80 || end > bytes.length) throw new RangeError('Not DER');
    elements.push({ tag, bytes: bytes.subarray(at, end), content: bytes.subarray(start, end) });
    at = end;
  }
  return elements;
}

export function required<T>(value: T | undefined): T {
  if (value === undefined) throw new RangeError('A part is missing');
  return value;
}

export const childrenOf = (parent: Element): Element[] => readElements(parent.content);

/** The descendant at these child indices; a negative one counts from the end. */
export const descend = (from: Element, ...path: number[]): Element =>
  path.reduce((parent, index) => required(childrenOf(parent).at(index)), from);

export const hexOf = (element: Element): string => bytesToHex(element.bytes);

export function encode(tag: number, ...parts: Uint8Array[]): Uint8Array {
  const content = concatBytes(...parts);
  const length: number[] = [];
  for (let rest = content.length; rest > 0; rest >>>= 8) length.unshift(rest & 0xff);
  const head = content.length < 0x80 ? [content.length] : [0x80 + length.length, ...length];
  return concatBytes(Uint8Array.of(tag, ...head), content);
}
