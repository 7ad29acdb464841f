import type { Receiver } from '../../decode/files/receiver';
import type { Audit } from '../../model/audit';
import type { InputKind, InputProblem } from '../../model/input-problem';
import type { Statement } from '../../model/reading';
import type { Recipe } from '../../model/recipe';
import type { RecordedExchange } from '../../model/recording';
import type { Series } from '../../model/series';
import type { Outcome } from '../../model/values';

/** One line's seeds, with a value of it that may be its result. */
export interface ColumnSample {
  serverSeed: string;
  clientSeed: string;
  nonce: number | undefined;
  outcome: Outcome;
}

/** Where a reader puts what it finds in one file. */
export interface Sink extends Pick<Receiver, 'attempt'> {
  readonly recipes: readonly Recipe[];
  add(kind: InputKind, statement: Statement, line: number, operator?: string): void;
  /** True if the value is a proof, whose series then come to `addProof`. */
  takeProof(value: Record<string, unknown>): boolean;
  addProof(series: Series, audit: Audit): void;
  /** Gives what takes the traffic of a recording. */
  addRecording(): (exchange: RecordedExchange) => void;
  addRecipe(recipe: Recipe): void;
  /** Strings with no labels, which may open commitments given elsewhere. If none does, they mean `otherwise`. */
  addUnlabelled(strings: string[], line: number, otherwise?: Statement): void;
  /** The name of the column that follows from the seeds, if one does. */
  chooseOutcome(columns: ReadonlyMap<string, readonly ColumnSample[]>): string | undefined;
  /** Notes a bet that has no seeds to check. A day's archive may hold nothing else. */
  passOver(): void;
  report(problem: InputProblem): void;
}
