import { parseBody, splitBody } from '../../decode/body';
import { type Decoded, type DecoderLoader, type Decoders, lossyText } from '../../decode/wire';
import { FAIRNESS_WORDS, MAX_MESSAGE_LENGTH } from '../../model/message-limits';
import { compact } from '../general/statements';
import { isRecord } from '../general/walk';
import type { Observation, Profile, SentRequest } from '../profile';
import { Recent } from '../recent';
import type { TapMessage } from '../tap-message';
import { Decoding } from './decoding';
import { nameOf } from './intent';
import type { Journal } from './journal';
import { Messages } from './messages';
import { Profiles } from './profiles';
import type { Asked } from './requests';
import { Unread } from './unread';

type Transport = Observation['transport'];

interface Exchange {
  readonly transport: Transport;
  readonly request: SentRequest;
  readonly interested: readonly Profile[];
  readonly asked: Asked;
  status?: number;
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

const isBlank = (value: unknown): boolean =>
  value === null || (isRecord(value) && Object.values(value).every((inner) => inner === null));

/** GraphQL refuses with status 200 and `{errors: […], data: null}`. Beside data, errors are only about some field of it. */
function hasOnlyErrors({ errors, extensions: _, ...rest }: Record<string, unknown>): boolean {
  return Array.isArray(errors) && errors.length > 0 && Object.values(rest).every(isBlank);
}

function isRefusal(body: unknown): boolean {
  if (Array.isArray(body)) return body.length <= 2 && (body[0] === 'error' || isRefusal(body.at(-1)));
  if (!isRecord(body)) return false;
  return (
    hasOnlyErrors(body) ||
    Boolean(body.error || body.Error || body.ok === false || body.success === false || /^error$/i.test(nameOf(body)))
  );
}

/** Stands for a body that could not be decoded. As a request it is not understood, and so may be a bet. */
const UNREAD_BODY = '\ufffd';

const partsOf = ({ text, unread }: Decoded): string[] => (unread ? [UNREAD_BODY] : splitBody(text));

/** Pairs the tap's messages into exchanges, and hands each message to the profiles and the general reader. */
export class Traffic {
  private readonly exchanges = new Recent<string, Exchange>(MAX_EXCHANGES);
  private readonly decoding: Decoding;
  private readonly messages: Messages;
  private readonly profiles: Profiles;
  private readonly unread: Unread;

  constructor(
    private readonly journal: Journal,
    profiles: readonly Profile[],
    private readonly pageUrl: string,
    decoders?: Decoders | DecoderLoader,
  ) {
    this.decoding = new Decoding(journal, decoders, (message) => this.read(message));
    this.messages = new Messages(journal, pageUrl);
    this.profiles = new Profiles(profiles, pageUrl);
    this.unread = new Unread(journal);
  }

  take(message: TapMessage): void {
    this.decoding.take(message);
  }

  /** The page is going, so nothing can wait for the decoders any longer. */
  flush(): void {
    this.decoding.flush();
  }

  private read(message: Decoded): void {
    const { kind, id, detail, url } = message;
    if (kind === 'request') this.send(id, 'http', url, detail.replace(/ .*/, ''), message);
    else if (kind === 'call') this.send(id, 'wallet', this.pageUrl, '', message);
    else if (kind === 'send') this.send(undefined, 'socket', url, '', message);
    else if (kind === 'frame') this.receive(detail ? 'wallet' : 'socket', url || this.pageUrl, message);
    else if (kind === 'event') this.receive('events', url, message);
    else if (kind === 'download') this.receive('download', this.pageUrl, message);
    else this.follow(message);
  }

  private follow(message: Decoded): void {
    const { kind, id, detail } = message;
    const exchange = this.exchanges.get(id);
    if (!exchange) return;
    if (kind === 'status') {
      exchange.status = Number(detail);
      if (exchange.status >= 400 && exchange.status < 500) this.messages.refused(exchange.asked);
    } else if (kind === 'end') this.exchanges.delete(id);
    else if (kind === 'part' || message.unread)
      this.receive(exchange.transport, exchange.request.url, message, exchange);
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

  /** A profile may know a binary message by the words in it. */
  private interestedIn(url: string, text: string, bytes?: Uint8Array, earlier?: readonly Profile[]): Profile[] {
    const interested = this.profiles.interestedIn(url, text, earlier);
    return bytes ? this.profiles.interestedIn(url, lossyText(bytes), interested) : interested;
  }

  private send(id: string | undefined, transport: Transport, url: string, method: string, message: Decoded): void {
    if (this.isTooLong(message.text, 'sent')) return;
    for (const [place, part] of partsOf(message).entries()) {
      const bytes = place === 0 ? message.bytes : undefined;
      const interested = this.interestedIn(url, part, bytes);
      const request = { url, method, body: parseBody(part) };
      const observation: Observation = { direction: 'sent', transport, ...request, bytes };
      this.journal.hear(observation, part.length);
      // Profiles know a reply's request by its identity.
      const asked = this.messages.sent(observation, this.profiles.read(interested, observation));
      const ticket = id ?? ticketOf(part, request.body)?.concat(url);
      if (ticket) this.exchanges.set(ticket, { transport, request: observation, interested, asked });
    }
  }

  private receive(transport: Transport, url: string, message: Decoded, exchange?: Exchange): void {
    if (this.isTooLong(message.text, 'received')) {
      if (message.bytes) this.unread.note(url, message, exchange?.asked);
      return;
    }
    const isAwaited = exchange !== undefined && exchange.asked.request.intent !== 'query';
    for (const [place, part] of partsOf(message).entries()) {
      const bytes = place === 0 ? message.bytes : undefined;
      const interested = this.interestedIn(url, part, bytes, exchange?.interested);
      const isDull = !isAwaited && part.length > SHORT_MESSAGE && !WORTH_PARSING.test(part);
      if (isDull && !interested.length) continue;
      const body = parseBody(part);
      const { request, status } = exchange ?? {};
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
      const claim = this.profiles.read(interested, observation);
      if (isDull && !claim.statements && !claim.failed) continue;
      const paired = exchange ?? (transport === 'socket' ? this.takeTicket(part, body, url) : undefined);
      const own = paired?.answered ? undefined : paired?.asked;
      if (paired) paired.answered = true;
      if (own && claim.intent)
        Object.assign(own, { request: compact({ ...own.request, intent: claim.intent, terms: claim.terms }) });
      if ((status ?? 200) < 400 && isRefusal(body)) this.messages.refused(own ?? this.journal.requests.playing);
      const { stated } = this.journal;
      this.journal.hear(observation, part.length);
      this.messages.received(observation, claim, own);
      if (this.journal.stated > stated && !claim.statements) this.unread.told(url);
      else if (message.unread && !claim.statements) this.unread.note(url, message, own);
    }
  }

  private takeTicket(text: string, body: unknown, url: string): Exchange | undefined {
    const ticket = ticketOf(text, body)?.concat(url) ?? '';
    const exchange = this.exchanges.get(ticket);
    this.exchanges.delete(ticket);
    return exchange;
  }
}
