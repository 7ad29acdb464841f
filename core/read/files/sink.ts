import type { Audit } from '../../model/audit';
import type { RoundEvent } from '../../model/events';
import type { InputProblem } from '../../model/input-problem';
import type { Recipe } from '../../model/recipe';
import type { Series } from '../../model/series';

export type InputKind = 'proof' | 'rounds' | 'export' | 'text' | 'recipe' | 'unknown';

/** What an input says about a series, apart from its rounds. */
export interface Head {
  operator?: string;
  game?: string;
  gameId?: string;
  commitment?: string;
  links?: number;
  serverSeed?: string;
  clientSeed?: string;
  scheme?: string;
  version?: number;
  challenge?: true;
  reshuffled?: true;
  /** Rounds whose schemes commit in different ways cannot share a series. */
  family?: string;
}

/** Where a reader puts what it finds in one file. */
export interface Sink {
  readonly recipes: readonly Recipe[];
  add(kind: InputKind, head: Head, round: RoundEvent | undefined, line: number): void;
  addProof(series: Series, audit: Audit): void;
  addRecipe(recipe: Recipe): void;
  /** A string with no label, which may be the seed of a commitment given elsewhere. */
  addSeed(seed: string, line: number): void;
  /** Two strings with no labels: a commitment and its seed, unless one opens a commitment given elsewhere. */
  addPair(pair: Head, line: number): void;
  report(problem: InputProblem): void;
  /** Runs `read`, and reports an `InputError` from it as a problem of this line. */
  attempt(line: number, read: () => void): void;
}

/** Takes a file's text in pieces of any size. */
export interface TextReader {
  push(text: string): void;
  end(): void;
}
