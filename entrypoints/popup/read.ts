import { isEnabled, patternOf } from '../../core/store/hosts';
import { getEntry, listUnseen } from '../../core/store/read';
import { readStampFailure, readStorageFault, readTab } from '../../core/store/session';
import type { PopupState, Site } from '../../core/ui/popup/state';
import { RecentReader } from './recent';

const recentGames = new RecentReader();

export async function readSite(url: string): Promise<Site | undefined> {
  return patternOf(url) ? { origin: new URL(url).origin, enabled: await isEnabled(url) } : undefined;
}

/** Entries carry their cached audit, so this costs the same whatever is stored. */
export async function readGames(
  tabId: number | undefined,
  selectedId: string | undefined,
): Promise<Partial<PopupState>> {
  const [tab, storageFault, stampFailure] = await Promise.all([
    tabId === undefined ? undefined : readTab(tabId),
    readStorageFault(),
    readStampFailure(),
  ]);
  const [shown, latest, selected] = await Promise.all(
    [tab?.shown, tab?.latest, selectedId].map((id) => (id === undefined ? undefined : getEntry(id))),
  );
  return { shown, latest, selected, storageFault, stampFailure };
}

export async function readLists({
  site,
  frames,
  shown,
  latest,
}: PopupState): Promise<Pick<PopupState, 'recent' | 'unseen'>> {
  const origins = new Set([site, shown, latest, ...frames].flatMap((each) => each?.origin ?? []));
  const [unseen, recent] = await Promise.all([listUnseen(), recentGames.read([...origins])]);
  return { unseen, recent };
}
