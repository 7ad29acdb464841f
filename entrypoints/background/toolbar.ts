import { browser } from 'wxt/browser';
import type { SeriesEntry, TabState } from '../../core/model/entry';
import { isEnabled } from '../../core/store/hosts';
import { countUnseen, getEntry } from '../../core/store/read';
import { readStorageFault, readTabs, writeTab } from '../../core/store/session';
import { TOOLBAR_OFF, type ToolbarAlerts, toolbarTitle } from '../../core/ui/sentences/toolbar';

const [RED, AMBER] = ['#b3261e', '#b45f06'];

let alerts: (ToolbarAlerts & { color: string }) | undefined;

/** Asking takes three calls to the browser. Whatever changes the answer refreshes every tab. */
const enabled = new Map<string, boolean>();
const isOn = async (origin: string): Promise<boolean | undefined> =>
  enabled.get(origin) ?? enabled.set(origin, await isEnabled(origin)).get(origin);

const iconOf = (name: string): Record<number, string> => ({ 16: `/icons/${name}-16.png`, 32: `/icons/${name}-32.png` });

/** Sets what every tab shares, and says whether that has changed. */
async function refreshAlerts(): Promise<boolean> {
  // The store may be the very thing that has failed.
  const [unseen, fault] = await Promise.all([countUnseen().catch(() => alerts?.unseen ?? 0), readStorageFault()]);
  const storageFault = fault !== undefined;
  const color = unseen > 0 && (await countUnseen('mismatches').catch(() => 1)) === 0 ? AMBER : RED;
  if (alerts?.unseen === unseen && alerts.storageFault === storageFault && alerts.color === color) return false;
  alerts = { unseen, storageFault, color };
  await Promise.all([
    browser.action.setBadgeText({ text: unseen > 0 ? String(Math.min(unseen, 99)) : storageFault ? '!' : '' }),
    browser.action.setBadgeBackgroundColor({ color }),
    browser.action.setTitle({ title: toolbarTitle(undefined, alerts) }),
    browser.action.setIcon({ path: iconOf('idle') }),
  ]);
  return true;
}

/** Shows a tab's latest series that was played or has ended, else its latest. */
export async function refreshTab(tabId: number, state: TabState, changed: boolean): Promise<void> {
  if (!alerts) await refreshAlerts();
  let [latest, shown]: (SeriesEntry | undefined)[] = [];
  for (const id of state.series?.toReversed() ?? []) {
    const entry = await getEntry(id).catch(() => undefined);
    latest ??= entry;
    shown = entry?.played ? entry : latest;
    if (entry?.played) break;
  }
  if (changed || shown?.id !== state.shown || latest?.id !== state.latest)
    await writeTab(tabId, { ...state, shown: shown?.id, latest: latest?.id });
  // Games may be going on unseen, and an earlier verdict would pass for theirs.
  const isOff = shown !== undefined && !(await isOn(shown.origin ?? ''));
  const title = toolbarTitle(isOff ? TOOLBAR_OFF : shown?.audit, alerts ?? { unseen: 0, storageFault: false });
  // The tab may have closed meanwhile.
  await Promise.allSettled([
    browser.action.setTitle({ tabId, title }),
    browser.action.setIcon({ tabId, path: iconOf((!isOff && shown?.audit.verdict) || 'idle') }),
  ]);
}

/** Brings the button up to date, in the tabs of these series or in all. */
export async function refreshToolbar(ids: string[] | 'all'): Promise<void> {
  if (ids === 'all') enabled.clear();
  const everywhere = (await refreshAlerts()) || ids === 'all';
  for (const [tabId, state] of await readTabs()) {
    if (everywhere || state.series?.some((id) => ids.includes(id))) await refreshTab(tabId, state, false);
  }
}
