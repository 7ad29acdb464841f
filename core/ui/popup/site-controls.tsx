import type { ComponentChildren, JSX } from 'preact';
import { useAction } from '../components/use-action';
import { siteName } from '../sentences/series';
import type { PopupActions, PopupProps, Site } from './state';

interface SiteProps {
  site: Site;
  actions: PopupActions;
}

const REFUSED = 'the browser was not given leave to read this site.';
const GRANTED_WIDELY = 'the browser lets Fair Witness read all sites. Narrow that in the browser’s extension settings.';

/** One button for both ways, so that it keeps the focus when it flips. */
export function SiteButton({
  site,
  actions,
  look,
  children,
}: SiteProps & { look?: string; children: ComponentChildren }): JSX.Element {
  const { run, status } = useAction(site.enabled ? 'Still on' : 'Still off');
  async function flip(): Promise<void> {
    if (!(await actions[site.enabled ? 'disable' : 'enable'](site.origin)))
      throw new Error(site.enabled ? GRANTED_WIDELY : REFUSED);
  }
  return (
    <>
      <button type="button" class={look} onClick={() => run(flip)}>
        {children}
      </button>
      {status}
    </>
  );
}

export function SiteSwitch({ state: { site, frames }, actions }: PopupProps): JSX.Element | null {
  if (!site?.enabled) return null;
  return (
    <>
      <span class="site-name small" title={site.origin}>
        <span class="sr-only">On for </span>
        <bdi>{siteName(site.origin)}</bdi>
      </span>
      <SiteButton site={site} actions={actions} look="quiet small">
        Turn off{frames.some((frame) => frame.enabled) && ' with frames'}
      </SiteButton>
    </>
  );
}

export function ReloadButton({ actions }: { actions: PopupActions }): JSX.Element {
  const { run, status } = useAction('Not reloaded');
  return (
    <>
      <button type="button" class="primary" onClick={() => run(actions.reload)}>
        Reload the page
      </button>
      {status}
    </>
  );
}

/** The short form of the empty states, for a tab that has a game to show. */
export function SiteOffers({ state: { site, needsReload }, actions }: PopupProps): JSX.Element | null {
  if (needsReload) {
    return (
      <div class="notice offer tone-incomplete">
        <p>Nothing new is seen until you reload.</p>
        <ReloadButton actions={actions} />
      </div>
    );
  }
  if (!site || site.enabled) return null;
  return (
    <div class="notice offer tone-waiting">
      <p>Off on {siteName(site.origin)}.</p>
      <SiteButton site={site} actions={actions} look="primary">
        Enable on this site
      </SiteButton>
    </div>
  );
}

export function FrameOffers({ state: { site, frames }, actions }: PopupProps): JSX.Element | null {
  const listed = frames.filter((frame) => site?.enabled || frame.enabled);
  if (listed.length === 0) return null;
  return (
    <section class="panel stack" aria-labelledby="frames">
      <h2 id="frames" class="eyebrow">
        Frames from other sites
      </h2>
      {listed.some((frame) => !frame.enabled) && (
        <p class="small">If the game is in one of these frames, it cannot be seen until you enable that site too.</p>
      )}
      {!site?.enabled && <p class="small">Games in these frames are still saved, because their own sites are on.</p>}
      {listed.map((frame) => (
        <div key={frame.origin} class="offer">
          <p>{siteName(frame.origin)}</p>
          <SiteButton site={frame} actions={actions}>
            {frame.enabled ? 'Turn off' : 'Enable'} frame<span class="sr-only"> from {siteName(frame.origin)}</span>
          </SiteButton>
        </div>
      ))}
    </section>
  );
}
