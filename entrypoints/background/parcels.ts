import { browser } from 'wxt/browser';
import { Parcel } from '../../core/model/messages';
import { PARCEL_PREFIX } from '../../core/model/plain';

/**
 * The browser drops a message whose page closes while the worker is still starting, so a closing page also leaves its
 * last batches in storage. This hands each parcel to `store`, and removes those that it has stored.
 */
export async function takeParcels(store: (parcel: Parcel) => Promise<boolean>): Promise<void> {
  const stored = Object.entries(await browser.storage.local.get()).filter(([key]) => key.startsWith(PARCEL_PREFIX));
  const parcels = stored.map(([key, value]) => ({ key, parcel: Parcel.safeParse(value).data }));
  for (const { key, parcel } of parcels.sort((a, b) => (a.parcel?.time ?? 0) - (b.parcel?.time ?? 0))) {
    if (!parcel || (await store(parcel))) await browser.storage.local.remove(key);
  }
}

export function onParcel(listener: () => void): void {
  browser.storage.local.onChanged.addListener((changes): void => {
    if (Object.entries(changes).some(([key, { newValue }]) => key.startsWith(PARCEL_PREFIX) && newValue)) listener();
  });
}
