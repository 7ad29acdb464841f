import type { Message, Raw } from '../decode/wire';

/** The event, on `window`, by which the tap hands over what it saw. Its detail is one string. */
export const TAP_EVENT = 'fair-witness:tap';
/** Sent by an element in the page that has just been given a shadow root. */
export const SHADOW_EVENT = 'fair-witness:shadow';

/**
 * An exchange is a `request` or a wallet `call`, its `status` (0 when it failed), and a `reply` or several `chunk`s and
 * an `end`. A `blob` keeps the place of a `request` or a `send` with the same id, whose body must first be read.
 * The other kinds stand alone. `stored` says only that `localStorage` was written.
 */
export type TapKind =
  | 'request'
  | 'call'
  | 'status'
  | 'reply'
  | 'chunk'
  | 'end'
  | 'send'
  | 'frame'
  | 'event'
  | 'download'
  | 'blob'
  | 'posted'
  | 'delivered'
  | 'stored';

/** The page can forge any of this, so it holds no order, time or origin: only what the page could have sent anyway. */
export type TapMessage = Message;

const { apply } = Reflect;
const { fromCharCode } = String;
/** Bytes given to one call, which takes only so many arguments. */
const RUN = 8192;

/** Only a string passes between the worlds of both browsers, so each byte goes as one character. */
function toCharacters(bytes: Uint8Array): string {
  let text = '';
  for (let at = 0; at < bytes.length; at += RUN) text += apply(fromCharCode, undefined, bytes.subarray(at, at + RUN));
  return text;
}

function toBytes(characters: string): Uint8Array {
  const bytes = new Uint8Array(characters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = characters.charCodeAt(at);
  return bytes;
}

/** A star after the kind says that the body is bytes. */
export function encodeTap(kind: TapKind, id: number, detail: string, url: string, body: Raw): string {
  const [star, text] = typeof body === 'string' ? ['', body] : ['*', toCharacters(body)];
  return `${kind}${star}\n${id}\n${detail}\n${url}\n${text}`;
}

export function decodeTap(encoded: unknown): TapMessage | undefined {
  const head = typeof encoded === 'string' ? /^(\w{1,9})(\*?)\n(\d{1,15})\n(.{0,200})\n(.*)\n/.exec(encoded) : null;
  if (!head) return undefined;
  const [{ length }, kind = '', star, id = '', detail = '', url = ''] = head;
  const text = head.input.slice(length);
  const message = { kind, id, detail, url: url.slice(0, 8192) };
  return star ? { ...message, text: '', bytes: toBytes(text) } : { ...message, text };
}
