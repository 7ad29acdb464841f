import { inspect } from '../../../core/actions/inspect';
import type { Audit } from '../../../core/model/audit';
import type { Series } from '../../../core/model/series';
import type { SeriesRow } from '../../../core/model/snapshot';
import { getEntry, listEntries, loadSeries, searchEntries } from '../../../core/store/read';
import type { Snapshot } from '../../../core/ui/history/series/source';
import { messageOf, SERIES_GONE } from '../../../core/ui/history/words';
import { rowOf, show } from './shown';

export async function listRows(): Promise<SeriesRow[]> {
  return (await listEntries({})).map((entry) => rowOf(entry, entry.audit, entry));
}

export async function search(text: string): Promise<Set<string>> {
  return new Set((await searchEntries(text)).map(({ id }) => id));
}

export async function loadOrThrow(id: string): Promise<Series> {
  const series = await loadSeries(id);
  if (!series) throw new Error(SERIES_GONE);
  return series;
}

/** `outdated`: the audit that the store keeps for its lists is not this one. */
export async function showStored(
  id: string,
  roots: string[],
): Promise<{ snapshot: Snapshot; outdated: boolean } | null> {
  // The entry is read first: if play goes on meanwhile, its count is too low and the background refuses the audit.
  const entry = await getEntry(id);
  const series = entry && (await loadSeries(id));
  if (!entry || !series) return null;
  const snapshot = show(await inspect(series, roots), entry);
  const gist = ({ verdict, rounds }: Audit): string =>
    [verdict, rounds.matched, rounds.mismatched, rounds.unchecked].join();
  return { snapshot, outdated: gist(entry.audit) !== gist(snapshot.audit) };
}

export interface Rechecked {
  audits: { id: string; eventCount: number; audit: Audit }[];
  failures: string[];
}

export async function recheck(rows: Pick<SeriesRow, 'id' | 'eventCount'>[], roots: string[]): Promise<Rechecked> {
  const result: Rechecked = { audits: [], failures: [] };
  for (const { id, eventCount } of rows) {
    try {
      const { examination } = await inspect(await loadOrThrow(id), roots);
      result.audits.push({ id, eventCount, audit: examination.audit });
    } catch (error) {
      result.failures.push(`${id}: ${messageOf(error)}`);
    }
  }
  return result;
}
