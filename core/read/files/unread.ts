import type { InputProblem } from '../../model/input-problem';
import { MAX_DEPTH } from '../../model/message-limits';
import type { StatedRound } from '../../model/reading';
import { isRecord } from '../../schemes/parts/values';
import { readDeck } from '../decks';
import { labelOf } from '../general/labels';
import { toCount, toDraw } from '../general/scalars';
import { fieldOf } from './columns';
import { SMALLEST_DECK, unwrapped } from './damaged-decks';

/** A value that looks like the result of a round. */
export interface Result {
  readonly key: string;
  readonly value: unknown;
  /** The object whose member it is. */
  readonly holder?: Record<string, unknown>;
  readonly nonce?: number;
  /** It lies in a list. */
  readonly listed: boolean;
}

const WHO_WON = /^\s*(?:w[io]n|lo(?:se|ss|st)|push|tie|draw|ok|success|pending|)\s*$/i;

/** Under a result's name, anything is one but a blank or a word for who won. */
export const isResult = (value: unknown): boolean =>
  value !== undefined &&
  value !== null &&
  typeof value !== 'boolean' &&
  !(typeof value === 'string' && WHO_WON.test(value));

const deckIn = (value: unknown): unknown[] | undefined =>
  Array.isArray(value) && value.length >= SMALLEST_DECK ? readDeck(value, false) : undefined;

/** `results: [4, 17]`, but not the number of `outcomes`. */
const listsResults = (key: string): boolean =>
  fieldOf(key.replace(/s$/i, '')) === 'outcome' || labelOf(key.replace(/s$/i, '')).field === 'round';

/** Every result and every shuffled deck in a value, outside the parts in `except`. */
export function resultsIn(root: unknown, except?: ReadonlySet<unknown>): Result[] {
  const found: Result[] = [];

  function visit(given: unknown, place: Omit<Result, 'value'>, depth: number): void {
    const value = unwrapped(given);
    const { key, holder, nonce, listed } = place;
    const { field, cues } = labelOf(key);
    if (depth > MAX_DEPTH || cues.pile || fieldOf(key) === 'params' || except?.has(value)) return;
    const isPlain = Array.isArray(value) ? !value.some(isRecord) : !isRecord(value);
    const isNamed = holder
      ? fieldOf(key) === 'outcome' ||
        (nonce !== undefined && field === 'number' && /number/i.test(key) && isBare(holder))
      : listed && listsResults(key);
    // A numbered round whose result is blank, or in a form that we do not know, is still a round.
    if (isNamed && nonce !== undefined && !(isPlain && isResult(value))) found.push({ ...place, value: undefined });
    if (deckIn(value) || (isPlain && isNamed && isResult(value))) found.push({ ...place, value });
    else if (Array.isArray(value)) for (const item of value) visit(item, { key, listed: true }, depth + 1);
    else if (isRecord(value)) {
      const keys = Object.keys(value);
      const nonce = toCount(value[keys.find((name) => fieldOf(name) === 'nonce') ?? '']);
      for (const name of keys) visit(value[name], { key: name, holder: value, nonce, listed }, depth + 1);
    }
  }

  visit(root, { key: '', listed: false }, 0);
  return found;
}

/** Beside a result or a deck, a `number` is the one that was backed, or the hand's. */
const isBare = (holder: object): boolean =>
  !Object.keys(holder).some((key) => fieldOf(key) === 'outcome' || /^(?:deck|cards)$/.test(labelOf(key).field ?? ''));

export const unreadResult = ({ key, value }: Result): InputProblem => ({
  code: 'result-unread',
  field: key || undefined,
  value: typeof value === 'object' || value === undefined ? '…' : String(value),
});

/** The first result of an export that is in none of the rounds that were read from it. */
export function firstUnread(root: unknown, rounds: readonly StatedRound[]): Result | undefined {
  const read = new Set(rounds.flatMap(({ nonce, outcome }) => [`${nonce} ${outcome}`, `undefined ${outcome}`]));
  // Such a round cannot pass, so it stands for whatever was said of it.
  const marked = new Set(
    rounds.flatMap(({ nonce, outcome, also }) => (outcome === undefined || also === 'differs' ? (nonce ?? []) : [])),
  );
  const nonces = new Set(rounds.map(({ nonce }) => nonce));
  const isCardGame = rounds.every(({ outcome }) => typeof outcome !== 'number' && typeof outcome !== 'string');
  return resultsIn(root).find(({ value, nonce }) => {
    const deck = deckIn(value);
    // Beside cards, a result is a score or a winner's name.
    if ((!deck && isCardGame && rounds.length > 0) || (nonce !== undefined && marked.has(nonce))) return false;
    if (value === undefined) return !nonces.has(nonce);
    return !read.has(`${nonce} ${deck ?? toDraw(value) ?? value}`);
  });
}
