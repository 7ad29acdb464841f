import type { Audit } from '../model/audit';
import { finding } from '../model/findings';
import type { Series } from '../model/series';
import type { StampReport } from '../model/stamp-report';
import { worstVerdict } from '../model/verdict';

export const hasStamp = ({ events }: Series): boolean =>
  events.some(
    (event) => event.kind === 'time-stamp' || (event.kind === 'client-seed' && event.randomness !== undefined),
  );

/** A bad stamp is a fault of the record, not of the site, so it is never a mismatch. */
export function withStampFindings(audit: Audit, reports: readonly StampReport[]): Audit {
  const count = reports.filter(({ status }) => status === 'invalid').length;
  if (count === 0) return audit;
  const worse = audit.findings.filter(({ level }) => level === 'mismatch');
  const rest = audit.findings.filter(({ level, code }) => level !== 'mismatch' && code !== 'time-stamp-invalid');
  return {
    ...audit,
    verdict: worstVerdict(audit.verdict, 'incomplete'),
    findings: [...worse, finding('time-stamp-invalid', { count }), ...rest],
  };
}
