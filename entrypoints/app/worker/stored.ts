import { Audit } from '../../../core/model/audit';
import type { SeriesEntry } from '../../../core/model/entry';
import type { Series } from '../../../core/model/series';
import type { SeriesRow } from '../../../core/model/snapshot';
import type { Verdict } from '../../../core/model/verdict';
import { storedRow } from '../../../core/store/live-rows';
import { getEntry, loadSeries, pagesOfEntries } from '../../../core/store/read';
import { inspect } from '../../../core/ui/actions/inspect';
import type { Snapshot } from '../../../core/ui/app/series/source';
import { messageOf, SERIES_GONE } from '../../../core/ui/app/words';
import { show } from './shown';

/** Few enough that the page takes them in without a pause. */
const ROWS_AT_ONCE = 2000;

export async function* listRows(): AsyncGenerator<SeriesRow[]> {
  for await (const entries of pagesOfEntries(ROWS_AT_ONCE)) yield entries.map(storedRow);
}

export async function loadOrThrow(id: string): Promise<Series> {
  const series = await loadSeries(id);
  if (!series) throw new Error(SERIES_GONE);
  return series;
}

/** Whether the audit that the store keeps for its lists is another. Parsing puts the keys in the stored order. */
function isOutdated(entry: SeriesEntry, audit: Audit): boolean {
  return JSON.stringify(entry.audit) !== JSON.stringify(Audit.safeParse(audit).data);
}

export async function showStored(
  id: string,
  roots: string[],
): Promise<{ snapshot: Snapshot; outdated: boolean } | null> {
  // The entry is read first: if play goes on meanwhile, its count is too low and the background refuses the audit.
  const entry = await getEntry(id);
  const series = entry && (await loadSeries(id));
  if (!entry || !series) return null;
  const snapshot = show(await inspect(series, roots), entry);
  return { snapshot, outdated: isOutdated(entry, snapshot.audit) };
}

export interface Rechecked {
  verdicts: { id: string; verdict: Verdict }[];
  /** Only those that differ from the stored ones. */
  audits: { id: string; eventCount: number; audit: Audit }[];
  failures: string[];
}

export async function recheck(ids: string[], roots: string[]): Promise<Rechecked> {
  const result: Rechecked = { verdicts: [], audits: [], failures: [] };
  async function one(id: string): Promise<void> {
    const entry = await getEntry(id);
    const { audit } = (await inspect(await loadOrThrow(id), roots)).examination;
    result.verdicts.push({ id, verdict: audit.verdict });
    if (entry && isOutdated(entry, audit)) result.audits.push({ id, eventCount: entry.eventCount, audit });
  }
  await Promise.all(ids.map((id) => one(id).catch((error) => result.failures.push(`${id}: ${messageOf(error)}`))));
  return result;
}
