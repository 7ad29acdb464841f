import { FIELD_LENGTH } from '../../model/settings-asked';
import { cuesOf } from '../general/cues';
import { namesMoney } from './fields';
import type { RecentMessage } from './recent-messages';

/** A setting has few values. A key with more is a target, a seed or a count. */
const MOST_VALUES = 4;
const MOST_KEYS = 64;
const DEEPEST = 4;

export type Choice = readonly [path: string, value: string];

const isChoice = (key: string, value: unknown): boolean =>
  !cuesOf(key).private && !(namesMoney(key) && Number(value) > 0);

/** By its path, each value of a request that `isKept`, flags included: unless told, those that are no amount and no secret. */
export function choicesIn(value: unknown, isKept = isChoice, path = '', depth = 0): Choice[] {
  if (typeof value !== 'object' || value === null) return [[path, String(value).slice(0, 64)]];
  return Object.entries(depth < DEEPEST ? value : {})
    .slice(0, MOST_KEYS)
    .filter(([key, inner]) => isKept(key, inner))
    .flatMap(([key, inner]) => choicesIn(inner, isKept, `${path}/${key}`, depth + 1));
}

/** A bet's stored settings, which its address may give, and its other values, which never leave the page. */
export function choicesOf({ request, body }: RecentMessage): Choice[] {
  const stored = (request?.settings ?? []).map((each): Choice => [each.slice(0, FIELD_LENGTH), each]);
  return [...stored, ...choicesIn(body)];
}

/** The settings that the player has played with. */
export class Choices {
  private readonly values = new Map<string, Set<string>>();

  add(choices: readonly Choice[]): void {
    for (const [path, value] of choices) {
      const held = this.values.get(path) ?? new Set();
      if (held.size <= MOST_VALUES) held.add(value);
      if (this.values.size < MOST_KEYS) this.values.set(path, held);
    }
  }

  /** Whether a setting has a value that it has never had, as when the player first backs the other side. */
  hasNew(choices: readonly Choice[]): boolean {
    return choices.some(([path, value]) => {
      const held = this.values.get(path);
      return !held || (held.size <= MOST_VALUES && !held.has(value));
    });
  }
}
