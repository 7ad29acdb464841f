import { encodeTap, TAP_EVENT, type TapKind } from '../../core/read/tap-message';
import { notedText } from './arguments';

const NativeEvent = CustomEvent;
const dispatch = dispatchEvent.bind(window);
const decoder = new TextDecoder();
const { toString: queryOf } = URLSearchParams.prototype;
const { entries: fieldsOf } = FormData.prototype;
let lastId = 0;

/** Enough of a larger body to tell whether it was about a game. */
export const MAX_BYTES = 4_000_000;

export const nextId = (): number => ++lastId;

/** Synchronous, so the content script has dated the message before the page can act on it. */
export function report(kind: TapKind, id: number, text = '', detail = '', url = ''): void {
  dispatch(new NativeEvent(TAP_EVENT, { detail: encodeTap(kind, id, detail, url, text) }));
}

export const mayHoldText = (contentType: string | null): boolean =>
  !/^(?:image|audio|video|font|model)\/|javascript|css|wasm|zip|pdf/.test(contentType ?? '');

/** Empty where the browser could not read the address. */
export function absolute(url: unknown): string {
  const text = notedText(url);
  return text === undefined ? '' : new URL(text, document.baseURI).href;
}

/** The text of a body that can be read at once. */
export function textOf(body: unknown): string | undefined {
  if (typeof body === 'string') return body;
  if (body instanceof ArrayBuffer || ArrayBuffer.isView(body)) {
    const bytes = ArrayBuffer.isView(body)
      ? new Uint8Array(body.buffer, body.byteOffset, body.byteLength)
      : new Uint8Array(body);
    return decoder.decode(bytes.subarray(0, MAX_BYTES));
  }
  if (body instanceof URLSearchParams) return queryOf.call(body);
  return body instanceof FormData ? JSON.stringify(Object.fromEntries(fieldsOf.call(body))) : undefined;
}
