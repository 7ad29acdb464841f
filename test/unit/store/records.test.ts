import 'fake-indexeddb/auto';
import { beforeAll, expect, test } from 'vitest';
import { chunksToAppend, readChunks } from '../../../core/store/chunks';
import { database } from '../../../core/store/database';
import { listEntries, pagesOfEntries } from '../../../core/store/read';
import { commit } from '../../../core/store/records';
import { searchRows } from '../../../core/ui/app/list/filter';
import { fill, fixture } from './stores';

beforeAll(() => fill(indexedDB, fixture(1)));

test('a series is found by its hash, its seed or a part of its client seed, in any letter case', async () => {
  const { id, audit } = (await listEntries()).at(-1);
  for (const text of [`0x${audit.commitment.toUpperCase()}`, audit.serverSeed, audit.clientSeed.slice(2)]) {
    expect(searchRows(await listEntries(), text).map((entry) => entry.id)).toEqual([id]);
  }
});

test('pages hold each series once', async () => {
  const ids = [];
  for await (const page of pagesOfEntries(2)) ids.push(...page.map(({ id }) => id));
  expect(ids.length).toBeGreaterThan(2);
  expect(ids.sort()).toEqual((await listEntries()).map(({ id }) => id).sort());
});

test('events come back in order across chunks, and a damaged chunk hides no other', async () => {
  const events = Array.from({ length: 3000 }, (_, seq) => ({
    kind: 'round',
    seq,
    time: 0,
    began: 0,
    outcome: `é${seq}`,
  }));
  let count = 0;
  for (const part of [events.slice(0, 1), events.slice(1, 1500), events.slice(1500)]) {
    const chunks = await chunksToAppend('chunks', 'long', count, part);
    await commit({ chunks });
    count = chunks.at(-1).index + 1;
  }
  expect(count).toBeGreaterThan(2);
  expect(await readChunks('chunks', 'long', count)).toEqual({ items: events, damaged: 0 });

  const db = await database();
  const chunk = await db.get('chunks', ['long', 1]);
  await db.put('chunks', { ...chunk, json: chunk.json.replace('é', 'e') });
  const read = await readChunks('chunks', 'long', count);
  expect([read.damaged, read.items.length]).toEqual([1, events.length - JSON.parse(chunk.json).length]);
});
