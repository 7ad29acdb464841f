import * as z from 'zod/mini';
import type { Audit } from '../model/audit';
import type { SeriesEntry } from '../model/entry';
import { finding } from '../model/findings';
import { SiteMemory } from '../model/ledger';
import type { Places } from '../model/reading';
import type { Fit, Series } from '../model/series';
import { toHash } from '../model/values';
import { readEvents } from './chunks';
import { database, SeriesRecord, under } from './database';

export const UNREADABLE: Audit = {
  verdict: 'incomplete',
  lines: { witnessed: 'unknown', seed: 'unknown', rounds: 'unknown' },
  rounds: { matched: 0, mismatched: 0, unchecked: 0 },
  findings: [finding('record-damaged', { count: 1 })],
  cardsSeen: 0,
  learned: [],
  cardsCompared: 0,
  spoilers: false,
  fits: [],
};

const Remains = z.object({
  id: z.string(),
  origin: z.catch(z.string(), ''),
  created: z.catch(z.number(), 0),
});

/** A record that cannot be read is still listed, so that its events can be seen and exported. */
function entryOf(value: unknown): SeriesEntry {
  const record = SeriesRecord.safeParse(value).data;
  if (record) {
    const { head, created, updated, eventCount, audit, unseen } = record;
    return { ...head.header, created, updated, eventCount, audit, unseen: unseen === 1 };
  }
  const { id, origin, created } = Remains.safeParse(value).data ?? { id: '', origin: '', created: 0 };
  const times = { created, updated: created };
  return {
    id,
    source: 'restored',
    origin: origin || undefined,
    damaged: 1,
    ...times,
    eventCount: 0,
    audit: UNREADABLE,
    unseen: false,
  };
}

const newestFirst = (values: unknown[]): SeriesEntry[] => values.map(entryOf).sort((a, b) => b.created - a.created);

export async function listEntries({ origin, limit }: { origin?: string; limit?: number } = {}): Promise<SeriesEntry[]> {
  const { store } = (await database()).transaction('series');
  if (limit === undefined)
    return newestFirst(await (origin === undefined ? store.getAll() : store.index('origin').getAll(under(origin))));
  const values: unknown[] = [];
  let cursor = await (origin === undefined
    ? store.index('created').openCursor(null, 'prev')
    : store.index('origin').openCursor(under(origin), 'prev'));
  while (cursor && values.push(cursor.value) < limit) cursor = await cursor.continue();
  return newestFirst(values);
}

export async function listUnseen(limit?: number): Promise<SeriesEntry[]> {
  return newestFirst(await (await database()).getAllFromIndex('series', 'unseen', 1, limit));
}

export async function countUnseen(): Promise<number> {
  return (await database()).countFromIndex('series', 'unseen', 1);
}

export async function getEntry(id: string): Promise<SeriesEntry | undefined> {
  const value = await (await database()).get('series', id);
  return value === undefined ? undefined : entryOf(value);
}

export async function loadSeries(id: string): Promise<Series | undefined> {
  const db = await database();
  const value = await db.get('series', id);
  if (value === undefined) return undefined;
  const record = SeriesRecord.safeParse(value).data;
  const { events, damaged } = await readEvents(id, record?.chunkCount ?? (await db.count('chunks', under(id))));
  const header = record?.head.header ?? { id, source: 'restored' as const, origin: entryOf(value).origin, damaged: 1 };
  events.sort((a, b) => a.seq - b.seq);
  return { ...header, ...(damaged > 0 && { damaged }), events };
}

/** The series with a hash, seed or game id that holds the text, in any letter case. */
export async function searchEntries(text: string): Promise<SeriesEntry[]> {
  const wanted = toHash(text) ?? text.trim().toLowerCase();
  const values = await (await database()).getAll('series');
  return newestFirst(
    values.filter((value) => {
      const head = Searchable.safeParse(value).data?.head;
      return [...(head?.keys ?? []), ...(head?.seeds ?? []), ...(head?.clientSeeds ?? [])].some((held) =>
        held.toLowerCase().includes(wanted),
      );
    }),
  );
}

const Searchable = z.object({ head: z.pick(SeriesRecord.shape.head, { keys: true, seeds: true, clientSeeds: true }) });

export async function listLessons(): Promise<{ origin: string; fits: Fit[]; places: Places }[]> {
  const sites = (await (await database()).getAll('sites')).flatMap((value) => SiteMemory.safeParse(value).data ?? []);
  return sites.flatMap(({ origin, fits, places }) =>
    fits.length + Object.keys(places).length > 0 ? [{ origin, fits, places }] : [],
  );
}
