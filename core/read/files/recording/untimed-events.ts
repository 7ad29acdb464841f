import { isEventStream, splitBody } from '../../../decode/body';
import type { RecordedExchange, RecordedMessage } from '../../../model/recording';

// Firefox saves an event stream as one body, with no times. Left at either end of the recording, its events would come
// before the bets that they answer, or after the next game's client seed. So their order among the requests is inferred.

/** What one message can repeat from another: a ticket such as `"requestId":7`, or a long value. */
const TOKEN = /"(?:req\w{0,9}|ref)":\s*"?[\w-]+|[\w-]{8,}/gi;
const TICKET = /^"/;
const SEED = /(?:seed|client|entropy)\w{0,20}"?\s*[:=]\s*"?([\w-]{8,})/gi;
/** A longer reply is the answer itself, so no event need follow its request. */
const LONGEST_RECEIPT = 48;
/** So many may overtake a reply that is merely slow. */
const FEW_REQUESTS = 2;
/** Less than any step of a browser's clock. */
const MOMENT_MS = 0.01;

/** Words are left out, since both sides use them. */
const tokensOf = (text: unknown): string[] =>
  String(text)
    .match(TOKEN)
    ?.filter((token) => /\d/.test(token)) ?? [];

function firstPlaces(tokenLists: readonly string[][]): Map<string, number> {
  const places = new Map<string, number>();
  for (const [place, tokens] of tokenLists.entries())
    for (const token of tokens) if (!places.has(token)) places.set(token, place);
  return places;
}

/** For each event, how many of the requests came before it. */
function requestsBefore(events: readonly string[], requests: readonly RecordedExchange[]): number[] {
  const inEvents = firstPlaces(events.map(tokensOf));
  const inRequests = firstPlaces(requests.map(({ url, request }) => [...tokensOf(url), ...tokensOf(request)]));
  const seeds = new Set(requests.flatMap(({ request }) => [...String(request).matchAll(SEED)].map(([, seed]) => seed)));
  const echoes = (token: string): boolean => TICKET.test(token) || seeds.has(token);
  const [least, most] = [events.map(() => 0), events.map(() => requests.length)];
  for (const [token, event] of inEvents) {
    const request = inRequests.get(token);
    if (request === undefined) continue;
    // An event that echoes a ticket or a client seed answers that request. Any other value, the site gave first.
    if (echoes(token)) least[event] = Math.max(least[event] ?? 0, request + 1);
    most[event] = Math.min(most[event] ?? 0, echoes(token) ? request + 1 : request);
  }
  for (let event = events.length - 2; event >= 0; event--) {
    const isAnswer = (least[event + 1] ?? 0) > (least[event] ?? 0);
    const next = (most[event + 1] ?? 0) - (isAnswer ? 1 : 0);
    most[event] = Math.min(most[event] ?? 0, next);
  }
  // Within those bounds, each request gets one event.
  let count = 0;
  return events.map((_, event) => {
    count = Math.max(count, least[event] ?? 0, Math.min(count + 1, most[event] ?? 0));
    return count;
  });
}

const isUntimed = ({ method, messages, reply }: RecordedExchange): boolean =>
  method === 'GET' && !messages && typeof reply === 'string' && isEventStream(reply);

const awaitsEvent = ({ kind, method, status, reply = '' }: RecordedExchange): boolean =>
  kind === 'http' && method !== 'GET' && status >= 200 && status < 300 && reply.length <= LONGEST_RECEIPT;

/** Whether the page went on playing while this reply was arriving, so that its parts came at times that nobody knows. */
export function isDrawnOut(exchanges: readonly RecordedExchange[], index: number): boolean {
  const { end = 0, messages } = exchanges[index] ?? {};
  let finished = 0;
  for (let at = index + 1, other = exchanges[at]; !messages && other && other.start < end; other = exchanges[++at]) {
    if (other.method !== 'GET' && other.end < end && ++finished > FEW_REQUESTS) return true;
  }
  return false;
}

const addressOf = ({ url }: RecordedExchange): string => url.replace(/\?.*/s, '');

/** The events of the stream at `index`, at their likeliest times. Undefined if it is no such stream, or nothing came between. */
export function inferredEvents(exchanges: readonly RecordedExchange[], index: number): RecordedMessage[] | undefined {
  const stream = exchanges[index];
  if (!stream || !isUntimed(stream)) return undefined;
  const later = exchanges.slice(index + 1);
  const reopened = later.findIndex(
    (other) => other.kind === 'page' || (addressOf(other) === addressOf(stream) && other.method === 'GET'),
  );
  const during = reopened < 0 ? later : later.slice(0, reopened);
  if (!during.some(({ kind }) => kind === 'http')) return undefined;
  const host = new URL(stream.url).host;
  const requests = during.filter((other) => awaitsEvent(other) && new URL(other.url).host === host);
  const events = splitBody(String(stream.reply));
  const counts = requestsBefore(events, requests);
  return events.map((body, event) => {
    const cause = requests[(counts[event] ?? 0) - 1];
    return { time: (cause ?? stream).start + MOMENT_MS, sent: false, body };
  });
}
