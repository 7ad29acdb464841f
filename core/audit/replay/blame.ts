import { PIN_BITS } from '../../model/series';
import type { Outcome } from '../../model/values';
import { findScheme } from '../../schemes/registry';
import type { Comparison, Scheme } from '../../schemes/scheme';
import { isShuffle, otherShuffle, SHUFFLE_V1 } from '../declared';
import { madeBy, type Reckoning, reckonings } from './counters';
import type { Group, Way } from './groups';
import { type Doubt, MATCHED, type Table } from './table';

/** One dice roll: enough to show that a neighbouring round was counted rightly, under this seed. */
const NEIGHBOUR_BITS = 13;
const WHEELS = ['37', '38'];
const TELLING_SPINS = 3;
const TWO_DICE = 12;
const SAMPLE_ROUNDS = 24;

/** A bucket for a path, or a multiplier before it was cut: the same result may have been written another way. */
function isOtherForm(got: Outcome | undefined, expected: Outcome, { view }: Scheme): boolean {
  if (view === 'plinko') return typeof got !== typeof expected && Array.isArray(expected);
  return view === 'multiplier' && String(got).startsWith(String(expected)) && String(expected).includes('.');
}

/** What the rounds that hold, and the site's other words, say about the rounds that fail. */
export class Blame {
  private readonly lastCurrent: number;
  private readonly lastHeld: number;
  private readonly shownHeld: boolean;
  private readonly byNonce = new Map<number, number>();
  private readonly agreed: number;
  private readonly counters: Reckoning[];
  private readonly shared: boolean;
  /** When each client seed was first sent. */
  private readonly sentAt = new Map<string | undefined, number>();
  private readonly trustedSeeds = new Set<string | undefined>();

  constructor(private readonly table: Table) {
    const { facts, statuses } = table;
    this.lastCurrent = facts.statuses.findLast((status) => status.current)?.seq ?? -1;
    this.lastHeld = statuses.lastIndexOf(MATCHED);
    this.shownHeld = table.rounds.some((round, index) => round.shown && statuses[index] === MATCHED);
    this.counters = reckonings(facts);
    this.shared = facts.statuses.some((status) => status.shared);
    for (const { by, seed, seq } of facts.clientSeeds) {
      if (by === 'site') this.trustedSeeds.add(seed);
      else if (by === 'player' && !this.sentAt.has(seed)) this.sentAt.set(seed, seq);
    }
    let agreed = 0;
    statuses.forEach((status, index) => {
      if (status !== MATCHED) return;
      this.byNonce.set(table.nonce(index), index);
      this.trustedSeeds.add(table.clientSeeds[index]);
      if (agreed < PIN_BITS) agreed += table.bits(index);
    });
    this.agreed = agreed;
  }

  /** Why a failing round is no mismatch; undefined when it is one. */
  excuse(index: number, way: Way, comparison: Comparison): Doubt | undefined {
    const { table } = this;
    const round = table.decisiveStep(index);
    const group = table.group(index);
    if (comparison.expected === undefined) return 'bad-input';
    if (isOtherForm(round.outcome, comparison.expected, way.scheme)) return 'other-form';
    if (!group.standing) return 'no-fit';
    if (this.isOtherVersion(index, way, comparison)) {
      table.otherVersion.add(index);
      return undefined;
    }
    if (!comparison.contradicts && (!group.variantPinned || round.open)) {
      return way.scheme.id === SHUFFLE_V1 && comparison.cardsSettled > 0 ? 'partly-published' : 'no-fit';
    }
    if (round.doubt === 'reading') return 'reading-unconfirmed';
    // So much agreement shows that seeds, nonce and scheme are the right ones, whatever else is in doubt.
    if (table.facts.sample || comparison.bits >= PIN_BITS) return undefined;
    if (round.shown && !round.labelled && !this.shownHeld) return 'reading-unconfirmed';
    if (way.scheme.usesClientSeed && !this.isSeedTrusted(index)) return 'no-client-seed';
    // Without a name for the game, a pin may be another game's.
    const nameless = !way.scheme.seedPerGame && table.facts.series.game === undefined && round.scheme === undefined;
    if (group.standing === 'pinned' && nameless && this.agreed < NEIGHBOUR_BITS && !this.isLikePinned(group, way))
      return 'no-fit';
    if (!this.belongs(index, way)) return 'maybe-other-seed';
    const counted = way.scheme.usesNonce && round.nonce === undefined && round.hand === undefined;
    return counted && !this.isPlaced(index, way) ? 'no-nonce' : undefined;
  }

  /** Whether a game without a name is known by its stated number of outcomes, or as roulette by its results. */
  private isLikePinned(group: Group, { variant }: Way): boolean {
    if (group.first.params?.outcomes !== undefined) return true;
    if (!WHEELS.includes(variant ?? '')) return false;
    const pockets = group.indices.slice(0, SAMPLE_ROUNDS).map((index) => Number(this.table.round(index).outcome));
    const onWheel = pockets.every((pocket) => Number.isInteger(pocket) && pocket < Number(variant));
    return (
      onWheel &&
      pockets.length >= TELLING_SPINS &&
      (this.agreed > NEIGHBOUR_BITS / 2 || pockets.some((pocket) => pocket > TWO_DICE))
    );
  }

  private isOtherVersion(index: number, { scheme }: Way, comparison: Comparison): boolean {
    const { table } = this;
    if (!isShuffle(scheme.id) || !table.group(index).declared?.versioned || comparison.bits >= PIN_BITS) return false;
    const other = findScheme(otherShuffle(scheme.id));
    const round = table.round(index);
    const dealt =
      other &&
      table
        .dealerFor(other)
        .compare(table.clientSeeds[index] ?? '', table.nonce(index), round, other.variants(round)[0]);
    return dealt !== undefined && !dealt.contradicts && dealt.bits >= PIN_BITS;
  }

  /** A seed that the player sent and the site never took up may lawfully have given way to another player's. */
  private isSeedTrusted(index: number): boolean {
    const { clientSeeds } = this.table;
    const round = this.table.round(index);
    if (round.clientSeed !== undefined || this.trustedSeeds.has(clientSeeds[index])) return true;
    const sent = this.sentAt.get(clientSeeds[index]);
    return sent === undefined || (!this.shared && sent === round.began);
  }

  /** A round that did not name its series may have been played under a pair that another device began. */
  private belongs(index: number, { scheme }: Way): boolean {
    const { tie, seq, began } = this.table.round(index);
    const committed = this.table.facts.commitments[0]?.seq ?? 0;
    // An id may serve again for a rematch, so it does not tie what was played before the hash was seen.
    if (tie === undefined) return seq >= committed;
    // A bet that was in flight when the commitment came may be the last of the pair before.
    if (began < committed) return false;
    if (tie === 'sole' && (scheme.seedPerGame || this.lastCurrent >= seq)) return true;
    const after = this.neighbours(index, 1);
    const heldToTheEnd = this.lastHeld === this.table.rounds.length - 1 && this.lastHeld > index;
    if (tie === 'guess' && this.neighbours(index, -1) < NEIGHBOUR_BITS) return false;
    return after >= 2 * NEIGHBOUR_BITS || (after >= NEIGHBOUR_BITS && heldToTheEnd);
  }

  /** A counted nonce is certain only between neighbours that hold, or the site's own counters. */
  private isPlaced(index: number, { scheme }: Way): boolean {
    const { table } = this;
    if (scheme.seedPerGame) return !table.round(index).recap || this.agreed >= PIN_BITS;
    const { began, seq, recap } = table.round(index);
    if (recap) return false;
    const before = this.counters[madeBy(this.counters, began) - 1];
    const after = this.counters[madeBy(this.counters, seq)];
    if (before && after && !table.inferred && after.counted - before.counted === after.seen - before.seen) return true;
    const opensRun = table.nonce(index) === (table.firstNonce ?? 0) + (before?.counted ?? 0);
    return this.neighbours(index, 1) >= NEIGHBOUR_BITS && (opensRun || this.neighbours(index, -1) >= NEIGHBOUR_BITS);
  }

  /** Whether the neighbour was played on the side of the round that its nonce puts it, or at the same time. */
  private isOnSide(index: number, neighbour: number, step: 1 | -1): boolean {
    const [earlier, later] = step === 1 ? [index, neighbour] : [neighbour, index];
    return this.table.round(later).seq > this.table.round(earlier).began;
  }

  /** The agreement of the unbroken run of rounds that hold on one side of this one. */
  private neighbours(index: number, step: 1 | -1): number {
    let bits = 0;
    for (let nonce = this.table.nonce(index) + step; bits < PIN_BITS; nonce += step) {
      const neighbour = this.byNonce.get(nonce);
      // After a rotation elsewhere the count starts again, among the nonces of rounds played earlier.
      if (neighbour === undefined || !this.isOnSide(index, neighbour, step)) break;
      bits += this.table.bits(neighbour);
    }
    return bits;
  }
}
