import { browser } from 'wxt/browser';
import * as z from 'zod/mini';
import type { FieldValue } from '../model/pointing';
import { SeenFields } from '../model/seen-fields';
import { database } from './database';

// Small values lie among the site's visits, which no export or backup reads, and which go with the site or with age.
// The values of a field that the user pointed at may be a token, so they stay in session storage, which is never on disk.

/** Small values are dropped once the site has had so many later readings, or after so long. */
const LATER_READINGS = 4000;
const AGE_MS = 14 * 24 * 3_600_000;
const MOST_POINTED = 2000;
const DELETED_UNTIL = 'deletedUntil';

const List = z.array(SeenFields);
const Batch = z.object({ id: z.string(), time: z.number(), seen: List });

const idOf = (origin: string, seq: number): string => `${origin} small ${String(Math.max(0, seq)).padStart(16, '0')}`;
const upTo = (origin: string, seq = Number.MAX_SAFE_INTEGER): IDBKeyRange =>
  IDBKeyRange.bound(idOf(origin, 0), idOf(origin, seq));
const keyOf = (origin: string): string => `pointed:${origin}`;

export async function keepSmallValues(origin: string, seq: number, seen: SeenFields[]): Promise<void> {
  const { store, done } = (await database()).transaction('visits', 'readwrite', { durability: 'relaxed' });
  const batch = { id: idOf(origin, seq), time: Date.now(), seen };
  await Promise.all([store.delete(upTo(origin, seq - LATER_READINGS)), store.put(batch), done]);
}

/** Leaves of each message's small values only those that `kept` returns. */
export async function pruneSmallValues(origin: string, kept: (fields: FieldValue[]) => FieldValue[]): Promise<void> {
  const { store, done } = (await database()).transaction('visits', 'readwrite');
  const writes = (await store.getAll(upTo(origin))).map((value) => {
    const batch = Batch.safeParse(value).data;
    if (!batch) return undefined;
    const seen = batch.seen.map((each) => ({ ...each, fields: kept(each.fields) }));
    const isSame = seen.every(({ fields }, at) => fields.length === batch.seen[at]?.fields.length);
    const pruned = { ...batch, seen };
    return isSame ? undefined : store.put(pruned);
  });
  await Promise.all([...writes, done]);
}

export async function readSmallValues(origin: string): Promise<SeenFields[]> {
  const batches = (await (await database()).getAll('visits', upTo(origin))).flatMap(
    (value) => Batch.safeParse(value).data ?? [],
  );
  return batches.flatMap(({ time, seen }) => (Date.now() - time < AGE_MS ? seen : []));
}

export async function readPointedValues(origin: string): Promise<SeenFields[]> {
  return List.safeParse((await browser.storage.session.get(keyOf(origin)))[keyOf(origin)]).data ?? [];
}

export function writePointedValues(origin: string, seen: SeenFields[]): Promise<void> {
  if (seen.length === 0) return browser.storage.session.remove(keyOf(origin));
  return browser.storage.session.set({ [keyOf(origin)]: seen.slice(-MOST_POINTED) });
}

const soughtKey = (origin: string): string => `sought:${origin}`;

/** By field, how many values it must have before the site's results are sought again. */
export async function readSought(origin: string): Promise<Record<string, number>> {
  const key = soughtKey(origin);
  return z.record(z.string(), z.number()).safeParse((await browser.storage.session.get(key))[key]).data ?? {};
}

export function writeSought(origin: string, counts: Record<string, number>): Promise<void> {
  if (Object.keys(counts).length === 0) return browser.storage.session.remove(soughtKey(origin));
  return browser.storage.session.set({ [soughtKey(origin)]: counts });
}

/** `until`: when the games that are being deleted were last played. An open page still remembers their values. */
export async function dropSeenFields(origin: string, until: number): Promise<void> {
  await browser.storage.session.set({ [DELETED_UNTIL]: Math.max(until, await readDeletedUntil()) });
  await Promise.all([
    (await database()).delete('visits', upTo(origin)),
    writePointedValues(origin, []),
    writeSought(origin, {}),
  ]);
}

/** What was seen up to this time may be of a deleted game. It names no site, since nothing of a deleted one may stay. */
export async function readDeletedUntil(): Promise<number> {
  return z.number().safeParse((await browser.storage.session.get(DELETED_UNTIL))[DELETED_UNTIL]).data ?? 0;
}
