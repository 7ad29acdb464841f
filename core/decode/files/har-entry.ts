import { base64 } from '@scure/base';
import * as z from 'zod/mini';
import { InputError } from '../../model/input-problem';
import type { Body, RecordedExchange, RecordedMessage } from '../../model/recording';
import { isScriptType, opensAsJson } from '../script-type';

const text = z.nullish(z.string());
const Pairs = z.nullish(z.array(z.object({ name: z.string(), value: text })));

/** An entry of HAR 1.2, with the fields that Chrome adds. */
const Entry = z.object({
  pageref: text,
  startedDateTime: z.string().check(z.refine((date) => Date.parse(date) >= 0)),
  time: z.nullish(z.number()),
  request: z.object({
    method: z.string(),
    url: z.string(),
    headers: Pairs,
    postData: z.nullish(z.object({ mimeType: text, text, encoding: text, params: Pairs })),
  }),
  response: z.nullish(
    z.object({
      status: z.nullish(z.number()),
      redirectURL: text,
      content: z.nullish(z.object({ size: z.nullish(z.number()), mimeType: text, text, encoding: text })),
    }),
  ),
  _resourceType: text,
  _webSocketMessages: z.nullish(
    z.array(z.object({ type: z.string(), time: z.number(), opcode: z.nullish(z.number()), data: z.string() })),
  ),
  _eventSourceMessages: z.nullish(z.array(z.object({ time: z.number(), eventName: text, data: z.string() }))),
});
type Entry = z.infer<typeof Entry>;

/** What the browser loads for itself, by Chrome's `_resourceType` or by `Sec-Fetch-Dest`. */
const ASSET = /^(?:image|media|audio|video|font|script|style|stylesheet|manifest|texttrack|preflight|\w*worker)$/;
const ASSET_TYPE = /^(?:image|audio|video|font|model)\/|javascript|css|wasm/;
const [TEXT_FRAME, BINARY_FRAME] = [1, 2];
/** As seconds this is the year 5138, and as milliseconds 1973. */
const LEAST_MILLISECONDS = 1e11;
const REST_OF_MILLISECOND = 0.9;

const header = ({ request }: Entry, wanted: string): string | undefined =>
  request.headers?.find(({ name }) => name.toLowerCase() === wanted)?.value ?? undefined;

function bodyOf(content: string, isBase64: boolean, field: string): Body {
  if (!isBase64) return content;
  try {
    return base64.decode(content.replace(/\s/g, ''));
  } catch {
    throw new InputError('recording-invalid', { field });
  }
}

function requestBody({ request: { postData } }: Entry): Body {
  const fields = postData?.params?.map(({ name, value }) => [name, value ?? '']) ?? [];
  const isMultipart = postData?.mimeType?.startsWith('multipart/');
  if (fields.length > 0 && (isMultipart || !postData?.text)) return JSON.stringify(Object.fromEntries(fields));
  return bodyOf(postData?.text ?? '', postData?.encoding === 'base64', 'request.postData.text');
}

function replyBody({ response }: Entry): Body | undefined {
  const { size, text, encoding } = response?.content ?? {};
  if (text) return bodyOf(text, encoding === 'base64', 'response.content.text');
  return size === 0 && !response?.content?.mimeType?.includes('json') ? '' : undefined;
}

function messagesOf(entry: Entry, start: number): RecordedMessage[] | undefined {
  // Chrome counts seconds, and Playwright milliseconds.
  const at = (time: number): number => Math.max(start, time < LEAST_MILLISECONDS ? time * 1000 : time);
  const frames = entry._webSocketMessages
    ?.filter(({ opcode }) => [TEXT_FRAME, BINARY_FRAME].includes(opcode ?? TEXT_FRAME))
    .map(({ type, time, opcode, data }) => ({
      time: at(time),
      sent: type === 'send',
      body: bodyOf(data, opcode === BINARY_FRAME, '_webSocketMessages'),
    }));
  const events = entry._eventSourceMessages?.map(({ time, eventName, data }) => ({
    time: at(time),
    sent: false,
    name: eventName ?? undefined,
    body: data,
  }));
  return frames ?? (events?.length ? events : undefined);
}

/** The page's own code asked for it, and got JSON under a script's content type, or a reply that was not saved. */
function isDataAsScript(entry: Entry): boolean {
  const isFetched = /^(?:fetch|xhr|empty)$/.test(entry._resourceType ?? header(entry, 'sec-fetch-dest') ?? '');
  if (!isFetched || !isScriptType(entry.response?.content?.mimeType)) return false;
  const reply = replyBody(entry);
  return reply === undefined || opensAsJson(reply);
}

/** Undefined for what a page's own code never reads: images, scripts, styles and preflights. */
function kindOf(entry: Entry): RecordedExchange['kind'] | undefined {
  const { request, response, _resourceType: type } = entry;
  const destination = header(entry, 'sec-fetch-dest');
  if (/^wss?:/.test(request.url) || response?.status === 101 || entry._webSocketMessages) return 'socket';
  if (!/^https?:/.test(request.url) || request.method === 'OPTIONS') return undefined;
  if (ASSET.test(type ?? destination ?? '')) return undefined;
  const hasAssetType = request.method === 'GET' && ASSET_TYPE.test(response?.content?.mimeType ?? '');
  if (hasAssetType && !isDataAsScript(entry)) return undefined;
  if (entry._eventSourceMessages?.length || type === 'eventsource') return 'events';
  if (request.method === 'GET' && header(entry, 'accept') === 'text/event-stream') return 'events';
  if (destination === 'document') return 'page';
  const isDocument = type === 'document' || header(entry, 'upgrade-insecure-requests') !== undefined;
  return isDocument || destination?.endsWith('frame') ? 'frame' : 'http';
}

/** `Referer` may be cut down to its origin or left out, and `Origin` is sent only with some requests. */
function senderOf(entry: Entry): string | undefined {
  const [referrer, origin] = [URL.parse(header(entry, 'referer') ?? ''), URL.parse(header(entry, 'origin') ?? '')];
  const sender = origin && origin.origin !== referrer?.origin ? origin : referrer;
  return sender?.protocol.startsWith('http') ? sender.href : undefined;
}

/** The traffic of one entry. Its headers only tell what kind of request it was and which page made it. */
export function exchangeOf(value: unknown): RecordedExchange | undefined {
  const { data: entry, error } = Entry.safeParse(value);
  if (!entry) throw new InputError('recording-invalid', { field: error?.issues[0]?.path.join('.') });
  const kind = kindOf(entry);
  const url = kind && URL.parse(entry.request.url)?.href;
  if (!kind || !url) return undefined;
  const { request, response } = entry;
  const stated = Date.parse(entry.startedDateTime);
  // The start is cut to whole milliseconds, and a page can act on a message in less than one.
  const start = stated + REST_OF_MILLISECOND;
  const status = Math.max(0, response?.status ?? 0);
  const isRedirect = status >= 300 && status < 400 && response?.redirectURL;
  return {
    kind,
    page: entry.pageref ?? undefined,
    from: senderOf(entry),
    start,
    end: Math.max(start, stated + (entry.time ?? 0)),
    method: request.method.toUpperCase(),
    url: kind === 'socket' ? url.replace(/^http/, 'ws') : url,
    action: header(entry, 'next-action'),
    request: requestBody(entry),
    status,
    location: isRedirect ? URL.parse(isRedirect, url)?.href : undefined,
    reply: replyBody(entry),
    messages: messagesOf(entry, start),
  };
}
