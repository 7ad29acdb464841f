import type { Body, RecordedExchange } from '../../../model/recording';

/** Firefox's times leave out what a request spent in its queues, so a redirect may be followed this long after its end. */
const REDIRECT_MS = 2000;

const told = ({ reply, messages }: RecordedExchange): number => (reply?.length ?? 0) + (messages?.length ?? 0);

/** Two exports from one open panel share their first entries. The later has more of a socket's frames. */
function withoutCopies(recordings: readonly (readonly RecordedExchange[])[]): RecordedExchange[] {
  const fullest = new Map<string, RecordedExchange>();
  for (const exchanges of recordings) {
    // Within one recording, requests made in the same millisecond are all real.
    const counts = new Map<string, number>();
    for (const exchange of exchanges) {
      const request = `${exchange.start} ${exchange.method} ${exchange.url}`;
      const count = (counts.get(request) ?? 0) + 1;
      counts.set(request, count);
      const held = fullest.get(`${count} ${request}`);
      if (!held || told(exchange) > told(held)) fullest.set(`${count} ${request}`, exchange);
    }
  }
  return [...fullest.values()];
}

/** The first wanted exchange after the one at `index` that began by `until`. */
function firstAfter(
  exchanges: readonly RecordedExchange[],
  index: number,
  until: number,
  wanted: (other: RecordedExchange) => boolean,
): RecordedExchange | undefined {
  for (let at = index + 1, other = exchanges[at]; other && other.start <= until; other = exchanges[++at]) {
    if (wanted(other)) return other;
  }
  return undefined;
}

/** A browser may save the reply of only one of a request and its copy. */
const differ = (a: Body | undefined, b: Body | undefined): boolean =>
  Boolean(a?.length && b?.length) && typeof a === typeof b && String(a) !== String(b);

/** A service worker that passes a request on makes the same one again, from no page, while the first is waiting. */
function withoutWorkersCopies(exchanges: readonly RecordedExchange[]): RecordedExchange[] {
  const copies = new Set<RecordedExchange | undefined>();
  for (const [index, { page, method, url, end, reply }] of exchanges.entries()) {
    const isCopy = (other: RecordedExchange): boolean =>
      other.page === undefined &&
      other.url === url &&
      other.method === method &&
      other.kind !== 'socket' &&
      !differ(other.reply, reply) &&
      !copies.has(other);
    if (page !== undefined) copies.add(firstAfter(exchanges, index, end, isCopy));
  }
  return exchanges.filter((exchange) => !copies.has(exchange));
}

/** The page sees its first request and the last reply. A link that redirects, though, opens the last address. */
function withRedirectsFollowed(exchanges: readonly RecordedExchange[]): RecordedExchange[] {
  const followed = new Set<RecordedExchange>();
  const joined = new Map<RecordedExchange, RecordedExchange>();
  for (const [index, exchange] of [...exchanges.entries()].reverse()) {
    const { kind, location, start, end, method, action, url, request, from, page } = exchange;
    const isNext = (other: RecordedExchange): boolean => other.url === location && !followed.has(other);
    const next = location && firstAfter(exchanges, index, end + REDIRECT_MS, isNext);
    if (!next) continue;
    followed.add(next);
    const last = { ...(joined.get(next) ?? next), start };
    const isLink = kind !== 'http' && method === 'GET';
    joined.set(exchange, isLink ? last : { ...last, method, action, url, request, from, page });
  }
  return exchanges.filter((each) => !followed.has(each)).map((each) => joined.get(each) ?? each);
}

/** The exchanges as the page saw them, in the order that they began. Any that is listed twice would make two bets of one. */
export function asThePageSaw(recordings: readonly (readonly RecordedExchange[])[]): RecordedExchange[] {
  const exchanges = withoutCopies(recordings).sort((a, b) => a.start - b.start);
  return withRedirectsFollowed(withoutWorkersCopies(exchanges));
}
