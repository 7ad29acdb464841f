import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { RoundReport } from '../../model/audit';
import { type Remember, RememberCards } from './remember-cards';
import { Stepper } from './round-pager';
import { RoundView } from './round-view';

const MOST_HANDS = 1000;

interface Props {
  deal: (nonce: number) => RoundReport;
  onRemember?: Remember;
}

/** For a game whose cards could not be read: each hand's deck, for the player to compare. */
export function UnreadDeal({ deal, onRemember }: Props): JSX.Element {
  const [nonce, setNonce] = useState(0);
  const report = deal(nonce);
  return (
    <section class="panel stack" aria-label="Recomputed deal">
      <div class="round-head">
        <h3 class="round-title">Compare hand {nonce + 1}</h3>
        <Stepper noun="Hand" count={MOST_HANDS} index={nonce} onPick={setNonce} />
      </div>
      {report.expected === undefined ? (
        <p class="muted small">
          No deck can be shown until the client seed and this site’s way of shuffling are known.
        </p>
      ) : (
        <RoundView report={report} />
      )}
      {onRemember && <RememberCards key={nonce} nonce={nonce} onRemember={onRemember} />}
    </section>
  );
}
