import { isProof, readProof } from '../../exports/proof';
import { InputError } from '../../model/input-problem';
import { isRecord } from '../../schemes/parts/values';
import { fieldOf, namesCards } from './columns';
import { isRecipe, readRecipe } from './recipe';
import { type Row, rowReader } from './row';
import type { Sink } from './sink';
import { readExport } from './site-export';

type JsonObject = Record<string, unknown>;

const isSchemeId = (value: unknown): boolean => typeof value === 'string' && value.includes('/');

/** The object as a line of a rounds file, if it is one, however its keys are spelled. */
function asRow(value: JsonObject): Row | undefined {
  const { scheme, serverSeed, commitment, clientSeed, nonce, outcome } = value;
  if (isSchemeId(scheme) && serverSeed && commitment && clientSeed && nonce !== undefined && outcome !== undefined) {
    return value;
  }
  const row: Row = {};
  for (const key in value) {
    const field = fieldOf(key);
    if (field && (field === key || !(field in value))) row[field] = value[key];
  }
  const named = isSchemeId(row.scheme);
  if (named && 'outcome' in row) return row;
  const isRound = named || (outcome !== undefined && ('serverSeed' in row || 'commitment' in row));
  // Beside cards, an `outcome` is who won.
  return isRound && !Object.keys(value).some(namesCards) ? row : undefined;
}

/** The lines of a rounds file that was wrapped in an object, as in `{"rounds": […]}`. */
function wrappedRows(value: JsonObject): unknown[] | undefined {
  const isLine = (item: unknown): boolean => isRecord(item) && isSchemeId(item.scheme) && 'serverSeed' in item;
  const lists = Object.values(value).filter((list): list is unknown[] => Array.isArray(list) && list.some(isLine));
  return lists.length > 0 ? lists.flat() : undefined;
}

/** Stake's archive also lists bets on sports and on other makers' games, which have no seeds. */
function isOtherBet({ data }: JsonObject): boolean {
  return isRecord(data) && ('gameType' in data || 'type' in data) && !data.serverSeedHash && !data.clientSeed;
}

/** Reads each JSON value of a file as what it is: a round, a proof, a recipe or an export. */
export function valueReader(sink: Sink): (value: unknown, line: number) => void {
  const readRow = rowReader(sink, 'json');

  function readOther(value: JsonObject, line: number): void {
    const rows = wrappedRows(value);
    if (value.format === 'fair-witness-backup') throw new InputError('backup');
    if (isRecipe(value)) sink.addRecipe(readRecipe(value));
    else if (rows) readEach(rows, line);
    else if (!readExport(value, sink, line) && !isOtherBet(value)) throw new InputError('not-a-round');
  }

  function read(value: unknown, line: number): void {
    if (!isRecord(value)) throw new InputError('not-a-round');
    const row = asRow(value);
    if (row) readRow(row, line);
    else if (isProof(value)) readProof(value, sink);
    else readOther(value, line);
  }

  function readEach(items: readonly unknown[], line: number): void {
    for (const item of items) sink.attempt(line, () => read(item, line));
  }

  return (value, line) => (Array.isArray(value) && value.length > 0 ? readEach(value, line) : read(value, line));
}
