/** Messages in one body, frame or piece of a stream. */
export const MAX_PARTS = 2000;

/** One message, as a format gives it. */
export interface Part {
  /** Any value that a library makes. A string is text that may be in yet another format. */
  readonly value: unknown;
  /** What goes before its JSON, as socket.io's `42` does. */
  readonly prefix?: string;
  /** Its place in a batch of calls. */
  readonly call?: number;
  /** For a request, the address that names what it asks for. */
  readonly url?: string;
}

/** Cuts a reply into messages as it arrives. Both methods throw on what they cannot read. */
export interface Framing {
  push(piece: Uint8Array): Part[];
  end(): Part[];
}

export const partOf = (value: unknown): Part => ({ value });

export const isPlainObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && Object.getPrototypeOf(Object.getPrototypeOf(value) ?? value) === null;

/** The value at a path, where there is one. */
export function dig(value: unknown, ...path: (string | number)[]): unknown {
  let inner = value;
  for (const key of path)
    inner =
      typeof inner === 'object' && inner !== null && Object.hasOwn(inner, key) ? Reflect.get(inner, key) : undefined;
  return inner;
}

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export const mapValues = (record: object, change: (value: unknown) => unknown): Record<string, unknown> =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));

/** The libraries throw on what is not their format. */
export function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** In either alphabet, and with padding in the middle where pieces were encoded one by one. */
export function fromBase64(text: string): Uint8Array {
  const pieces = text.replaceAll('-', '+').replaceAll('_', '/').split(/=+/);
  return Uint8Array.from(pieces.map((piece) => atob(piece)).join(''), (character) => character.charCodeAt(0));
}
