import type { Proposal } from '../judge/proposal';

/** How far ahead to look for rounds played elsewhere. A card game has few hands; an auto-bettor has many. */
const MAX_SHIFT_IN_GAME = 256;
const MAX_SHIFT_IN_PAIR = 20_000;
const MAX_IN_FLIGHT = 64;
/** Agreement beyond what the search itself would turn up by chance. */
const PLAUSIBLE_BITS = 3;
const CONVINCING_BITS = 20;
const RUN_BITS = 56;

/** Grows fast enough that trying every shift has only a bounded chance of a false find. */
const costOf = (shift: number): number => 2 * Math.log2(shift);

export interface Alignment {
  nonces: number[];
  /** Rounds that did not hold where they were counted. */
  surprises: number;
  /** How much of the agreement the searching may have found by chance. */
  searchBits: number;
}

/** Counts one nonce for each round from the site's last counter, and lets the outcomes correct the count. */
export function countNonces(
  proposal: Proposal,
  indices: readonly number[],
  firstNonce: number,
  reach: number,
): Alignment {
  const counters = proposal.record.statuses.filter((status) => status.counter !== undefined);
  const nonces: number[] = [];
  let surprises = 0;
  let searchBits = 0;
  let cursor = firstNonce;
  let nextCounter = 0;
  /** Nonces passed over by a reply that overtook others. `until` is that reply's `seq`. */
  let holes: { nonce: number; until: number }[] = [];
  /** Nonces passed over for good, unless their rounds come late. */
  let skipped: number[] = [];
  // Bounds the searching by the size of the series, however many rounds fail.
  let budget = 4 * MAX_SHIFT_IN_PAIR + indices.length;

  /** The agreement that a round like this one gives when it holds. */
  function bitsAtStake(index: number): number {
    const expected = proposal.compare(index, 0)?.expected;
    const cards = proposal.record.deals.get(index)?.hands[0]?.piles.flat().length ?? 0;
    return proposal.compare(index, 0, { ...proposal.round(index), outcome: expected })?.bits ?? 4 * cards;
  }

  function bitsOfRun(from: number, nonce: number): number {
    let bits = 0;
    for (let step = 0; bits < RUN_BITS && step < MAX_IN_FLIGHT; step++) {
      const index = indices[from + step];
      if (index === undefined) break;
      if (!proposal.isCheckable(index)) continue;
      if (!proposal.holds(index, nonce + step)) break;
      bits += proposal.bits(index, nonce + step);
    }
    return bits;
  }

  function bestShift(position: number, index: number): number {
    const perGame = proposal.method(index)?.scheme?.seedPerGame;
    // Past this, even a run to the last round would be no more than the search could find by chance.
    const provable = 2 ** ((bitsAtStake(index) * (indices.length - position)) / 2);
    const limit = Math.min(
      perGame ? MAX_SHIFT_IN_GAME : MAX_SHIFT_IN_PAIR,
      Math.max(4, Math.min(provable, budget / 4, reach)),
    );
    const inPlace = proposal.bits(index, cursor) + bitsOfRun(position + 1, cursor + 1);
    let best = { shift: 0, bits: Math.max(inPlace, PLAUSIBLE_BITS) };
    for (let shift = 1; shift <= limit && best.bits < CONVINCING_BITS; shift++, budget--) {
      if (!proposal.holds(index, cursor + shift)) continue;
      const bits = bitsOfRun(position, cursor + shift) - costOf(shift);
      if (bits > best.bits) best = { shift, bits };
    }
    return best.shift;
  }

  function inFlightWith(position: number, answered: number): number {
    let count = 0;
    for (let ahead = 1; ahead <= MAX_IN_FLIGHT; ahead++) {
      const other = indices[position + ahead];
      if (other === undefined || proposal.round(other).began >= answered) break;
      count++;
    }
    return count;
  }

  function place(position: number, index: number): number {
    const { began, seq, recap } = proposal.round(index);
    for (let status = counters[nextCounter]; status && status.seq <= began; status = counters[++nextCounter]) {
      cursor = Math.max(cursor, firstNonce + (status.counter ?? 0));
    }
    // A round that was resumed here is in the site's count already.
    if (recap && cursor > firstNonce && proposal.holds(index, cursor - 1)) return cursor - 1;
    if (holes.length > 0) holes = holes.filter((hole) => began < hole.until);
    if (!proposal.isCheckable(index)) return holes.shift()?.nonce ?? cursor++;

    const hole = holes.find(({ nonce }) => proposal.holds(index, nonce));
    if (hole) {
      holes = holes.filter((other) => other !== hole);
      return hole.nonce;
    }
    if (proposal.holds(index, cursor)) return cursor++;
    const overlapping = inFlightWith(position, seq);
    for (let ahead = 1; ahead <= overlapping; ahead++) {
      if (!proposal.holds(index, cursor + ahead)) continue;
      for (let passed = 0; passed < ahead; passed++) holes.push({ nonce: cursor++, until: seq });
      return cursor++;
    }
    surprises++;
    const late = bitsAtStake(index) >= CONVINCING_BITS && skipped.find((nonce) => proposal.holds(index, nonce));
    if (typeof late === 'number') {
      skipped = skipped.filter((nonce) => nonce !== late);
      return late;
    }
    const shift = bestShift(position, index);
    if (shift === 0 && holes.length > 0) return holes.shift()?.nonce ?? cursor;
    if (shift > 0) searchBits += PLAUSIBLE_BITS + costOf(shift);
    skipped = [...skipped, ...Array.from({ length: Math.min(shift, MAX_IN_FLIGHT) }, (_, step) => cursor + step)].slice(
      -MAX_IN_FLIGHT,
    );
    cursor += shift;
    return cursor++;
  }

  for (const [position, index] of indices.entries()) nonces.push(place(position, index));
  return { nonces, surprises, searchBits };
}
