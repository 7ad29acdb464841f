import { browser } from 'wxt/browser';
import { Parcel } from '../../core/model/messages';
import { PARCEL_PREFIX } from '../../core/model/plain';
import { readVisit } from '../../core/store/records';
import { receiveBatch } from './capture';

/** No tab has this id. It stands for one whose page was gone before its first batch arrived. */
const NO_TAB = 0;

async function collect(key: string, value: unknown): Promise<void> {
  const { origin, url, batches = [] } = Parcel.safeParse(value).data ?? {};
  for (const batch of batches) {
    const id = (await readVisit(`${origin} ${batch.document}`))?.tab ?? NO_TAB;
    const { status } = await receiveBatch(batch, { origin, url, tab: { id } });
    if (status === 'retry') return;
  }
  await browser.storage.local.remove(key);
}

async function collectAll(entries: [string, unknown][]): Promise<void> {
  for (const [key, value] of entries) if (key.startsWith(PARCEL_PREFIX) && value) await collect(key, value);
}

/**
 * The browser drops a message whose page closes while this worker is still starting, so a closing page also leaves its
 * last batches in storage. One that arrived both ways is counted once.
 */
export function collectParcels(): void {
  browser.storage.local.onChanged.addListener((changes): void => {
    void collectAll(Object.entries(changes).map(([key, { newValue }]) => [key, newValue]));
  });
  void browser.storage.local.get().then((stored) => collectAll(Object.entries(stored)));
}
