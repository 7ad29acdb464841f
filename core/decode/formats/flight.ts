import { MAX_MESSAGE_LENGTH } from '../../model/message-limits';
import { joinBytes } from '../replies';
import { lossyText } from '../wire';
import { type MarkupReader, type Root, Rows, Unfinished } from './flight-rows';
import { dig, type Framing, type Part, partOf } from './part';
import { Budget } from './plain';

/** All the rows of one reply or page, and all that is made of them. */
const MAX_LENGTH = 4 * MAX_MESSAGE_LENGTH;
/** Text and typed arrays give their length in bytes, and end without a line break. */
const ROW_HEAD = /^([\da-f]{0,8}):(?:([TAOoUSsLlGgMmVb])([\da-f]{1,8}),|([A-Z]|[rx])?)/;
const MAX_ROWS = 20_000;
const LONGEST_HEAD = 24;
const NEWLINE = 10;

/** A reply or a page's inline data. Each value is given as soon as the rows that it needs have come. */
export class Flight implements Framing {
  private readonly budget = new Budget(4 * MAX_LENGTH);
  private readonly rows: Rows;
  /** `needs`: the row that it last waited for. */
  private waiting: (Root & { needs?: string })[] = [{ id: '0' }];
  private readonly asked = new Set(['0']);
  /** The row of a server action's result. */
  private result?: string;
  private pieces: Uint8Array[] = [];
  /** What the row in hand lacks: so many bytes, or its line break. */
  private lacking: number | 'line break' = 0;
  private length = 0;

  constructor(readMarkup?: MarkupReader) {
    this.rows = new Rows(this.budget, readMarkup);
  }

  push(piece: Uint8Array): Part[] {
    this.length += piece.length;
    if (this.length > MAX_LENGTH) throw new RangeError('The flight data is too long.');
    this.pieces.push(piece);
    if (this.lacking !== 'line break') this.lacking -= piece.length;
    if (this.lacking === 'line break' ? !piece.includes(NEWLINE) : this.lacking > 0) return [];
    let rest = joinBytes(this.pieces);
    for (let used = this.takeRow(rest); used > 0; used = this.takeRow(rest)) rest = rest.subarray(used);
    this.pieces = [rest];
    return this.takeReady();
  }

  end(): Part[] {
    if (this.lacking !== 'line break' && this.lacking > 0) throw new RangeError('The last row is cut short.');
    const last = this.push(Uint8Array.of(NEWLINE));
    this.rows.ended = true;
    // Without a first row to say what the rest are for, each is read by itself.
    if (!this.rows.values.has('0')) this.waiting = [...this.rows.values.keys()].map((id) => ({ id }));
    return [...last, ...this.takeReady()];
  }

  /** Returns the length of the first row, or 0 until it is whole. */
  private takeRow(bytes: Uint8Array): number {
    const [head, id = '', type, length, tag] = ROW_HEAD.exec(lossyText(bytes.subarray(0, LONGEST_HEAD))) ?? [];
    if (head !== undefined && length !== undefined) {
      const end = head.length + Number.parseInt(length, 16);
      this.lacking = end - bytes.length;
      if (end > bytes.length) return 0;
      const content = bytes.subarray(head.length, end);
      this.setRow(id, type === 'T' ? new String(lossyText(content)) : content);
      return end;
    }
    const end = bytes.indexOf(NEWLINE);
    this.lacking = end < 0 && bytes.length > LONGEST_HEAD ? 'line break' : 0;
    if (end <= 0) return end + 1;
    if (head === undefined) throw new SyntaxError('This is not a row of flight data.');
    if (tag === undefined) this.setRow(id, JSON.parse(lossyText(bytes.subarray(head.length, end))));
    // A module, an error or the start of a stream may be referred to. The other tags are hints, and notes for a debugger.
    else if (/[IERrXx]/.test(tag)) this.setRow(id, null);
    return end + 1;
  }

  /** The items of a stream all come under its id, and each is a message. */
  private setRow(id: string, value: unknown): void {
    const { values } = this.rows;
    if (values.size > MAX_ROWS) throw new RangeError('The rows are too many.');
    const own = values.has(id) ? `ffffffff${values.size}` : id;
    values.set(own, value);
    if (own !== id) this.waiting.push({ id: own });
  }

  private takeReady(): Part[] {
    this.putResultFirst();
    const { rows, waiting } = this;
    const parts: Part[] = [];
    this.waiting = [];
    for (const root of waiting) {
      this.budget.spend(1);
      // The first message answers the request, so the page that comes with a result waits for it.
      const isBehind = !rows.ended && this.result !== undefined && this.waiting[0]?.id === this.result;
      if (isBehind || !rows.values.has(rows.ended ? root.id : (root.needs ?? root.id))) {
        this.waiting.push(root);
        continue;
      }
      try {
        const { messages, later } = rows.read(root);
        for (const message of messages) parts.push(partOf(message));
        for (const next of later) if (!this.asked.has(next.id) && this.asked.add(next.id)) waiting.push(next);
      } catch (error) {
        if (!(error instanceof Unfinished)) throw error;
        this.waiting.push({ ...root, needs: error.message });
      }
    }
    return parts;
  }

  /** Next.js answers an action with `{a: result, f: page}`, and before version 15 with `[result, [build, page]]`. */
  private putResultFirst(): void {
    const root = this.rows.values.get('0');
    const promise = dig(root, 'a') ?? dig(root, 0);
    if (this.result !== undefined || typeof promise !== 'string' || !/^\$@[\da-f]+$/.test(promise)) return;
    this.result = promise.slice(2);
    this.rows.values.set('0', dig(root, 'f') || (dig(root, 1, 1) ?? null));
    this.waiting.unshift({ id: this.result });
  }
}
