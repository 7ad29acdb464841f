import { isCard } from '../../model/cards';
import type { Outcome } from '../../model/values';
import { cardName } from './cards';
import { showInvisible } from './invisible';
import { some } from './words';

/** What lies at a path such as `player.0.2`. */
export function valueAt(outcome: Outcome | undefined, path: string): Outcome | undefined {
  let value: unknown = outcome;
  for (const key of path === '' ? [] : path.split('.')) {
    value =
      typeof value === 'object' && value !== null && Object.hasOwn(value, key) ? Reflect.get(value, key) : undefined;
  }
  return value as Outcome | undefined;
}

/** An outcome on one line, with long lists cut to `most` items. */
export function describeOutcome(outcome: Outcome | undefined, most = 12): string {
  if (outcome === undefined) return 'nothing';
  if (typeof outcome !== 'object') return showInvisible(String(outcome));
  if (!Array.isArray(outcome)) {
    const parts = Object.entries(outcome).map(
      ([name, part]) => `${showInvisible(name)} ${describeOutcome(part, most)}`,
    );
    return some(parts, most, '; ');
  }
  const items = outcome.map((item) => describeOutcome(item, most));
  return some(items, most, outcome.some(Array.isArray) ? ' / ' : ' ') || 'nothing';
}

/** One item as it is spoken: a card by its name. */
export function describeItem(item: Outcome | undefined): string {
  return isCard(item) ? cardName(item) : describeOutcome(item);
}

/** A path as people count: `player.0.2` is "player hand 1 card 3". */
export function describePlace(path: string, noun: string): string {
  const keys = path.split('.');
  const nounAt = (depth: number): string => (depth === keys.length - 1 ? noun : noun === 'card' ? 'hand' : 'row');
  return keys
    .map((key, depth) => (/^\d+$/.test(key) ? `${nounAt(depth)} ${Number(key) + 1}` : showInvisible(key)))
    .join(' ');
}

export function gotAndExpected(got: Outcome | undefined, expected: Outcome | undefined): string {
  return `got ${describeItem(got)}, should have been ${describeItem(expected)}`;
}

/** Cards are compared place by place; any other result reads best whole. */
export function describeDifferences(
  got: Outcome | undefined,
  expected: Outcome | undefined,
  paths: readonly string[],
): string {
  const inCards = paths.some((path) => isCard(valueAt(got, path)) || isCard(valueAt(expected, path)));
  const long = Array.isArray(got) && got.length > 25;
  if (paths.length === 0 || paths.includes('') || !(inCards || long)) {
    return `got ${describeOutcome(got, 25)}, should have been ${describeOutcome(expected, 25)}`;
  }
  const places = paths.map(
    (path) =>
      `${describePlace(path, inCards ? 'card' : 'place')}: ${gotAndExpected(valueAt(got, path), valueAt(expected, path))}`,
  );
  return some(places, 4, '; ');
}
