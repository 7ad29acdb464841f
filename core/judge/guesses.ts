import type { Reason } from '../model/findings';
import { SETTLING_BITS } from '../model/knowledge';
import { log2Choose } from '../schemes/parts/odds';
import type { Proposal } from './proposal';

export const [UNCHECKED, MATCHED, MISMATCHED] = [0, 1, 2];

/** One dice roll: enough to show that a neighbouring round was counted rightly, under this seed. */
const NEIGHBOUR_BITS = 13;

/** Enough to prove a client seed under which most rounds hold: one roll of two, or two spins of three. */
const MOST_HOLD_BITS = 8;

/** The site's count of rounds at one moment, beside how many had been seen here. */
interface Count {
  seq: number;
  counted: number;
  seen: number;
}

/**
 * A round that holds has proved its own inputs. For one that fails, this says which link is only a guess: one that
 * neither the site's words nor the rounds around it fix.
 */
export class Guesses {
  private readonly lastCurrent: number;
  private readonly lastHeld: number;
  /** More rounds hold than luck would give. */
  readonly someHold: boolean;
  private readonly byNonce = new Map<number, number>();
  private readonly provenSeeds = new Set<string | undefined>();
  private readonly counts: Count[] = [];

  constructor(
    private readonly proposal: Proposal,
    statuses: Uint8Array,
  ) {
    const { record, clientSeeds } = proposal;
    this.lastCurrent = record.statuses.findLast(({ current }) => current)?.seq ?? -1;
    this.lastHeld = statuses.lastIndexOf(MATCHED);
    const tallies = new Map<string | undefined, { rounds: number; held: number; last: number }>();
    statuses.forEach((status, index) => {
      const tally = tallies.get(clientSeeds[index]) ?? { rounds: 0, held: 0, last: 0 };
      tallies.set(clientSeeds[index], tally);
      tally.rounds++;
      if (status === MATCHED) [tally.held, tally.last] = [tally.held + 1, index];
      if (status === MATCHED && (statuses[index - 64] !== MATCHED || this.isNearFailure(statuses, index)))
        this.byNonce.set(proposal.nonce(index), index);
    });
    // Among twenty spins under the wrong seed, one will often agree.
    for (const [seed, { rounds, held, last }] of tallies) {
      const bits = held && held * proposal.bits(last) - log2Choose(rounds, held);
      if (bits >= (held * 2 >= rounds ? MOST_HOLD_BITS : SETTLING_BITS / 2)) this.provenSeeds.add(seed);
    }
    this.someHold = this.provenSeeds.size > 0;
    for (const { by, seed } of record.clientSeeds) if (by === 'site') this.provenSeeds.add(seed);
    let seen = 0;
    for (const { seq, counter } of record.statuses) {
      while ((record.rounds[seen]?.seq ?? Number.POSITIVE_INFINITY) <= seq) seen++;
      if (counter !== undefined) this.counts.push({ seq, counted: counter, seen });
    }
  }

  /** Only the neighbours of a failure are ever asked for, so a million rounds that hold need no map. */
  private isNearFailure(statuses: Uint8Array, index: number): boolean {
    for (let at = Math.max(0, index - 64); at < index + 64 && at < statuses.length; at++)
      if (statuses[at] !== MATCHED) return true;
    return false;
  }

  /** The first guessed link of a failing round, by the reason that names it. Undefined: there is none. */
  of(index: number): Reason | 'no-client-seed' | undefined {
    if (this.proposal.record.sample) return this.isNumbered(index) ? undefined : 'no-nonce';
    if (!this.hasClientSeed(index)) return 'no-client-seed';
    if (!this.hasCommitment(index)) return 'maybe-other-seed';
    return this.isNumbered(index) || this.isCountedRightly(index) ? undefined : 'no-nonce';
  }

  private isNumbered(index: number): boolean {
    const { nonce, hand, params } = this.proposal.round(index);
    return (nonce ?? hand ?? params?.nonce) !== undefined || this.proposal.method(index)?.scheme?.usesNonce === false;
  }

  /** A seed that the player sent and the site never took up may lawfully have given way to another. */
  private hasClientSeed(index: number): boolean {
    const { proposal } = this;
    const [seed, round] = [proposal.clientSeeds[index], proposal.round(index)];
    if (!proposal.method(index)?.scheme?.usesClientSeed || round.clientSeed !== undefined || this.provenSeeds.has(seed))
      return true;
    const sent = proposal.record.clientSeeds.find((event) => event.by === 'player' && event.seed === seed);
    return (
      !sent ||
      (sent.seq === round.began &&
        round.seq > (proposal.record.commitments[0]?.seq ?? 0) &&
        !proposal.record.statuses.some(({ shared }) => shared))
    );
  }

  /** A round that did not name its series may have been played under a pair that another device began. */
  private hasCommitment(index: number): boolean {
    const { proposal } = this;
    const { tie, seq, began } = proposal.round(index);
    const committed = proposal.record.commitments[0]?.seq ?? 0;
    if (tie === undefined) return seq >= committed;
    // The player's own hash may have been missed, and this one be a shared game's.
    if (!this.someHold && proposal.record.statuses.some(({ pushed }) => pushed)) return false;
    // A bet that was in flight when the commitment came may be the last of the pair before.
    if (began < committed) return false;
    if (
      tie === 'sole' &&
      ((proposal.method(index)?.scheme?.seedPerGame && proposal.record.isOneGame) || this.lastCurrent >= seq)
    )
      return true;
    if (tie === 'guess' && this.neighbours(index, -1) < NEIGHBOUR_BITS) return false;
    const heldToTheEnd = this.lastHeld === proposal.record.rounds.length - 1;
    return this.neighbours(index, 1) >= (heldToTheEnd ? 1 : 2) * NEIGHBOUR_BITS;
  }

  /** A counted nonce is certain only between neighbours that hold, or between the site's own counters. */
  private isCountedRightly(index: number): boolean {
    const { proposal, counts } = this;
    const { began, seq, recap } = proposal.round(index);
    if (proposal.method(index)?.scheme?.seedPerGame) return !recap || this.lastHeld >= 0;
    if (recap) return false;
    const { rounds, statuses } = proposal.record;
    if (rounds.length === 1 && statuses.some(({ oneBet }) => oneBet)) return proposal.firstNonceGrade === 'before';
    const [before, after] = [counts.findLast((count) => count.seq <= began), counts.find((count) => count.seq > seq)];
    if (
      before &&
      after &&
      proposal.firstNonceGrade === 'before' &&
      after.counted - before.counted === after.seen - before.seen
    )
      return true;
    // Bets that were in flight together may have been answered in any order, around one that was not seen.
    const overlaps =
      began < (proposal.record.rounds[index - 1]?.seq ?? 0) || (proposal.record.rounds[index + 1]?.began ?? seq) < seq;
    if (
      overlaps &&
      [-3, -2, -1, 1, 2, 3].some((step) => proposal.holds(index, Math.max(0, proposal.nonce(index) + step)))
    )
      return false;
    const opensRun = proposal.nonce(index) === (proposal.firstNonce ?? 0) + (before?.counted ?? 0);
    return this.neighbours(index, 1) >= NEIGHBOUR_BITS && (opensRun || this.neighbours(index, -1) >= NEIGHBOUR_BITS);
  }

  /** The agreement of the unbroken run of rounds that hold on one side of this one. */
  private neighbours(index: number, step: 1 | -1): number {
    const { proposal } = this;
    let bits = 0;
    for (let nonce = proposal.nonce(index) + step; bits < SETTLING_BITS; nonce += step) {
      const other = this.byNonce.get(nonce);
      const [earlier, later] = step === 1 ? [index, other] : [other, index];
      // After a rotation elsewhere the count starts again, among the nonces of rounds played earlier.
      if (earlier === undefined || later === undefined || proposal.round(later).seq <= proposal.round(earlier).began)
        break;
      bits += proposal.bits(other ?? index);
    }
    return bits;
  }
}
