import { MAX_BYTES, mayHoldText, textOf } from './report';
import { afterCall, observed } from './wrap';

const { text: nativeText } = Blob.prototype;
const waiting = new WeakMap<object, (text: string) => void>();

function deliver(blob: object, content: unknown): void {
  const use = waiting.get(blob);
  waiting.delete(blob);
  use?.(textOf(content) ?? '');
}

/** Passes on the text of a body: at once, or for a blob no later than the page reads it. */
export function withText(body: unknown, use: (text: string) => void): void {
  if (!(body instanceof Blob)) {
    const text = textOf(body);
    if (text) use(text);
  } else if (mayHoldText(body.type)) {
    waiting.set(body, use);
    nativeText.call(body.slice(0, MAX_BYTES)).then(
      (text) => deliver(body, text),
      () => undefined,
    );
  }
}

export function tapBlobs(): void {
  for (const method of ['text', 'arrayBuffer', 'bytes']) {
    afterCall<Blob, Promise<unknown>>(Blob.prototype, method, (blob, _, read) =>
      waiting.has(blob) ? observed(read, (content) => deliver(blob, content)) : undefined,
    );
  }
}
