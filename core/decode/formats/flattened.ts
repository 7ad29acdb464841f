// SvelteKit and Nuxt flatten a value into a list, in which each number is the place of another item.
import { unflatten } from 'devalue';
import { parseJson, parseQuery } from '../body';
import { lossyText } from '../wire';
import { attempt, dig, fromBase64, isPlainObject, listOf, type Part, partOf } from './part';

const BUILT_IN = /^(?:Date|Set|Map|RegExp|Object|BigInt|null|ArrayBuffer|DataView|\w+Array|URL\w*|Temporal\..*)$/;

/** A type of the site's or the framework's own, such as Nuxt's `Ref`, is read as what it wraps. */
function hydrate(flat: unknown): unknown {
  const types = listOf(flat).map((item) => dig(item, 0));
  const own = types.filter((type) => typeof type === 'string' && !BUILT_IN.test(type));
  const unwrap = (type: unknown): ((value: unknown) => unknown) =>
    type === 'Promise' ? (id): unknown => new Deferred(id) : (value): unknown => value;
  return unflatten(flat as unknown[], Object.fromEntries(own.map((type) => [type, unwrap(type)])));
}

/** A value that SvelteKit sends in a later line. */
class Deferred {
  readonly #id: unknown;

  constructor(id: unknown) {
    this.#id = id;
  }

  id(): unknown {
    return this.#id;
  }
}

/** Whether every item but the first is referred to, as in a flattened value and hardly any other list. */
function isFlattened(items: unknown[]): boolean {
  const places = new Set(
    items.flatMap((item) => (typeof item === 'object' && item !== null ? Object.values(item) : [])),
  );
  return items.length > 1 && items.every((_, place) => place === 0 || places.has(place));
}

/** Nuxt's payload, or any other bare flattened value. */
export function readFlattened(value: unknown): Part[] | undefined {
  const hydrated = isFlattened(listOf(value)) ? attempt(() => hydrate(value)) : undefined;
  if (hydrated === undefined) return undefined;
  const isNuxt =
    isPlainObject(dig(hydrated, 'data')) &&
    ['state', 'serverRendered', 'prerenderedAt'].some((key) => dig(hydrated, key));
  if (!isNuxt) return [partOf(hydrated)];
  // Each fetch and each store is a message of its own. The rest is the site's configuration.
  const stores = ['data', 'state', 'pinia'].flatMap((key) => Object.entries(dig(hydrated, key) ?? {}));
  const isFetch = ([key]: [string, unknown]): boolean => /^\$f|^\$[^s]/.test(key);
  const named = stores.filter((entry) => !isFetch(entry)).map(([key, store]) => [key.replace(/^\$s/, ''), store]);
  return [...stores.filter(isFetch).map(([, data]) => data), Object.fromEntries(named)].map(partOf);
}

/** One reply of a SvelteKit load function, form action or remote function. */
export class SvelteKitReply {
  /** By its id, the key of each value that is still to come. */
  private readonly deferred = new Map<unknown, string>();

  read(message: unknown): Part[] | undefined {
    if (!isPlainObject(message)) return undefined;
    const { type, nodes, id, data, result = data, refreshes } = message;
    if (type === 'data' && Array.isArray(nodes))
      return nodes.flatMap((node) => (dig(node, 'type') === 'data' ? partOf(this.load(dig(node, 'data'))) : []));
    if (type === 'chunk' && Array.isArray(data))
      return [partOf({ [this.deferred.get(id) ?? 'data']: this.load(data) })];
    if (typeof result !== 'string' || !/^(?:success|failure|result)$/.test(String(type))) return undefined;
    const flat = parseJson(result);
    const value = Array.isArray(flat) || typeof flat === 'number' ? attempt(() => hydrate(flat) ?? {}) : undefined;
    if (value === undefined) return undefined;
    if (type === 'failure') return [partOf({ ok: false, data: value })];
    const refreshed = typeof refreshes === 'string' ? Object.values(hydrate(parseJson(refreshes)) ?? {}) : [];
    return [value, ...refreshed].map(partOf);
  }

  private load(flat: unknown): unknown {
    const value = hydrate(flat);
    for (const [key, inner] of isPlainObject(value) ? Object.entries(value) : [])
      if (inner instanceof Deferred) this.deferred.set(inner.id(), key);
    return value;
  }
}

/** A form action is named in the query, `/table?/deal`, and a remote function's argument is flattened and in base64. */
export function readSvelteKitRequest(url: string, text: string): Part {
  const [address = '', query = ''] = url.split('?');
  const action = /^\/(\w+)/.exec(query)?.[1];
  if (action) return { url: `${address.replace(/\/$/, '')}/${action}`, value: text };
  const payload = dig(parseJson(text), 'payload') ?? parseQuery(query).payload;
  if (typeof payload !== 'string') return { value: text };
  const argument = payload === '' ? {} : hydrate(JSON.parse(lossyText(fromBase64(payload))));
  return { url: address, value: typeof argument === 'object' ? argument : { input: argument } };
}
