import type { SeriesEntry } from '../../core/model/entry';
import { isEnabled, patternOf } from '../../core/store/hosts';
import { getEntry, listEntries, listUnseen } from '../../core/store/read';
import { readStorageFault, readTab } from '../../core/store/session';
import type { PopupState, Site } from '../../core/ui/popup/state';

const RECENT_GAMES = 6;

export async function readSite(url: string): Promise<Site | undefined> {
  return patternOf(url) ? { origin: new URL(url).origin, enabled: await isEnabled(url) } : undefined;
}

/** Entries carry their cached audit, so this costs the same whatever is stored. */
export async function readGames(
  tabId: number | undefined,
  selectedId: string | undefined,
): Promise<Partial<PopupState>> {
  const [tab, storageFault] = await Promise.all([tabId === undefined ? undefined : readTab(tabId), readStorageFault()]);
  const [shown, latest, selected] = await Promise.all(
    [tab?.shown, tab?.latest, selectedId].map((id) => (id === undefined ? undefined : getEntry(id))),
  );
  return { shown, latest, selected, storageFault };
}

export async function readLists({
  site,
  frames,
  shown,
  latest,
}: PopupState): Promise<Pick<PopupState, 'recent' | 'unseen'>> {
  const origins = new Set([site, shown, latest, ...frames].flatMap((each) => each?.origin ?? []));
  const [unseen, ...lists] = await Promise.all([
    listUnseen(),
    ...[...origins].map((origin): Promise<SeriesEntry[]> => listEntries({ origin, limit: RECENT_GAMES })),
  ]);
  const recent = lists.flat().sort((a, b) => b.created - a.created);
  return { unseen, recent: recent.slice(0, RECENT_GAMES) };
}
