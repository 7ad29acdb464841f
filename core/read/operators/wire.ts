import { toHash } from '../../model/plain';
import type { Statement } from '../../model/reading';
import type { Observation } from '../profile';
import { Recent } from '../recent';

// Each accessor gives undefined for a value of another kind, so one field that a site changes costs only that field.

export type Fields = Readonly<Record<string, unknown>>;

export const fields = (value: unknown): Fields =>
  typeof value === 'object' && value !== null ? (value as Fields) : {};
export const items = (value: unknown): readonly unknown[] => (Array.isArray(value) ? value : []);
export const text = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);
export const hash = (value: unknown): string | undefined => toHash(text(value) ?? '');

/** A seed that is not yet revealed comes as null or as empty text. */
export const revealed = (value: unknown): string | undefined => text(value) || undefined;
export const id = (value: unknown): string | undefined => (typeof value === 'number' ? `${value}` : revealed(value));

export function count(value: unknown): number | undefined {
  const digits = id(value) ?? '';
  return /^\d{1,15}$/.test(digits) ? Number(digits) : undefined;
}

/** Every item as `read` gives it, or undefined for an empty list or one with an item that it cannot read. */
export function each<T>(value: unknown, read: (item: unknown) => T | undefined): T[] | undefined {
  const list = items(value).map(read);
  return list.length > 0 && list.every((item) => item !== undefined) ? list : undefined;
}

export function at(value: unknown, ...keys: string[]): unknown {
  return keys.reduce((inner, key) => fields(inner)[key], value);
}

/** A reply without its `{data}` envelope, or a GraphQL subscription's `{payload: {data}}`. */
export const unwrap = (body: unknown): Fields => fields(at(body, 'payload', 'data') ?? at(body, 'data') ?? body);

export const pathOf = ({ url }: Observation): string => url.replace(/^\w+:\/\/[^/]*|\/?(?:[?#].*)?$/g, '');

/** A GraphQL request's name and text. */
export const operationOf = (body: unknown): string =>
  `${text(at(body, 'operationName')) ?? ''} ${text(at(body, 'query')) ?? ''}`;

/** What a GraphQL request asks the site to do, such as `dicePlay`; empty for a query. */
export function mutationOf(body: unknown): string {
  const query = text(at(body, 'query')) ?? '';
  if (/^\s*(?:query|subscription|\{)/.test(query)) return '';
  return /^[^{]*\{\s*(\w+)/.exec(query)?.[1] ?? text(at(body, 'operationName')) ?? '';
}

/** What a request for a new seed pair says: the player's client seed for that pair. */
export function chosenSeed(value: unknown, game?: string): Statement[] {
  const clientSeed = text(value);
  return clientSeed === undefined ? [] : [{ clientSeed, game }];
}

/** A past pair's seed, in a statement of its own so that it is never taken for the seed of a hash beside it. */
export function reveal(seed: unknown, names?: Statement): Statement[] {
  const serverSeed = revealed(seed);
  return serverSeed ? [{ ...names, serverSeed, recap: true }] : [];
}

/**
 * Follows pairs whose rotation reply sets the old seed beside the new hash. That seed is named as the last pair's only
 * if the new hash is the one which that pair promised, for otherwise another device may have rotated in between.
 */
export function followPairs(): (pair: Statement, oldSeed: unknown) => Statement[] {
  const latest = new Recent<string | undefined, Statement>(100);
  return (pair, oldSeed) => {
    const last = latest.get(pair.game);
    latest.set(pair.game, pair);
    const commitment = last?.nextCommitment === pair.commitment ? last?.commitment : undefined;
    return [...reveal(oldSeed, { commitment }), pair];
  };
}
