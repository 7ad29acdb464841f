import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { Brand } from '../components/brand';
import { ODDS_NOTE } from '../sentences/verdicts';
import { Alerts } from './alerts';
import { EmptyState } from './empty-state';
import { FreshSeed, takesFreshSeed } from './fresh-seed';
import { Game } from './game';
import { RecentGames } from './recent-games';
import { RuleSearchPanel } from './rule-search';
import { FrameOffers, SiteOffers, SiteSwitch } from './site-controls';
import type { PopupProps } from './state';
import { TabLink } from './tab-link';
import { UnreadLink, UnreadPanel } from './unread/panel';
import { useUnread } from './unread/use-unread';

export function Popup(props: PopupProps): JSX.Element {
  const { state, actions } = props;
  const { shown, latest, selectedId, search } = state;
  const selected = state.selected?.id === selectedId ? state.selected : undefined;
  const entry = selected ?? shown;
  const away = entry !== undefined && entry.id !== shown?.id;
  // Back takes its own button away, so the game that it leads to gets the focus.
  const hasLeft = useRef(false);
  hasLeft.current ||= away;
  const unread = useUnread(props);
  return (
    <>
      <header>
        <h1>
          <Brand />
        </h1>
        <SiteSwitch {...props} />
      </header>
      <main class="stack">
        <Alerts {...props} showing={entry?.id} />
        {entry && !away && <SiteOffers {...props} />}
        {entry ? (
          <Game
            key={entry.id}
            entry={entry}
            actions={actions}
            picked={selected !== undefined || hasLeft.current}
            unread={!away && unread.missing}
            searching={search?.origin === entry.origin}
            onBack={away ? () => actions.select() : undefined}
          >
            {search && search.origin === entry.origin && (
              <RuleSearchPanel search={search} seriesId={entry.id} actions={actions} />
            )}
            {!away && <UnreadPanel unread={unread} />}
            {!away && !unread.missing && state.site?.enabled && latest && takesFreshSeed(latest) && (
              <FreshSeed key={latest.id} entry={latest} next={latest.id !== entry.id} actions={actions} />
            )}
          </Game>
        ) : unread.open ? (
          <UnreadPanel unread={unread} />
        ) : (
          <EmptyState {...props} />
        )}
        <FrameOffers {...props} />
        <RecentGames {...props} showing={entry?.id} />
        {!away && <UnreadLink unread={unread} />}
        {entry && <p class="odds muted small">{ODDS_NOTE}</p>}
      </main>
      <nav aria-label="Full tab">
        <TabLink to="history">History</TabLink>
        <TabLink to="check">Check a game</TabLink>
        <TabLink to="settings">Settings</TabLink>
        <TabLink to="welcome">How it works</TabLink>
      </nav>
    </>
  );
}
