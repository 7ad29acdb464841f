import * as z from 'zod/mini';
import type { Audit } from '../model/audit';
import type { SeriesEntry } from '../model/entry';
import { finding } from '../model/findings';
import type { Known } from '../model/knowledge';
import type { Places } from '../model/reading';
import type { Recipe } from '../model/recipe';
import type { Series } from '../model/series';
import { readChunks } from './chunks';
import { database, SeriesRecord, under } from './database';
import { listOrigins, readKnowledge, readSite } from './records';

export const UNREADABLE: Audit = {
  verdict: 'incomplete',
  lines: { witnessed: 'unknown', seed: 'unknown', rounds: 'unknown' },
  rounds: { matched: 0, mismatched: 0, unchecked: 0 },
  findings: [finding('record-damaged', { count: 1 })],
  cardsSeen: 0,
  learned: [],
  cardsCompared: 0,
  spoilers: false,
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
    const { state, created, updated, eventCount, audit, unseen } = record;
    const { rounds, betOn, revealed, seedFirst, status } = state;
    const played =
      rounds > 0 || betOn === true || (!status.recap && !seedFirst && (revealed ?? status.ended) !== undefined);
    const keys = state.keys.flatMap((key) => (key.startsWith('round:') ? [] : key.replace(/^(?:id|next|bet):/, '')));
    const terms = [...keys, ...state.seeds, ...state.clientSeeds].join('\n').toLowerCase();
    return { ...state.header, created, updated, eventCount, audit, played, unseen: unseen > 0, terms };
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
    played: false,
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

/** Every series, a page at a time and in no useful order. Writes go on between the pages. */
export async function* pagesOfEntries(size: number): AsyncGenerator<SeriesEntry[]> {
  const db = await database();
  const read = async (after?: string): Promise<[string[], unknown[]]> => {
    const { store } = db.transaction('series');
    const range = after === undefined ? null : IDBKeyRange.lowerBound(after, true);
    return Promise.all([store.getAllKeys(range, size), store.getAll(range, size)]);
  };
  for (let [ids, values] = await read(); ids.length > 0; ) {
    // The next page is fetched while this one is parsed.
    const next = read(ids.at(-1));
    yield values.map(entryOf);
    [ids, values] = await next;
  }
}

/** About `count` of a site's series, the latest of those begun before a time. Series begun together are never parted. */
export async function listEarlier(origin: string, before: number, count: number): Promise<SeriesEntry[]> {
  const index = (await database()).transaction('series').store.index('origin');
  const since = (first: [string, number]): IDBKeyRange => IDBKeyRange.bound(first, [origin, before], false, true);
  const latest = await index.openKeyCursor(since([origin, -1]), 'prev');
  const earliest = await latest?.advance(count);
  return newestFirst(await index.getAll(since(earliest?.key ?? [origin, -1])));
}

export async function listUnseen(limit?: number): Promise<SeriesEntry[]> {
  return newestFirst(await (await database()).getAllFromIndex('series', 'unseen', IDBKeyRange.lowerBound(1), limit));
}

/** How many mismatches and alerts the user has not looked at, or how many mismatches alone. */
export async function countUnseen(only?: 'mismatches'): Promise<number> {
  return (await database()).countFromIndex('series', 'unseen', only ? 1 : IDBKeyRange.lowerBound(1));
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
  const { items: events, damaged } = await readChunks(
    'chunks',
    id,
    record?.chunkCount ?? (await db.count('chunks', under(id))),
  );
  const header = record?.state.header ?? { id, source: 'restored' as const, origin: entryOf(value).origin, damaged: 1 };
  events.sort((a, b) => a.seq - b.seq);
  return { ...header, ...(damaged > 0 && { damaged }), events };
}

export async function listLessons(): Promise<{ origin: string; known: Known[]; places: Places; recipes?: Recipe[] }[]> {
  const all = (await listOrigins()).map(async (origin) => {
    const [{ known, recipes }, { places }] = await Promise.all([readKnowledge(origin), readSite(origin)]);
    return { origin, known, places, recipes };
  });
  return (await Promise.all(all)).filter(({ known, places }) => known.length + Object.keys(places).length > 0);
}
