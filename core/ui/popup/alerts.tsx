import type { JSX } from 'preact';
import type { SeriesEntry } from '../../model/entry';
import { StampFailureNotice } from '../components/stamp-failure';
import { VerdictIcon } from '../components/verdict-badge';
import { siteName } from '../sentences/series';
import { counted } from '../sentences/words';
import type { PopupActions, PopupProps } from './state';
import { TabLink } from './tab-link';

/** One notice for all, so that the game under it stays in sight. Mismatches come before alerts. */
function Unseen({ entries, actions }: { entries: readonly SeriesEntry[]; actions: PopupActions }): JSX.Element | null {
  const mismatches = entries.filter(({ audit }) => audit.verdict === 'mismatch');
  const told = mismatches.length > 0 ? mismatches : entries;
  const [first] = told;
  if (!first) return null;
  const tone = mismatches.length > 0 ? 'mismatch' : 'incomplete';
  const others = entries.length - told.length;
  return (
    <div class={`notice offer tone-${tone}`}>
      <VerdictIcon verdict={tone} />
      <p>
        <strong>
          {told.length > 1 ? counted(told.length, 'game') : 'A game'}{' '}
          {tone === 'mismatch' ? 'did not match' : 'raised an alert'}
        </strong>
        {told.length > 1 ? ', the latest' : ''} on {siteName(first.origin)}.
        {others > 0 && ` ${counted(others, 'other game')} raised an alert.`}
      </p>
      <button type="button" onClick={() => actions.select(first.id)}>
        Show it
      </button>
    </div>
  );
}

/** What the user must know whichever tab they are in. */
export function Alerts({ state, actions, showing }: PopupProps & { showing?: string }): JSX.Element {
  return (
    <>
      {state.storageFault !== undefined && (
        <div class="fault" role="alert">
          <strong>Games are not being saved.</strong> The browser’s storage refused a write, so what you play now may
          not be checkable. Free some disk space, or back up and delete old games in{' '}
          <TabLink to="history">History</TabLink>.<p class="mono">{state.storageFault}</p>
        </div>
      )}
      {state.readFault !== undefined && (
        <div class="fault" role="alert">
          <strong>Stored games could not be read.</strong> Close this and open it again; if that does not help, restart
          the browser.
          <p class="mono">{state.readFault}</p>
        </div>
      )}
      {state.stampFailure && <StampFailureNotice failure={state.stampFailure} onRetry={actions.retryTimeStamps} />}
      <Unseen entries={state.unseen.filter(({ id }) => id !== showing)} actions={actions} />
    </>
  );
}
