import { FileSeries } from '../../core/assemble/files/file-series';
import { examine } from '../../core/examine';
import { csvPieces } from '../../core/exports/csv';
import { openFile } from '../../core/exports/file-reader';
import { finishInput } from '../../core/exports/finish-input';
import { RuleFinder } from '../../core/exports/pooling';
import { proofPieces } from '../../core/exports/proof';
import { reportItems } from '../../core/exports/report-items';
import type { Series } from '../../core/model/series';
import { type FileOptions, loadRecipes, loadRoots, readFiles, searchSettings } from './input';
import { escapeControls, progress, refuse, write } from './output';

const WRITE_LENGTH = 65_536;

const WRITERS = {
  proof(series: Series[]): string[] {
    const pieces = proofPieces(series);
    // A file gets the canonical bytes. A terminal gets the same JSON with nothing in it to obey.
    return process.stdout.isTTY ? [...pieces.map(escapeControls), '\n'] : pieces;
  },
  async html(series: Series[], roots: string[]): Promise<string[]> {
    const { renderReport } = await import('../../core/ui/report/report');
    return [renderReport(await reportItems(series, roots))];
  },
  csv: (series: Series[]): Iterable<string> => csvPieces(series),
  async ticket(series: Series[]): Promise<string[]> {
    const { ticketText } = await import('../../core/ui/report/ticket');
    return series.map((each, index) => `${index > 0 ? '\n' : ''}${ticketText(each, examine(each))}\n`);
  },
};

export type Format = keyof typeof WRITERS;

export async function exportFiles(paths: string[], options: FileOptions & { format: Format }): Promise<void> {
  const input = new FileSeries(await loadRecipes(options.recipe));
  const roots = await loadRoots(options.trust);
  const finder = new RuleFinder(searchSettings(options));
  await readFiles(paths, {
    open: (file) => openFile(input, file, finder),
    get roundsRead(): number {
      return input.added;
    },
  });
  await finishInput(input, finder);
  // An export of the readable part would pass where its source does not.
  if (input.problems.length > 0) return refuse(input.problems);
  const series = finder.withRules(input.series());
  progress.clear();
  if (series.length === 0) return refuse([{ code: 'recipe-alone' }]);
  let pending = '';
  for (const piece of await WRITERS[options.format](series, roots)) {
    pending += piece;
    if (pending.length < WRITE_LENGTH) continue;
    await write(pending);
    pending = '';
  }
  await write(pending);
}
