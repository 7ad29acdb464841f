import { browser } from 'wxt/browser';
import type { SeriesEntry, TabState } from '../../core/model/entry';
import { countUnseen, getEntry } from '../../core/store/read';
import { readStorageFault, readTabs, writeTab } from '../../core/store/session';
import { type ToolbarAlerts, toolbarTitle } from '../../core/ui/sentences/toolbar';

const ALERT_COLOUR = '#b3261e';

let alerts: ToolbarAlerts | undefined;

const iconOf = (name: string): Record<number, string> => ({ 16: `/icons/${name}-16.png`, 32: `/icons/${name}-32.png` });
const hasRound = ({ audit: { rounds } }: SeriesEntry): boolean =>
  rounds.matched + rounds.mismatched + rounds.unchecked > 0;

/** Sets what every tab shares, and says whether that has changed. */
async function refreshAlerts(): Promise<boolean> {
  // The store may be the very thing that has failed.
  const [unseen, fault] = await Promise.all([countUnseen().catch(() => alerts?.unseen ?? 0), readStorageFault()]);
  const storageFault = fault !== undefined;
  if (alerts?.unseen === unseen && alerts.storageFault === storageFault) return false;
  alerts = { unseen, storageFault };
  await Promise.all([
    browser.action.setBadgeText({ text: unseen > 0 ? String(Math.min(unseen, 99)) : storageFault ? '!' : '' }),
    browser.action.setBadgeBackgroundColor({ color: ALERT_COLOUR }),
    browser.action.setTitle({ title: toolbarTitle(undefined, alerts) }),
    browser.action.setIcon({ path: iconOf('idle') }),
  ]);
  return true;
}

/** Shows a tab's latest series that has a round, else its latest. */
export async function refreshTab(tabId: number, state: TabState, changed: boolean): Promise<void> {
  if (!alerts) await refreshAlerts();
  const found = await Promise.all((state.series ?? []).map((id) => getEntry(id).catch(() => undefined)));
  const entries = found
    .filter((entry) => entry !== undefined)
    .sort((a, b) => (a.origin === b.origin ? a.id.localeCompare(b.id) : a.created - b.created));
  const latest = entries.at(-1);
  const shown = entries.findLast(hasRound) ?? latest;
  if (changed || shown?.id !== state.shown || latest?.id !== state.latest)
    await writeTab(tabId, { ...state, shown: shown?.id, latest: latest?.id });
  const title = toolbarTitle(shown?.audit, alerts ?? { unseen: 0, storageFault: false });
  // The tab may have closed meanwhile.
  await Promise.allSettled([
    browser.action.setTitle({ tabId, title }),
    browser.action.setIcon({ tabId, path: iconOf(shown?.audit.verdict ?? 'idle') }),
  ]);
}

/** Brings the button up to date, in the tabs of these series or in all. */
export async function refreshToolbar(ids: string[] | 'all'): Promise<void> {
  const everywhere = (await refreshAlerts()) || ids === 'all';
  for (const [tabId, state] of await readTabs()) {
    if (everywhere || state.series?.some((id) => ids.includes(id))) await refreshTab(tabId, state, false);
  }
}
