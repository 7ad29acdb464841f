import type { JSX } from 'preact';
import { JOKER, type Suit } from '../../model/cards';
import type { Outcome } from '../../model/values';
import { splitCard } from '../sentences/cards';
import { describeItem, describeOutcome } from '../sentences/outcomes';

// Drawn, because fonts differ on the suits and some turn them into emoji.
const PIPS: Readonly<Record<Suit, string>> = {
  C: 'M8 .5a3.4 3.4 0 0 0-2.8 5.3 3.4 3.4 0 1 0 2 5.3C7.1 13 6.5 14.4 5.3 15.5h5.4C9.5 14.4 8.9 13 8.8 11.1a3.4 3.4 0 1 0 2-5.3A3.4 3.4 0 0 0 8 .5Z',
  D: 'M8 0c1.7 2.9 3.8 5.6 6.3 8-2.5 2.4-4.6 5.1-6.3 8C6.3 13.1 4.2 10.4 1.7 8 4.2 5.6 6.3 2.9 8 0Z',
  H: 'M8 15.3C6 12 .7 9.2.7 5a3.8 3.8 0 0 1 7.3-1.4A3.8 3.8 0 0 1 15.3 5c0 4.2-5.3 7-7.3 10.3Z',
  S: 'M8 .3C6 3.5 1 5.8 1 9.4c0 3.2 4.2 4.2 6.2 1.6-.1 2-.7 3.4-1.9 4.5h5.4C9.5 14.4 8.9 13 8.8 11c2 2.6 6.2 1.6 6.2-1.6C15 5.8 10 3.5 8 .3Z',
};
const STAR = 'm8 .5 2.2 5 5.4.5-4.1 3.6 1.2 5.4L8 12.2 3.3 15l1.2-5.4L.4 6l5.4-.5Z';

interface Props {
  /** A card, a card's number in an unnamed deck, or nothing where one is missing. */
  card: Outcome | undefined;
  label?: string;
  /** `picked`: seen in play. `due`: another card came in its place. `uncovered`: the verdict says nothing of it. */
  mark?: 'differs' | 'picked' | 'due' | 'uncovered' | 'absent';
}

export function PlayingCard({ card, label = describeItem(card), mark }: Props): JSX.Element {
  const face = typeof card === 'string' ? splitCard(card) : undefined;
  const pip = face ? PIPS[face.suit] : card === JOKER && STAR;
  const classes = ['card', mark, card === undefined && 'absent', (face?.suit === 'D' || face?.suit === 'H') && 'red'];
  return (
    <span class={classes.filter(Boolean).join(' ')} role="img" aria-label={label} title={label}>
      {face?.rank ?? (card === undefined ? '–' : describeShort(card))}
      {pip && (
        <svg viewBox="0 0 16 16" aria-hidden="true">
          <path d={pip} />
        </svg>
      )}
    </span>
  );
}

function describeShort(card: Outcome): string {
  return /^\w{1,3}$/.test(describeOutcome(card)) ? describeOutcome(card) : '?';
}
