import { resume } from '../../core/assemble/resume';
import type { Transaction } from '../../core/assemble/transaction';
import type { DatedSeries } from '../../core/exports/backup';
import type { Audit } from '../../core/model/audit';
import type { SeriesEvent } from '../../core/model/events';
import type { Command, CommandResults } from '../../core/model/messages';
import type { SeriesHeader } from '../../core/model/series';
import { getEntry } from '../../core/store/read';
import { SAVE_INTERRUPTED } from '../../core/ui/sentences/background';
import { auditOf, settled } from './judging';
import { Update } from './update';
import { inTurn } from './writer';

type Parts = Extract<Command, { type: 'save' }>['parts'];
type Outcome = keyof CommandResults['save'];

/** The parts so far of long series. Nothing is stored before the last, so that half a series can never pass. */
const arriving = new Map<string, SeriesEvent[]>();

const identity = (event: SeriesEvent): string =>
  JSON.stringify(
    Object.entries(event)
      .filter(([, value]) => value !== undefined)
      .sort(([a], [b]) => (a < b ? -1 : 1)),
  );

async function merge(transaction: Transaction, header: SeriesHeader, events: SeriesEvent[]): Promise<Outcome> {
  const held = await transaction.get(header.id);
  const copy = { ...header, id: `${header.id}+` };
  if (!held && (await getEntry(header.id))) return merge(transaction, copy, events);
  const known = new Set(held ? (await transaction.events(held)).map(identity) : []);
  const fresh = held ? events.filter((event) => !known.has(identity(event))) : events;
  if (held && fresh.length === 0) return 'unchanged';
  // What this browser witnessed stays apart from what a file says.
  if (held && (held.header.source !== header.source || held.header.origin !== header.origin)) {
    return merge(transaction, copy, events);
  }
  const state = held ?? transaction.create(header);
  for (const event of fresh) transaction.append(state, event);
  if (!held) await resume(transaction, state, events);
  return held ? 'merged' : 'added';
}

/** The series that these parts complete. */
function wholeSeries(parts: Parts): DatedSeries[] {
  return parts.flatMap(({ header, dates, from, events, last }): DatedSeries[] => {
    const all = from === 0 ? [] : arriving.get(header.id);
    if (all?.length !== from) throw new Error(SAVE_INTERRUPTED);
    for (const event of events) all.push(event);
    arriving.set(header.id, all);
    if (!last) return [];
    arriving.delete(header.id);
    const source = header.source === 'captured' ? 'restored' : header.source;
    return [{ ...header, source, dates, events: all.sort((a, b) => a.seq - b.seq) }];
  });
}

/** Stores imported and restored series. It only ever adds, and nothing that it adds counts as witnessed. */
export async function save(parts: Parts): Promise<CommandResults['save']> {
  const all = wholeSeries(parts);
  const counts = { added: 0, merged: 0, unchanged: 0 };
  const audits = new Map<string, Audit | undefined>();
  // Two parts under one id are merged, and so are judged once they are stored.
  for (const series of all)
    audits.set(series.id, audits.has(series.id) ? undefined : await auditOf(series).catch(() => undefined));
  await inTurn(async (): Promise<void> => {
    const updates = new Map<string, Update>();
    for (const { events, dates, ...header } of all) {
      const origin = header.origin ?? '';
      const update = updates.get(origin) ?? (await Update.open(origin));
      updates.set(origin, update);
      if (dates) update.dates.set(header.id, dates);
      counts[await merge(update.transaction, header, events)]++;
    }
    for (const update of updates.values()) await update.store(undefined, audits);
  });
  await settled();
  return counts;
}
