import type { Receiver } from '../../decode/files/receiver';
import type { Audit } from '../../model/audit';
import type { InputKind, InputProblem } from '../../model/input-problem';
import type { Statement } from '../../model/reading';
import type { Recipe } from '../../model/recipe';
import type { RecordedExchange } from '../../model/recording';
import type { Series } from '../../model/series';
import type { TextNote } from '../../model/text-note';
import type { Outcome } from '../../model/values';
import type { Verdict } from '../../model/verdict';

/** One line's seeds, with a value of it that may be its result. */
export interface ColumnSample {
  serverSeed: string;
  clientSeed: string;
  nonce: number | undefined;
  outcome: Outcome;
}

/** A statement that has not been added yet. */
export interface Said {
  readonly statement: Statement;
  readonly operator?: string;
}

/** `bits`: how unlikely it is by chance that the seeds give so much of the results. */
export interface Agreement {
  readonly bits: number;
  readonly verdict: Verdict;
  /** The rounds that match. */
  readonly held: number;
  /** A result differs only as it would if it were shown with fewer decimals. */
  readonly isRounded: boolean;
}

/** Where a reader puts what it finds in one file. */
export interface Sink extends Pick<Receiver, 'attempt'> {
  readonly recipes: readonly Recipe[];
  /** The scheme that the user has chosen for rounds that name none. */
  chosenScheme(): string | undefined;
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
  agreementOf(said: readonly Said[]): Agreement;
  noteText(note: TextNote): void;
  /** Notes a bet that has no seeds to check. A day's archive may hold nothing else. */
  passOver(): void;
  report(problem: InputProblem): void;
}
