import { type DatedSeries, readBackup, writeBackup } from '../../../core/exports/backup';
import { type BackupProblem, type KeptSettings, SiteBackup } from '../../../core/model/backup';
import { listEntries, loadSeries } from '../../../core/store/read';
import { listOrigins, readKnowledge, readSite } from '../../../core/store/records';
import { inBatches, type Parts } from './parts';

const CHARACTERS_PER_BLOB = 2 ** 22;

export type BackupStep = { done: number; total: number; content?: Blob };

async function* sites(): AsyncGenerator<SiteBackup> {
  for (const origin of (await listOrigins()).filter(Boolean))
    yield SiteBackup.parse({ ...(await readSite(origin)), ...(await readKnowledge(origin)) });
}

/** The text goes into blobs as it is written, so the worker holds one series at a time. */
export async function* backUp(settings: KeptSettings): AsyncGenerator<BackupStep> {
  // Oldest first, so that a restore keeps their order.
  const entries = (await listEntries({})).reverse();
  let done = 0;
  async function* stored(): AsyncGenerator<DatedSeries> {
    for (const { id, created, updated } of entries) {
      const series = await loadSeries(id);
      if (!series) continue;
      yield { ...series, dates: { created, updated } };
      done += 1;
    }
  }
  const blobs: Blob[] = [];
  let text = '';
  for await (const line of writeBackup(stored(), settings, sites())) {
    text += line;
    if (text.length < CHARACTERS_PER_BLOB) continue;
    blobs.push(new Blob([text]));
    text = '';
    yield { done, total: entries.length };
  }
  yield { done, total: entries.length, content: new Blob([...blobs, text]) };
}

export type RestoreStep =
  { parts: Parts; bytes: number } | { settings: KeptSettings } | { site: SiteBackup } | { problem: BackupProblem };

/** The settings and sites come before the series, so that a restore which is cut short has those already. */
export async function* restore(file: Blob): AsyncGenerator<RestoreStep> {
  const others: RestoreStep[] = [];
  let bytes = 0;
  async function* chunks(): AsyncGenerator<string> {
    for await (const chunk of file.stream().pipeThrough(new TextDecoderStream())) {
      bytes += chunk.length;
      yield chunk;
    }
  }
  async function* whole(): AsyncGenerator<DatedSeries> {
    for await (const item of readBackup(chunks())) {
      if ('series' in item) yield item.series;
      else others.push(item);
    }
  }
  for await (const parts of inBatches(whole())) yield* [...others.splice(0), { parts, bytes }];
  yield* others;
}
