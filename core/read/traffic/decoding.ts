import { eventText } from '../../decode/body';
import { StreamedReply } from '../../decode/replies';
import { isText, needsDecoders } from '../../decode/signs';
import {
  type Decoded,
  type DecoderLoader,
  type Decoders,
  lossyText,
  type Message,
  type Raw,
  type Translator,
} from '../../decode/wire';
import { MAX_MESSAGE_LENGTH } from '../../model/message-limits';
import { readCard } from '../cards';
import { groupPairs, isLabel, pairsInLine } from '../general/text';
import { Recent } from '../recent';
import type { Journal } from './journal';

const VOCABULARY = { isLabel, pairsInLine, groupPairs, readCard };
const MAX_REPLIES = 2000;
/** What may wait for the decoders, and for how long. Past any of these, it is read without them. */
const MAX_WAITING = 5000;
const MAX_WAITING_LENGTH = 32_000_000;
const MAX_WAIT_MS = 10_000;
const LOAD_TRIES = 3;

interface Backlog {
  readonly steps: (() => void)[];
  readonly timer: ReturnType<typeof setTimeout>;
  length: number;
}

function withBody(message: Message, raw: Raw): Message {
  return typeof raw === 'string' ? { ...message, text: raw, bytes: undefined } : { ...message, text: '', bytes: raw };
}

/**
 * Makes whole, plain messages of the tap's. While the decoders load, every message and all that the screen shows waits
 * in one line, each with the date of its arrival, so the record is the same as if nothing had waited.
 */
export class Decoding {
  private readonly replies = new Recent<string, { url: string; stream?: StreamedReply }>(MAX_REPLIES);
  private translator?: Translator;
  private backlog?: Backlog;
  private loads = 0;

  constructor(
    private readonly journal: Journal,
    private readonly source: Decoders | DecoderLoader | undefined,
    private readonly read: (message: Decoded) => void,
  ) {
    if (typeof source === 'function') this.translator = source(VOCABULARY);
  }

  take(message: Message): void {
    const { kind, id, detail, url, text, bytes } = message;
    if (kind === 'request' || kind === 'call') this.replies.set(id, { url });
    if (kind === 'event') this.pass({ ...message, text: eventText(detail, text) });
    else if (kind === 'chunk' || kind === 'end' || kind === 'reply') this.follow(message, bytes ?? text);
    else this.passWhole(message);
  }

  /** Reads whatever is waiting, with the decoders if they have come. */
  flush(): void {
    const { backlog } = this;
    [this.backlog, this.journal.postpone] = [undefined, undefined];
    clearTimeout(backlog?.timer);
    for (const step of backlog?.steps ?? []) {
      try {
        step();
      } catch (error) {
        // As it would not have without the wait, a fault in one message must not lose the rest.
        console.error(error);
      }
    }
  }

  private follow(given: Message, raw: Raw): void {
    const reply = this.replies.get(given.id);
    if (!reply) return;
    const message = { ...given, url: reply.url };
    if (message.kind === 'reply') this.passWhole({ ...message, kind: 'part' });
    else {
      reply.stream ??= new StreamedReply();
      const pieces = message.kind === 'chunk' ? reply.stream.push(raw) : reply.stream.end();
      for (const [kind, piece] of pieces) this.pass(withBody({ ...message, kind }, piece));
    }
    if (message.kind === 'chunk') return;
    this.replies.delete(message.id);
    this.pass(withBody({ ...message, kind: 'end' }, ''));
  }

  private passWhole(message: Message): void {
    const { kind, bytes } = message;
    // What is too long is handed on as text, to be refused there.
    const asText = bytes && (bytes.length > MAX_MESSAGE_LENGTH || kind === 'download' || isText(bytes));
    this.pass(asText ? { ...message, text: lossyText(bytes) } : message);
  }

  private pass(message: Message): void {
    const { journal } = this;
    const length = Math.max(message.text.length, message.bytes?.length ?? 0);
    const isNeeded = (): boolean =>
      (length <= MAX_MESSAGE_LENGTH || message.kind === 'chunk') && needsDecoders(message);
    if (!this.translator && !this.backlog && this.loads < LOAD_TRIES && isNeeded()) this.load();
    const decode = (): void => {
      const { translator } = this;
      if (!translator?.follows(message) && !isNeeded()) this.read(message);
      else
        for (const decoded of translator?.take(message) ?? [{ ...message, unread: 'lost' as const }])
          this.read(decoded);
    };
    if (this.backlog) {
      // What the screen shows by now came before this message.
      if (message.kind !== 'status' && message.kind !== 'end') journal.catchUp();
      this.postpone(decode, length);
    } else decode();
  }

  private postpone(work: () => void, length = 0): void {
    const { backlog, journal } = this;
    if (!backlog) {
      work();
      return;
    }
    const { heldSince } = journal;
    const inPlace = journal.reserve();
    backlog.steps.push(() => {
      const held = journal.heldSince;
      journal.heldSince = heldSince;
      try {
        inPlace(work);
      } finally {
        journal.heldSince = held;
      }
    });
    backlog.length += length;
    if (backlog.steps.length > MAX_WAITING || backlog.length > MAX_WAITING_LENGTH) this.flush();
  }

  private load(): void {
    if (typeof this.source !== 'object') return;
    this.loads += 1;
    const backlog = { steps: [], length: 0, timer: setTimeout(() => this.flush(), MAX_WAIT_MS) };
    this.backlog = backlog;
    this.journal.postpone = (work): void => this.postpone(work);
    this.source.load().then(
      (decoders) => {
        this.translator ??= decoders(VOCABULARY);
        this.flush();
      },
      () => this.backlog === backlog && this.flush(),
    );
  }
}
