import { type Fields, fields } from './wire';

/** What a path may name with `$`: the `request`, its `query`, the whole `reply`, and what a pattern has captured. */
export type Context = Fields;

function follow(value: unknown, [key, ...rest]: readonly string[]): unknown {
  if (value === null || value === undefined || value === '')
    return key === undefined ? (value ?? undefined) : undefined;
  if (key === undefined) return value;
  if (key === '*') {
    const found = Object.values(fields(value)).map((item) => follow(item, rest));
    return found.some((item) => item !== undefined) ? found : undefined;
  }
  const [name = '', wanted] = key.split('=');
  if (wanted === undefined) return follow(fields(value)[name], rest);
  const fits = (item: unknown): boolean => {
    const held = fields(item)[name] ?? '';
    return typeof held !== 'object' && String(held) === wanted;
  };
  if (Array.isArray(value)) return follow(value.filter(fits), rest);
  return fits(value) ? follow(value, rest) : undefined;
}

/**
 * The value at a path, or undefined. `a.0.b` goes down by keys, and `a.*.b` through each item. `status=NEXT` keeps only
 * what has that value, and `seed=` what has none. `a|b` is the first that is there, `a,b` a list of those that are,
 * `$a` starts from the context, and `=a` is that text itself.
 */
export function find(path: string | undefined, value: unknown, context: Context = {}): unknown {
  if (path?.includes(','))
    return path
      .split(',')
      .map((part) => find(part, value, context))
      .filter((found) => found !== undefined);
  for (const choice of path?.split('|') ?? []) {
    if (choice.startsWith('=')) return choice.slice(1);
    const found = follow(choice.startsWith('$') ? context : value, choice.replace('$', '').split('.'));
    if (found !== undefined) return found;
  }
  return undefined;
}

export const hasAll = (paths: readonly string[] = [], value: unknown, context?: Context): boolean =>
  paths.every((path) => find(path, value, context) !== undefined);
