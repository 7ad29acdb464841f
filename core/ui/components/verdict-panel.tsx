import type { JSX } from 'preact';
import type { Audit, Line } from '../../model/audit';
import type { Verdict } from '../../model/verdict';
import { alertOf } from '../sentences/alerts';
import { plainLines, verdictName, verdictSummary } from '../sentences/verdicts';
import { Glyph, type GlyphName } from './glyph';
import { AlertTag, VerdictIcon } from './verdict-badge';

const LOOKS: Readonly<Record<Line, [GlyphName, Verdict]>> = {
  yes: ['check', 'verified'],
  no: ['cross', 'mismatch'],
  waiting: ['dots', 'waiting'],
  unknown: ['query', 'incomplete'],
};

// A commitment that was not witnessed contradicts nothing, so it must not look like a failed check.
const NOT_WITNESSED: [GlyphName, Verdict] = ['dash', 'reproduced'];

export function VerdictPanel({ audit }: { audit: Audit }): JSX.Element {
  const alert = alertOf(audit);
  return (
    <div class={`verdict tone-${audit.verdict}`} data-verdict={audit.verdict} data-alert={alert?.code}>
      <div class="verdict-head" role="status">
        <VerdictIcon verdict={audit.verdict} />
        <div>
          <div class="row">
            <h2>{verdictName(audit.verdict)}</h2>
            {alert && <AlertTag />}
          </div>
          <p>{verdictSummary(audit)}</p>
        </div>
      </div>
      <ul class="plain-lines">
        {plainLines(audit).map(({ state, text, isOrder }) => {
          const [glyph, tone] = isOrder && state === 'no' ? NOT_WITNESSED : LOOKS[state];
          return (
            <li key={text} class={`tone-${tone}`}>
              <Glyph name={glyph} />
              {text}
            </li>
          );
        })}
      </ul>
    </div>
  );
}
