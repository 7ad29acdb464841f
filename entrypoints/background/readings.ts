import { fileReading } from '../../core/assemble/file-reading';
import { Filing } from '../../core/assemble/filing';
import { withHashesExplained } from '../../core/assemble/unlabelled';
import type { Reading } from '../../core/model/reading';
import type { SeriesState, Visit } from '../../core/model/site-state';
import { noteSeries } from './tabs';
import { claimTimeStamps } from './time-stamps';
import { findClientSeed, lacksClientSeed } from './unlabelled-seeds';
import type { Update } from './update';

/** Where a reading came from, in the browser's words. */
export interface Source {
  origin: string;
  tab: number;
  /** The origin of the tab's page, where the browser tells it. */
  top: string | undefined;
}

/** A reading that cannot be parsed or filed still leaves its mark: the games in play cannot pass. */
export const unread = (time: number): Reading => ({
  tick: 0,
  time,
  direction: 'received',
  statements: [],
  overflow: true,
  recalled: true,
});

/** Files the readings and stores what they add. Says whether the page's unlabelled strings are wanted again. */
export async function fileReadings(
  update: Update,
  visit: Visit,
  readings: Reading[],
  source: Source,
  via?: 'user',
): Promise<boolean> {
  const { transaction } = update;
  const concerned = new Set<SeriesState>();
  let recall = false;
  for (const reading of readings.filter(({ recalled, loose }) => !(recalled && loose))) {
    try {
      const filing = new Filing(transaction, visit, await withHashesExplained(transaction, reading), via);
      await fileReading(filing);
      for (const state of filing.concerned) {
        concerned.add(state);
        if (state.revealed?.seq === filing.stamp.seq && lacksClientSeed(state))
          [visit.seedless, recall] = [state.header.id, true];
      }
    } catch (error) {
      // A failed read of the store is worth a retry. Any other fault would only come again, and block the page for good.
      if (error instanceof DOMException) throw error;
      console.error(error);
      await fileReading(new Filing(transaction, visit, unread(reading.time)));
    }
  }
  const requestStamps = await claimTimeStamps(transaction, [...concerned]);
  await update.store(visit);
  requestStamps();
  const recalled = readings.flatMap(({ recalled, loose = [] }) => (recalled ? loose : []));
  if (visit.seedless !== undefined && recalled.length > 0) findClientSeed(visit.seedless, transaction.site, recalled);
  await noteSeries(
    source,
    [...concerned].map(({ header }) => header.id),
  );
  return recall;
}
