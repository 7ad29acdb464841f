import { type Finding, finding } from '../../model/findings';
import { parseDaily } from '../../schemes/daily';
import type { Table } from '../replay/table';
import type { Check } from './check';

/** Whether this browser saw the commitment before play began. A daily's seed is its own commitment. */
export function isWitnessed({ facts, opening }: Table): boolean {
  const promise = facts.commitments[0] ?? (opening.state === 'opens' ? opening.reveal : undefined);
  if (facts.series.source !== 'captured' || !promise) return false;
  // Nobody picks a daily's seed, so it is in time even when it comes with the first cards.
  const deadline = parseDaily(opening.reveal?.seed ?? '') ? facts.rounds[0]?.seq : undefined;
  if (promise.seq > (deadline ?? facts.playBegan)) return false;
  return !facts.statuses.some((status) => status.recap && status.seq === promise.seq);
}

export const commitmentWitnessed: Check = (table) => {
  const { series, commitments } = table.facts;
  const findings: Finding[] = [];
  if (series.source !== 'captured') findings.push(finding('commitment-not-witnessed', { reason: 'imported' }));
  else if ((commitments.length > 0 || table.opening.state === 'opens') && !isWitnessed(table)) {
    findings.push(finding('commitment-not-witnessed'));
  }
  if (commitments.length === 0 && table.opening.state === 'unrevealed') findings.push(finding('no-commitment'));
  if (table.facts.statuses.some((status) => status.ambiguous)) findings.push(finding('commitment-ambiguous'));
  return findings;
};
