import type { JSX } from 'preact';
import { AuditBadge } from '../../components/verdict-badge';
import { describeFinding } from '../../sentences/findings';
import { plainLines } from '../../sentences/verdicts';
import type { Snapshot } from './source';

/** For a series that this browser did not witness: whose word it rests on, and what that word is. */
export function Provenance({ snapshot: { header, audit, exporter } }: { snapshot: Snapshot }): JSX.Element | null {
  if (header.source !== 'proof' && header.source !== 'restored') return null;
  const proof = header.source === 'proof';
  const own = new Set(audit.findings.map(describeFinding));
  const theirs = exporter?.findings.map(describeFinding).filter((text) => !own.has(text)) ?? [];
  return (
    <section class="panel stack" aria-label="Where this came from">
      <h3>{proof ? 'What the exporter witnessed' : 'Restored from a backup'}</h3>
      {exporter ? (
        <>
          <p class="row">
            By the exporter’s own record: <AuditBadge audit={exporter} />
          </p>
          <ul class="details small">
            {[plainLines(exporter)[0]?.text, ...theirs.slice(0, 5)].map((text) => (
              <li key={text}>{text}</li>
            ))}
          </ul>
        </>
      ) : (
        proof && <p>The exporter does not claim to have witnessed this game.</p>
      )}
      <p class="muted small">
        The arithmetic was redone here. The order of events, and that the site sent them, rest on the file.
        {audit.verdict === 'mismatch' &&
          ' A mismatch shows that the file disagrees with itself; only the site’s own record shows that the site sent it.'}
      </p>
    </section>
  );
}
