import { browser } from 'wxt/browser';
import type { Settings } from '../../../core/model/settings';
import { enabledPatterns } from '../../../core/store/hosts';
import { readSettings } from '../../../core/store/settings';
import { useLive } from './use-live';

function onChange(changed: () => void): () => void {
  const events = [browser.storage.local.onChanged, browser.permissions.onAdded, browser.permissions.onRemoved];
  for (const event of events) event.addListener(changed);
  return () => {
    for (const event of events) event.removeListener(changed);
  };
}

/** The settings and the enabled sites' patterns, as they are now, wherever they were changed. */
export function useSettings(): { value?: { settings: Settings; enabled: string[] }; error?: string } {
  return useLive(async () => ({ settings: await readSettings(), enabled: await enabledPatterns() }), onChange, []);
}
