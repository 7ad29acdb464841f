import { toHash } from '../../model/plain';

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
