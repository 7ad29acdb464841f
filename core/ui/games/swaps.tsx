import type { JSX } from 'preact';
import type { Outcome } from '../../model/values';
import { counted } from '../sentences/words';
import { PlayingCard } from './playing-card';

export interface Swap {
  title: string;
  got: Outcome | undefined;
  expected: Outcome | undefined;
  /** Some other card was due, but it cannot be named. */
  unknown?: boolean;
}

interface Props {
  swaps: readonly Swap[];
  most: number;
  /** The words over the card that was due. */
  due?: string;
}

/** The first few cards that differ, each beside the card that should have come. */
export function Swaps({ swaps, most, due = 'should have been' }: Props): JSX.Element | null {
  if (swaps.length === 0) return null;
  const rest = swaps.length - most;
  return (
    <>
      <ul class="swaps plain-list" aria-label="Cards that differ">
        {swaps.slice(0, most).map(({ title, got, expected, unknown }, index) => (
          <li key={index} class="swap">
            <strong>{title}</strong>
            <span>
              got <PlayingCard card={got} mark="differs" />
            </span>
            <span>
              {due}{' '}
              {unknown ? (
                <PlayingCard card="?" mark="absent" label="another card, which cannot be named" />
              ) : (
                <PlayingCard card={expected} />
              )}
            </span>
          </li>
        ))}
      </ul>
      {rest > 0 && (
        <p class="muted small">{counted(rest, 'more card differs', 'more cards differ')}, as marked below.</p>
      )}
    </>
  );
}
