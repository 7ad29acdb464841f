import type { JSX } from 'preact';
import { Glyph } from '../../components/glyph';
import { describeTally } from '../../sentences/verdicts';
import { counted, number } from '../../sentences/words';
import { MISMATCHED, nextMark } from './marks';
import type { Snapshot } from './source';

interface Props {
  snapshot: Snapshot;
  index: number;
  onRound(index: number): void;
}

/** Every round at a glance. The buttons under it reach each mark by keyboard. */
export function Strip({ snapshot, index, onRound }: Props): JSX.Element {
  const { strip, statuses, gaps, gapCount, reused, numbers, audit } = snapshot;
  const here = Math.floor((index * strip.length) / statuses.length);
  const jumps = (kind: string, text: string, marks: Uint8Array, value: number): JSX.Element => (
    <span class={`pager jumps ${kind}`}>
      <button type="button" aria-label={`Previous ${kind}`} onClick={() => onRound(nextMark(marks, value, index, -1))}>
        <Glyph name="left" />
      </button>
      {text}
      <button type="button" aria-label={`Next ${kind}`} onClick={() => onRound(nextMark(marks, value, index, 1))}>
        <Glyph name="right" />
      </button>
    </span>
  );
  return (
    <div class="stack strip-box">
      <div class="strip" role="img" aria-label={`${describeTally(audit)} · ${counted(gapCount, 'gap')}`}>
        {strip.map(({ status, gap, reused, round }, cell) => (
          // biome-ignore lint/a11y/noStaticElementInteractions lint/a11y/useKeyWithClickEvents: the buttons and the list below do the same
          <span
            key={cell}
            class={[status, gap && 'gap', reused && 'reused', cell === here && 'here'].filter(Boolean).join(' ')}
            title={`Round ${number(numbers[round] ?? 0)}`}
            onClick={() => onRound(round)}
          />
        ))}
      </div>
      <div class="row strip-legend small">
        <span class="muted">{number(numbers[0] ?? 1)}</span>
        {audit.rounds.mismatched > 0 &&
          jumps('mismatch', counted(audit.rounds.mismatched, 'mismatch', 'mismatches'), statuses, MISMATCHED)}
        {gapCount > 0 && jumps('gap', counted(gapCount, 'gap'), gaps, 1)}
        {reused.includes(1) && jumps('repeat', 'Nonce used twice', reused, 1)}
        <span class="muted">{number(numbers.at(-1) ?? 0)}</span>
      </div>
    </div>
  );
}
