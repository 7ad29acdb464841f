import type { JSX } from 'preact';
import type { Outcome } from '../../model/values';
import { describeItem } from '../sentences/outcomes';
import { CardRow } from './card-view';
import { PlayingCard } from './playing-card';

interface Props {
  cards: readonly Outcome[];
  /** Each card's place in `deck`, or -1. */
  places: readonly number[];
  deck: readonly Outcome[];
  differences: readonly string[];
}

/** The few cards that a player saw, and where they lie in the recomputed deck. */
export function PlacedCards({ cards, places, deck, differences }: Props): JSX.Element {
  const picked = new Set(places);
  return (
    <>
      <span class="eyebrow">Cards seen, and their places in the deck</span>
      <div class="cards">
        {cards.map((card, index) => {
          const place = (places[index] ?? -1) + 1;
          const differs = place === 0 || differences.includes(String(index));
          const where =
            place === 0 ? 'not found in the deck' : `card ${place} of the deck${differs ? ', out of place' : ''}`;
          return (
            <span key={index} class="placed">
              <PlayingCard
                card={card}
                label={`${describeItem(card)}: ${where}`}
                mark={differs ? 'differs' : undefined}
              />
              <span aria-hidden="true">{place || '–'}</span>
            </span>
          );
        })}
      </div>
      <span class="eyebrow">The deck that the seeds give</span>
      <CardRow cards={deck}>
        {(card, index) => (
          <PlayingCard
            key={index}
            card={card}
            label={`Card ${index + 1}: ${describeItem(card)}${picked.has(index) ? ', seen' : ''}`}
            mark={picked.has(index) ? 'picked' : undefined}
          />
        )}
      </CardRow>
    </>
  );
}
