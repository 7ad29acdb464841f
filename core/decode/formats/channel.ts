import { MAX_MESSAGE_LENGTH } from '../../model/message-limits';
import { FRAME_PREFIX, parseJson, splitBody } from '../body';
import {
  FLATTENED,
  FLIGHT,
  GRPC_TEXT,
  INLINE_FLIGHT,
  isText,
  MARKUP,
  MULTIPART,
  pushedBy,
  WEB_CHANNEL,
} from '../signs';
import { lossyText, type Raw, type Vocabulary } from '../wire';
import { BinaryStream, readBinary } from './binary';
import { ColyseusRoom, isRoomSignal } from './colyseus';
import { RealtimeDatabase, readDocuments, WebChannel } from './firebase';
import { readFlattened, SvelteKitReply } from './flattened';
import { Flight } from './flight';
import { findAll, parseMarkup, textOf } from './markup';
import { readMarkup } from './markup-values';
import { dig, type Framing, fromBase64, type Part, partOf } from './part';
import { readMultipart } from './server-action';
import { type Attachments, unwrapPacket } from './socket-io';
import type { TrpcCalls } from './trpc';

const encoder = new TextEncoder();
const bytesOf = (raw: Raw): Uint8Array => (typeof raw === 'string' ? encoder.encode(raw) : raw);

/** gRPC-web's text form: its frames in base64. */
class Base64Stream implements Framing {
  private readonly inner = new BinaryStream();
  private rest = '';

  push(piece: Uint8Array): Part[] {
    const text = this.rest + lossyText(piece);
    const whole = text.length - (text.length % 4);
    this.rest = text.slice(whole);
    return this.inner.push(fromBase64(text.slice(0, whole)));
  }

  end(): Part[] {
    return this.inner.end();
  }
}

/** One direction of a socket or an exchange, with what its formats must remember. Each method throws on what it cannot read. */
export class Channel {
  /** The calls that the reply answers. */
  calls?: TrpcCalls;
  /** A server action's reply is about the game, where a page may only have been fetched ahead. */
  isAction = false;
  private readonly database: RealtimeDatabase;
  private readonly room = new ColyseusRoom();
  private readonly svelteKit = new SvelteKitReply();
  private inline?: Flight;
  private framing?: Framing;

  constructor(
    private readonly url: string,
    private readonly sent: boolean,
    private readonly words: Vocabulary,
    private readonly attachments: Attachments,
  ) {
    this.database = new RealtimeDatabase(url, sent);
  }

  /** `bytes`, where they hold text, may still be the attachment that a packet is waiting for. */
  read(text: string, bytes?: Uint8Array): Part[] {
    const attached = bytes && this.attachments.add(this.url, this.sent, bytes);
    if (attached) return attached;
    if (text || !bytes) return this.readText(text);
    if (this.sent && isRoomSignal(bytes) && /[?&]sessionId=/.test(this.url)) return [];
    return this.room.read(bytes) ?? this.opened(readBinary(bytes));
  }

  push(piece: Raw): Part[] {
    this.framing ??= this.framingOf(lossyText(piece.slice(0, 64))) ?? new BinaryStream();
    return this.opened(this.framing.push(bytesOf(piece)));
  }

  end(): Part[] {
    return this.opened(this.framing?.end() ?? []);
  }

  /** Text that came out of a binary format may be in any other. */
  private opened(parts: Part[]): Part[] {
    const isBinary = !(this.framing instanceof Flight);
    return parts.flatMap((part) =>
      typeof part.value === 'string' && isBinary ? this.readText(part.value) : unwrapPacket(part),
    );
  }

  private framingOf(head: string): Framing | undefined {
    if (GRPC_TEXT.test(head)) return new Base64Stream();
    if (this.sent) return undefined;
    if (FLIGHT.test(head)) return new Flight((nodes) => readMarkup(nodes, this.words, !this.isAction));
    return WEB_CHANNEL.test(head) ? new WebChannel() : undefined;
  }

  private readText(text: string): Part[] {
    if (text.length > MAX_MESSAGE_LENGTH) return [partOf(text)];
    const frames = this.database.read(text);
    if (frames) return frames;
    const framing = this.framingOf(text.slice(0, 64));
    if (framing) return [...framing.push(bytesOf(text)), ...framing.end()];
    if (INLINE_FLIGHT.test(text)) return this.readInline(text);
    if (MULTIPART.test(text)) return [partOf(readMultipart(text))];
    if (!this.sent && MARKUP.test(text) && !/^(?:data|event|id):/.test(text)) return this.readPage(text);
    return splitBody(text).flatMap((message) => this.readMessage(message));
  }

  private readMessage(text: string): Part[] {
    if (this.attachments.begin(this.url, this.sent, text)) return [];
    if (/[?&]EIO=/.test(this.url) && /^b[\w+/]+=*$/.test(text)) {
      const bytes = fromBase64(text.slice(1));
      return this.read(isText(bytes) ? lossyText(bytes) : '', bytes);
    }
    const prefix = FRAME_PREFIX.exec(text)?.[0] ?? '';
    const value = parseJson(text.slice(prefix.length));
    if (typeof value !== 'object' || value === null)
      return !this.sent && MARKUP.test(text) ? this.readPage(text) : [partOf(text)];
    const known =
      this.calls?.reply(value) ??
      this.svelteKit.read(value) ??
      (FLATTENED.test(text) ? readFlattened(value) : undefined) ??
      readDocuments(value);
    return known ?? [{ prefix, value }];
  }

  /** `self.__next_f.push([1, "…"])` adds text to the page's flight data, and with 3 bytes in base64. */
  private readInline(script: string): Part[] {
    const pushed = pushedBy(script);
    const [type, piece] = [dig(pushed, 0), dig(pushed, 1)];
    if (typeof piece !== 'string' || (type !== 1 && type !== 3)) return [];
    // Its markup is on the page, and is read there.
    this.inline ??= new Flight();
    return this.inline.push(type === 1 ? bytesOf(piece) : fromBase64(piece));
  }

  private readPage(html: string): Part[] {
    const nodes = parseMarkup(html);
    const data = findAll(nodes, /^script$/).flatMap((script) => {
      const text = textOf(script).trim();
      if (INLINE_FLIGHT.test(text)) return this.readInline(text);
      return /json/.test(script.attributes.type ?? '') && /^[[{]/.test(text) ? this.readMessage(text) : [];
    });
    const said = readMarkup(nodes, this.words, /^\s*<(?:!doctype|html)/i.test(html));
    return said === undefined ? data : [...data, partOf(said)];
  }
}
