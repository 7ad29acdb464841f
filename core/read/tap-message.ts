/** The event, on `window`, by which the tap hands over what it saw. Its detail is one string. */
export const TAP_EVENT = 'fair-witness:tap';
/** Sent by an element in the page that has just been given a shadow root. */
export const SHADOW_EVENT = 'fair-witness:shadow';

/**
 * An exchange is a `request` or a wallet `call`, its `status` (0 when it failed), and a `reply` or several `chunk`s and
 * an `end`. The other kinds stand alone.
 */
export type TapKind =
  'request' | 'call' | 'status' | 'reply' | 'chunk' | 'end' | 'send' | 'frame' | 'event' | 'download';

/** The page can forge any of this, so it holds no order, time or origin: only what the page could have sent anyway. */
export interface TapMessage {
  readonly kind: string;
  readonly id: string;
  /** A request's method, a reply's status or an event's name. */
  readonly detail: string;
  readonly url: string;
  readonly text: string;
  /** A body that is not text, in place of `text`. */
  readonly bytes?: Uint8Array;
}

export function encodeTap(kind: TapKind, id: number, detail: string, url: string, text: string): string {
  return `${kind}\n${id}\n${detail}\n${url}\n${text}`;
}

export function decodeTap(encoded: unknown): TapMessage | undefined {
  const head = typeof encoded === 'string' ? /^(\w{1,9})\n(\d{1,15})\n(.{0,200})\n(.*)\n/.exec(encoded) : null;
  if (!head) return undefined;
  const [{ length }, kind = '', id = '', detail = '', url = ''] = head;
  return { kind, id, detail, url: url.slice(0, 8192), text: head.input.slice(length) };
}
