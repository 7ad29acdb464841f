import { browser } from 'wxt/browser';
import * as z from 'zod/mini';
import { Count, Hash } from '../model/values';

const KEY = 'checkpoints';
const MOST_KEPT = 1000;

const Stored = z.object({ scheme: z.string(), hash: Hash, links: Count, end: Hash });
/** Under this scheme, hashing `hash`, `links` times, was seen here to give `end`. */
export type StoredCheckpoint = z.infer<typeof Stored>;

/** A damaged one is passed over: it costs only a longer walk. */
export async function readCheckpoints(): Promise<StoredCheckpoint[]> {
  const stored = (await browser.storage.local.get(KEY))[KEY];
  return Array.isArray(stored) ? stored.flatMap((each) => Stored.safeParse(each).data ?? []) : [];
}

/** Checkpoints are believed, so only this browser's own walks may add one; no backup or proof carries them. */
export async function keepCheckpoint(checkpoint: StoredCheckpoint): Promise<void> {
  const others = (await readCheckpoints()).filter(
    ({ scheme, hash }) => scheme !== checkpoint.scheme || hash !== checkpoint.hash,
  );
  await browser.storage.local.set({ [KEY]: [...others, checkpoint].slice(-MOST_KEPT) });
}
