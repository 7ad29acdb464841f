import { toHash } from '../../model/plain';
import type { LooseString, Reading } from '../../model/reading';
import { looksRandom } from '../general/scalars';
import { Recent } from '../recent';

type Origin = Pick<Reading, 'tick' | 'time' | 'direction'>;

const REMEMBERED = 500;
const BURST = 200;
const PER_SECOND = 20;
/** The last of the allowance is kept for strings that may be hashes. */
const RESERVE = 100;

/** Picks the unlabelled strings worth reporting, each once and at a bounded rate, and keeps them for a recall. */
export class LooseStrings {
  private readonly reported = new Recent<string, readonly [LooseString, Origin]>(REMEMBERED);
  private allowance = BURST;
  private refilled = 0;
  private metHash = false;

  /** `dated` is called only if there is something to report. */
  select(
    found: readonly LooseString[],
    direction: Origin['direction'],
    now: number,
    dated: () => Origin,
  ): LooseString[] {
    if (found.length === 0) return [];
    this.allowance = Math.min(BURST, this.allowance + (Math.max(0, now - this.refilled) * PER_SECOND) / 1000);
    this.refilled = now;
    const besideHash = found.some(({ text, label }) => !label && toHash(text));
    this.metHash ||= besideHash;
    return found.filter((loose) => {
      const { text, where, label } = loose;
      if (label) return true;
      // A client seed can be any word, but it is sent by the page, or stated beside or after a hash.
      const likely = besideHash || direction === 'sent' || (looksRandom(text) && (this.metHash || text.length >= 16));
      const key = `${where}\n${text}`;
      if (!likely || this.reported.has(key) || this.allowance < (toHash(text) ? 1 : RESERVE)) return false;
      this.allowance -= 1;
      this.reported.set(key, [loose, dated()]);
      return true;
    });
  }

  /** The recent strings again, as of when they were first seen. */
  recall(): Reading[] {
    return [...this.reported.values()].map(([loose, origin]) => ({
      ...origin,
      statements: [],
      loose: [loose],
      recalled: true,
    }));
  }
}
