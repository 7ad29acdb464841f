import { emptyMemory, SiteMemory, Visit } from '../model/ledger';
import { type Chunk, database, SeriesRecord, under } from './database';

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

export async function readSite(origin: string): Promise<SiteMemory> {
  const value = await (await database()).get('sites', origin);
  if (value === undefined) return emptyMemory(origin);
  // With its count lost, a site goes on from a number that no earlier event can have reached.
  return SiteMemory.safeParse(value).data ?? { ...emptyMemory(origin), seq: Date.now() };
}

export async function readVisit(id: string): Promise<Visit | undefined> {
  return Visit.safeParse(await (await database()).get('visits', id)).data;
}

export interface Changes {
  records?: SeriesRecord[];
  chunks?: Chunk[];
  site?: SiteMemory;
  visit?: Visit;
  deleted?: string[];
}

/** Writes all of it or none. When this resolves, it is on disk. */
export async function commit({ records = [], chunks = [], site, visit, deleted = [] }: Changes): Promise<void> {
  const transaction = (await database()).transaction(['series', 'chunks', 'sites', 'visits'], 'readwrite', {
    durability: 'strict',
  });
  const writes: Promise<unknown>[] = [transaction.done];
  try {
    for (const record of records) writes.push(transaction.objectStore('series').put(record));
    for (const chunk of chunks) writes.push(transaction.objectStore('chunks').put(chunk));
    if (site) writes.push(transaction.objectStore('sites').put(site));
    if (visit) writes.push(transaction.objectStore('visits').put(visit));
    for (const id of deleted)
      writes.push(transaction.objectStore('series').delete(id), transaction.objectStore('chunks').delete(under(id)));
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
