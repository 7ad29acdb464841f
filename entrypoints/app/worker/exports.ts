import type { Series } from '../../../core/model/series';
import { exportFile } from '../../../core/ui/actions/export-file';
import type { ExportFormat } from '../../../core/ui/components/export-menu';
import { heldSeries } from './check';
import { loadOrThrow } from './stored';

/** A blob crosses to the page without being copied. */
export interface Exported {
  name: string;
  content: Blob;
}

async function write(series: Series[], format: ExportFormat, roots: string[]): Promise<Exported> {
  const { name, text } = await exportFile(series, format, roots);
  return { name, content: new Blob([text]) };
}

export const exportHeld = (format: ExportFormat, roots: string[]): Promise<Exported> =>
  write(heldSeries(), format, roots);

const SERIES_AT_ONCE = 200;

/** Yields how many series have been read, and then the file. */
export async function* exportStored(
  ids: string[],
  format: ExportFormat,
  roots: string[],
): AsyncGenerator<number | Exported> {
  const all: Series[] = [];
  while (all.length < ids.length) {
    all.push(...(await Promise.all(ids.slice(all.length, all.length + SERIES_AT_ONCE).map(loadOrThrow))));
    yield all.length;
  }
  yield write(all, format, roots);
}
