import { assemble } from './assemble/record';
import { judge } from './judge/judge';
import { type Opening, openCommitment } from './judge/opening';
import { recomputeOutcomes } from './judge/outcomes';
import type { Proposal } from './judge/proposal';
import { findSlips } from './learn/hints';
import { ownStray, propose } from './learn/propose';
import { takeBestRivals } from './learn/rivals';
import type { Audit, Examination } from './model/audit';
import type { Series } from './model/series';

/** The one way from a series' events to its verdict, with the steps that a site's knowledge is then drawn from. */
export function study(series: Series): { examination: Examination; proposal: Proposal; opening: Opening } {
  const record = assemble(series);
  const opening = openCommitment(record, ownStray(record));
  const proposal = propose(record, opening.reveal?.seed);
  let statuses = recomputeOutcomes(proposal);
  if (statuses.includes(0) && takeBestRivals(proposal, statuses)) statuses = recomputeOutcomes(proposal);
  findSlips(proposal, opening, statuses);
  return { examination: judge(proposal, opening, statuses), proposal, opening };
}

export const examine = (series: Series): Examination => study(series).examination;
export const audit = (series: Series): Audit => examine(series).audit;
