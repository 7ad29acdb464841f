import type { Pointer } from '../model/pointing';
import type { Statement } from '../model/reading';
import { asMines } from '../read/files/boards';

/** The statements with each board of a found field as the places of its mines. */
export function withMines(statements: Statement[], { mine }: Pointer): Statement[] {
  if (mine === undefined) return statements;
  return statements.map(({ rounds, ...stated }) => ({
    ...stated,
    ...(rounds && { rounds: rounds.map((round) => ({ ...round, outcome: asMines(round.outcome, mine) })) }),
  }));
}
