import type { Recipe } from './recipe';

/** What came of looking for the rule of some rounds that name none. */
export interface RuleReport {
  /**
   * `found`: it is settled, and the rounds are judged under it. `likely`: it gives them, but they are too few.
   * `apart`: one series follows it, unlike the others of its game, and is not passed. `unknown`: none fits.
   * `carried`: it came in a proof, and nothing was searched.
   */
  state: 'found' | 'likely' | 'apart' | 'unknown' | 'carried';
  game?: string;
  rounds: number;
  scheme?: string;
  /** What a built-in scheme leaves open, such as its range. */
  variant?: string;
  /** Absent for a built-in scheme. */
  recipe?: Recipe;
  /** The column or key that hashing showed to hold the results, where none was named as one. */
  field?: string;
  /** Its agreement beyond what the search spent. */
  bits?: number;
  /** About how many more rounds would settle it. */
  roundsNeeded?: number;
}

export interface SearchProgress {
  /** The rules tried so far. */
  tried: number;
  /** About how much of this search is done, from 0 to 1. */
  share: number;
}
