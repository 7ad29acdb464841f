import type { JSX } from 'preact';
import type { Audit } from '../../model/audit';
import type { Verdict } from '../../model/verdict';
import { ALERT_MEANING, alertOf } from '../sentences/alerts';
import { verdictName } from '../sentences/verdicts';

export function VerdictIcon({ verdict }: { verdict: Verdict }): JSX.Element {
  return <span class={`verdict-icon tone-${verdict}`} aria-hidden="true" />;
}

export function VerdictBadge({ verdict }: { verdict: Verdict }): JSX.Element {
  return (
    <span class={`verdict-badge tone-${verdict}`}>
      <VerdictIcon verdict={verdict} />
      {verdictName(verdict)}
    </span>
  );
}

export function AlertTag(): JSX.Element {
  return (
    <span class="alert-tag" title={ALERT_MEANING}>
      Alert
    </span>
  );
}

/** The verdict, with its alert if it has one. */
export function AuditBadge({ audit }: { audit: Audit }): JSX.Element {
  return (
    <span class="audit-badge">
      <VerdictBadge verdict={audit.verdict} /> {alertOf(audit) && <AlertTag />}
    </span>
  );
}
