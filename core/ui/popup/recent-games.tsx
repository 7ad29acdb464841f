import type { JSX } from 'preact';
import { AuditBadge } from '../components/verdict-badge';
import { seriesTitle, siteName } from '../sentences/series';
import { ago } from '../sentences/time';
import { roundCount } from '../sentences/verdicts';
import { counted } from '../sentences/words';
import type { PopupProps } from './state';

export function RecentGames({
  state: { recent, site },
  actions,
  showing,
}: PopupProps & { showing?: string }): JSX.Element | null {
  if (recent.every(({ id }) => id === showing)) return null;
  return (
    <section class="recent stack" aria-labelledby="recent">
      <h2 id="recent" class="eyebrow">
        Recent games on this site
      </h2>
      <ul class="panel plain-list">
        {recent.map((entry) => (
          <li key={entry.id}>
            <button type="button" aria-current={entry.id === showing} onClick={() => actions.select(entry.id)}>
              <span>
                {seriesTitle(entry)}{' '}
                <span class="muted small">
                  {counted(roundCount(entry.audit), 'round')} · {ago(entry.updated, Date.now())}
                  {entry.origin !== site?.origin && ` · ${siteName(entry.origin)}`}
                </span>
              </span>
              <AuditBadge audit={entry.audit} />
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
