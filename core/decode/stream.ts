import { MAX_MESSAGE_LENGTH } from '../model/message-limits';
import { isEventStream, parseJson, splitBody } from './body';

/** Tries at parsing a body before its end. Each costs its whole length. */
const EARLY_TRIES = 8;

/** Cuts a body that arrives in pieces into messages, each as soon as the page could act on it. */
export class MessageStream {
  private pieces: string[] = [];
  private length = 0;
  private kind?: 'events' | 'lines' | 'whole';
  private tries = 0;

  push(piece: string): string[] {
    this.pieces.push(piece);
    this.length += piece.length;
    // What is too long is handed on as it is, to be refused there.
    if (this.length > MAX_MESSAGE_LENGTH) return [this.take()];
    if (this.kind !== 'whole' && piece.includes('\n')) {
      const complete = this.takeComplete();
      if (complete.length) return complete;
    }
    if (this.kind === 'events' || !/[\]}]\s*$/.test(piece.slice(-8)) || this.tries >= EARLY_TRIES) return [];
    this.tries += 1;
    return parseJson(this.pieces.join('')) === undefined ? [] : [this.take()];
  }

  end(): string[] {
    const rest = this.take();
    return rest.trim() ? splitBody(rest) : [];
  }

  private take(keep = 0): string {
    const text = this.pieces.join('');
    [this.pieces, this.length, this.tries] = [keep ? [text.slice(-keep)] : [], keep, 0];
    return text.slice(0, text.length - keep);
  }

  private takeComplete(): string[] {
    const text = this.pieces.join('');
    const firstLine = (): string => text.trimStart().split('\n', 1)[0] ?? '';
    this.kind ??= isEventStream(text) ? 'events' : typeof parseJson(firstLine()) === 'object' ? 'lines' : 'whole';
    if (this.kind === 'whole') return [];
    const ends = this.kind === 'lines' ? ['\n'] : ['\n\n', '\n\r\n'];
    const cut = Math.max(...ends.map((end) => (text.includes(end) ? text.lastIndexOf(end) + end.length : 0)));
    if (cut === 0) return [];
    const complete = this.take(text.length - cut);
    return this.kind === 'lines' ? complete.split('\n').filter((line) => line.trim()) : splitBody(complete);
  }
}
