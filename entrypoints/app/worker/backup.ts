import { readBackup, writeBackup } from '../../../core/exports/backup';
import type { BackupProblem } from '../../../core/model/backup';
import type { Series } from '../../../core/model/series';
import type { Settings } from '../../../core/model/settings';
import { listEntries, loadSeries } from '../../../core/store/read';
import { inBatches, type Parts } from './parts';

const CHARACTERS_PER_BLOB = 2 ** 22;

export type BackupStep = { done: number; total: number; content?: Blob };

/** The text goes into blobs as it is written, so the worker holds one series at a time. */
export async function* backUp(recipes: Settings['recipes']): AsyncGenerator<BackupStep> {
  // Oldest first, so that a restore keeps their order.
  const entries = (await listEntries({})).reverse();
  let done = 0;
  async function* stored(): AsyncGenerator<Series> {
    for (const { id } of entries) {
      const series = await loadSeries(id);
      if (!series) continue;
      yield series;
      done += 1;
    }
  }
  const blobs: Blob[] = [];
  let text = '';
  for await (const line of writeBackup(stored(), recipes)) {
    text += line;
    if (text.length < CHARACTERS_PER_BLOB) continue;
    blobs.push(new Blob([text]));
    text = '';
    yield { done, total: entries.length };
  }
  yield { done, total: entries.length, content: new Blob([...blobs, text]) };
}

export type RestoreStep = { parts: Parts; bytes: number } | { recipes: Settings['recipes']; problems: BackupProblem[] };

export async function* restore(file: Blob): AsyncGenerator<RestoreStep> {
  const problems: BackupProblem[] = [];
  let recipes: Settings['recipes'] = {};
  let bytes = 0;
  async function* chunks(): AsyncGenerator<string> {
    for await (const chunk of file.stream().pipeThrough(new TextDecoderStream())) {
      bytes += chunk.length;
      yield chunk;
    }
  }
  async function* whole(): AsyncGenerator<Series> {
    for await (const item of readBackup(chunks())) {
      if ('series' in item) yield item.series;
      else if ('problem' in item) problems.push(item.problem);
      else recipes = item.recipes;
    }
  }
  for await (const parts of inBatches(whole())) yield { parts, bytes };
  yield { recipes, problems };
}
