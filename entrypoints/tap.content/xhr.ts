import { isScriptType, opensAsJson } from '../../core/decode/script-type';
import { notingText } from './arguments';
import { withContent } from './blobs';
import { reportRequest } from './fetch';
import { absolute, contentOf, mayHoldData, report } from './report';
import { afterCall, afterNew, quietly } from './wrap';

interface Exchange {
  readonly method: unknown;
  readonly url: string;
  id?: number;
  /** How much of a reply that is still arriving has been reported. */
  reported: number;
}

const exchanges = new WeakMap<XMLHttpRequest, Exchange>();
const { stringify } = JSON;

function holdsData(xhr: XMLHttpRequest): boolean {
  const type = xhr.getResponseHeader('content-type');
  if (!isScriptType(type)) return mayHoldData(type);
  return xhr.responseType === 'json' || opensAsJson(contentOf(xhr.response) ?? '');
}

function reportProgress(xhr: XMLHttpRequest): void {
  const exchange = exchanges.get(xhr);
  const id = exchange?.id;
  if (!exchange || !id || xhr.readyState < xhr.LOADING) return;
  const done = xhr.readyState === xhr.DONE;
  if (!exchange.reported) report('status', id, '', String(xhr.status));
  if (!holdsData(xhr)) return;
  const body = xhr.response;
  if (xhr.responseType === '' || xhr.responseType === 'text') {
    // Text can be read, and acted on, while it arrives.
    if (body.length > exchange.reported) report('chunk', id, body.slice(exchange.reported));
    exchange.reported = body.length;
    if (done) report('end', id);
  } else if (done && body !== null) {
    withContent(xhr.responseType === 'json' ? stringify(body) : body, (content) => report('reply', id, content));
  }
}

export function tapXhr(): void {
  const { prototype } = XMLHttpRequest;
  const { addEventListener } = prototype;
  afterNew<XMLHttpRequest>('XMLHttpRequest', (xhr) => {
    addEventListener.call(xhr, 'readystatechange', () => quietly(() => reportProgress(xhr)), true);
  });
  afterCall<XMLHttpRequest, void>(
    prototype,
    'open',
    (xhr, [method, url]) => {
      exchanges.set(xhr, { method, url: absolute(url), reported: 0 });
    },
    [notingText, notingText],
  );
  afterCall<XMLHttpRequest, void>(prototype, 'send', (xhr, [body]) => {
    const exchange = exchanges.get(xhr);
    if (!exchange) return;
    exchange.id = reportRequest(exchange.method, exchange.url, body);
    // A synchronous request has its reply already.
    reportProgress(xhr);
  });
}
