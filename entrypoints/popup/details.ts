import { loadSeries } from '../../core/store/read';
import { readSettings } from '../../core/store/settings';
import { exportActions } from '../../core/ui/actions/exports';
import { inspect } from '../../core/ui/actions/inspect';
import { rememberCards } from '../../core/ui/actions/remember';
import { shareRecipe } from '../../core/ui/actions/share-recipe';
import { SeriesDetails } from '../../core/ui/components/series-details';
import type { LoadedDetails } from '../../core/ui/popup/state';

/** Loaded after the verdict is painted, with the audit and the views of every game. */
export async function loadDetails(id: string): Promise<LoadedDetails | undefined> {
  const [series, { timeStampRoots }] = await Promise.all([loadSeries(id), readSettings()]);
  if (!series) return undefined;
  const props = {
    ...(await inspect(series, timeStampRoots)),
    exports: exportActions(() => [series]),
    onShareRule: shareRecipe,
    onRemember: rememberCards(id),
  };
  return { View: SeriesDetails, props };
}
