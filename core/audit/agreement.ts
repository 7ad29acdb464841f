import type { SeriesEvent } from '../model/events';
import { PIN_BITS, type SeriesHeader } from '../model/series';
import { layoutBits } from './replay/layouts';
import { replay } from './replay/replay';

const PROBE_ROUNDS = 16;
/** What searching the usual layouts, seats and hands would turn up by chance. */
const LAYOUT_SEARCH_BITS = 10;

export interface Agreement {
  /** How unlikely it is, in bits, that a seed which has nothing to do with the rounds would explain so much. */
  bits: number;
  /** Every round that could be compared holds. */
  all: boolean;
}

/**
 * How well a seed explains the first rounds among these events, whatever commitment or seed they hold. `surely`: count
 * only rounds that are known to have been played under that commitment.
 */
export function agreementOf(
  header: SeriesHeader,
  events: readonly SeriesEvent[],
  seed: string,
  surely = false,
): Agreement {
  let rounds = 0;
  const probe = events.filter(({ kind }) =>
    kind === 'round' ? ++rounds <= PROBE_ROUNDS : kind === 'client-seed' || kind === 'status',
  );
  if (rounds === 0) return { bits: 0, all: false };
  probe
    .sort((a, b) => a.seq - b.seq)
    .push({ kind: 'reveal', seq: Number.MAX_SAFE_INTEGER, time: 0, seed, via: 'user' });
  const table = replay({ ...header, events: probe }, PROBE_ROUNDS);

  const lastCurrent = table.facts.statuses.findLast((status) => status.current)?.seq ?? -1;
  let compared = 0;
  let held = 0;
  let heldBits = -table.searchBits;
  let bestBits = 0;
  table.rounds.forEach((round, index) => {
    // Under a seed pair, a round that did not name it may have been played after a rotation on another device.
    const unsure = round.tie && round.seq > lastCurrent && table.group(index).way?.scheme.seedPerGame === false;
    if (round.outcome === undefined || (surely && unsure)) return;
    compared++;
    const placing = table.placings.get(index);
    const holds = placing
      ? placing.usual
      : table.isCheckable(index) && table.holds(index, Math.max(0, table.nonce(index)));
    const laidOut = placing?.usual ? layoutBits(placing.places.length, placing.deck, 'block') - LAYOUT_SEARCH_BITS : 0;
    const bits = placing ? laidOut : table.bits(index);
    bestBits = Math.max(bestBits, bits);
    if (!holds) return;
    held++;
    heldBits += bits;
  });
  // A few small results hold by luck among many, so they count only when most of them do.
  const bits = held * 4 >= compared * 3 ? Math.max(heldBits, bestBits) : bestBits >= PIN_BITS ? bestBits : 0;
  return { bits, all: compared > 0 && held === compared };
}
