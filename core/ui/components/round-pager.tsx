import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { ROUND_STATUSES, type RoundStatus } from '../../model/audit';
import type { Verdict } from '../../model/verdict';
import { Glyph } from './glyph';

export const ROUND_LOOKS: Readonly<Record<RoundStatus, { tone: Verdict; text: string }>> = {
  matched: { tone: 'verified', text: 'matches' },
  mismatched: { tone: 'mismatch', text: 'differs' },
  unchecked: { tone: 'waiting', text: 'not checked' },
};

/** Up to this many rounds each get a button. */
const FEW = 5;

interface Props {
  noun: string;
  index: number;
  onPick: (index: number) => void;
  numberOf?: (index: number) => number;
}

const fromOne = (index: number): number => index + 1;

export function Stepper({ noun, count, index, onPick, numberOf = fromOne }: Props & { count: number }): JSX.Element {
  // The round on show lags behind fast typing, and must not write over it.
  const [typed, setTyped] = useState<string>();
  function type(text: string): void {
    setTyped(text);
    const wanted = Number(text);
    let at = 0;
    while (at < count && numberOf(at) !== wanted) at++;
    if (text && (at < count || numberOf(count - 1) === count)) pick(at < count ? at : wanted - 1);
  }
  const pick = (wanted: number): void => onPick(Math.max(0, Math.min(count - 1, Math.trunc(wanted) || 0)));
  const step = (by: 1 | -1, atEnd: boolean): JSX.Element => (
    <button
      type="button"
      aria-label={`${by > 0 ? 'Next' : 'Previous'} ${noun.toLowerCase()}`}
      aria-disabled={atEnd}
      onClick={() => pick(index + by)}
    >
      <Glyph name={by > 0 ? 'right' : 'left'} />
    </button>
  );
  return (
    <div class="pager">
      {step(-1, index === 0)}
      <input
        type="number"
        aria-label={`${noun} number`}
        min={Math.min(numberOf(0), numberOf(count - 1))}
        max={Math.max(numberOf(0), numberOf(count - 1))}
        value={typed ?? numberOf(index)}
        onInput={(event) => type(event.currentTarget.value)}
        onBlur={() => setTyped(undefined)}
      />
      {step(1, index === count - 1)}
    </div>
  );
}

export function RoundPager({ statuses, ...props }: Props & { statuses: Uint8Array }): JSX.Element {
  if (statuses.length > FEW) return <Stepper count={statuses.length} {...props} />;
  const { noun, index, onPick, numberOf = fromOne } = props;
  return (
    <div class="pager">
      {Array.from(statuses, (status, each) => {
        const { tone, text } = ROUND_LOOKS[ROUND_STATUSES[status] ?? 'unchecked'];
        return (
          <button
            key={each}
            type="button"
            class={`pick tone-${tone}`}
            aria-label={`${noun} ${numberOf(each)}, ${text}`}
            aria-current={each === index}
            onClick={() => onPick(each)}
          >
            {numberOf(each)}
          </button>
        );
      })}
    </div>
  );
}
