import { type Browser, browser } from 'wxt/browser';
import { getEntry } from '../../core/store/read';
import { readTab, writeTab } from '../../core/store/session';
import { refreshTab } from './toolbar';

const MAX_SERIES = 12;

/** Adds series of one origin to those of a tab, which are kept in the order that they began. */
export async function noteSeries({ tab, top }: { tab: number; top: string | undefined }, ids: string[]): Promise<void> {
  if (ids.length === 0) return;
  const state = await readTab(tab);
  const held = state.top === top ? (state.series ?? []) : [];
  const added = ids
    .filter((id) => !held.includes(id))
    .sort()
    .slice(-MAX_SERIES);
  if (added.length === 0) return;
  let series = [...held, ...added];
  // Ids sort within one origin only, so an older game or another frame's is placed by its date.
  if ((added[0] ?? '') < (held.at(-1) ?? '')) {
    const entries = (await Promise.all(series.map(getEntry))).filter((entry) => entry !== undefined);
    series = entries
      .sort((a, b) => (a.origin === b.origin ? a.id.localeCompare(b.id) : a.created - b.created))
      .map(({ id }) => id);
  }
  // The one on show stays, however many hashes without rounds come after it.
  await refreshTab(
    tab,
    { ...state, top, series: series.filter((id, at) => id === state.shown || at >= series.length - MAX_SERIES) },
    true,
  );
}

async function isWatched(tabId: number): Promise<boolean> {
  return (await browser.tabs.sendMessage(tabId, { type: 'ping' }).catch(() => false)) === true;
}

/** The browser resets a tab's button when it navigates. A reload keeps the tab's series; leaving the site drops them. */
export async function followNavigation(tabId: number, status: string, tab: Browser.tabs.Tab): Promise<void> {
  const state = await readTab(tabId);
  if (!state.series) return;
  const top = URL.parse(tab.url ?? '')?.origin;
  const left =
    top !== undefined && state.top !== undefined
      ? top !== state.top
      : state.top !== undefined || (status === 'complete' && !(await isWatched(tabId)));
  if (left) await writeTab(tabId, undefined);
  await refreshTab(tabId, left ? {} : state, false);
}
