import type { JSX } from 'preact';
import { describeOutcome, valueAt } from '../sentences/outcomes';
import type { ResultProps } from './result';

/** Any outcome at all, item by item. The other views fall back on it. */
export function ListView({ outcome, other }: ResultProps): JSX.Element {
  const items = Array.isArray(outcome) ? outcome : [outcome];
  return (
    <ol class="chips plain-list">
      {items.map((item, index) => {
        const text = describeOutcome(item, Infinity);
        const differs = other !== undefined && text !== describeOutcome(valueAt(other, String(index)), Infinity);
        return (
          <li key={index} class={differs ? 'chip differs' : 'chip'}>
            {text}
            {differs && <span class="sr-only"> (differs)</span>}
          </li>
        );
      })}
    </ol>
  );
}
