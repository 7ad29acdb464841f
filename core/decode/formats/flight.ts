// React's flight data: rows of `id:JSON`, which refer to each other as `"$id"`. React's own reader needs the site's
// modules and answers only later, so the rows are read here.
import { MAX_MESSAGE_LENGTH } from '../../model/message-limits';
import { joinBytes } from '../replies';
import { lossyText } from '../wire';
import type { Element, Node } from './markup';
import { dig, type Framing, isRecord, listOf, mapValues, type Part, partOf } from './part';
import { Budget } from './plain';

/** All the rows of one reply or page. */
const MAX_LENGTH = 4 * MAX_MESSAGE_LENGTH;
/** Text and typed arrays give their length in bytes, and end without a line break. */
const ROW_HEAD = /^([\da-f]{0,8}):(?:([TAOoUSsLlGgMmVb])([\da-f]{1,8}),|([A-Z](?=.)|[rx])?)/s;
const REFERENCE = /^\$([@LQWK]?)([\da-f]+)((?::.*)?)$/s;
const NEWLINE = 10;
/** Elements may nest more deeply than data. */
const ELEMENT_DEPTH = 0.125;
const NO_DATA = /^(?:children|className|style|ref|fallback|template|notFound|error|loading)$/;

/** A value that refers to a row which is still to come. */
class Unfinished extends Error {}

/** `key`: what its value was called where it was referred to. */
interface Root {
  readonly id: string;
  readonly key?: string;
}

/** What the server's own markup says. Without it, only the data is read. */
export type MarkupReader = (nodes: Node[]) => unknown;

/** Puts rows together into the values that they stand for. */
export class Rows {
  readonly values = new Map<string, unknown>();
  /** The props of client components, each a message of its own. */
  private props: unknown[] = [];
  /** Promises and lazy parts that have not come. */
  private later: Root[] = [];
  private budget = new Budget();
  private readonly holders = new Set<string>();
  ended = false;
  form: (id: string) => unknown = () => null;

  constructor(private readonly readMarkup?: MarkupReader) {}

  /** The messages that a row holds, and the rows that must be read when they come. Throws while it is unfinished. */
  read({ id, key }: Root): { messages: unknown[]; later: Root[] } {
    [this.props, this.later, this.budget] = [[], [], new Budget()];
    this.holders.clear();
    const value = this.resolve(`$${id}`, 0, key);
    const messages = [key === undefined || value === null ? value : { [key]: value }, ...this.props];
    return { messages: messages.filter((message) => message !== null && message !== undefined), later: this.later };
  }

  private resolve(value: unknown, depth: number, key?: string): unknown {
    this.budget.spend(typeof value === 'string' ? value.length : 2, depth);
    if (typeof value === 'string')
      return this.follow(value, key, (row) => this.resolve(row, depth + ELEMENT_DEPTH, key));
    if (Array.isArray(value) && value[0] === '$') {
      const nodes = this.render(value, 0);
      const said = this.readMarkup?.(nodes);
      if (said) this.props.push(said);
      return null;
    }
    if (Array.isArray(value)) return value.map((item) => this.resolve(item, depth + 1));
    if (!isRecord(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, this.resolve(item, depth + 1, name)]));
  }

  private follow(text: string, key: string | undefined, use: (row: unknown) => unknown): unknown {
    if (text[0] !== '$') return text;
    const [, kind, id = '', path = ''] = REFERENCE.exec(text) ?? [];
    if (kind === undefined) return text[1] === '$' ? text.slice(1) : /^\$[Dn]/.test(text) ? text.slice(2) : null;
    if (kind === 'K') return this.form(id);
    if (!this.values.has(id)) {
      if (kind === '@' || kind === 'L') this.later.push({ id, key });
      else if (!this.ended) throw new Unfinished();
      return null;
    }
    if (this.holders.has(text)) return null;
    this.holders.add(text);
    const row = this.values.get(id);
    // The text of a row of its own is not escaped.
    const value = row instanceof String ? String(row) : use(this.inside(row, path));
    this.holders.delete(text);
    return kind === 'Q' ? new Map(listOf(value).map((entry) => [dig(entry, 0), dig(entry, 1)])) : value;
  }

  /** A repeated object is written once, and referred to by its path: `$1:props:game`. */
  private inside(row: unknown, path: string): unknown {
    let value = row;
    for (const step of path.split(':').slice(1)) {
      this.budget.spend(2);
      const held = typeof value === 'string' ? this.values.get(REFERENCE.exec(value)?.[2] ?? '') : value;
      value = dig(held, dig(held, 0) === '$' && step === 'props' ? 3 : step);
    }
    return value;
  }

  /** Elements as markup. The props of a client component are set aside, since only the browser can render it. */
  private render(value: unknown, depth: number): Node[] {
    this.budget.spend(2, depth);
    const deeper = (inner: unknown): Node[] => this.render(inner, depth + ELEMENT_DEPTH);
    if (typeof value === 'number') return [String(value)];
    if (typeof value === 'string') {
      const followed = this.follow(value, undefined, deeper);
      return typeof followed === 'string' ? [followed] : (listOf(followed) as Node[]);
    }
    if (!Array.isArray(value)) return [];
    if (value[0] !== '$') return value.flatMap(deeper);
    const [, name, , given] = value;
    const props = typeof given === 'string' ? this.follow(given, undefined, (row) => row) : given;
    if (!isRecord(props)) return [];
    const children = deeper(props.children);
    if (typeof name === 'string' && name[0] !== '$') {
      const attributes = mapValues(
        { ...props, class: props.className, value: props.value ?? props.defaultValue },
        (each) => (each === undefined || typeof each === 'object' ? '' : String(each)),
      );
      return [{ name, attributes, children } as Element];
    }
    const data = Object.entries(props).filter(([prop]) => !NO_DATA.test(prop));
    if (data.length > 0) this.props.push(this.resolve(Object.fromEntries(data), depth));
    return children;
  }
}

/** A reply or a page's inline data. Each value is given as soon as the rows that it needs have come. */
export class Flight implements Framing {
  private readonly rows: Rows;
  private waiting: Root[] = [{ id: '0' }];
  private readonly asked = new Set(['0']);
  private pieces: Uint8Array[] = [];
  /** The bytes that a row with a stated length still lacks. */
  private lacking = 0;
  private length = 0;

  constructor(readMarkup?: MarkupReader) {
    this.rows = new Rows(readMarkup);
  }

  push(piece: Uint8Array): Part[] {
    this.length += piece.length;
    if (this.length > MAX_LENGTH) throw new RangeError('The flight data is too long.');
    this.pieces.push(piece);
    this.lacking -= piece.length;
    if (this.lacking > 0) return [];
    const { size } = this.rows.values;
    let rest = joinBytes(this.pieces);
    for (let used = this.takeRow(rest); used > 0; used = this.takeRow(rest)) rest = rest.subarray(used);
    this.pieces = [rest];
    return this.rows.values.size > size ? this.takeReady() : [];
  }

  end(): Part[] {
    const last = this.pieces.some(({ length }) => length > 0) ? this.push(Uint8Array.of(NEWLINE)) : [];
    if (this.lacking > 0) throw new RangeError('The last row is cut short.');
    this.rows.ended = true;
    // Rows that nothing refers to are read too, since a site need not keep to React's ways.
    if (!this.rows.values.has('0')) this.waiting = [...this.rows.values.keys()].map((id) => ({ id }));
    return [...last, ...this.takeReady()];
  }

  /** Returns the length of the first row, or 0 until it is whole. */
  private takeRow(bytes: Uint8Array): number {
    const start = lossyText(bytes.subarray(0, 24));
    const [head, id = '', type, length, tag] = ROW_HEAD.exec(start) ?? [];
    if (head !== undefined && length !== undefined) {
      const end = head.length + Number.parseInt(length, 16);
      this.lacking = end - bytes.length;
      if (this.lacking > 0) return 0;
      const content = bytes.slice(head.length, end);
      this.rows.values.set(id, type === 'T' ? new String(lossyText(content)) : content);
      return end;
    }
    const end = bytes.indexOf(NEWLINE);
    if (end <= 0) return end + 1;
    if (head === undefined) throw new SyntaxError('This is not a row of flight data.');
    // Of the tagged rows only an error is data. The rest are modules, hints and notes for a debugger.
    if (tag === undefined) this.rows.values.set(id, JSON.parse(lossyText(bytes.subarray(head.length, end))));
    else if (tag === 'I' || tag === 'E') this.rows.values.set(id, tag === 'E' ? { failed: true } : null);
    return end + 1;
  }

  private takeReady(): Part[] {
    this.putResultFirst();
    const parts: Part[] = [];
    const [roots, unready]: [Root[], Root[]] = [this.waiting, []];
    for (const root of roots) {
      try {
        if (!this.rows.values.has(root.id)) throw new Unfinished();
        const { messages, later } = this.rows.read(root);
        for (const message of messages) parts.push(partOf(message));
        for (const next of later) if (!this.asked.has(next.id) && this.asked.add(next.id)) roots.push(next);
      } catch (error) {
        if (!(error instanceof Unfinished)) throw error;
        unready.push(root);
        // The first message answers the request, so the page that comes with a result waits for it.
        if (root.id === this.result) {
          unready.push(...roots.slice(roots.indexOf(root) + 1));
          break;
        }
      }
    }
    this.waiting = unready;
    return parts;
  }

  private result?: string;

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
