import type { RoundEvent } from '../../model/events';
import type { Reason } from '../../model/findings';
import type { Comparison, Dealer, Scheme } from '../../schemes/scheme';
import type { Facts } from '../facts';
import type { Lessons } from '../fits';
import type { Opening } from '../opening';
import { seedsInForce } from './client-seeds';
import { type Group, groupRounds } from './groups';

export const UNCHECKED = 0;
export const MATCHED = 1;
export const MISMATCHED = 2;
export const NO_NONCE = -1;

/** Why a round is neither a match nor a mismatch. */
export type Doubt = Reason | 'no-outcome' | 'no-client-seed' | 'layout-differs';

/** Where a hand's cards lie in the recomputed deck. */
export interface Placing {
  scheme: Scheme;
  deck: readonly string[];
  places: number[];
  /** They lie as a usual way of dealing puts them. */
  usual: boolean;
}

/** The rounds of one series, and all that recomputing them has found. */
export class Table {
  readonly rounds: RoundEvent[];
  readonly groups: Group[];
  readonly groupOf: Group[];
  readonly clientSeeds: (string | undefined)[];
  readonly nonces: Float64Array;
  readonly statuses: Uint8Array;
  readonly doubts = new Map<number, Doubt>();
  readonly placings = new Map<number, Placing>();
  /** Rounds dealt with the other shuffle version. */
  readonly otherVersion = new Set<number>();
  /** The nonce that the series starts from, where that is known. */
  firstNonce: number | undefined;
  /** Some detail was found by trying candidates on this very series. */
  inferred = false;
  /** How much of the rounds' agreement the search for their nonces may have found by chance. */
  searchBits = 0;
  private readonly dealers = new Map<Scheme, Dealer>();

  constructor(
    readonly facts: Facts,
    readonly opening: Opening,
    readonly lessons: Lessons,
    /** How far to look for a round whose nonce is not where the count puts it. */
    readonly reach: number,
  ) {
    this.rounds = facts.rounds;
    ({ groups: this.groups, groupOf: this.groupOf } = groupRounds(facts));
    this.clientSeeds = seedsInForce(facts, opening.reveal?.seed);
    this.nonces = new Float64Array(this.rounds.length).fill(NO_NONCE);
    this.statuses = new Uint8Array(this.rounds.length);
  }

  round(index: number): RoundEvent {
    return this.rounds[index] as RoundEvent;
  }

  nonce(index: number): number {
    return this.nonces[index] as number;
  }

  group(index: number): Group {
    return this.groupOf[index] as Group;
  }

  dealerFor(scheme: Scheme): Dealer {
    const dealer = this.dealers.get(scheme) ?? scheme.dealer(this.opening.reveal?.seed ?? '');
    this.dealers.set(scheme, dealer);
    return dealer;
  }

  /** Whether there is anything to recompute the round with, and to compare it to. */
  isCheckable(index: number): boolean {
    const { way } = this.group(index);
    if (!way || this.round(index).outcome === undefined) return false;
    return this.clientSeeds[index] !== undefined || !way.scheme.usesClientSeed;
  }

  holds(index: number, nonce: number, step: RoundEvent = this.round(index)): boolean {
    const { way } = this.group(index);
    return way?.dealer.holds(this.clientSeeds[index] ?? '', nonce, step, way.variant) === true;
  }

  /** The first step of the round that does not hold, else its last. */
  decisiveStep(index: number): RoundEvent {
    const round = this.round(index);
    const steps = [round, ...(this.facts.earlierSteps.get(index) ?? [])];
    return steps.length === 1 ? round : (steps.find((step) => !this.holds(index, this.nonce(index), step)) ?? round);
  }

  compare(index: number, nonce = this.nonce(index), step = this.decisiveStep(index)): Comparison | undefined {
    const { way } = this.group(index);
    return way?.dealer.compare(this.clientSeeds[index] ?? '', Math.max(0, nonce), step, way.variant);
  }

  /** The agreement that a round like this one gives when it holds. */
  bitsAtStake(index: number): number {
    const round = this.round(index);
    return this.compare(index, 0, { ...round, outcome: this.compare(index, 0, round)?.expected })?.bits ?? 0;
  }

  bits(index: number, nonce = this.nonce(index)): number {
    return this.compare(index, nonce, this.round(index))?.bits ?? 0;
  }
}
