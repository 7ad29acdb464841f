import type { Series } from '../../model/series';
import { readSettings } from '../../store/settings';
import type { ExportActions } from '../components/export-menu';
import { actionsOver } from './export-actions';

/** Exports on this thread. The writers are loaded on the first click. */
export function exportActions(load: () => Series[] | Promise<Series[]>): ExportActions {
  return actionsOver(async (format) => {
    const [{ exportFile }, series, settings] = await Promise.all([import('./export-file'), load(), readSettings()]);
    return exportFile(series, format, settings.timeStampRoots);
  });
}
