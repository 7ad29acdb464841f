import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from 'idb';
import * as z from 'zod/mini';
import { Audit } from '../model/audit';
import { SeriesState } from '../model/site-state';
import { Count } from '../model/values';
import { upgradeFromVersion1 } from './version-1';

export const DATABASE_NAME = 'fair-witness';
export const STORE_VERSION = 2;

/** One series without its events. The fields beside `state` and `audit` are the ones that are indexed or counted. */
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
  /** 1 while it waits to be judged. A number, because IndexedDB cannot index a boolean. */
  stale: z.literal([0, 1]),
  /** What the user has yet to look at: 1 for a mismatch, 2 for an alert. */
  unseen: z.literal([0, 1, 2]),
  audit: Audit,
  state: SeriesState,
});
export type SeriesRecord = z.infer<typeof SeriesRecord>;

/** Some hundreds of a series' events, or of an origin's readings. A record for each would be six times slower to read. */
export const Chunk = z.object({
  /** The series, or for readings the origin. */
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
    indexes: { key: string; created: number; origin: [string, number]; unseen: number; stale: number };
  };
  chunks: { key: [string, number]; value: unknown };
  readings: { key: [string, number]; value: unknown };
  knowledge: { key: string; value: unknown };
  sites: { key: string; value: unknown };
  visits: { key: string; value: unknown; indexes: { time: number } };
}

export type Database = IDBPDatabase<Schema>;
export const STORES = ['series', 'chunks', 'readings', 'knowledge', 'sites', 'visits'] as const;
export type Upgrade = IDBPTransaction<Schema, (typeof STORES)[number][], 'versionchange'>;

let opened: Promise<Database> | undefined;

export function database(): Promise<Database> {
  const forget = (): void => {
    opened = undefined;
  };
  opened ??= openDB<Schema>(DATABASE_NAME, STORE_VERSION, {
    upgrade(db, from, _, upgrade): void {
      if (from === 0) {
        const series = db.createObjectStore('series', { keyPath: 'id' });
        series.createIndex('created', 'created');
        series.createIndex('origin', ['origin', 'created']);
        series.createIndex('unseen', 'unseen');
        db.createObjectStore('chunks', { keyPath: ['series', 'index'] });
        db.createObjectStore('sites', { keyPath: 'origin' });
        db.createObjectStore('visits', { keyPath: 'id' }).createIndex('time', 'time');
      } else upgrade.objectStore('series').deleteIndex('key');
      upgrade.objectStore('series').createIndex('key', 'state.keys', { multiEntry: true });
      upgrade.objectStore('series').createIndex('stale', 'stale');
      db.createObjectStore('readings', { keyPath: ['series', 'index'] });
      db.createObjectStore('knowledge', { keyPath: 'origin' });
      if (from === 1) upgradeFromVersion1(upgrade).catch(() => upgrade.abort());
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
