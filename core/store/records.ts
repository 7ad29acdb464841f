import { SiteKnowledge } from '../model/evidence';
import { emptySite, SiteState, Visit } from '../model/site-state';
import { type Chunk, database, SeriesRecord, STORES, under } from './database';

export async function readRecord(id: string): Promise<SeriesRecord | undefined> {
  return SeriesRecord.safeParse(await (await database()).get('series', id)).data;
}

/** The ids of the series with a hash or other key, in the order that they began. */
export async function findIds(key: string): Promise<string[]> {
  return (await database()).getAllKeysFromIndex('series', 'key', key);
}

export async function idsOfSite(origin: string): Promise<string[]> {
  return (await database()).getAllKeysFromIndex('series', 'origin', under(origin));
}

export async function readSite(origin: string): Promise<SiteState> {
  const value = await (await database()).get('sites', origin);
  if (value === undefined) return emptySite(origin);
  // With its count lost, a site goes on from a number that no earlier event can have reached.
  return SiteState.safeParse(value).data ?? emptySite(origin, Date.now());
}

export async function listOrigins(): Promise<string[]> {
  return (await database()).getAllKeys('sites');
}

export async function listStale(): Promise<string[]> {
  return (await database()).getAllKeysFromIndex('series', 'stale', 1);
}

export async function readKnowledge(origin: string): Promise<SiteKnowledge> {
  return (
    SiteKnowledge.safeParse(await (await database()).get('knowledge', origin)).data ?? {
      origin,
      known: [],
      samples: [],
    }
  );
}

export async function readVisit(id: string): Promise<Visit | undefined> {
  return Visit.safeParse(await (await database()).get('visits', id)).data;
}

export interface Changes {
  records?: SeriesRecord[];
  chunks?: Chunk[];
  readings?: Chunk[];
  knowledge?: SiteKnowledge[];
  site?: SiteState;
  visit?: Visit;
  // These go first, so a series or an origin's readings can be replaced.
  deleted?: string[];
  deletedReadings?: string;
  /** An origin of which nothing may stay. */
  deletedSite?: string;
  /** It can all be worked out again, so it need not wait for the disk. */
  derived?: boolean;
}

/** Writes all of it or none. When this resolves, it is on disk. */
export async function commit(changes: Changes): Promise<void> {
  const { records, chunks, readings, knowledge, site, visit, deleted = [], deletedSite, derived } = changes;
  const transaction = (await database()).transaction(STORES, 'readwrite', {
    durability: derived ? 'relaxed' : 'strict',
  });
  const writes: Promise<unknown>[] = [transaction.done];
  const remove = (store: (typeof STORES)[number], key: string | IDBKeyRange): unknown =>
    writes.push(transaction.objectStore(store).delete(key));
  const puts = { series: records, chunks, readings, knowledge, sites: site && [site], visits: visit && [visit] };
  try {
    for (const id of deleted) remove('series', id) && remove('chunks', under(id));
    const log = changes.deletedReadings ?? deletedSite;
    if (log !== undefined) remove('readings', under(log));
    if (deletedSite !== undefined) {
      for (const store of ['sites', 'knowledge'] as const) remove(store, deletedSite);
      remove('visits', IDBKeyRange.bound(`${deletedSite} `, `${deletedSite}!`));
    }
    for (const store of STORES)
      for (const value of puts[store] ?? []) writes.push(transaction.objectStore(store).put(value));
  } catch (error) {
    // A put that throws leaves the earlier ones pending, and they would commit by themselves.
    transaction.abort();
    await Promise.allSettled(writes);
    throw error;
  }
  await Promise.all(writes);
}

/** Forgets the documents not heard from since `time`. No event is among what they hold. */
export async function dropVisitsBefore(time: number): Promise<void> {
  const db = await database();
  const ids = await db.getAllKeysFromIndex('visits', 'time', IDBKeyRange.upperBound(time));
  const { store, done } = db.transaction('visits', 'readwrite');
  await Promise.all([...ids.map((id) => store.delete(id)), done]);
}
