import type { JSX } from 'preact';
import type { Verdict } from '../../model/verdict';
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
