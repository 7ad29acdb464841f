import type { WorkingStep } from '../../model/audit';
import type { Outcome, Params } from '../../model/values';
import type { Played } from '../scheme';

export type Item = string | number;

/** An item on which the round and its recomputation agree. */
export interface Agreed {
  readonly item: Item;
  readonly path: string;
}

/** Where a game's randomness comes from. */
export interface Source {
  /** False when the inputs have the wrong form. */
  begin(clientSeed: string, nonce: number, params: Params | undefined): boolean;
  /** The round needed more randomness than the rule provides. */
  readonly failed: boolean;
  /** A number was passed over as too high. */
  readonly skipped?: boolean;
  /** Set while the working is wanted. */
  steps: WorkingStep[] | undefined;
}

/** Turns a source's numbers into an outcome. `surprise` and `settles` speak of the round last played. */
export interface Game {
  /** The next call may overwrite the result. */
  play(round: Played, variant: string | undefined): Outcome | undefined;
  /** −log2 of the chance that unrelated seeds would give all of these items. */
  surprise(agreed: readonly Agreed[]): number;
  /** Whether the rule is published for this place in the outcome. Absent when it is for all. */
  settles?(path: string): boolean;
  /** Whether a sister of the rule could have given this number in place of the result. */
  isNearMiss?(got: number, result: number): boolean;
  readonly anyOrder?: boolean;
  /** The outcome's items are cards, or stand for them. */
  readonly cards?: boolean;
  /** The outcome is a number, written to this many places. */
  readonly decimals?: number;
}
