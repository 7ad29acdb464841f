import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { SeriesEntry } from '../../model/entry';
import { hasAlert } from '../../model/findings';
import { Glyph } from '../components/glyph';
import { useShown } from '../components/use-shown';
import { VerdictPanel } from '../components/verdict-panel';
import { nextStep } from '../sentences/next-step';
import { seriesTitle, siteName } from '../sentences/series';
import { ago } from '../sentences/time';
import { roundCount } from '../sentences/verdicts';
import { CachedDetails } from './cached-details';
import { FreshSeedResult } from './fresh-seed';
import type { LoadedDetails, PopupActions } from './state';
import { seriesRoute, TabLink } from './tab-link';

/** A longer series is left to the full tab, which has workers. */
const MOST_EVENTS = 3000;

interface Props {
  entry: SeriesEntry;
  actions: PopupActions;
  /** The user chose it from a list, so it takes the focus. */
  picked: boolean;
  /** Something of it was not read, so getting the seed is not the next step. */
  unread?: boolean;
  /** The search for its rule has a panel, which says what comes next. */
  searching?: boolean;
  onBack?: () => void;
  children: ComponentChildren;
}

interface Loaded {
  /** The state of the entry that it was loaded for. */
  version: string;
  details?: LoadedDetails;
}

function useDetails(entry: SeriesEntry, actions: PopupActions): Partial<Loaded> & { current: boolean } {
  const version = `${entry.eventCount} ${entry.audit.verdict} ${entry.audit.scheme} ${entry.audit.rounds.matched}`;
  const [loaded, setLoaded] = useState<Loaded>();
  const long = entry.eventCount > MOST_EVENTS;
  useEffect(() => {
    if (long) return;
    let wanted = true;
    actions
      .loadDetails(entry.id)
      .catch(() => undefined)
      .then((details) => wanted && setLoaded({ version, details }));
    return () => {
      wanted = false;
    };
  }, [version]);
  return long ? { version, current: true } : { ...loaded, current: loaded?.version === version };
}

export function Game({ entry, actions, picked, unread, searching, onBack, children }: Props): JSX.Element {
  const { version, details, current } = useDetails(entry, actions);
  // The stored verdict is only a cache: the audit that has just run replaces it.
  const audit = (current && details?.props.examination.audit) || entry.audit;
  const verdict = useShown<HTMLDivElement>(entry.unseen ? String(entry.eventCount) : undefined, () =>
    actions.markSeen(entry.id),
  );
  const head = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!picked) return;
    head.current?.focus();
    scrollTo(0, 0);
  }, [picked]);
  // What was caught must be in sight without scrolling, so the fresh seed gives way to it.
  const caught = audit.verdict === 'mismatch' || hasAlert(audit.findings);
  return (
    <>
      <div class="game-head small" ref={head} tabIndex={-1}>
        {onBack && (
          <button type="button" class="quiet" onClick={onBack}>
            <Glyph name="left" /> Back
          </button>
        )}
        <p>
          <strong>{seriesTitle(entry)}</strong>{' '}
          <span class="muted">· {onBack ? siteName(entry.origin) : ago(entry.updated, Date.now())}</span>
        </p>
        <TabLink to={seriesRoute(entry.id)}>Open in a tab</TabLink>
      </div>
      <div ref={verdict}>
        <VerdictPanel audit={audit} />
      </div>
      {!unread && !(searching && audit.verdict === 'incomplete' && !caught) && (
        <p class="next-step small">
          <strong>Next:</strong> {nextStep(audit, entry.operator)}{' '}
          {audit.verdict === 'waiting' && roundCount(audit) > 0 && <TabLink to="check">Or paste the seed.</TabLink>}
        </p>
      )}
      {!caught && <FreshSeedResult audit={audit} />}
      {!caught && children}
      {details ? <details.View {...details.props} /> : version !== undefined && <CachedDetails entry={entry} />}
      {caught && <FreshSeedResult audit={audit} />}
      {caught && children}
    </>
  );
}
