import type { Series } from '../../../core/model/series';
import { exportFile } from '../../../core/ui/actions/export-file';
import type { ExportFormat } from '../../../core/ui/components/export-menu';
import { heldSeries } from './check';
import { shown } from './shown';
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

export const exportShown = (format: ExportFormat, roots: string[]): Promise<Exported> =>
  write([shown().series], format, roots);
export const exportHeld = (format: ExportFormat, roots: string[]): Promise<Exported> =>
  write(heldSeries(), format, roots);

export async function exportStored(ids: string[], format: ExportFormat, roots: string[]): Promise<Exported> {
  return write(await Promise.all(ids.map(loadOrThrow)), format, roots);
}
