import type { ExportActions, ExportFormat } from '../components/export-menu';
import { download } from './download';

export interface ExportFile {
  name: string;
  text: string;
}

/** The export menu's actions, whether the file is written on this thread or in a worker. */
export function actionsOver(write: (format: ExportFormat) => Promise<ExportFile>): ExportActions {
  return {
    text: async (format) => (await write(format)).text,
    async save(format) {
      const { name, text } = await write(format);
      download(name, text);
    },
  };
}
