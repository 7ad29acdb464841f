import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import * as z from 'zod/mini';
import { Audit } from '../model/audit';
import { Head } from '../model/ledger';
import { Count } from '../model/values';

export const DATABASE_NAME = 'fair-witness';
export const STORE_VERSION = 1;

/** One series without its events. The fields beside `head` and `audit` are the ones that are indexed or counted. */
export const SeriesRecord = z.object({
  id: z.string(),
  /** Empty for an import that names no site. */
  origin: z.string(),
  created: Count,
  updated: Count,
  eventCount: Count,
  chunkCount: Count,
  /** `eventCount` at the last full audit. */
  audited: Count,
  /** A number, because IndexedDB cannot index a boolean. */
  unseen: z.literal([0, 1]),
  audit: Audit,
  head: Head,
});
export type SeriesRecord = z.infer<typeof SeriesRecord>;

/** Some hundreds of a series' events. A record for each event would be six times slower to read. */
export const Chunk = z.object({
  series: z.string(),
  index: Count,
  /** A JSON array, only ever extended. */
  json: z.string(),
  /** SHA-256 of `json`. The events were parsed when they entered; this shows that they are as they were. */
  digest: z.string(),
});
export type Chunk = z.infer<typeof Chunk>;

// Values are `unknown` because a record may be damaged: each is parsed as it is read.
interface Schema extends DBSchema {
  series: {
    key: string;
    value: unknown;
    indexes: { key: string; created: number; origin: [string, number]; unseen: number };
  };
  chunks: { key: [string, number]; value: unknown };
  sites: { key: string; value: unknown };
  visits: { key: string; value: unknown; indexes: { time: number } };
}

export type Database = IDBPDatabase<Schema>;

let opened: Promise<Database> | undefined;

export function database(): Promise<Database> {
  const forget = (): void => {
    opened = undefined;
  };
  opened ??= openDB<Schema>(DATABASE_NAME, STORE_VERSION, {
    upgrade(db): void {
      const series = db.createObjectStore('series', { keyPath: 'id' });
      series.createIndex('key', 'head.keys', { multiEntry: true });
      series.createIndex('created', 'created');
      series.createIndex('origin', ['origin', 'created']);
      series.createIndex('unseen', 'unseen');
      db.createObjectStore('chunks', { keyPath: ['series', 'index'] });
      db.createObjectStore('sites', { keyPath: 'origin' });
      db.createObjectStore('visits', { keyPath: 'id' }).createIndex('time', 'time');
    },
    blocking(_old, _next, event): void {
      (event.target as IDBDatabase).close();
      forget();
    },
    terminated: forget,
  }).catch((error: unknown): never => {
    forget();
    throw error;
  });
  return opened;
}

/** The keys `[first, n]` for every number n. */
export const under = (first: string): IDBKeyRange => IDBKeyRange.bound([first, 0], [first, Number.POSITIVE_INFINITY]);
