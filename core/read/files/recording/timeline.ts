import type { Body, RecordedExchange } from '../../../model/recording';
import type { TapKind, TapMessage } from '../../tap-message';
import { asThePageSaw } from './exchanges';
import { inferredEvents, isDrawnOut } from './untimed-events';

/** A document that was open during a recording. */
export interface RecordedDocument {
  readonly origin: string;
  readonly url: string;
  readonly page: string | undefined;
}

/** What the tap would have said, had it been there. */
export interface Step {
  readonly time: number;
  readonly document: RecordedDocument;
  readonly exchange: RecordedExchange;
  readonly message: TapMessage;
  /** The recording does not say when it came. */
  readonly inferred: boolean;
}

const originOf = (url: string): string => new URL(url.replace(/^ws/, 'http')).origin;

/** Tells which document made each request. As in live play, a request belongs to its page, whatever host it goes to. */
class Documents {
  private readonly latest = new Map<string, RecordedDocument>();
  private top: RecordedDocument | undefined;

  of({ kind, method, url, from, page }: RecordedExchange): RecordedDocument {
    // A form's reply is the next document. Both count as one, so that the reply is paired with its request.
    const isLoad = (kind === 'page' || kind === 'frame') && method === 'GET';
    const address = isLoad ? url : (from ?? this.top?.url ?? url.replace(/^ws/, 'http'));
    const origin = originOf(address);
    const held = this.latest.get(origin);
    const isOtherPage = page !== undefined && held?.page !== undefined && page !== held.page;
    if (held && !(isLoad && (kind === 'page' || isOtherPage))) return held;
    const document = { origin, url: address, page };
    this.latest.set(origin, document);
    if (!this.top || (isLoad && (kind === 'page' || page !== this.top.page))) this.top = document;
    return document;
  }
}

function tap(kind: TapKind, id: number, detail: string, url: string, body: Body): TapMessage {
  const content = typeof body === 'string' ? { text: body } : { text: '', bytes: body };
  return { kind, id: String(id), detail, url, ...content };
}

function messagesOf(exchange: RecordedExchange, id: number): [time: number, TapMessage][] {
  const { kind, start, end, method, action, url, request, status, reply, messages } = exchange;
  if (kind !== 'socket' && !messages) {
    const answer: [number, TapMessage][] = reply ? [[end, tap('reply', id, '', '', reply)]] : [];
    return [
      [start, tap('request', id, action ? `${method} ${action}` : method, url, request)],
      [end, tap('status', id, String(status), '', '')],
      ...answer,
    ];
  }
  const received = kind === 'socket' ? 'frame' : 'event';
  return [
    // Its address may carry the client seed.
    [start, tap('send', 0, '', url, '')],
    ...(messages ?? []).map(({ time, sent, name = '', body }): [number, TapMessage] => [
      time,
      tap(sent ? 'send' : received, 0, name, url, body),
    ]),
  ];
}

/** All the traffic in its true order: a request at its start, a reply at its end, and a frame at its own time. */
export function timelineOf(recordings: readonly (readonly RecordedExchange[])[]): Step[] {
  const documents = new Documents();
  const steps = asThePageSaw(recordings).flatMap((exchange, index, all) => {
    const document = documents.of(exchange);
    const events = inferredEvents(all, index);
    const inferred = events !== undefined || (exchange.method === 'GET' && isDrawnOut(all, index));
    const timed = events ? { ...exchange, messages: events } : exchange;
    return messagesOf(timed, index + 1).map(([time, message]) => ({ time, document, exchange, message, inferred }));
  });
  return steps.sort((a, b) => a.time - b.time);
}
