import { isFramed, isText } from './signs';
import { MessageStream } from './stream';
import { lossyText, type Raw } from './wire';

/** Enough of a reply to tell its format by. */
const HEAD_LENGTH = 8;

export function joinBytes(pieces: readonly Uint8Array[]): Uint8Array {
  const joined = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const piece of pieces) {
    joined.set(piece, at);
    at += piece.length;
  }
  return joined;
}

function join(head: Raw | undefined, piece: Raw): Raw {
  if (head === undefined) return piece;
  if (typeof head === 'string' || typeof piece === 'string') return lossyText(head) + lossyText(piece);
  return joinBytes([head, piece]);
}

export type Piece = readonly [kind: 'part' | 'chunk', raw: Raw];

/** A reply that arrives in pieces. Plain text is cut into whole `part`s, and any other is left in `chunk`s for a decoder. */
export class StreamedReply {
  private head?: Raw;
  private framed?: boolean;
  private readonly decoder = new TextDecoder();
  private readonly stream = new MessageStream();

  push(piece: Raw): Piece[] {
    if (this.framed !== undefined) return this.cut(piece);
    this.head = join(this.head, piece);
    return this.head.length >= HEAD_LENGTH || /^[[{].*[\]}]\s*$/s.test(lossyText(this.head)) ? this.begin() : [];
  }

  end(): Piece[] {
    return [...this.begin(), ...this.stream.end().map((text): Piece => ['part', text])];
  }

  private begin(): Piece[] {
    const { head } = this;
    if (head === undefined) return [];
    this.head = undefined;
    this.framed = (typeof head !== 'string' && !isText(head)) || isFramed(lossyText(head.slice(0, 64)));
    return this.cut(head);
  }

  private cut(piece: Raw): Piece[] {
    if (this.framed) return [['chunk', piece]];
    const text = typeof piece === 'string' ? piece : this.decoder.decode(piece, { stream: true });
    return this.stream.push(text).map((part) => ['part', part]);
  }
}
