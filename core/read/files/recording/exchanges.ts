import type { RecordedExchange } from '../../../model/recording';

/** How far the clocks of a page and its service worker, or of a redirect's two halves, may disagree. */
const SLACK_MS = 50;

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

/** The first wanted exchange that began while the one at `index` was under way. */
function firstDuring(
  exchanges: readonly RecordedExchange[],
  index: number,
  wanted: (other: RecordedExchange) => boolean,
): RecordedExchange | undefined {
  const until = (exchanges[index]?.end ?? 0) + SLACK_MS;
  for (let at = index + 1, other = exchanges[at]; other && other.start <= until; other = exchanges[++at]) {
    if (wanted(other)) return other;
  }
  return undefined;
}

/**
 * The exchanges as the page saw them, in the order that they began. The browser lists each step of a redirect, and the
 * request by which a service worker passes one on. Either would make two bets of one.
 */
export function asThePageSaw(recordings: readonly (readonly RecordedExchange[])[]): RecordedExchange[] {
  const exchanges = withoutCopies(recordings).sort((a, b) => a.start - b.start);
  const absorbed = new Set<RecordedExchange>();
  const joined = new Map<RecordedExchange, RecordedExchange>();
  for (const [index, exchange] of [...exchanges.entries()].reverse()) {
    const { location, viaWorker, method, url } = exchange;
    const isNext = (other: RecordedExchange): boolean =>
      !absorbed.has(other) &&
      (location ? other.url === location : !other.viaWorker && other.url === url && other.method === method);
    const next = location || viaWorker ? firstDuring(exchanges, index, isNext) : undefined;
    if (!next) continue;
    absorbed.add(next);
    if (!location) continue;
    const last = joined.get(next) ?? next;
    const isLink = exchange.kind !== 'http' && method === 'GET';
    const { start, request, from, page } = exchange;
    joined.set(exchange, isLink ? { ...last, start } : { ...last, start, method, url, request, from, page });
  }
  return exchanges.filter((each) => !absorbed.has(each)).map((each) => joined.get(each) ?? each);
}
