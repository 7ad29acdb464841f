import type { ComponentChildren, JSX } from 'preact';
import { PlayingCard } from '../games/playing-card';
import { siteName } from '../sentences/series';
import { CONTEXT_MENU_TITLE } from '../sentences/toolbar';
import { ReloadButton, SiteButton } from './site-controls';
import type { PopupProps } from './state';
import { TabLink } from './tab-link';

function Scene({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <section class="scene stack" aria-labelledby="scene">
      <div class="fan" aria-hidden="true">
        <PlayingCard card="AS" />
        <PlayingCard card="QH" />
        <span class="card back" />
      </div>
      <h2 id="scene" aria-live="polite">
        {title}
      </h2>
      {children}
    </section>
  );
}

/** Why there is no game to show, and what to do next. */
export function EmptyState({
  state: { site, closed, needsReload, readFault },
  actions,
}: PopupProps): JSX.Element | null {
  if (readFault !== undefined) return null;
  if (!site || closed) {
    return (
      <Scene title="Fair Witness cannot see this page">
        <p>
          It works on web sites, not on the browser’s own pages, its extension store or local files. Open a game, or
          check one that you have already played.
        </p>
        <TabLink to="check" button>
          Check a game by hand
        </TabLink>
      </Scene>
    );
  }
  if (!site.enabled) {
    return (
      <Scene title={`Off on ${siteName(site.origin)}`}>
        <p>
          Turn it on before you play. It saves the site’s commitment, and checks your cards against it when the seed is
          revealed.
        </p>
        <SiteButton site={site} actions={actions} look="primary">
          Enable on this site
        </SiteButton>
        <p class="muted small">
          Only seeds, hashes and results are kept, in this browser. Nothing is sent to the site.
        </p>
      </Scene>
    );
  }
  if (needsReload) {
    return (
      <Scene title="Reload to begin">
        <p>
          This page was opened before Fair Witness was on, so it cannot see it yet. Reload between games, not during
          one.
        </p>
        <ReloadButton actions={actions} />
      </Scene>
    );
  }
  return (
    <Scene title="Ready for a game">
      <p>
        No commitment has been seen in this tab yet. Start a game, or open the site’s fairness dialog before you play.
      </p>
      <p class="muted small">
        If the page shows a hash that is not picked up, select it, right-click and choose “{CONTEXT_MENU_TITLE}”.
      </p>
    </Scene>
  );
}
