import { browser } from 'wxt/browser';
import type { FillSeedMessage } from '../../core/model/messages';
import { sendCommand } from '../../core/store/commands';
import { isEnabled, patternOf, stopWatching } from '../../core/store/hosts';
import { readSettings, updateSettings } from '../../core/store/settings';
import type { PopupActions } from '../../core/ui/popup/state';

const patternsOf = (origin: string): string[] => [patternOf(origin) ?? origin];

/** A host granted for time-stamps or look-ups is not watched until the user asks for that too. */
async function stopTreatingAsService(origin: string): Promise<void> {
  if (!(await readSettings()).serviceHosts.includes(patternOf(origin) ?? '')) return;
  await updateSettings((settings) => ({
    ...settings,
    serviceHosts: settings.serviceHosts.filter((host) => host !== patternOf(origin)),
  }));
}

/** The page's site and the enabled sites of all its frames, however small or deep. For a frame's site, only itself. */
async function withItsFrames(origin: string, tabId: number | undefined): Promise<string[]> {
  if (tabId === undefined) return [origin];
  const ask = (): Promise<{ frameId: number; result?: unknown }[]> =>
    browser.scripting.executeScript({
      target: { tabId, allFrames: true },
      func: () => location.origin,
      injectImmediately: true,
    });
  // A frame that goes away while it is asked can fail the whole call.
  const frames = await ask()
    .catch(ask)
    .catch(() => []);
  if (!frames.some(({ frameId, result }) => frameId === 0 && result === origin)) return [origin];
  const origins = [...new Set(frames.map(({ result }) => String(result)))];
  const enabled = await Promise.all(origins.map(isEnabled));
  return origins.filter((each, at) => each === origin || enabled[at]);
}

export function actionsFor(tabId: number | undefined, refresh: () => void): Omit<PopupActions, 'select'> {
  return {
    async enable(origin) {
      // The request must be the first thing in the click. The prompt may close the popup: the background does the rest.
      const granted = await browser.permissions.request({ origins: patternsOf(origin) });
      if (granted) await stopTreatingAsService(origin);
      refresh();
      return granted;
    },
    async disable(origin) {
      const origins = await withItsFrames(origin, tabId);
      // The browser's own menu grants a host on one port only.
      await stopWatching(origins.flatMap((each) => [...patternsOf(each), `${each}/*`]));
      refresh();
      return !(await Promise.all(origins.map(isEnabled))).includes(true);
    },
    reload: () => browser.tabs.reload(),
    markSeen: (id) => sendCommand({ type: 'mark-seen', id }),
    offerSeed: (id) => sendCommand({ type: 'offer-seed', id }),
    retryTimeStamps: () => sendCommand({ type: 'retry-time-stamps' }),
    stopSearch: (origin) => sendCommand({ type: 'stop-search', origin }),
    searchAgain: (origin) => sendCommand({ type: 'search-again', origin }),
    async fillSeed(seed) {
      const message: FillSeedMessage = { type: 'fill-seed', seed };
      return tabId !== undefined && (await browser.tabs.sendMessage(tabId, message).catch(() => false)) === true;
    },
    loadDetails: async (id) => (await import('./details')).loadDetails(id),
    loadUnread: async (game) => (tabId === undefined ? undefined : (await import('./unread')).loadUnread(tabId, game)),
  };
}
