import { eventText } from '../../decode/body';
import { StreamedReply } from '../../decode/replies';
import { isText, needsDecoders } from '../../decode/signs';
import {
  type Decoded,
  type DecoderLoader,
  type Decoders,
  isSent,
  lossyText,
  type Message,
  type Raw,
  type Translator,
} from '../../decode/wire';
import { MAX_MESSAGE_LENGTH } from '../../model/message-limits';
import { readCard } from '../cards';
import { groupPairs, isLabel, pairsInLine } from '../general/text';
import { Recent } from '../recent';
import { Backlog } from './backlog';
import type { Journal } from './journal';

const VOCABULARY = { isLabel, pairsInLine, groupPairs, readCard };
const MAX_REPLIES = 2000;
const MAX_BLOBS = 100;
const LOAD_TRIES = 3;

function withBody(message: Message, raw: Raw): Message {
  return typeof raw === 'string' ? { ...message, text: raw, bytes: undefined } : { ...message, text: '', bytes: raw };
}

/** Bytes that hold text get that text beside them. So do those that are too long, to be refused as text is. */
function withText(message: Message): Message {
  const { kind, bytes } = message;
  const asText = bytes && (bytes.length > MAX_MESSAGE_LENGTH || kind === 'download' || isText(bytes));
  return asText ? { ...message, text: lossyText(bytes) } : message;
}

const lengthOf = ({ text, bytes }: Message): number => Math.max(text.length, bytes?.length ?? 0);

const mustBeDecoded = (message: Message): boolean =>
  (lengthOf(message) <= MAX_MESSAGE_LENGTH || message.kind === 'chunk') && needsDecoders(message);

/** Makes whole, plain messages of the tap's, in the order that they came, and loads the decoders when one needs them. */
export class Decoding {
  private readonly backlog: Backlog;
  private readonly replies = new Recent<string, { url: string; stream?: StreamedReply }>(MAX_REPLIES);
  /** What to do with the content of each blob that was sent and is still being read. */
  private readonly blobs = new Recent<string, (message: Message) => void>(MAX_BLOBS);
  private translator?: Translator;
  private loading = false;
  private loads = 0;

  constructor(
    private readonly journal: Journal,
    private readonly source: Decoders | DecoderLoader | undefined,
    private readonly read: (message: Decoded) => void,
  ) {
    this.backlog = new Backlog(journal);
    if (typeof source === 'function') this.translator = source(VOCABULARY);
  }

  take(message: Message): void {
    const { kind, id, detail, url, text, bytes } = message;
    const fillBlob = isSent(message) ? this.blobs.get(id + url) : undefined;
    if (!fillBlob && (kind === 'request' || kind === 'call' || kind === 'blob')) this.replies.set(id, { url });
    if (fillBlob) fillBlob(withText(message));
    else if (kind === 'blob') this.awaitBlob(message);
    else if (kind === 'event') this.pass({ ...message, text: eventText(detail, text) });
    else if (kind === 'chunk' || kind === 'end' || kind === 'reply') this.follow(message, bytes ?? text);
    else this.pass(withText(message));
  }

  /** Reads whatever is waiting, with the decoders if they have come. */
  flush(): void {
    this.backlog.flush();
  }

  private follow(given: Message, raw: Raw): void {
    const reply = this.replies.get(given.id);
    if (!reply) return;
    const message = { ...given, url: reply.url };
    if (message.kind === 'reply') this.pass(withText({ ...message, kind: 'part' }));
    else {
      reply.stream ??= new StreamedReply();
      const pieces = message.kind === 'chunk' ? reply.stream.push(raw) : reply.stream.end();
      for (const [kind, piece] of pieces) this.pass(withBody({ ...message, kind }, piece));
    }
    if (message.kind === 'chunk') return;
    this.replies.delete(message.id);
    this.pass(withBody({ ...message, kind: 'end' }, ''));
  }

  /** A blob can be read only later, but the bet in it was made now. */
  private awaitBlob(announced: Message): void {
    const key = announced.id + announced.url;
    const release = this.backlog.hold();
    let sent: Message | undefined;
    this.blobs.set(key, (message) => {
      this.blobs.delete(key);
      sent = message;
      this.loadFor(message);
      release();
    });
    this.journal.catchUp();
    const unread: Decoded = { ...announced, kind: announced.detail ? 'request' : 'send', unread: 'lost' };
    this.backlog.add(() => (sent ? this.decode(sent) : this.read(unread)));
  }

  private pass(message: Message): void {
    this.loadFor(message);
    // What the screen shows by now came before this message.
    if (this.backlog.isWaiting && message.kind !== 'status' && message.kind !== 'end') this.journal.catchUp();
    this.backlog.add(() => this.decode(message), lengthOf(message));
  }

  private decode(message: Message): void {
    const { translator } = this;
    if (!translator?.follows(message) && !mustBeDecoded(message)) this.read(message);
    else if (!translator) this.read({ ...message, unread: 'lost' });
    else for (const decoded of translator.take(message)) this.read(decoded);
  }

  private loadFor(message: Message): void {
    const { source } = this;
    if (typeof source !== 'object' || this.translator || this.loading || this.loads >= LOAD_TRIES) return;
    if (!mustBeDecoded(message)) return;
    [this.loading, this.loads] = [true, this.loads + 1];
    const release = this.backlog.hold();
    const done = (decoders?: Decoders): void => {
      [this.loading, this.translator] = [false, decoders?.(VOCABULARY)];
      release();
    };
    source.load().then(done, () => done());
  }
}
