import { FIRESTORE_URL, SVELTEKIT_URL, TRPC_URL } from '../signs';
import { type Decoded, isSent, lossyText, type Message, rawOf, type Translator, type Vocabulary } from '../wire';
import { readInnerBytes } from './binary';
import { Channel } from './channel';
import { readFirestoreRequest } from './firebase';
import { readSvelteKitRequest } from './flattened';
import { salvage } from './inflate';
import { parseMarkup } from './markup';
import { readMarkup } from './markup-values';
import { MAX_PARTS, type Part } from './part';
import { Budget, type Opener, toPlain } from './plain';
import { readServerAction } from './server-action';
import { Attachments } from './socket-io';
import { TrpcCalls } from './trpc';

/** Sockets and unfinished exchanges. Past this, the one that has been quiet longest is forgotten. */
const MAX_CHANNELS = 200;
const MARKUP_STRING = /^\s*<(?!svg)[a-z][^>]*>/i;

interface Open {
  readonly channel: Channel;
  /** How many requests an exchange was told as, where it was a batch. */
  calls: number;
  /** A stream cannot be taken up again after a fault. */
  broken?: boolean;
}

/** A socket is known by its address and direction, and a reply by its exchange. */
const keyOf = ({ kind, id, url }: Message): string => (/^(?:send|frame|event)$/.test(kind) ? `${kind} ${url}` : id);

const idOf = (id: string, call = 0): string => (call === 0 ? id : `${id}/${call}`);

export class WireTranslator implements Translator {
  private readonly open = new Map<string, Open>();
  private readonly attachments = new Attachments();

  constructor(private readonly words: Vocabulary) {}

  follows(message: Message): boolean {
    if (message.kind === 'call' || message.kind === 'download') return false;
    if (this.attachments.isAwaited(message.url, isSent(message))) return true;
    // A Realtime Database may begin with the count of a long message's pieces.
    return this.open.has(keyOf(message)) || message.url.includes('/.ws?');
  }

  take(message: Message): Decoded[] {
    const { kind, id, bytes } = message;
    const open = this.openFor(message);
    const toEachCall = (): Decoded[] =>
      Array.from({ length: open.calls }, (_, call) => ({ ...message, id: idOf(id, call) }));
    if (kind === 'status') return toEachCall();
    if (kind === 'end') this.open.delete(id);
    const told = kind === 'chunk' || kind === 'end' ? 'part' : kind;
    if (open.broken && kind === 'chunk')
      return [{ ...message, kind: told, text: '', bytes: undefined, unread: 'opaque' }];
    let decoded: Decoded[];
    try {
      const parts = this.partsOf(message, open);
      if (parts.length > MAX_PARTS) throw new RangeError('The messages are too many.');
      const budget = new Budget();
      decoded = parts.map((part, place) => ({
        ...message,
        kind: told,
        id: idOf(id, part.call),
        url: part.url ?? message.url,
        text: this.textOf(part, budget),
        bytes: place === 0 && kind !== 'chunk' ? bytes : undefined,
      }));
    } catch {
      open.broken = kind === 'chunk';
      const text = message.text || lossyText(bytes ? salvage(bytes) : '');
      decoded = [{ ...message, kind: told, text, bytes: kind === 'chunk' ? undefined : bytes, unread: 'opaque' }];
    }
    return kind === 'end' ? [...decoded, ...toEachCall()] : decoded;
  }

  private openFor(message: Message): Open {
    const key = keyOf(message);
    const held = message.kind === 'request' ? undefined : this.open.get(key);
    const open = held ?? {
      channel: new Channel(message.url, message.kind === 'send', this.words, this.attachments),
      calls: 1,
    };
    this.open.delete(key);
    this.open.set(key, open);
    for (const [oldest] of this.open) {
      if (this.open.size <= MAX_CHANNELS) break;
      this.open.delete(oldest);
    }
    return open;
  }

  private partsOf(message: Message, open: Open): Part[] {
    const { kind, text, bytes } = message;
    if (kind === 'request') return this.requestsIn(message, open);
    if (kind === 'end') return open.broken ? [] : open.channel.end();
    if (kind === 'chunk') return open.channel.push(rawOf(message));
    // An empty message tells of a socket's address.
    return text || bytes?.length || !isSent(message) ? open.channel.read(text, bytes) : [{ value: '' }];
  }

  private requestsIn({ url, detail, text, bytes }: Message, open: Open): Part[] {
    const [, action] = detail.split(' ');
    const channel = new Channel(url, true, this.words, this.attachments);
    const read = (part: Part): Part[] =>
      typeof part.value === 'string'
        ? channel.read(part.value, bytes).map((inner) => ({ ...inner, url: part.url }))
        : [part];
    let parts: Part[];
    if (action) {
      open.channel.isAction = true;
      parts = [{ value: readServerAction(action, text) }];
    } else if (FIRESTORE_URL.test(url)) parts = readFirestoreRequest(url, text);
    else if (SVELTEKIT_URL.test(url)) parts = read(readSvelteKitRequest(url, text));
    else if (TRPC_URL.test(url) && (text || !bytes)) {
      open.channel.calls = new TrpcCalls(new URL(url));
      parts = open.channel.calls.request(text);
      open.calls = parts.length;
    } else parts = read({ value: text });
    // A request that only listens is told as a plain look-up, for its reply to be paired with.
    return parts.length > 0 ? parts : [{ value: '', url: `${url.replace(/\?.*/s, '')}/fetch` }];
  }

  private textOf({ value, prefix = '' }: Part, budget: Budget): string {
    if (typeof value === 'string') return value;
    const open: Opener = (content) => {
      const inner = typeof content === 'string' ? content : readInnerBytes(content, budget);
      if (typeof inner !== 'string' || !MARKUP_STRING.test(inner)) return inner;
      return readMarkup(parseMarkup(inner), this.words, /^\s*<html/i.test(inner)) ?? inner;
    };
    return prefix + (JSON.stringify(toPlain(value, open, budget)) ?? '');
  }
}
