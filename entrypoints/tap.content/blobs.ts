import type { Raw } from '../../core/decode/wire';
import { contentOf, MAX_BYTES, mayHoldData, report } from './report';
import { afterCall, observed } from './wrap';

const { arrayBuffer: nativeRead } = Blob.prototype;
const waiting = new WeakMap<object, (content: Raw) => void>();

function deliver(blob: object, content: unknown): void {
  const use = waiting.get(blob);
  waiting.delete(blob);
  use?.(contentOf(content) ?? '');
}

/** Passes on the content of a body: at once, or for a blob no later than the page reads it. */
export function withContent(body: unknown, use: (content: Raw) => void): void {
  if (!(body instanceof Blob)) {
    const content = contentOf(body);
    if (content?.length) use(content);
  } else if (mayHoldData(body.type)) {
    waiting.set(body, use);
    nativeRead.call(body.slice(0, MAX_BYTES)).then(
      (content) => deliver(body, content),
      () => undefined,
    );
  }
}

/** Reports what the page sends. Each sending of a blob is read by itself, since the page may send one twice. */
export function reportSent(kind: 'request' | 'send', id: number, body: unknown, method: string, url: string): void {
  if (body instanceof Blob && mayHoldData(body.type)) {
    report('blob', id, '', method, url);
    withContent(body.slice(0, MAX_BYTES), (content) => report(kind, id, content, method, url));
    return;
  }
  const content = contentOf(body);
  if (kind === 'request' || content?.length) report(kind, id, content, method, url);
}

export function tapBlobs(): void {
  for (const method of ['text', 'arrayBuffer', 'bytes']) {
    afterCall<Blob, Promise<unknown>>(Blob.prototype, method, (blob, _, read) =>
      waiting.has(blob) ? observed(read, (content) => deliver(blob, content)) : undefined,
    );
  }
}
