import { browser } from 'wxt/browser';
import { enabledPatterns } from '../../core/store/hosts';
import { readSettings } from '../../core/store/settings';

// The reader goes first, so that it is listening before the tap can speak.
const SCRIPTS = [
  { id: 'capture', js: ['content-scripts/capture.js'], world: 'ISOLATED' },
  { id: 'tap', js: ['content-scripts/tap.js'], world: 'MAIN' },
] as const;

async function reconcile(): Promise<void> {
  const [matches, { serviceHosts }, registered] = await Promise.all([
    enabledPatterns(),
    readSettings(),
    browser.scripting.getRegisteredContentScripts(),
  ]);
  const shared = {
    matches,
    excludeMatches: serviceHosts,
    runAt: 'document_start',
    allFrames: true,
    matchOriginAsFallback: true,
  } as const;
  const wanted = SCRIPTS.map((script) => ({ ...script, js: [...script.js], ...shared }));
  // Updating in place leaves no moment in which a loading page would go unwatched.
  if (matches.length > 0 && registered.length === SCRIPTS.length) return browser.scripting.updateContentScripts(wanted);
  if (registered.length > 0) await browser.scripting.unregisterContentScripts();
  if (matches.length > 0) await browser.scripting.registerContentScripts(wanted);
}

/** Makes the content scripts run on exactly the enabled sites. */
export function reconcileScripts(): Promise<void> {
  return navigator.locks.request('content-scripts', reconcile);
}
