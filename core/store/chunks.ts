import { hex } from '@scure/base';
import type { SeriesEvent } from '../model/events';
import type { LogEntry } from '../model/site-state';
import { Chunk, database, under } from './database';

/** Small enough to rewrite with each bet, large enough that a million rounds are a few thousand records. */
const CHUNK_LENGTH = 48_000;

/** What the chunks of each store hold. */
interface Items {
  chunks: SeriesEvent;
  readings: LogEntry;
}

async function digestOf(json: string): Promise<string> {
  return hex.encode(new Uint8Array(await crypto.subtle.digest('SHA-256', new TextEncoder().encode(json))));
}

async function intact(value: unknown): Promise<Chunk | undefined> {
  const chunk = Chunk.safeParse(value).data;
  return chunk && chunk.digest === (await digestOf(chunk.json)) ? chunk : undefined;
}

/** What was appended under a key, in that order, from as many of its `chunkCount` chunks as can be read. */
export async function readChunks<Store extends keyof Items>(
  store: Store,
  key: string,
  chunkCount: number,
): Promise<{ items: Items[Store][]; damaged: number }> {
  const values = chunkCount === 0 ? [] : await (await database()).getAll(store, under(key), chunkCount);
  const items: Items[Store][] = [];
  let read = 0;
  // The digests are worked out off this thread while it parses.
  for (const pending of values.map(intact)) {
    const chunk = await pending;
    if (!chunk) continue;
    for (const item of JSON.parse(chunk.json) as Items[Store][]) items.push(item);
    read++;
  }
  return { items, damaged: chunkCount - read };
}

/** The chunks to put so that a key gains these items. A damaged last chunk is left as it is. */
export async function chunksToAppend<Store extends keyof Items>(
  store: Store,
  key: string,
  chunkCount: number,
  added: readonly Items[Store][],
): Promise<Chunk[]> {
  if (added.length === 0) return [];
  const last = chunkCount === 0 ? undefined : await intact(await (await database()).get(store, [key, chunkCount - 1]));
  const tail = last && last.json.length < CHUNK_LENGTH ? last : undefined;
  const texts: string[] = [];
  let items = tail ? [tail.json.slice(1, -1)] : [];
  let length = tail?.json.length ?? 0;
  for (const each of added) {
    const item = JSON.stringify(each);
    items.push(item);
    length += item.length + 1;
    if (length < CHUNK_LENGTH) continue;
    texts.push(`[${items.join()}]`);
    [items, length] = [[], 0];
  }
  if (items.length > 0) texts.push(`[${items.join()}]`);
  const first = tail?.index ?? chunkCount;
  return Promise.all(
    texts.map(async (json, offset) => ({ series: key, index: first + offset, json, digest: await digestOf(json) })),
  );
}

/** How many chunks a key has once these have been put. */
export const countWith = (chunks: readonly Chunk[], before: number): number => (chunks.at(-1)?.index ?? before - 1) + 1;
