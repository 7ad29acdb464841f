import type { CommandResults } from '../../core/model/messages';
import { readCheckpoints } from '../../core/store/checkpoints';
import { sendCommand } from '../../core/store/commands';
import { readSettings } from '../../core/store/settings';
import { download } from '../../core/ui/actions/download';
import type { RoundSource } from '../../core/ui/app/series/source';
import type { ExportActions, ExportFormat } from '../../core/ui/components/export-menu';
import type { Runner } from './runner';
import type { Context } from './worker/context';
import type { Exported } from './worker/exports';
import type { Parts } from './worker/parts';

/** Far more than the export menu's preview shows. */
const MOST_TEXT_BYTES = 2 ** 20;

export const readRoots = async (): Promise<string[]> => (await readSettings()).timeStampRoots;

export async function readContext(): Promise<Context> {
  const [settings, checkpoints] = await Promise.all([readSettings(), readCheckpoints()]);
  return { recipes: Object.values(settings.recipes).flat(), roots: settings.timeStampRoots, checkpoints };
}

export function roundsFrom(runner: Runner): RoundSource {
  return {
    round: (index) => runner.call('round', index),
    reports: (from, to) => runner.call('reports', from, to),
    findNonce: (nonce) => runner.call('findNonce', nonce),
  };
}

export function exportsBy(write: (format: ExportFormat, roots: string[]) => Promise<Exported>): ExportActions {
  return {
    async text(format) {
      const { content } = await write(format, await readRoots());
      return (format === 'ticket' ? content : content.slice(0, MOST_TEXT_BYTES)).text();
    },
    async save(format) {
      const { name, content } = await write(format, await readRoots());
      download(name, content);
    },
  };
}

export type SaveTally = CommandResults['save'];

/** Has the background store the parts, and adds what it did to the tally. */
export async function saveParts(parts: Parts, tally: SaveTally): Promise<void> {
  const result = await sendCommand({ type: 'save', parts });
  for (const key of ['added', 'merged', 'unchanged'] as const) tally[key] += result[key];
}
