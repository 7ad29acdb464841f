import type { JSX } from 'preact';
import type { Audit } from '../../model/audit';
import type { SeriesEntry } from '../../model/entry';
import { CopyValue } from '../components/copy-value';
import { Glyph } from '../components/glyph';
import { useAction } from '../components/use-action';
import { isInPlay, roundCount } from '../sentences/verdicts';
import type { PopupActions } from './state';

type Offer = NonNullable<Audit['freshSeed']>;

const STATES: Readonly<Record<Offer['state'], string>> = {
  offered: 'Put it in the site’s client seed field and save it there.',
  sent: 'The page sent your fresh seed. The site has not confirmed it yet.',
  confirmed: 'The site confirmed your fresh client seed.',
  used: 'The site used your fresh client seed.',
};

export function takesFreshSeed({ audit }: SeriesEntry): boolean {
  return isInPlay(audit) && audit.commitment !== undefined && !audit.isDealt;
}

function FreshSeedState({ offer: { state } }: { offer: Offer }): JSX.Element {
  const taken = state === 'confirmed' || state === 'used';
  return (
    <p class={taken ? 'taken small' : 'small'} role="status">
      {taken && <Glyph name="check" />}
      {STATES[state]}
    </p>
  );
}

/** Once a game is dealt: whether the seed that was offered for it was the one played. */
export function FreshSeedResult({ audit }: { audit: Audit }): JSX.Element | null {
  const offer = audit.freshSeed;
  if (!offer || roundCount(audit) === 0) return null;
  if (audit.verdict === 'waiting')
    return audit.isDealt && offer.state === 'confirmed' ? <FreshSeedState offer={offer} /> : null;
  if (offer.state === 'used') return <FreshSeedState offer={offer} />;
  if (offer.late || audit.clientSeed === undefined || audit.clientSeed === offer.seed) return null;
  return (
    <p class="notice small tone-incomplete">This game was not played with the fresh client seed that was offered.</p>
  );
}

interface Props {
  entry: SeriesEntry;
  /** The entry is a new game, and an earlier one's verdict is on show. */
  next: boolean;
  actions: PopupActions;
}

export function FreshSeed({ entry: { id, audit }, next, actions }: Props): JSX.Element {
  const offer = audit.freshSeed;
  const untaken = offer === undefined || offer.state === 'offered';
  const { run, busy, status } = useAction(offer ? 'Not filled' : 'No seed was made');
  async function fill(seed: string): Promise<void> {
    if (!(await actions.fillSeed(seed))) {
      throw new Error(
        'no client seed field is showing. Open the site’s fairness dialog and try again, or copy the seed.',
      );
    }
  }
  const click = (): void => {
    if (busy) return;
    if (offer) run(() => fill(offer.seed), 'Filled in. Now save it on the site.');
    else run(() => actions.offerSeed(id));
  };
  return (
    <section class="panel stack fresh-seed" aria-label="Fresh client seed">
      {offer && (
        <CopyValue label={next ? 'Fresh client seed for the next game' : 'Fresh client seed'} value={offer.seed} />
      )}
      <div class="offer">
        {offer ? (
          <FreshSeedState offer={offer} />
        ) : (
          <p class="small">
            {next ? (
              <strong>The next game’s commitment is saved.</strong>
            ) : (
              'Play with a seed that the site could not have foreseen.'
            )}
          </p>
        )}
        {untaken && (
          <button type="button" onClick={click}>
            {offer ? 'Fill the site’s field' : 'Get a fresh client seed'}
          </button>
        )}
      </div>
      {untaken && status}
    </section>
  );
}
