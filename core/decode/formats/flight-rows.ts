// React's flight data: rows of `id:JSON`, which refer to each other as `"$id"`. React's own reader needs the site's
// modules and answers only later, so the rows are read here.
import type { Element, Node } from './markup';
import { dig, isPlainObject, listOf, mapValues } from './part';
import type { Budget } from './plain';

const REFERENCE = /^\$([@LQWK]?)([\da-f]+)((?::.*)?)$/s;
/** What an element or a reference counts as towards the limit on depth. They nest more deeply than data does. */
const ELEMENT_DEPTH = 0.125;
const NO_DATA = /^(?:children|className|style|ref|fallback|template|notFound|error|loading)$/;

/** A value refers to a row that is still to come. Its message is that row's id. */
export class Unfinished extends Error {}

/** `key`: what its value was called where it was referred to. */
export interface Root {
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
  private readonly holders = new Set<string>();
  /** No more rows will come. */
  ended = false;
  /** The form that `$K1` stands for, in a request. */
  form: (id: string) => unknown = () => null;

  constructor(
    private readonly budget: Budget,
    private readonly readMarkup?: MarkupReader,
  ) {}

  /** The messages that a row holds, and the rows that must be read when they come. Throws while it is unfinished. */
  read({ id, key }: Root): { messages: unknown[]; later: Root[] } {
    [this.props, this.later] = [[], []];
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
    if (!isPlainObject(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, this.resolve(item, depth + 1, name)]));
  }

  private follow(text: string, key: string | undefined, use: (row: unknown) => unknown): unknown {
    if (text[0] !== '$') return text;
    const [, kind, id = '', path = ''] = REFERENCE.exec(text) ?? [];
    if (kind === undefined) return text[1] === '$' ? text.slice(1) : /^\$[Dn]/.test(text) ? text.slice(2) : null;
    if (kind === 'K') return this.form(id);
    if (!this.values.has(id)) {
      if (kind === '@' || kind === 'L') this.later.push({ id, key });
      else if (!this.ended) throw new Unfinished(id);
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
    if (!isPlainObject(props)) return [];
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
