import { type Audit, ROUND_STATUSES } from '../model/audit';
import { hasAlert } from '../model/findings';
import { VERDICTS } from '../model/verdict';

/** Orders audits by verdict, with an alert before its like. */
export function worstFirst(a: Audit, b: Audit): number {
  const byVerdict = VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict);
  return byVerdict || Number(hasAlert(b.findings)) - Number(hasAlert(a.findings));
}

/** The round to open on: the first mismatch, else the first with an alert, else the latest. -1 without rounds. */
export function firstToShow({ findings }: Audit, statuses: Uint8Array): number {
  const mismatch = statuses.indexOf(ROUND_STATUSES.indexOf('mismatched'));
  if (mismatch >= 0) return mismatch;
  return findings.find(({ alert, round }) => alert && round !== undefined)?.round ?? statuses.length - 1;
}
