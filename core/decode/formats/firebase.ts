// Firestore and the Realtime Database. In both, a value's path is all that names it.
import { MAX_DEPTH, MAX_MESSAGE_LENGTH } from '../../model/message-limits';
import { parseJson, parseQuery } from '../body';
import { dig, type Framing, fromBase64, isPlainObject, listOf, mapValues, type Part, partOf } from './part';

const isId = (segment: string): boolean => /\d|^-|^[a-z]{20,}$/i.test(segment);

/** `games/g7/fair/hash` as `{game: {id: 'g7', fair: {hash: …}}}`. */
function atPath(path: string, value: unknown): unknown {
  const segments = path.split('/').filter(Boolean).slice(-MAX_DEPTH);
  let inner = value;
  for (let segment = segments.pop(); segment !== undefined; segment = segments.pop()) {
    if (isId(segment)) {
      const name = segments.pop()?.replace(/(?<=ch)es$|s$/, '') ?? 'data';
      inner = { [name]: isPlainObject(inner) ? { id: segment, ...inner } : { id: segment, value: inner } };
    } else inner = { [segment]: inner };
  }
  return inner;
}

/** A write is a request, called what its place is called: `['clientSeed', {clientSeed: 'abc'}]`. */
function asRequest(path: string, value: unknown): Part {
  const name = path.split('/').findLast((segment) => segment && !isId(segment)) ?? '';
  return partOf([name, isPlainObject(value) ? value : { [name]: value }]);
}

function fromTyped(typed: unknown): unknown {
  const [[type, value] = []] = Object.entries(isPlainObject(typed) ? typed : {});
  if (type === 'mapValue') return fieldsOf(value);
  if (type === 'arrayValue') return listOf(dig(value, 'values')).map(fromTyped);
  if (type === 'integerValue') return Number.isSafeInteger(Number(value)) ? Number(value) : value;
  if (type === 'bytesValue') return fromBase64(String(value));
  return type === 'nullValue' ? null : value;
}

const fieldsOf = (document: unknown): unknown => mapValues(dig(document, 'fields') ?? {}, fromTyped);

const isDocument = (value: unknown): boolean =>
  Object.values(dig(value, 'fields') ?? {}).some((field) => /^[a-z]+Value$/.test(Object.keys(field ?? {})[0] ?? ''));

/** Documents, wherever a query, a batch or a change has put them. */
function documentsIn(value: unknown, depth = 0): unknown[] {
  if (isDocument(value)) return [value];
  if (typeof value !== 'object' || value === null || depth > 8) return [];
  return Object.values(value).flatMap((inner) => documentsIn(inner, depth + 1));
}

const pathIn = (name: unknown): string => /\/documents\/([^?:]*)/.exec(String(name))?.[1] ?? '';

/** Undefined where the message holds no document. */
export function readDocuments(message: unknown): Part[] | undefined {
  const values = documentsIn(message).map((document) => atPath(pathIn(dig(document, 'name')), fieldsOf(document)));
  // Several at once are a list, which the reader does not take for one game after another.
  return values.length > 0 ? [partOf(values.length > 1 ? values : values[0])] : undefined;
}

/** The writes in a request. The channel sends them as a form, each as `req0___data__`, beside the user's token. */
export function readFirestoreRequest(url: string, text: string): Part[] {
  const json = parseJson(text);
  const bodies = json
    ? [json]
    : Object.entries(parseQuery(text)).map(([key, data]) => /^req\d/.test(key) && parseJson(data));
  return documentsIn(bodies).map((document) => asRequest(pathIn(dig(document, 'name') ?? url), fieldsOf(document)));
}

/** The channel that Firestore listens on: a count of characters, a line break, and that much JSON, again and again. */
export class WebChannel implements Framing {
  private readonly decoder = new TextDecoder();
  private text = '';

  push(piece: Uint8Array): Part[] {
    this.text += this.decoder.decode(piece, { stream: true });
    const parts: Part[] = [];
    while (this.text.length > 8 || this.text.includes('\n')) {
      const [head, length] = /^(\d{1,7})\n/.exec(this.text.slice(0, 8)) ?? [];
      if (!head || Number(length) > MAX_MESSAGE_LENGTH) throw new RangeError('This is no length of a message.');
      const end = head.length + Number(length);
      if (this.text.length < end) break;
      // Each message is `[number, [content]]`.
      for (const message of listOf(JSON.parse(this.text.slice(head.length, end))))
        parts.push(...(readDocuments(message) ?? []));
      this.text = this.text.slice(end).trimStart();
    }
    return parts;
  }

  end(): Part[] {
    if (this.text) throw new RangeError('The last message is cut short.');
    return [];
  }
}

/** The database has no lists, and sends one as an object with the keys 0, 1, 2. */
function withLists(value: unknown): unknown {
  if (!isPlainObject(value)) return value;
  const inner = mapValues(value, withLists);
  const keys = Object.keys(inner);
  return keys.length > 0 && keys.every((key, place) => key === String(place)) ? Object.values(inner) : inner;
}

/** An update's keys are paths of their own. */
function withPaths(update: unknown): unknown {
  const root: Record<string, unknown> = Object.create(null);
  for (const [path, value] of Object.entries(update ?? {})) {
    const segments = path.split('/').filter(Boolean);
    const last = segments.pop() ?? '';
    let holder = root;
    for (const segment of segments) {
      holder[segment] = Object.assign(Object.create(null), isPlainObject(holder[segment]) ? holder[segment] : {});
      holder = holder[segment] as typeof root;
    }
    holder[last] = value;
  }
  return root;
}

/** One direction of a Realtime Database socket. A long message is a frame with a count, and then that many pieces. */
export class RealtimeDatabase {
  private met: boolean;
  private lacking = 0;
  private joined = '';

  constructor(
    url: string,
    private readonly sent: boolean,
  ) {
    this.met = /\/\.ws\?/.test(url);
  }

  /** Undefined for a frame of any other kind of socket. */
  read(frame: string): Part[] | undefined {
    if (this.lacking > 0) {
      this.lacking -= 1;
      if (this.joined.length <= MAX_MESSAGE_LENGTH) this.joined += frame;
      return this.lacking > 0 ? [] : this.readMessage(JSON.parse(this.joined));
    }
    if (this.met && /^\d{1,6}$/.test(frame)) {
      [this.lacking, this.joined] = [Number(frame), ''];
      return [];
    }
    const message = /^\{"t":"[cd]","d":\{/.test(frame) ? parseJson(frame) : undefined;
    if (dig(message, 'd', 'b') === undefined && dig(message, 'd', 't') === undefined) return undefined;
    this.met = true;
    return this.readMessage(message);
  }

  /** Only data, puts and merges say anything. The rest is listening, signing in and acknowledging. */
  private readMessage(message: unknown): Part[] {
    const [action, path, data] = [dig(message, 'd', 'a'), dig(message, 'd', 'b', 'p'), dig(message, 'd', 'b', 'd')];
    if (typeof path !== 'string' || data === undefined || !/^[dpm]$/.test(String(action))) return [];
    const value = withLists(action === 'm' ? withPaths(data) : data);
    return [this.sent ? asRequest(path, value) : partOf(atPath(path, value))];
  }
}
