import type { JSX } from 'preact';
import { VerdictIcon } from '../components/verdict-badge';
import { siteName } from '../sentences/series';
import { counted } from '../sentences/words';
import type { PopupProps } from './state';
import { TabLink } from './tab-link';

/** What the user must know whichever tab they are in. */
export function Alerts({ state, actions, showing }: PopupProps & { showing?: string }): JSX.Element {
  const unseen = state.unseen.filter(({ id }) => id !== showing);
  const [first] = unseen;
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
      {first && (
        <div class="notice offer tone-mismatch">
          <VerdictIcon verdict="mismatch" />
          <p>
            <strong>{unseen.length > 1 ? counted(unseen.length, 'game') : 'A game'} did not match</strong>
            {unseen.length > 1 ? ', the latest' : ''} on {siteName(first.origin)}.
          </p>
          <button type="button" onClick={() => actions.select(first.id)}>
            Show it
          </button>
        </div>
      )}
    </>
  );
}
