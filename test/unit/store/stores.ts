// Recorded stores, and a browser that starts on one.
import { readFileSync } from 'node:fs';
import { IDBFactory } from 'fake-indexeddb';
import { Browser } from '../../harness/background';

export const fixture = (version: number) =>
  JSON.parse(readFileSync(new URL(`../../fixtures/formats/store-v${version}.json`, import.meta.url), 'utf8'));

export const resultOf = (request) =>
  new Promise((resolve, reject) =>
    Object.assign(request, { onsuccess: () => resolve(request.result), onerror: reject }),
  );

export async function fill(factory, { version, stores }) {
  const request = factory.open('fair-witness', version);
  request.onupgradeneeded = () => {
    for (const [name, { keyPath, indexes, records }] of Object.entries(stores)) {
      const store = request.result.createObjectStore(name, { keyPath });
      for (const { name, keyPath, multiEntry } of indexes) store.createIndex(name, keyPath, { multiEntry });
      for (const record of records) store.put(record);
    }
  };
  (await resultOf(request)).close();
  return factory;
}

/** A browser whose background has just started on this store, a little after it was recorded. */
export async function browserWith(dump, host: string, factory?) {
  const { origin } = dump.stores.sites.records.find((site) => site.origin.includes(host));
  const browser = new Browser(origin);
  browser.disk.indexedDB = factory ?? (await fill(new IDBFactory(), dump));
  browser.wait(Math.max(...dump.stores.visits.records.map(({ time }) => time || 0)) + 60_000 - browser.clock);
  // The recorded documents have used the low numbers.
  browser.ids = 10_000;
  browser.restartWorker();
  return browser;
}
