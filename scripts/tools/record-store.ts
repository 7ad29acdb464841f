// Plays a few games and writes the whole database as a fixture. Run it once for each new version of the store:
// npx tsx scripts/tools/record-store.ts
import { writeFileSync } from 'node:fs';
import { Extension } from '../../test/harness/extension';
import { until } from '../../test/harness/wait';
import { playGame, playPair, press } from '../practice-table/player';
import { startTable } from '../practice-table/server';

const [table, extension] = await Promise.all([startTable(), Extension.launch()]);
for (const [host, options, play, verdict] of [
  ['honest.test', {}, playGame, 'Verified'],
  ['rigged.test', { mode: 'stacked-hand' }, playGame, 'Mismatch'],
  ['wheel.test', { game: 'roulette' }, playPair, 'Verified'],
  ['open.test', {}, (page) => press(page, 'new-game', 'deal'), 'Waiting'],
]) {
  const url = table.url({ host, ...options });
  await extension.enable(url);
  const page = await extension.open(url);
  await play(page);
  await until('a round', async () =>
    (await extension.storedSeries(url)).some(({ events }) => events.some(({ kind }) => kind === 'round')),
  );
  await until(verdict, async () => (await extension.tooltip(page)).startsWith(verdict));
}

const dump = await extension.control.evaluate(`(async () => {
  const result = (request) => new Promise((resolve) => { request.onsuccess = () => resolve(request.result); });
  const db = await result(indexedDB.open('fair-witness'));
  const stores = {};
  for (const name of db.objectStoreNames) {
    const store = db.transaction(name).objectStore(name);
    const indexes = [...store.indexNames].map((index) => store.index(index)).map(({ name, keyPath, multiEntry }) => ({ name, keyPath, multiEntry }));
    stores[name] = { keyPath: store.keyPath, indexes, records: await result(store.getAll()) };
  }
  return { version: db.version, stores };
})()`);
writeFileSync(
  new URL(`../../test/fixtures/formats/store-v${dump.version}.json`, import.meta.url),
  `${JSON.stringify(dump)}\n`,
  { flag: 'wx' },
);
await Promise.all([extension.close(), table.close()]);
