// Runs in a page of the extension.
import { exportFile } from '../../core/ui/actions/export-file';

const answerOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** All of the extension's storage as one text, and then each export of these series. */
export async function everythingKept(series) {
  const stored = [await chrome.storage.local.get(), await chrome.storage.session.get()];
  for (const { name } of await indexedDB.databases()) {
    const database = await answerOf(indexedDB.open(name));
    for (const table of database.objectStoreNames) {
      const store = database.transaction(table).objectStore(table);
      stored.push(await Promise.all([answerOf(store.getAllKeys()), answerOf(store.getAll())]));
    }
    database.close();
  }
  const files = await Promise.all(['proof', 'csv', 'html', 'ticket'].map((format) => exportFile(series, format, [])));
  return [JSON.stringify(stored), ...files.map(({ text }) => text)];
}
