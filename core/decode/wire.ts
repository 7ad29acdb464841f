/** A message as the page handled it. */
export type Raw = string | Uint8Array;

/** The formats that need a library. A page loads them only when it meets one. */
export interface Decoders {
  decode(bytes: Uint8Array): string | undefined;
}

const utf8 = new TextDecoder();

export const lossyText = (raw: Raw): string => (typeof raw === 'string' ? raw : utf8.decode(raw));
