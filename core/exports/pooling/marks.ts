import { isResult } from '../../read/files/unread';
import { namesMoney } from '../../read/traffic/fields';
import { namesKind } from '../../read/traffic/settings';
import { log2Choose } from '../../schemes/parts/odds';
import type { Tried } from './pooled-rule';

/** A column with more values is of ids or times, which are each round's own. */
const MOST_VALUES = 8;
const ROUNDS_PER_VALUE = 4;
/** Now and then a round of another game agrees by chance. */
const FAILED_PER_HELD = 2;
const MOST_HELD = 1000;
const MOST_COLUMNS = 64;
/** Failures that chance would put under one kind of game once in 2^this files. */
const GATHERED_BITS = 6;
/** How much a player stands to win, which makes no other game. */
const WAGER = /currency|asset|coin|target|chance|multiplier|odds/i;
const VOID = /^(?:refund|cancel|void|abort|revert|roll(?:ed)?.?back|fail|error|expired)/i;

interface Line {
  outcome: string;
  columns: Readonly<Record<string, unknown>>;
}

const valueIn = ({ columns }: Line, name: string): string => String(columns[name] ?? '');

function countValues(lines: readonly Line[], name: string): Map<string, number> {
  const counts = new Map<string, number>();
  for (const value of lines.map((line) => valueIn(line, name))) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}

/** In the order of the results, a column that follows from them, such as a colour, changes less than chance would have it. */
function followsResult(inOrder: readonly Line[], name: string): boolean {
  const values = inOrder.map((line) => valueIn(line, name));
  const changes = values.filter((value, at) => at > 0 && value !== values[at - 1]).length;
  const counts = [...countValues(inOrder, name).values()];
  const byChance = counts.reduce((sum, count) => sum + count * (1 - count / values.length), 0);
  return changes < byChance - 2 * Math.sqrt(byChance);
}

/**
 * By run, the failing rounds that some column sets apart from those that hold, as `type: wheel` among dice. They may be
 * of another game or setting, or void. A stake sets none apart: a large bet is just the one that would be rigged.
 */
export function markedFailures(all: readonly Tried[]): Map<Tried, number[]> {
  const lineOf = ({ run }: Tried, position: number): Line => ({
    outcome: String(run.sample(position).outcome),
    columns: run.otherColumns(position),
  });
  const failing = all.flatMap((each) => each.failures.map((position) => lineOf(each, position)));
  if (failing.length === 0) return new Map();
  const held: Line[] = [];
  for (const each of all) {
    const failed = new Set(each.failures);
    for (let position = 0; position < each.run.size && held.length < MOST_HELD; position++)
      if (!failed.has(position)) held.push(lineOf(each, position));
  }
  held.sort((a, b) => Number(a.outcome) - Number(b.outcome) || a.outcome.localeCompare(b.outcome));

  const columns = [...new Set(failing.flatMap(({ columns }) => Object.keys(columns)))]
    .slice(0, MOST_COLUMNS)
    .filter((name) => !namesMoney(name) && !WAGER.test(name))
    .map((name) => {
      const [ofHeld, ofFailing] = [countValues(held, name), countValues(failing, name)];
      const hasFewValues = ofHeld.size <= Math.min(MOST_VALUES, held.length / ROUNDS_PER_VALUE);
      return { name, ofHeld, ofFailing, isSetting: hasFewValues && !followsResult(held, name) };
    });
  const isMarked = (line: Line): boolean =>
    columns.some(({ name, ofHeld, ofFailing, isSetting }) => {
      const value = valueIn(line, name);
      const [holding, failed] = [ofHeld.get(value) ?? 0, ofFailing.get(value) ?? 0];
      if (VOID.test(value) && holding === 0) return true;
      // A wheel of 38 pockets often agrees with one of 37, but all that fail are its own.
      const gathered = log2Choose(held.length + failing.length, failed) - log2Choose(holding + failed, failed);
      if (namesKind(name) && failed === failing.length && failed > 1 && gathered >= GATHERED_BITS) return true;
      const tellsWhoWon = value !== '' && !isResult(value);
      return isSetting && !tellsWhoWon && holding * FAILED_PER_HELD <= failed;
    });
  return new Map(all.map((each) => [each, each.failures.filter((position) => isMarked(lineOf(each, position)))]));
}
