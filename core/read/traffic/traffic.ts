import { eventText, parseBody, splitBody } from '../../decode/body';
import { MessageStream } from '../../decode/stream';
import { type Decoders, lossyText, type Raw } from '../../decode/wire';
import { FAIRNESS_WORDS, MAX_MESSAGE_LENGTH } from '../../model/message-limits';
import { isRecord } from '../general/walk';
import type { Observation, Profile, SentRequest } from '../profile';
import { Recent } from '../recent';
import type { TapMessage } from '../tap-message';
import { nameOf } from './intent';
import type { Journal } from './journal';
import { Messages } from './messages';
import { Profiles } from './profiles';
import type { Asked } from './requests';

type Transport = Observation['transport'];

interface Exchange {
  readonly transport: Transport;
  readonly request: SentRequest;
  readonly interested: readonly Profile[];
  readonly asked: Asked;
  status?: number;
  stream?: MessageStream;
  decoder?: TextDecoder;
  /** A stream's first message answers its request; later ones are pushed. */
  answered?: boolean;
}

const MAX_EXCHANGES = 2000;
/** A longer message is parsed only if it shows some sign of a seed, a hash or cards. */
const SHORT_MESSAGE = 512;
const WORTH_PARSING =
  /seed|secret|hash|commit|reveal|nonce|deck|card|hand|spade|"suit"|"[jqk][cdhs]"|shuffl|result|outcome|pocket|roll|(?:game|match).?(?:id|over|end)|[♣♦♥♠]|"[\w+/=-]{24}|[\da-f]{32}|\b(?:10|T)[cdhs]\b|\[(?:\d\d?, ?){23}|\[(?:\{[^{}]{8,36}\}, ?){23}/i;

/** The key by which a socket's reply names the message that it answers. */
function ticketOf(text: string, body: unknown): string | undefined {
  const ticket = isRecord(body) ? (body.requestId ?? body.request_id ?? body.reqId ?? body.ref ?? body.id) : undefined;
  const named = typeof ticket === 'string' || typeof ticket === 'number' ? ticket : undefined;
  return (/^4[23](?:\/[^,]*,)?(\d+)\[/.exec(text)?.[1] ?? named)?.toString().slice(0, 100);
}

function isRefusal(body: unknown): boolean {
  if (Array.isArray(body)) return body.length <= 2 && (body[0] === 'error' || isRefusal(body.at(-1)));
  return (
    isRecord(body) &&
    Boolean(body.error || body.Error || body.ok === false || body.success === false || /^error$/i.test(nameOf(body)))
  );
}

/** Pairs the tap's messages into exchanges, and hands each message to the profiles and the general reader. */
export class Traffic {
  private readonly exchanges = new Recent<string, Exchange>(MAX_EXCHANGES);
  private readonly messages: Messages;
  private readonly profiles: Profiles;

  constructor(
    private readonly journal: Journal,
    profiles: readonly Profile[],
    private readonly pageUrl: string,
    private readonly decoders?: Decoders,
  ) {
    this.messages = new Messages(journal, pageUrl);
    this.profiles = new Profiles(profiles, pageUrl);
  }

  take({ kind, id, detail, url, text, bytes }: TapMessage): void {
    const raw = bytes ?? text;
    if (kind === 'request') this.send(id, 'http', url, detail, raw);
    else if (kind === 'call') this.send(id, 'wallet', this.pageUrl, '', text);
    else if (kind === 'send') this.send(undefined, 'socket', url, '', raw);
    else if (kind === 'frame') this.receive(detail ? 'wallet' : 'socket', url || this.pageUrl, raw);
    else if (kind === 'event') this.receive('events', url, eventText(detail, text));
    else if (kind === 'download') this.receive('download', this.pageUrl, raw);
    else this.follow(id, kind, detail, raw);
  }

  private follow(id: string, kind: string, detail: string, raw: Raw): void {
    const exchange = this.exchanges.get(id);
    if (!exchange) return;
    if (kind === 'status') {
      exchange.status = Number(detail);
      if (exchange.status >= 400 && exchange.status < 500) this.messages.refused(exchange.asked);
      return;
    }
    exchange.stream ??= new MessageStream();
    exchange.decoder ??= new TextDecoder();
    const text = typeof raw === 'string' || kind !== 'chunk' ? '' : exchange.decoder.decode(raw, { stream: true });
    const parts =
      kind === 'reply'
        ? [raw]
        : kind === 'chunk'
          ? exchange.stream.push(typeof raw === 'string' ? raw : text)
          : exchange.stream.end();
    for (const part of parts) this.receive(exchange.transport, exchange.request.url, part, exchange);
    if (kind === 'chunk') return;
    this.exchanges.delete(id);
  }

  private opened(raw: Raw): [text: string, bytes?: Uint8Array] {
    return typeof raw === 'string' ? [raw] : [this.decoders?.decode(raw) ?? lossyText(raw), raw];
  }

  private isTooLong(text: string, direction: Observation['direction']): boolean {
    if (text.length <= MAX_MESSAGE_LENGTH) return false;
    this.journal.write({
      direction,
      statements: [],
      overflow: FAIRNESS_WORDS.test(text) && !text.slice(0, 200).includes('jsonrpc'),
    });
    return true;
  }

  private send(id: string | undefined, transport: Transport, url: string, method: string, raw: Raw): void {
    const [text, bytes] = this.opened(raw);
    if (this.isTooLong(text, 'sent')) return;
    for (const part of bytes && text.includes('\ufffd') ? [text] : splitBody(text)) {
      const interested = this.profiles.interestedIn(url, part);
      const request = { url, method, body: parseBody(part) };
      const observation: Observation = { direction: 'sent', transport, ...request, bytes };
      // Profiles know a reply's request by its identity.
      const asked = this.messages.sent(observation, this.profiles.read(interested, observation));
      const ticket = id ?? ticketOf(part, request.body)?.concat(url);
      if (ticket) this.exchanges.set(ticket, { transport, request: observation, interested, asked });
    }
  }

  private receive(transport: Transport, url: string, raw: Raw, exchange?: Exchange): void {
    const [text, bytes] = this.opened(raw);
    if (this.isTooLong(text, 'received')) return;
    for (const part of bytes && text.includes('\ufffd') ? [text] : splitBody(text)) {
      const interested = this.profiles.interestedIn(url, part, exchange?.interested);
      if (!interested.length && part.length > SHORT_MESSAGE && !WORTH_PARSING.test(part)) continue;
      const body = parseBody(part);
      const paired = exchange ?? (transport === 'socket' ? this.takeTicket(part, body, url) : undefined);
      const own = paired?.answered ? undefined : paired?.asked;
      if (paired) paired.answered = true;
      const { request, status } = exchange ?? {};
      if ((status ?? 200) < 400 && isRefusal(body)) this.messages.refused(own ?? this.journal.requests.playing);
      const observation: Observation = {
        direction: 'received',
        transport,
        url,
        method: request?.method ?? '',
        body,
        bytes,
        status,
        request,
      };
      this.messages.received(observation, this.profiles.read(interested, observation), own);
    }
  }

  private takeTicket(text: string, body: unknown, url: string): Exchange | undefined {
    const ticket = ticketOf(text, body)?.concat(url) ?? '';
    const exchange = this.exchanges.get(ticket);
    this.exchanges.delete(ticket);
    return exchange;
  }
}
