import './recent-games.css';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { SeriesRow } from '../../model/snapshot';
import { Glyph } from '../components/glyph';
import { AlertTag, VerdictBadge } from '../components/verdict-badge';
import { seriesTitle, siteName } from '../sentences/series';
import { sittingCounts, sittingTitle } from '../sentences/sittings';
import { ago } from '../sentences/time';
import { counted, number } from '../sentences/words';
import { badFirst, type Folded, hasAlert, isOpen, isSitting, roundsOf, type Sitting, withSeries } from '../sittings';
import type { PopupProps } from './state';
import { TabLink } from './tab-link';

type Props = PopupProps & { showing?: string };

/** How many of an open sitting's series are listed. The history has them all. */
const LISTED = 8;

function whenAndWhere({ updated, origin }: Folded, { state }: Props): string {
  const when = ago(updated, Date.now());
  return origin === state.site?.origin ? when : `${when} · ${siteName(origin)}`;
}

function SeriesLine({ row, ...props }: Props & { row: SeriesRow }): JSX.Element {
  return (
    <li>
      <button type="button" aria-current={row.id === props.showing} onClick={() => props.actions.select(row.id)}>
        <span>
          {seriesTitle({ ...row, audit: row })}{' '}
          <span class="muted small">
            {counted(roundsOf(row), 'round')} · {whenAndWhere(row, props)}
          </span>
        </span>
        <span class="audit-badge">
          <VerdictBadge verdict={row.verdict} /> {hasAlert(row) && <AlertTag />}
        </span>
      </button>
    </li>
  );
}

function SittingLine(props: Props & { sitting: Sitting; open: boolean; onToggle(): void }): JSX.Element {
  const { sitting, open } = props;
  // A bet that has not been read yet may be worse than any that has.
  const counting = props.state.recent.unfinished.includes(sitting) && sitting.verdict !== 'mismatch';
  const rest = sitting.series.length - LISTED;
  return (
    <li class="sitting">
      <button type="button" aria-expanded={open} onClick={props.onToggle}>
        <span>
          <Glyph name={open ? 'down' : 'right'} /> {sittingTitle(sitting)}{' '}
          <span class="muted small">{sittingCounts(sitting)}</span>{' '}
          <span class="muted small">{whenAndWhere(sitting, props)}</span>
        </span>
        <span class="audit-badge">
          {counting ? 'Counting…' : <VerdictBadge verdict={sitting.verdict} />} {sitting.alerts > 0 && <AlertTag />}
        </span>
      </button>
      {open && (
        <ul class="plain-list">
          {badFirst(sitting.series)
            .slice(0, LISTED)
            .map((row) => (
              <SeriesLine key={row.id} {...props} row={row} />
            ))}
          {rest > 0 && (
            <li class="rest small">
              <TabLink to="history">{number(rest)} more in the history</TabLink>
            </li>
          )}
        </ul>
      )}
    </li>
  );
}

export function RecentGames(props: Props): JSX.Element | null {
  const { lines } = props.state.recent;
  const [opened, setOpened] = useState<ReadonlySet<string>>(new Set());
  if (lines.every((line) => !isSitting(line) && line.id === props.showing)) return null;
  const sittings = lines.filter(isSitting);
  return (
    <section class="recent stack" aria-labelledby="recent">
      <h2 id="recent" class="eyebrow">
        Recent games on this site
      </h2>
      <ul class="panel plain-list">
        {lines.map((line) => {
          if (!isSitting(line)) return <SeriesLine key={line.id} {...props} row={line} />;
          const open = isOpen(opened, line);
          const onToggle = (): void => setOpened(withSeries(opened, line.series, !open));
          // Its key outlasts a new bet, so that its button keeps the focus.
          return <SittingLine key={sittings.indexOf(line)} {...props} sitting={line} open={open} onToggle={onToggle} />;
        })}
      </ul>
    </section>
  );
}
