import type { CommandResults } from '../../core/model/messages';
import { readCheckpoints } from '../../core/store/checkpoints';
import { sendCommand } from '../../core/store/commands';
import { readSettings } from '../../core/store/settings';
import { download } from '../../core/ui/actions/download';
import { ofAllSites } from '../../core/ui/app/recipe/own-recipe';
import type { RoundSource } from '../../core/ui/app/series/source';
import { exported, JOBS, NOT_FINISHED, outOf } from '../../core/ui/app/words';
import type { ExportActions, ExportFormat } from '../../core/ui/components/export-menu';
import type { Runner } from './runner';
import { type JobTools, runInTab } from './tab-jobs';
import type { Context } from './worker/context';
import type { Exported } from './worker/exports';
import type { Parts } from './worker/parts';

/** Far more than the export menu's preview shows. */
const MOST_TEXT_BYTES = 2 ** 20;

export const readRoots = async (): Promise<string[]> => (await readSettings()).timeStampRoots;

export async function readContext(): Promise<Context> {
  const [settings, checkpoints] = await Promise.all([readSettings(), readCheckpoints()]);
  return { recipes: ofAllSites(settings.recipes), roots: settings.timeStampRoots, checkpoints };
}

export function roundsFrom(runner: Runner): RoundSource {
  return {
    round: (index) => runner.call('round', index),
    reports: (from, to) => runner.call('reports', from, to),
    findNonce: (nonce) => runner.call('findNonce', nonce),
  };
}

type Write = (format: ExportFormat, roots: string[], tools: JobTools) => Promise<Exported>;

/** An export is a job of the tab. Its menu says how it ended, unless that page has been left. */
export function exportsBy(write: Write, around = <T>(job: Promise<T>): Promise<T> => job): ExportActions {
  async function exporting(format: ExportFormat, isSaved: boolean): Promise<Blob> {
    const page = location.hash;
    let file: Exported | undefined;
    const job = runInTab(JOBS.export, async (tools) => {
      file = await write(format, await readRoots(), tools);
      if (isSaved) download(file.name, file.content);
      return isSaved && location.hash !== page ? exported(file.name) : undefined;
    });
    await around(job);
    if (!file) throw new Error(NOT_FINISHED);
    return file.content;
  }
  return {
    async text(format) {
      const content = await exporting(format, false);
      return (format === 'ticket' ? content : content.slice(0, MOST_TEXT_BYTES)).text();
    },
    save: async (format) => void (await exporting(format, true)),
  };
}

export const exportsOfStored = (ids: string[]): ExportActions =>
  exportsBy(async (format, roots, { runner, progress }) => {
    for await (const step of runner().stream('exportStored', ids, format, roots)) {
      if (typeof step !== 'number') return step;
      progress({ done: step, total: ids.length + 1, text: outOf(step, ids.length, 'series read') });
    }
    throw new Error(NOT_FINISHED);
  });

export type SaveTally = CommandResults['save'];

/** Has the background store the parts, and adds what it did to the tally. */
export async function saveParts(parts: Parts, tally: SaveTally): Promise<void> {
  const result = await sendCommand({ type: 'save', parts });
  for (const key of ['added', 'merged', 'unchanged'] as const) tally[key] += result[key];
}
