import { browser } from 'wxt/browser';
import type { FillSeedMessage } from '../../core/model/messages';
import { sendCommand } from '../../core/store/commands';
import { isEnabled, patternOf } from '../../core/store/hosts';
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
      // The browser's own menu grants a host on one port only.
      await browser.permissions.remove({ origins: [...patternsOf(origin), `${origin}/*`] });
      refresh();
      return !(await isEnabled(origin));
    },
    reload: () => browser.tabs.reload(),
    markSeen: (id) => sendCommand({ type: 'mark-seen', id }),
    offerSeed: (id) => sendCommand({ type: 'offer-seed', id }),
    async fillSeed(seed) {
      const message: FillSeedMessage = { type: 'fill-seed', seed };
      return tabId !== undefined && (await browser.tabs.sendMessage(tabId, message).catch(() => false)) === true;
    },
    loadDetails: async (id) => (await import('./details')).loadDetails(id),
  };
}
