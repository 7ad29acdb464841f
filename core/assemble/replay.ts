import { emptyVisit, type LogEntry, type Visit } from '../model/site-state';
import { fileReading } from './file-reading';
import { Filing } from './filing';
import { keepLatest, LIMITS } from './limits';
import type { Transaction } from './transaction';

/** Files stored readings again, in their first order, so that a change to these rules reaches old games too. */
export async function replayLog(transaction: Transaction, entries: readonly LogEntry[]): Promise<void> {
  const { site } = transaction;
  const visits = new Map<number, Visit>();
  for (const entry of entries) {
    if ('event' in entry) {
      const state = (await transaction.get(entry.id)) ?? (await transaction.find(entry.hash ?? ''))[0];
      if (state) transaction.append(state, entry.event);
      continue;
    }
    const { seq, page, tab, reading, requests = [], spent = [] } = entry;
    const visit = visits.get(page) ?? emptyVisit('', tab, page, reading.time);
    visits.set(page, visit);
    const kept = site.requests.filter((request) => !requests.some((other) => other.seq === request.seq));
    site.requests = [...kept, ...requests].sort((a, b) => a.seq - b.seq);
    site.seq = seq - 1;
    await fileReading(new Filing(transaction, visit, reading, entry.via));
    for (const hash of spent)
      if (!site.spent.some((other) => other.hash === hash)) keepLatest(site.spent, { hash, seq }, LIMITS.spentSeeds);
  }
}

/** The log without what it says of these series. */
export function withoutSeries(entries: readonly LogEntry[], ids: ReadonlySet<string>): LogEntry[] {
  return entries.flatMap((entry): LogEntry[] => {
    if ('event' in entry) return ids.has(entry.id) ? [] : [entry];
    const stays = (_: unknown, at: number): boolean =>
      !entry.series[at]?.length || entry.series[at].some((id) => !ids.has(id));
    const statements = entry.reading.statements.filter(stays);
    if (statements.length === entry.series.length) return [entry];
    return statements.length === 0
      ? []
      : [{ ...entry, series: entry.series.filter(stays), reading: { ...entry.reading, statements } }];
  });
}
