import type { StatedRound } from '../../model/reading';
import { type RoundsHad, repeats } from '../rounds-had';

/** How many results a page may be behind in storing them. */
const MOST_BEHIND = 8;

/** Finds, in a page's copy of its traffic, the results that the traffic never had. */
export class BeyondCopy {
  /** Storage has held a result just as the network gave it. */
  private isFaithful = false;

  constructor(private readonly had: RoundsHad) {}

  /** `stored` are new in storage. A copy may be in a muddle, so what is found there can deny a pass but not accuse. */
  among(stored: readonly StatedRound[]): StatedRound[] {
    const { had } = this;
    const lately = had.since(had.count - MOST_BEHIND);
    return stored.flatMap((round): StatedRound[] => {
      const { outcome, hand: nonce, params } = round;
      if (outcome === undefined || typeof outcome === 'object') return [];
      const isCopy = lately.some((other) => repeats(round, other));
      this.isFaithful ||= isCopy;
      // The last result, in another form, may lie beside the next nonce.
      const accounted = had.highest + (this.isFaithful ? 0 : 1);
      if (isCopy || had.highest < 0 || nonce === undefined || nonce <= accounted) return [];
      return [{ outcome, nonce, ...(params && { params }), doubt: 'reading' }];
    });
  }
}
