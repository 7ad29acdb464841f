import type { OutcomeView, WorkingStep } from '../model/audit';
import type { CommitmentForm } from '../model/commitment-form';
import type { Mixing } from '../model/mixing';
import type { Outcome, Params } from '../model/values';

/** What a scheme reads of a round. A stored round event is one as it stands, so the audit copies nothing. */
export interface Played {
  readonly params?: Params;
  /** Says how much of an endless game to draw, and whether a deck is wanted as cards or as indices. */
  readonly outcome?: Outcome;
  /** The outcome may be only the round's beginning. */
  readonly open?: true;
}

export interface Comparison {
  /** Absent when the inputs give no result: bad parameters, a key that is not hex, a case with no known rule. */
  expected?: Outcome;
  /** Paths into the outcome: `7`, `player.0.2`, or the empty path. A missing or extra item is a difference too. */
  differences: string[];
  /** Whether a difference lies where the rule is published, whatever the variant. Only then can it be a mismatch. */
  contradicts: boolean;
  /** How unlikely this much agreement is by chance, in bits, after allowing for the places that differ. */
  bits: number;
  /** Cards compared under a published rule; 0 for a game without cards. */
  cardsSettled: number;
  /** It differs as it would under a sister rule: dice over 10,000 for 10,001, rounding for cutting, an instant bust. */
  nearMiss?: boolean;
  /** The rule passed over a number as too high, and drew again. */
  skipped?: boolean;
}

/** A scheme keyed with one server seed. Schemes that use no client seed or nonce ignore them. */
export interface Dealer {
  deal(clientSeed: string, nonce: number, round: Played, variant?: string): Outcome | undefined;
  /** The fast path: true exactly when `compare` gives a result and no difference. */
  holds(clientSeed: string, nonce: number, round: Played, variant?: string): boolean;
  compare(clientSeed: string, nonce: number, round: Played, variant?: string): Comparison;
  working(clientSeed: string, nonce: number, round: Played, variant?: string): WorkingStep[];
}

export interface CommitmentRule {
  /** Stored with what is known of a site, so it never changes. */
  readonly name: string;
  /** A chain has none. */
  readonly form?: CommitmentForm;
  /** The seed's commitment as a `Hash`, after `links` steps of a chain. Undefined when the seed has the wrong form. */
  commit(serverSeed: string, links?: number): string | undefined;
  readonly chained: boolean;
  readonly algorithm: string;
  /** Whether the seed is hashed as UTF-8 or as decoded hex. */
  readonly encoding: 'text' | 'hex';
}

/** One of a round's `params`, for a form to ask for. */
export interface ParamSpec {
  readonly name: string;
  readonly kind: 'number' | 'text' | 'list';
  readonly required: boolean;
  readonly choices?: readonly string[];
  readonly usual?: string | number;
}

export interface Scheme {
  /** `operator/game`. */
  readonly id: string;
  readonly view: OutcomeView;
  readonly commitment: CommitmentRule;
  readonly usesClientSeed: boolean;
  readonly usesNonce: boolean;
  /** Undefined where the operator does not say. */
  readonly firstNonce: 0 | 1 | undefined;
  /** A seed serves one game, rather than a pair that lives until the player rotates it. */
  readonly seedPerGame: boolean;
  readonly biased: boolean;
  /** The schemes that the operator calls versions of this one, by their numbers. */
  readonly versions?: Readonly<Record<number, string>>;
  /** No real round has confirmed any of its variants, so what rests on one never accuses and is never `before`. */
  readonly unconfirmed?: boolean;
  readonly params: readonly ParamSpec[];
  /** The candidates for what is unpublished about this round, likeliest first. Empty when all is published. */
  variants(round: Played): readonly string[];
  /** What the search that found it spent. */
  readonly searchBits?: number;
  /** Absent where the scheme is not a recipe. */
  readonly mixing?: Mixing;
  /** Another `mixing` deals as a verifier with that mistake would. */
  dealer(serverSeed: string, mixing?: Mixing): Dealer;
}
