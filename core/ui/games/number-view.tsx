import type { JSX } from 'preact';
import { describeOutcome } from '../sentences/outcomes';
import { ListView } from './list-view';
import type { ResultProps } from './result';

const RED_POCKETS = new Set([1, 3, 5, 7, 9, 12, 14, 16, 18, 19, 21, 23, 25, 27, 30, 32, 34, 36]);

/** A roll, a pocket or a multiplier. */
export function NumberView(props: ResultProps): JSX.Element {
  const { outcome, report } = props;
  if (typeof outcome === 'object') return <ListView {...props} />;
  const text = describeOutcome(outcome);
  const value = Number(outcome);
  if (report.view === 'multiplier') return <p class="figure">{text}×</p>;
  // Only the wheel of 37 pockets has these colours.
  if ((report.scheme === 'stake/roulette' || report.params?.outcomes === 37) && /^\d\d?$/.test(text) && value <= 36) {
    const colour = value === 0 ? 'green' : RED_POCKETS.has(value) ? 'red' : 'black';
    return (
      <p class="row">
        <span class={`figure pocket ${colour}`}>{text}</span> <span class="muted">{colour}</span>
      </p>
    );
  }
  return (
    <div>
      <p class="figure">{text}</p>
      {report.scheme?.endsWith('/dice') && value >= 0 && value <= 100 && (
        <div class="dice-track">
          <span style={{ left: `${value}%` }} />
        </div>
      )}
    </div>
  );
}
