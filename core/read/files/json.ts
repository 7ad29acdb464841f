import { InputError } from '../../model/input-problem';
import { Recipe } from '../../model/recipe';
import { isRecord } from '../../schemes/parts/values';
import { isOtherMakersBet } from '../operators/imports';
import { fieldOf, namesCards } from './columns';
import { SMALLEST_DECK } from './damaged-decks';
import { lacksResult, type OutcomeColumn } from './outcome-column';
import { type Row, rowReader, setBeside, setField, withResult } from './row';
import type { Sink } from './sink';
import { readExport } from './site-export';
import { isResult, type Result, resultsIn, unreadResult } from './unread';

type JsonObject = Record<string, unknown>;

const isSchemeId = (value: unknown): boolean => typeof value === 'string' && value.includes('/');

/** The usual line of a long file, which needs no copy. */
function hasOnlyFields(value: JsonObject): boolean {
  for (const key in value) if (fieldOf(key) !== key) return false;
  return true;
}

/** The object's fields, however its keys are spelled, and the other keys that may hold results. */
function split(value: JsonObject): { row: Row; rest?: JsonObject } {
  if (hasOnlyFields(value)) return { row: value };
  const row: Row = {};
  let rest: JsonObject | undefined;
  for (const key in value) {
    const [field, item] = [fieldOf(key), value[key]];
    if (field) setField(row, field, key, item);
    else if (typeof item === 'object' || namesCards(key)) rest = { ...rest, [key]: item };
    else setBeside(row, key, item);
  }
  return { row, rest };
}

/** A coin's side or keno numbers, which the reader of sites does not take for a result. */
const isWordOrNumbers = (value: unknown): boolean =>
  Array.isArray(value)
    ? value.length < SMALLEST_DECK && value.every(Number.isInteger)
    : typeof value === 'string' && /^\p{L}+$/u.test(value) && isResult(value);

function isRound(value: JsonObject, row: Row): boolean {
  const named = isSchemeId(row.scheme);
  if (named && 'outcome' in row) return true;
  const hasResult = value.outcome !== undefined || ('clientSeed' in row && isWordOrNumbers(row.outcome));
  const hasOutcome = hasResult && ('serverSeed' in row || 'commitment' in row);
  // Beside cards, an `outcome` is who won.
  return (named || hasOutcome) && !Object.keys(value).some(namesCards);
}

/** The lines of a rounds file that was wrapped in an object, as in `{"rounds": […]}`. */
function wrappedRows(value: JsonObject): unknown[] {
  const isLine = (item: unknown): boolean => isRecord(item) && isSchemeId(item.scheme) && 'serverSeed' in item;
  return Object.values(value)
    .filter((list) => Array.isArray(list) && list.some(isLine))
    .flat();
}

const isRecipe = (value: JsonObject): boolean =>
  typeof value.id === 'string' && (value.id.startsWith('own/') || 'message' in value);

function readRecipe(value: JsonObject): Recipe {
  const { data, error } = Recipe.safeParse(value);
  if (!data) throw new InputError('recipe-invalid', { field: error?.issues[0]?.path.join('.') });
  return data;
}

/** Reads each JSON value of a file as what it is: a round, a proof, a recipe or an export. */
export function jsonReader(sink: Sink, column: OutcomeColumn): (value: unknown, line: number) => void {
  const readRow = rowReader(sink, 'json');

  /** A result inside a line is a round under its seeds if it has a nonce, and else a second telling of the line's own. */
  function readWithInner(row: Row, rest: JsonObject, line: number): void {
    const inner = new Map<JsonObject, Row>();
    const { nonce, outcome, others, cards, ...shared } = row;
    let unread: Result | undefined;
    for (const result of resultsIn(rest)) {
      const { holder, value, listed } = result;
      if (holder && result.nonce !== undefined) inner.set(holder, { ...shared, outcome: value, ...split(holder).row });
      else if (listed) unread ??= result;
      else setField(row, 'outcome', '', value);
    }
    if (unread) sink.report({ ...unreadResult(unread), line });
    if (inner.size === 0 || row.outcome !== undefined) readRow(row, line);
    for (const each of inner.values()) sink.attempt(line, () => readRow(each, line));
  }

  function readOther(value: JsonObject, line: number): void {
    const rows = wrappedRows(value);
    if (value.format === 'fair-witness-backup') throw new InputError('backup');
    if (isRecipe(value)) sink.addRecipe(readRecipe(value));
    else if (rows.length > 0) {
      readEach(rows, line);
      const inRows = new Set(rows);
      const [beside] = resultsIn(value, inRows);
      if (beside) sink.report({ ...unreadResult(beside), line });
    } else if (readExport(value, sink, line)) return;
    else if (isOtherMakersBet(value)) sink.passOver();
    else throw new InputError('not-a-round');
  }

  function readAsNamed(value: JsonObject, row: Row, rest: JsonObject | undefined, line: number): void {
    if (isRound(value, row)) rest ? readWithInner(row, rest, line) : readRow(row, line);
    else if (!sink.takeProof(value)) readOther(value, line);
  }

  function read(value: unknown, line: number): void {
    if (!isRecord(value)) throw new InputError('not-a-round');
    const { row, rest } = split(value);
    if (!isResult(value.outcome) && lacksResult(value)) {
      column.add({
        row,
        values: value,
        line,
        read: (tellings) =>
          tellings.length > 0 ? readRow(withResult(row, tellings), line) : readAsNamed(value, row, rest, line),
      });
    } else readAsNamed(value, row, rest, line);
  }

  function readEach(items: readonly unknown[], line: number): void {
    for (const item of items) sink.attempt(line, () => read(item, line));
  }

  return (value, line) => (Array.isArray(value) && value.length > 0 ? readEach(value, line) : read(value, line));
}
