import type { FileSeries } from '../assemble/files/file-series';
import type { RevealedSeeds } from '../assemble/files/revealed-seeds';
import type { RuleFinder } from './pooling';

/** Loads the seeds that the history holds. */
export type StoredSeeds = () => Promise<RevealedSeeds>;

/** Ends the reading of files that may include recordings, whose readers and decoders are loaded only then. */
export async function finishInput(input: FileSeries, finder: RuleFinder, storedSeeds?: StoredSeeds): Promise<void> {
  if (input.recordings.length > 0) {
    const { playRecordings } = await import('./recording');
    input.recorded = await playRecordings(input, finder, await storedSeeds?.());
  }
  input.finish();
}
