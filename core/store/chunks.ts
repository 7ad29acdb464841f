import { hex } from '@scure/base';
import type { SeriesEvent } from '../model/events';
import { Chunk, database, under } from './database';

/** Small enough to rewrite with each bet, large enough that a million rounds are a few thousand records. */
const CHUNK_LENGTH = 48_000;

async function digestOf(json: string): Promise<string> {
  return hex.encode(new Uint8Array(await crypto.subtle.digest('SHA-256', new TextEncoder().encode(json))));
}

async function intact(value: unknown): Promise<Chunk | undefined> {
  const chunk = Chunk.safeParse(value).data;
  return chunk && chunk.digest === (await digestOf(chunk.json)) ? chunk : undefined;
}

/** A series' events in the order stored, from as many of its `chunkCount` chunks as can be read. */
export async function readEvents(id: string, chunkCount: number): Promise<{ events: SeriesEvent[]; damaged: number }> {
  const values = chunkCount === 0 ? [] : await (await database()).getAll('chunks', under(id), chunkCount);
  const events: SeriesEvent[] = [];
  let read = 0;
  // The digests are worked out off this thread while it parses.
  for (const pending of values.map(intact)) {
    const chunk = await pending;
    if (!chunk) continue;
    for (const event of JSON.parse(chunk.json) as SeriesEvent[]) events.push(event);
    read++;
  }
  return { events, damaged: chunkCount - read };
}

/** The chunks to put so that a series gains these events. A damaged last chunk is left as it is. */
export async function chunksToAppend(id: string, chunkCount: number, events: readonly SeriesEvent[]): Promise<Chunk[]> {
  if (events.length === 0) return [];
  const last =
    chunkCount === 0 ? undefined : await intact(await (await database()).get('chunks', [id, chunkCount - 1]));
  const tail = last && last.json.length < CHUNK_LENGTH ? last : undefined;
  const texts: string[] = [];
  let items = tail ? [tail.json.slice(1, -1)] : [];
  let length = tail?.json.length ?? 0;
  for (const event of events) {
    const item = JSON.stringify(event);
    items.push(item);
    length += item.length + 1;
    if (length < CHUNK_LENGTH) continue;
    texts.push(`[${items.join()}]`);
    [items, length] = [[], 0];
  }
  if (items.length > 0) texts.push(`[${items.join()}]`);
  const first = tail?.index ?? chunkCount;
  return Promise.all(
    texts.map(async (json, offset) => ({ series: id, index: first + offset, json, digest: await digestOf(json) })),
  );
}
