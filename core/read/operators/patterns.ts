import type { SentRequest } from '../profile';
import { remembered } from '../recent';
import { at, type Fields, fields, text } from './wire';

/** No name that a profile knows is longer, and matching stays quick whatever a page sends. */
const LONGEST_NAME = 200;

/** In a pattern, `*` is any text, `(a|b)` either, and `{game}` a word to be captured. Letter case does not matter. */
const compile = remembered(
  (pattern) => new RegExp(`${pattern.replaceAll('*', '.*').replace(/\{(\w+)\}/g, '(?<$1>[\\w-]+?)')}$`, 'i'),
);

/** What the first pattern that fits the end of the name captures, or undefined if none does. */
export function match(patterns: readonly string[], name: string): Fields | undefined {
  for (const pattern of name.length > LONGEST_NAME ? [] : patterns) {
    const found = compile(pattern).exec(name);
    if (found) return { ...found.groups };
  }
  return undefined;
}

/** `POST /api/bet`, and for GraphQL what it asks too: `POST /graphql mutation dicePlay`. */
export function nameOf({ method, url, body }: SentRequest): string {
  const name = `${method} ${url.replace(/^\w+:\/\/[^/]*|\/?(?:[?#].*)?$/g, '')}`;
  const query = text(at(body, 'query')) ?? '';
  const field = /^[^{]*\{\s*(\w+)/.exec(query)?.[1] ?? text(at(body, 'operationName'));
  if (field === undefined) return name;
  return `${name} ${/^\s*(?:query|subscription|\{)/.test(query) ? 'query' : 'mutation'} ${field}`;
}

/** The objects whose keys fit a pattern for each level, as in `bet.*`, with what those capture. */
export function select(value: unknown, levels: readonly string[], captured: Fields = {}): [object, Fields][] {
  const [level, ...rest] = levels;
  if (typeof value !== 'object' || value === null) return [];
  if (!level) return [[value, captured]];
  return Object.entries(fields(value)).flatMap(([key, inner]) => {
    const more = typeof inner === 'object' && match([`^${level}`], key);
    return more ? select(inner, rest, { ...captured, ...more }) : [];
  });
}
