import type { LooseString, Reading } from '../model/reading';
import type { SeriesState, Visit } from '../model/site-state';
import { fileReading } from './file-reading';
import { Filing } from './filing';
import { withSalts } from './salts';
import type { Transaction } from './transaction';
import { withHashesExplained } from './unlabelled';

/** A reading that cannot be parsed or filed still leaves its mark: the games in play cannot pass. */
export const unread = (time: number): Reading => ({
  tick: 0,
  time,
  direction: 'received',
  statements: [],
  overflow: true,
  recalled: true,
});

const lacksClientSeed = ({ revealed, rounds, clientSeeds }: SeriesState): boolean =>
  revealed !== undefined && rounds > 0 && clientSeeds.length === 0;

export interface FiledBatch {
  /** The series that the document's tab is now about. */
  concerned: SeriesState[];
  /** The page's unlabelled strings are wanted again. */
  recall: boolean;
  /** Those that have come again, one of which may be the client seed of `visit.seedless`. */
  recalled: LooseString[];
}

/** Files readings of one document, live or recorded. */
export async function fileBatch(
  transaction: Transaction,
  visit: Visit,
  readings: readonly Reading[],
  via?: 'user',
): Promise<FiledBatch> {
  const concerned = new Set<SeriesState>();
  let recall = false;
  for (const reading of readings.filter(({ recalled, loose }) => !(recalled && loose))) {
    try {
      const explained = await withHashesExplained(transaction, await withSalts(transaction, reading));
      const filing = new Filing(transaction, visit, explained, via);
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
  const recalled = readings.flatMap(({ recalled, loose = [] }) => (recalled ? loose : []));
  return { concerned: [...concerned], recall, recalled };
}
