import type { RoundReport } from '../../model/audit';
import type { Outcome } from '../../model/values';

/** One side of a round: what the player got, or what the seeds give. */
export interface ResultProps {
  outcome: Outcome;
  /** The other side, where the two differ. */
  other?: Outcome;
  report: RoundReport;
}

/** A list of whole numbers in a range, or undefined: a site or a file may state any outcome for any game. */
export function numbersIn(outcome: Outcome | undefined, first: number, count: number): number[] | undefined {
  if (!Array.isArray(outcome) || outcome.some(Array.isArray)) return undefined;
  const numbers = outcome.map(Number);
  return numbers.every((value) => Number.isInteger(value) && value >= first && value < first + count)
    ? numbers
    : undefined;
}
