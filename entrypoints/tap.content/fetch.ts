import { isScriptType } from '../../core/decode/script-type';
import { notedOption, notedText, notingOptions, notingText } from './arguments';
import { reportSent } from './blobs';
import { followBody } from './bodies';
import { absolute, mayHoldData, nextId, report } from './report';
import { afterCall, afterNew, nativeGetter, observed } from './wrap';

/** A `Request` gives up its body only later, and only once, so it is noted when the request is made. */
const bodies = new WeakMap<object, unknown>();

const { get: headerOf } = Headers.prototype;
const { getOwnPropertyDescriptors } = Object;
const urlOf = nativeGetter(Request.prototype, 'url');
const methodOf = nativeGetter(Request.prototype, 'method');

/** Unlike `instanceof`, this knows another frame's requests too. */
function isRequest(input: unknown): boolean {
  if (typeof input !== 'object') return false;
  try {
    return Boolean(urlOf(input));
  } catch {
    return false;
  }
}

const INPUT_AND_INIT = [(input: unknown): unknown => (isRequest(input) ? input : notingText(input)), notingOptions];

const bodyOf = ([input, init]: unknown[]): unknown => notedOption(init, 'body') ?? bodies.get(input as object);

/** The id of the Next.js server action that a request calls. No other header is looked at. */
function actionOf(headers: unknown): string | undefined {
  const action =
    headers instanceof Headers
      ? headerOf.call(headers, 'next-action')
      : Object.entries(getOwnPropertyDescriptors(headers ?? {})).find(([name]) => /^next-action$/i.test(name))?.[1]
          .value;
  return typeof action === 'string' && /^\w{1,100}$/.test(action) ? action : undefined;
}

/** Reports a request and returns the id of its exchange. */
export function reportRequest(method: unknown, url: string, body: unknown, action?: string): number {
  const id = nextId();
  // A method that could not be read may have changed something.
  const verb = (notedText(method) ?? 'POST').toUpperCase() + (action ? ` ${action}` : '');
  reportSent('request', id, body, verb, url);
  return id;
}

export function tapFetch(): void {
  afterNew<Request>('Request', (request, args) => bodies.set(request, bodyOf(args)), INPUT_AND_INIT);
  afterCall<Request, Request>(Request.prototype, 'clone', (request, _, copy) => {
    bodies.set(copy, bodies.get(request));
  });
  afterCall<unknown, Promise<Response>>(
    window,
    'fetch',
    (_, args, answer) => {
      const [input, init] = args;
      const [url, method] = isRequest(input) ? [urlOf(input), methodOf(input)] : [absolute(input), 'GET'];
      if (!url.startsWith('http')) return undefined;
      const id = reportRequest(
        notedOption(init, 'method') ?? method,
        url,
        bodyOf(args),
        actionOf(notedOption(init, 'headers')),
      );
      return observed(
        answer,
        (response) => {
          report('status', id, '', String(response.status));
          const type = response.headers.get('content-type');
          if (mayHoldData(type) || isScriptType(type)) followBody(response, id);
        },
        () => report('status', id, '', '0'),
      );
    },
    INPUT_AND_INIT,
  );
  afterCall<unknown, boolean>(
    Navigator.prototype,
    'sendBeacon',
    (_, [url, body]) => {
      reportRequest('POST', absolute(url), body);
    },
    [notingText],
  );
}
