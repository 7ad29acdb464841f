// What passes between the script that every page gets and the decoders, which a page loads only when it needs them.

/** A body as the page handled it. */
export type Raw = string | Uint8Array;

/** One step of the page's traffic. The kinds are the tap's, and `part`: a whole message out of a longer reply. */
export interface Message {
  readonly kind: string;
  /** Names an exchange, or the worker that a message went to or came from. */
  readonly id: string;
  /** A request's method, a reply's status or an event's name. A server action's id follows the method: `POST 7f3a`. */
  readonly detail: string;
  readonly url: string;
  readonly text: string;
  /** A body that the page handled as bytes. From the tap it is in place of `text`, and may well hold text. */
  readonly bytes?: Uint8Array;
}

/** A message whose `text` is JSON or plain text, unless it is `unread`. */
export interface Decoded extends Message {
  /** `opaque`: it is damaged, past a limit or in no known format. `lost`: the decoders did not come. */
  readonly unread?: 'opaque' | 'lost';
}

export type Pair = readonly [label: string, value: string];

/** What the reader knows of words. Markup has no keys, so only this tells a label from the text around it. */
export interface Vocabulary {
  isLabel(text: string): boolean;
  pairsInLine(line: string): Pair[];
  groupPairs(pairs: readonly Pair[]): Record<string, unknown>[];
  readCard(value: unknown): string | undefined;
}

/** Decodes one document's traffic. */
export interface Translator {
  /** Whether the message goes on with an exchange or a socket that it has begun to decode. */
  follows(message: Message): boolean;
  /** The same traffic, as a site that speaks JSON would have had it. */
  take(message: Message): Decoded[];
}

export type Decoders = (vocabulary: Vocabulary) => Translator;

/** For a caller that must fetch the decoders first. */
export interface DecoderLoader {
  load(): Promise<Decoders>;
}

const decoder = new TextDecoder();

export const lossyText = (raw: Raw): string => (typeof raw === 'string' ? raw : decoder.decode(raw));

export const rawOf = ({ text, bytes }: Message): Raw => text || (bytes ?? '');

export const isSent = ({ kind }: Message): boolean => kind === 'request' || kind === 'send';

/** What a capture script sends to the background to get the decoders, and the global under which they then are. */
export const DECODERS_WANTED = 'decoders';
export const DECODERS_KEY = Symbol.for('fair-witness:decoders');
