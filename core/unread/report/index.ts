import type { PageMessage, RecentPage } from '../../model/recent-page';
import { factsOf, type SiteFacts } from './facts';
import { Redactor } from './redactor';

const DAY_MS = 24 * 3_600_000;
const STEP_MS = 10;
const COMMENT =
  'The shapes of a page’s messages. Values that are not fairness facts were replaced, and times keep only the day and the order.';

/** As much of a HAR entry as a recording is read by. */
interface Entry {
  startedDateTime: string;
  time: number;
  _resourceType?: string;
  request: { method: string; url: string; postData?: { mimeType: string; text: string } };
  response: { status: number; content: { mimeType: string; text?: string } };
  _webSocketMessages?: { type: 'send' | 'receive'; time: number; opcode: 1; data: string }[];
  _eventSourceMessages?: { time: number; eventName: string; data: string }[];
}

const MIME_TYPE = 'application/json';

const entryAt = (time: number, method: string, url: string, status: number): Entry => ({
  startedDateTime: new Date(time).toISOString(),
  time: 0,
  request: { method, url },
  response: { status, content: { mimeType: MIME_TYPE } },
});

function entriesOf(page: RecentPage, site: SiteFacts, redactor: Redactor): Entry[] {
  // A wallet's calls are all addresses and amounts, and a download is no traffic.
  const messages = page.messages.filter(({ transport }) => transport !== 'wallet' && transport !== 'download');
  const [factsIn, host] = [factsOf(messages, site), URL.parse(page.url)?.hostname ?? 'page.invalid'];
  const start = Math.floor((messages[0]?.time ?? 0) / DAY_MS) * DAY_MS;
  const noFacts = {
    texts: new Set<string>(),
    stated: new Set<string>(),
    placed: new Set<string>(),
    profiled: false,
    isOwn: false,
    isTyped: false,
  };
  const entries: Entry[] = [
    { ...entryAt(start, 'GET', redactor.url(page.url, noFacts, host), 200), _resourceType: 'document' },
  ];
  const open = new Map<string | number | undefined, Entry>();
  const answered = new Set(
    messages.flatMap(({ direction, request }) => (direction === 'sent' ? [] : (request?.tick ?? []))),
  );

  function entryFor(name: string | number | undefined, make: () => Entry): Entry {
    const entry = open.get(name) ?? make();
    if (!open.has(name)) entries.push(entry);
    open.set(name, entry);
    return entry;
  }

  function add(message: PageMessage, time: number): void {
    const { direction, transport, request, status } = message;
    const facts = factsIn(message);
    const [url, body] = [redactor.url(message.url, facts, host), redactor.body(message.body, facts)];
    const text = typeof body === 'string' ? body : JSON.stringify(body);
    const method = /^(?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)$/.test(message.method) ? message.method : 'POST';
    if (transport === 'socket') {
      const socket = entryFor(`socket ${url}`, () => ({
        ...entryAt(time, 'GET', url.replace(/^http/, 'ws'), 101),
        _webSocketMessages: [],
      }));
      // socket.io pairs an answer with its request by a number before the message.
      const ticket =
        Array.isArray(body) && request && answered.has(request.tick)
          ? `4${direction === 'sent' ? 2 : 3}${request.tick}`
          : '';
      const type = direction === 'sent' ? 'send' : 'receive';
      if (text !== undefined)
        socket._webSocketMessages?.push({ type, time: time / 1000, opcode: 1, data: ticket + text });
    } else if (transport === 'http' && request) {
      const entry = entryFor(request.tick, () => entryAt(time, method, url, 0));
      if (direction === 'sent') entry.request.postData = text === undefined ? undefined : { mimeType: MIME_TYPE, text };
      else
        Object.assign(entry, {
          time: time - Date.parse(entry.startedDateTime),
          response: { status: status ?? 200, content: { mimeType: MIME_TYPE, text } },
        });
    } else if (text !== undefined) {
      const stream = entryFor(`events ${url}`, () => ({ ...entryAt(time, 'GET', url, 200), _eventSourceMessages: [] }));
      stream._eventSourceMessages?.push({ time: time / 1000, eventName: 'message', data: text });
    }
  }

  for (const [at, message] of messages.entries()) add(message, start + (at + 1) * STEP_MS);
  return entries;
}

/** A page's recent messages as a HAR file, with nothing in them but their shapes and their fairness facts. */
export function siteReport(page: RecentPage, site: SiteFacts, version: string): string {
  const first = new Redactor();
  entriesOf(page, site, first);
  const entries = entriesOf(page, site, new Redactor(first.removed));
  const log = { version: '1.2', creator: { name: 'Fair Witness', version }, comment: COMMENT, entries };
  return `${JSON.stringify({ log }, null, 1)}\n`;
}
