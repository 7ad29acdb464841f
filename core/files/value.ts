import { InputError } from '../model/input-problem';
import { fieldOf } from './columns';
import { isProof, readProof } from './proof';
import { isRecipe, readRecipe } from './recipe';
import { type Row, rowReader } from './row';
import type { Sink } from './sink';
import { readExport } from './statements';

type JsonObject = Record<string, unknown>;

const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** The object as a line of a rounds file, if it is one, however its keys are spelled. */
function asRow(value: JsonObject): Row | undefined {
  if (
    'scheme' in value &&
    'serverSeed' in value &&
    'outcome' in value &&
    'commitment' in value &&
    'clientSeed' in value
  ) {
    return value;
  }
  const row: Row = {};
  for (const key in value) {
    const field = fieldOf(key);
    if (field && (field === key || !(field in value))) row[field] = value[key];
  }
  if (typeof row.scheme === 'string' && 'outcome' in row) return row;
  return 'outcome' in value && ('serverSeed' in row || 'commitment' in row) && !('deck' in value) ? row : undefined;
}

/** Stake's archive also lists bets on sports and on other makers' games, which have no seeds. */
function isOtherBet({ data }: JsonObject): boolean {
  return isObject(data) && ('gameType' in data || 'type' in data) && !data.serverSeedHash && !data.clientSeed;
}

/** Reads each JSON value of a file as what it is: a round, a proof, a recipe or an export. */
export function valueReader(sink: Sink): (value: unknown, line: number) => void {
  const readRow = rowReader(sink, 'json');

  function read(value: unknown, line: number): void {
    if (!isObject(value)) throw new InputError('not-a-round');
    if (isProof(value)) {
      readProof(value, sink);
      return;
    }
    if (value.format === 'fair-witness-backup') throw new InputError('backup');
    const row = asRow(value);
    if (row) readRow(row, line);
    else if (isRecipe(value)) sink.addRecipe(readRecipe(value));
    else if (!readExport(value, sink, line) && !isOtherBet(value)) throw new InputError('not-a-round');
  }

  return (value, line) => {
    if (!Array.isArray(value)) read(value, line);
    else for (const item of value) sink.attempt(line, () => read(item, line));
  };
}
