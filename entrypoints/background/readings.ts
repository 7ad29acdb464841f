import { fileBatch } from '../../core/assemble/file-batch';
import type { Reading } from '../../core/model/reading';
import type { Visit } from '../../core/model/site-state';
import { seekResultLater } from './finding-results';
import { keepFields, noteTwins } from './pointed-fields';
import { noteSeries } from './tabs';
import { claimTimeStamps } from './time-stamps';
import { findClientSeed } from './unlabelled-seeds';
import type { Update } from './update';

/** Where a reading came from, in the browser's words. */
export interface Source {
  origin: string;
  tab: number;
  /** The origin of the tab's page, where the browser tells it. */
  top: string | undefined;
}

/** Files the readings and stores what they add. Says whether the page's unlabelled strings are wanted again. */
export async function fileReadings(
  update: Update,
  visit: Visit,
  readings: Reading[],
  source: Source,
  via?: 'user',
): Promise<boolean> {
  const { transaction } = update;
  noteTwins(transaction.site, readings);
  const { concerned, recall, recalled } = await fileBatch(transaction, visit, readings, via);
  const requestStamps = await claimTimeStamps(transaction, concerned);
  keepFields(transaction, visit, readings);
  const hasReveal = [...transaction.appended.values()].some((events) => events.some(({ kind }) => kind === 'reveal'));
  await update.store(visit);
  requestStamps();
  if (hasReveal) seekResultLater(source.origin);
  if (visit.seedless !== undefined && recalled.length > 0) findClientSeed(visit.seedless, transaction.site, recalled);
  await noteSeries(
    source,
    concerned.map(({ header }) => header.id),
  );
  return recall;
}
