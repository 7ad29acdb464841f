import { browser } from 'wxt/browser';
import * as z from 'zod/mini';
import { Settings } from '../model/settings';

const KEY = 'settings';

export async function readSettings(): Promise<Settings> {
  const stored = z.record(z.string(), z.unknown()).safeParse((await browser.storage.local.get(KEY))[KEY]).data ?? {};
  // One unreadable setting must not take the others with it.
  return Settings.parse(
    Object.fromEntries(Object.entries(stored).filter(([key, value]) => Settings.safeParse({ [key]: value }).success)),
  );
}

export function updateSettings(change: (settings: Settings) => Settings): Promise<void> {
  return navigator.locks.request(KEY, async () =>
    browser.storage.local.set({ [KEY]: Settings.parse(change(await readSettings())) }),
  );
}

export function onSettingsChange(listener: () => void): void {
  browser.storage.local.onChanged.addListener((changes) => {
    if (KEY in changes) listener();
  });
}
