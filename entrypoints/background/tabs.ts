import { type Browser, browser } from 'wxt/browser';
import { readTab, writeTab } from '../../core/store/session';
import { refreshTab } from './toolbar';

const MAX_SERIES = 12;

/** Adds series to those of a tab. */
export async function noteSeries({ tab, top }: { tab: number; top: string | undefined }, ids: string[]): Promise<void> {
  if (ids.length === 0) return;
  const state = await readTab(tab);
  const held = state.top === top ? (state.series ?? []) : [];
  if (ids.every((id) => held.includes(id))) return;
  // The one on show stays, however many hashes without rounds come after it.
  const series = [...new Set([...held, ...ids])].filter(
    (id, index, all) => id === state.shown || index >= all.length - MAX_SERIES,
  );
  await refreshTab(tab, { ...state, top, series }, true);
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
