import type { Raw } from '../../core/decode/wire';
import { encodeTap, TAP_EVENT, type TapKind } from '../../core/read/tap-message';
import { notedText } from './arguments';

const NativeEvent = CustomEvent;
const dispatch = dispatchEvent.bind(window);
const { toString: queryOf } = URLSearchParams.prototype;
const { entries: fieldsOf } = FormData.prototype;
let lastId = 0;

/** Enough of a larger body to tell whether it was about a game. */
export const MAX_BYTES = 4_000_000;

export const nextId = (): number => ++lastId;

/** Synchronous, so the content script has dated the message before the page can act on it. */
export function report(kind: TapKind, id: number, body: Raw = '', detail = '', url = ''): void {
  dispatch(new NativeEvent(TAP_EVENT, { detail: encodeTap(kind, id, detail, url, body) }));
}

export const mayHoldData = (contentType: string | null): boolean =>
  !/^(?:image|audio|video|font|model)\/|javascript|css|wasm|\/zip|pdf/.test(contentType ?? '');

/** Empty where the browser could not read the address. */
export function absolute(url: unknown): string {
  const text = notedText(url);
  return text === undefined ? '' : new URL(text, document.baseURI).href;
}

/** The text or bytes of a body that can be read at once. */
export function contentOf(body: unknown): Raw | undefined {
  if (typeof body === 'string') return body;
  if (body instanceof ArrayBuffer) return new Uint8Array(body).subarray(0, MAX_BYTES);
  if (ArrayBuffer.isView(body))
    return new Uint8Array(body.buffer, body.byteOffset, body.byteLength).subarray(0, MAX_BYTES);
  if (body instanceof URLSearchParams) return queryOf.call(body);
  return body instanceof FormData ? JSON.stringify(Object.fromEntries(fieldsOf.call(body))) : undefined;
}
