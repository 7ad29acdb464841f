import { withText } from './blobs';
import { followBody } from './bodies';
import { absolute, mayHoldText, nextId, report, textOf } from './report';
import { afterCall, afterNew, observed } from './wrap';

/** A `Request` gives up its body only later, and only once, so it is noted when the request is made. */
const bodies = new WeakMap<object, unknown>();

const bodyOf = ([input, init]: unknown[]): unknown => (init as RequestInit)?.body ?? bodies.get(input as object);

/** Reports a request and returns the id of its exchange. */
export function reportRequest(method: unknown, url: string, body: unknown): number {
  const id = nextId();
  report('request', id, textOf(body), String(method).toUpperCase(), url);
  if (body instanceof Blob) withText(body, (text) => report('request', id, text, String(method).toUpperCase(), url));
  return id;
}

export function tapFetch(): void {
  afterNew<Request>('Request', (request, args) => bodies.set(request, bodyOf(args)));
  afterCall<Request, Request>(Request.prototype, 'clone', (request, _, copy) => {
    bodies.set(copy, bodies.get(request));
  });
  afterCall<unknown, Promise<Response>>(window, 'fetch', (_, args, answer) => {
    const [input, init] = args as [unknown, RequestInit?];
    const request = input instanceof Request ? input : undefined;
    const url = request?.url ?? absolute(input);
    if (!url.startsWith('http')) return undefined;
    const id = reportRequest(init?.method ?? request?.method ?? 'GET', url, bodyOf(args));
    return observed(
      answer,
      (response) => {
        report('status', id, '', String(response.status));
        if (mayHoldText(response.headers.get('content-type'))) followBody(response, id);
      },
      () => report('status', id, '', '0'),
    );
  });
  afterCall<unknown, boolean>(Navigator.prototype, 'sendBeacon', (_, [url, body]) => {
    reportRequest('POST', absolute(url), body);
  });
}
