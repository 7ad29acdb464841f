import type { SeriesEvent } from '../model/events';
import type { SeriesState } from '../model/site-state';
import { keepLatest, LIMITS } from './limits';
import { isLive } from './series-state';
import type { Transaction } from './transaction';

const NO_TAB = -1;

/** Lets a restored game that was still open take its next rounds and its seed. It stays Reproduced at best. */
export async function resume(
  transaction: Transaction,
  state: SeriesState,
  events: readonly SeriesEvent[],
): Promise<void> {
  const [{ site }, { header, commitment }] = [transaction, state];
  if (header.source !== 'restored' || !header.origin || header.damaged || !commitment || !isLive(state)) return;
  if ((await transaction.find(commitment.hash)).length > 0) return;
  state.resumed = true;
  // Whatever is seen here comes after all that the backup holds.
  site.seq = Math.max(site.seq, events.at(-1)?.seq ?? 0);
  // Beside games that are open here, it is found only by its hash, its id or its seed.
  if (site.inPlay.every(({ tab }) => tab === NO_TAB))
    keepLatest(site.inPlay, { id: header.id, page: 0, tab: NO_TAB }, LIMITS.inPlay);
}
