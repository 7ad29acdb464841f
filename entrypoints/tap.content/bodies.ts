import { isScriptType, opensAsJson } from '../../core/decode/script-type';
import type { Raw } from '../../core/decode/wire';
import { dataOf } from './arguments';
import { withContent } from './blobs';
import { contentOf, report } from './report';
import { afterCall, nativeGetter, observed } from './wrap';

/** One reply. A page may clone or tee it, so only the first to read it is followed. */
interface Reply {
  readonly id: number;
  reader?: object;
  /** Undefined for a reply with a script's content type, until its start shows which it is. */
  isData?: boolean;
}

/** A reply that the page has left unread this long is read for it. */
const UNREAD_MS = 250;
const replies = new WeakMap<object, Reply>();
/** Cloning a response locks the stream that it had, so one whose stream the page holds is left for the page to read. */
const streamTaken = new WeakSet<object>();
const streamOf = nativeGetter(Response.prototype, 'body');
const { clone, text: nativeText } = Response.prototype;
const { stringify } = JSON;

function claim(reply: Reply, reader: object): boolean {
  reply.reader ??= reader;
  return reply.reader === reader;
}

function reportData(kind: 'chunk' | 'reply', reply: Reply, content: Raw): void {
  reply.isData ??= opensAsJson(content);
  if (reply.isData) report(kind, reply.id, content);
}

function reportChunk(reply: Reply, reader: object, { done, value }: IteratorResult<unknown>): void {
  if (!claim(reply, reader)) return;
  // The page's own transform may have made text, or parsed messages, of the bytes.
  if (value) reportData('chunk', reply, contentOf(value) ?? `${stringify(dataOf(value))}\n`);
  if (done) report('end', reply.id);
}

/** Follows the page's own reading of a reply: a clone would be reported late, and would keep a cancelled stream alive. */
export function followBody(response: Response, id: number): void {
  const type = response.headers.get('content-type') ?? '';
  const reply: Reply = { id, isData: isScriptType(type) ? undefined : true };
  replies.set(response, reply);
  if (!/application\/json/.test(type)) return;
  setTimeout(() => {
    if (reply.reader || response.bodyUsed || streamTaken.has(response)) return;
    nativeText.call(clone.call(response)).then(
      (text) => claim(reply, reply) && report('reply', id, text),
      () => undefined,
    );
  }, UNREAD_MS);
}

function passOn(from: object, to: unknown): undefined {
  const reply = replies.get(from);
  if (reply && to) for (const heir of [to].flat()) replies.set(heir as object, reply);
}

function tapReads(owner: object, method: string): void {
  afterCall<object, Promise<IteratorResult<unknown>>>(owner, method, (reader, _, read) => {
    const reply = replies.get(reader);
    return reply && observed(read, (result) => reportChunk(reply, reader, result));
  });
}

function tapPipes(): void {
  const { prototype } = ReadableStream;
  const { pipeThrough } = prototype;
  prototype.pipeTo = new Proxy(prototype.pipeTo, {
    apply(pipeTo, stream: ReadableStream, args): unknown {
      const reply = replies.get(stream);
      if (!reply || stream.locked || !(args[0] instanceof WritableStream) || args[0].locked) {
        return Reflect.apply(pipeTo, stream, args);
      }
      const watch = new TransformStream({
        transform(value, controller): void {
          reportChunk(reply, stream, { value });
          controller.enqueue(value);
        },
        flush: (): void => reportChunk(reply, stream, { done: true, value: undefined }),
      });
      return Reflect.apply(pipeTo, pipeThrough.call(stream, watch), args);
    },
  });
}

export function tapBodies(): void {
  for (const method of ['json', 'text', 'arrayBuffer', 'bytes', 'blob', 'formData']) {
    afterCall<Response, Promise<unknown>>(Response.prototype, method, (response, _, read) => {
      // A response that the page built around another's stream is known by that stream.
      const reply = replies.get(response) ?? replies.get(streamOf(response) ?? response);
      const use = (content: Raw): unknown => reply && claim(reply, response) && reportData('reply', reply, content);
      return reply && observed(read, (body) => withContent(method === 'json' ? stringify(body) : body, use));
    });
  }
  afterCall<object, unknown>(Response.prototype, 'clone', (from, _, to) => passOn(from, to));
  afterCall<object, unknown>(Response.prototype, 'body', (response, _, stream) => {
    streamTaken.add(response);
    passOn(response, stream);
  });
  for (const name of ['getReader', 'pipeThrough', 'tee', 'values', Symbol.asyncIterator]) {
    afterCall<object, unknown>(ReadableStream.prototype, name, (from, _, to) => passOn(from, to));
  }
  tapReads(ReadableStreamDefaultReader.prototype, 'read');
  tapReads(ReadableStreamBYOBReader.prototype, 'read');
  tapPipes();
  tapReads(Object.getPrototypeOf(Reflect.get(ReadableStream.prototype, 'values').call(new ReadableStream())), 'next');
}
