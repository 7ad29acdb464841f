import { type Finding, finding } from '../../model/findings';
import type { Check } from './check';

/** The record has an end, and nothing was lost from it. */
export const recordWhole: Check = ({ facts: { statuses, series }, opening }) => {
  const findings: Finding[] = [];
  if (!opening.reveal && statuses.some((status) => status.ended)) findings.push(finding('never-revealed'));
  if (statuses.some((status) => status.overflow)) findings.push(finding('capture-limit'));
  if (series.damaged) findings.push(finding('record-damaged', { count: series.damaged }));
  return findings;
};
