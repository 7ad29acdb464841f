import type { Sample } from '../../model/evidence';
import { MAX_ROWS } from '../../model/recipe';
import type { Params } from '../../model/values';
import type { Item } from '../../schemes/parts/game';
import { numberOf } from '../../schemes/parts/values';

/** A round whose outcome is a list, or rows of lists. */
export interface ListRound {
  /** Its place among the matcher's samples. */
  index: number;
  params: Params | undefined;
  /** A plain list is one row. Numbers are numbers here, however the site wrote them. */
  rows: Item[][];
  /** The items in each row. */
  count: number;
}

/** So many of some rounds may be rigged, and so differ in kind from the rest. */
export const fewOf = (count: number): number => (count < 2 ? 0 : Math.max(1, Math.floor(count / 8)));

export const holdsForMost = (rounds: readonly ListRound[], test: (round: ListRound) => boolean): boolean =>
  rounds.filter((round) => !test(round)).length <= fewOf(rounds.length);

export const hasRows = ({ outcome }: Sample): boolean => Array.isArray(outcome) && Array.isArray(outcome[0]);

function rowsOf(sample: Sample): Item[][] | undefined {
  const { outcome } = sample;
  if (!Array.isArray(outcome)) return undefined;
  const rows = hasRows(sample) ? outcome : [outcome];
  const [first] = rows;
  const isRow = (row: unknown): row is Item[] =>
    Array.isArray(row) && Array.isArray(first) && row.length === first.length && !row.some(Array.isArray);
  if (rows.length > MAX_ROWS || !rows.every(isRow) || rows[0]?.length === 0) return undefined;
  return rows.map((row) => row.map((item) => (Number.isNaN(numberOf(item)) ? item : numberOf(item))));
}

/** The samples that are lists of the commoner form, plain or in rows, and their rounds. */
export function listsAmong(all: readonly Sample[]): { samples: Sample[]; rounds: ListRound[] } {
  const lists = all.filter(rowsOf);
  const inRows = lists.filter(hasRows).length * 2 > lists.length;
  const samples = lists.filter((sample) => hasRows(sample) === inRows);
  const rounds = samples.map((sample, index): ListRound => {
    const rows = rowsOf(sample) ?? [];
    return { index, params: sample.params, rows, count: rows[0]?.length ?? 0 };
  });
  return { samples, rounds };
}

/** The names of the parameters that all the rounds have, and that a recipe can read. */
export function sharedParams(rounds: readonly Pick<ListRound | Sample, 'params'>[]): string[] {
  return Object.keys(rounds[0]?.params ?? {}).filter(
    (name) => name !== 'nonce' && /^\w{1,40}$/.test(name) && rounds.every(({ params }) => params?.[name] !== undefined),
  );
}

/** Rising or falling, by value or, as JavaScript sorts unless told, as text. */
const ORDERS: readonly ((a: Item, b: Item) => boolean)[] = [
  (a, b) => a <= b,
  (a, b) => a >= b,
  (a, b) => String(a) <= String(b),
];

export function areSorted(rounds: readonly ListRound[]): boolean {
  const long = rounds.filter(({ count }) => count > 1);
  return ORDERS.some((isBefore) =>
    holdsForMost(long, ({ rows }) =>
      rows.every((row) => row.every((item, place) => place === 0 || isBefore(row[place - 1] as Item, item))),
    ),
  );
}

/** The most times that one item is in one row. */
export function mostRepeats({ rows }: ListRound): number {
  let most = 0;
  for (const row of rows) {
    const times = new Map<Item, number>();
    for (const item of row) times.set(item, (times.get(item) ?? 0) + 1);
    most = Math.max(most, ...times.values());
  }
  return most;
}
