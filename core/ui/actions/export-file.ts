import { writeCsv } from '../../exports/csv';
import { exportFileName } from '../../exports/file-name';
import { writeProof } from '../../exports/proof';
import type { Series } from '../../model/series';
import type { ExportFormat } from '../components/export-menu';
import type { ExportFile } from './export-actions';

const EXTENSIONS: Readonly<Record<ExportFormat, string>> = { proof: 'json', html: 'html', csv: 'csv', ticket: 'txt' };

async function write(series: Series[], format: ExportFormat, roots: string[]): Promise<string> {
  if (format === 'proof') return writeProof(series);
  if (format === 'csv') return writeCsv(series);
  const items = await (await import('../../exports/report-items')).reportItems(series, roots);
  if (format === 'html') return (await import('../report/report')).renderReport(items);
  const { ticketText } = await import('../report/ticket');
  return items.map((item) => ticketText(item.series, item.examination)).join('\n\n');
}

/** Uses neither the DOM nor the extension's API, so a worker can call it. `roots`: the user's time-stamp roots. */
export async function exportFile(series: Series[], format: ExportFormat, roots: string[]): Promise<ExportFile> {
  return { name: exportFileName(series, EXTENSIONS[format]), text: await write(series, format, roots) };
}
