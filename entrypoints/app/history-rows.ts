import type { SeriesRow } from '../../core/model/snapshot';
import { LiveRows } from '../../core/store/live-rows';
import type { Runner } from './runner';

/** Past so many changed series, as after a restore, a worker reads the whole list again. */
const MOST_CHANGES = 2000;

/** Kept while a series is looked at, so that the way back reads nothing twice. */
let held: { rows: LiveRows; isWhole: boolean } | undefined;
const listeners = new Set<() => void>();

function announce(): void {
  for (const listener of listeners) listener();
}

export function onRowsChange(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Every stored series, newest first. */
export async function readRows(runner: Runner): Promise<readonly SeriesRow[]> {
  if (held?.isWhole && held.rows.changes <= MOST_CHANGES) return held.rows.current();
  held?.rows.close();
  const fresh = { rows: new LiveRows(announce), isWhole: false };
  held = fresh;
  for await (const page of runner.stream('listRows')) fresh.rows.add(page);
  fresh.isWhole = true;
  return fresh.rows.current();
}
