import 'fake-indexeddb/auto';
import { readFileSync } from 'node:fs';
import { openDB } from 'idb';
import { beforeAll, expect, test } from 'vitest';
import { audit } from '../../../core/examine';
import { Series } from '../../../core/model/series';
import { chunksToAppend, readEvents } from '../../../core/store/chunks';
import { database } from '../../../core/store/database';
import { listEntries, listLessons, listUnseen, loadSeries, searchEntries } from '../../../core/store/read';
import { commit, readSite, readVisit } from '../../../core/store/records';

const { version, stores } = JSON.parse(
  readFileSync(new URL('../../fixtures/formats/store-v1.json', import.meta.url), 'utf8'),
);
const hostOf = ({ origin }) => new URL(origin).hostname;

beforeAll(async () => {
  const db = await openDB('fair-witness', version, {
    upgrade(db) {
      for (const [name, { keyPath, indexes, records }] of Object.entries(stores)) {
        const store = db.createObjectStore(name, { keyPath });
        for (const { name, keyPath, multiEntry } of indexes) store.createIndex(name, keyPath, { multiEntry });
        for (const record of records) store.put(record);
      }
    },
  });
  db.close();
});

test('a store of version 1 opens whole, and gives the verdicts that it was saved with', async () => {
  const entries = await listEntries();
  const played = [];
  for (const entry of entries) {
    const series = Series.parse(await loadSeries(entry.id));
    expect(series.events).toHaveLength(entry.eventCount);
    expect(audit(series).verdict).toBe(entry.audit.verdict);
    if (series.events.some(({ kind }) => kind === 'round')) played.push(`${hostOf(entry)} ${entry.audit.verdict}`);
  }
  expect(entries).toHaveLength(stores.series.records.length);
  expect(played).toEqual(['open.test waiting', 'wheel.test verified', 'rigged.test mismatch', 'honest.test verified']);
  expect((await listUnseen()).map(hostOf)).toEqual(['rigged.test']);
  expect(await listLessons()).toHaveLength(stores.sites.records.filter(({ fits }) => fits.length > 0).length);
  for (const site of stores.sites.records) expect(await readSite(site.origin)).toMatchObject(site);
  for (const visit of stores.visits.records) expect(await readVisit(visit.id)).toMatchObject(visit);
});

test('a series is found by its hash, its seed or a part of its client seed, in any letter case', async () => {
  const { id, audit } = (await listEntries()).at(-1);
  for (const text of [`0x${audit.commitment.toUpperCase()}`, audit.serverSeed, audit.clientSeed.slice(2)]) {
    expect((await searchEntries(text)).map((entry) => entry.id)).toEqual([id]);
  }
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
    const chunks = await chunksToAppend('long', count, part);
    await commit({ chunks });
    count = chunks.at(-1).index + 1;
  }
  expect(count).toBeGreaterThan(2);
  expect(await readEvents('long', count)).toEqual({ events, damaged: 0 });

  const db = await database();
  const chunk = await db.get('chunks', ['long', 1]);
  await db.put('chunks', { ...chunk, json: chunk.json.replace('é', 'e') });
  const read = await readEvents('long', count);
  expect([read.damaged, read.events.length]).toEqual([1, events.length - JSON.parse(chunk.json).length]);
});
