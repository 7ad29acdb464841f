import { browser } from 'wxt/browser';
import { onStoreChange } from '../../core/store/changes';
import { onSessionChange } from '../../core/store/session';
import type { PopupState } from '../../core/ui/popup/state';
import { activeTab, probePage } from './page';
import { readGames, readLists, readSite } from './read';
import { readSearch } from './search';

/** A site that bets by itself changes the store hundreds of times a second. */
const PAUSE_MS = 150;

/** One run at a time, and one more if it was asked for meanwhile. */
function coalesce(work: () => Promise<void>): () => Promise<void> {
  let running = false;
  let again = false;
  return async () => {
    again = true;
    if (running) return;
    running = true;
    while (again) {
      again = false;
      await work();
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    }
    running = false;
  };
}

/** Shows the state as soon as there is a verdict to show, then again as lists and the page answer and things change. */
export function follow(show: (state: PopupState) => void): { refresh(): void; select(id?: string): void } {
  let state: PopupState = { frames: [], recent: { lines: [], unfinished: [], more: false }, unseen: [] };
  const update = (change: Partial<PopupState>): void => {
    state = { ...state, ...change };
    show(state);
  };

  const readStore: () => Promise<void> = coalesce(async () => {
    try {
      const { id: tabId, url } = await activeTab();
      const [site, games] = await Promise.all([readSite(url), readGames(tabId, state.selectedId)]);
      update({ tabId, site, ...games, readFault: undefined });
      if (state.needsReload === undefined) readPage();
      const [lists, search] = await Promise.all([readLists(state), readSearch(state.selected ?? state.shown)]);
      update({ ...lists, search });
      if (state.recent.more) readStore();
    } catch (error) {
      update({ readFault: String(error) });
    }
  });
  // After the first paint and apart from the store, because a busy page may take any time to answer.
  const readPage = coalesce(async () => {
    update(await probePage());
    readStore();
  });
  const refresh = (): void => {
    readStore();
    readPage();
  };

  onStoreChange(readStore);
  onSessionChange(readStore);
  browser.permissions.onAdded.addListener(refresh);
  browser.permissions.onRemoved.addListener(refresh);
  browser.tabs.onUpdated.addListener((id, { status }) => id === state.tabId && status && refresh());
  readStore();
  return {
    refresh,
    select(selectedId) {
      update({ selectedId, selected: state.unseen.find(({ id }) => id === selectedId) });
      readStore();
    },
  };
}
