import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import * as z from 'zod/mini';
import type { Finding } from '../../../model/findings';
import { type Outcome, toHash } from '../../../model/values';
import { describeOutcome } from '../../sentences/outcomes';
import { schemeName } from '../../sentences/scheme-names';
import { counted, number } from '../../sentences/words';
import { ToolPage } from '../check/tool-page';
import { SeedField, TextField } from '../parts/fields';
import { SchemePicker } from '../parts/scheme-picker';
import { VirtualList } from '../parts/virtual-list';

/** `salt` and `end` are empty for the published ones. */
export const CrashRound = z.object({
  scheme: z.string(),
  hash: z.string(),
  outcome: z.string(),
  salt: z.string(),
  end: z.string(),
});
export type CrashRound = z.infer<typeof CrashRound>;

interface Props {
  round: CrashRound;
  onRound(round: CrashRound): void;
  schemes: readonly string[];
  published?: { salt: string; end?: string };
  locked: boolean;
  /** Absent while no walk can start. */
  onWalk?(): void;
  status: ComponentChildren;
  result: ComponentChildren;
  children: ComponentChildren;
}

const notAHash = (text: string): string | false =>
  text.trim() !== '' && !toHash(text) && 'This is not a hash of 64 hex digits.';

export function CrashView({
  round,
  onRound,
  schemes,
  published,
  locked,
  onWalk,
  status,
  result,
  children,
}: Props): JSX.Element {
  const bind = (key: keyof CrashRound): { value: string; onValue(text: string): void } => ({
    value: round[key],
    onValue: (text) => onRound({ ...round, [key]: text }),
  });
  const usual = (value: string | undefined): string =>
    value ? 'Leave it empty for the published one.' : 'None is known here. Enter the one that the operator published.';
  return (
    <ToolPage
      tool="check/crash"
      about="Each crash round’s hash leads to the round before it, and at last to an end that was published in advance."
      locked={locked}
      result={result}
      empty="Enter a round’s hash to see its multiplier and the rounds before it."
    >
      <div class="panel stack">
        <SchemePicker ids={schemes} {...bind('scheme')} />
        <SeedField label="Round’s hash" help={notAHash(round.hash)} {...bind('hash')} />
        <TextField
          label="Multiplier"
          placeholder="2.60"
          help="Where the round crashed. Leave it empty to work it out."
          {...bind('outcome')}
        />
        <SeedField label="Salt" placeholder={published?.salt} help={usual(published?.salt)} {...bind('salt')} />
        <SeedField
          label="End of the chain"
          placeholder={published?.end}
          help={notAHash(round.end) || usual(published?.end)}
          {...bind('end')}
        />
        <button type="button" class="primary" disabled={!onWalk} onClick={onWalk}>
          Walk to the end of the chain
        </button>
        {status}
      </div>
      {children}
    </ToolPage>
  );
}

interface UntiedProps {
  scheme: string;
  finding: Finding;
  /** The other operators' schemes that do give the multiplier. */
  others: readonly string[];
  onPick(scheme: string): void;
}

/** A multiplier that differs, for a hash that is not known to be of this operator's chain. */
export function Untied({ scheme, finding: { got = '', expected = '' }, others, onPick }: UntiedProps): JSX.Element {
  return (
    <div class="notice stack tone-incomplete" role="status">
      <p>
        <strong>Is this the right site?</strong> Under {schemeName(scheme)}, this hash gives {describeOutcome(expected)}
        ×, and not {describeOutcome(got)}×. It may be another site’s round. If a walk reaches the end of this chain, it
        is a mismatch.
      </p>
      {others.map((id) => (
        <p key={id}>
          Under {schemeName(id)} it does give {describeOutcome(got)}×.{' '}
          <button type="button" class="link" onClick={() => onPick(id)}>
            Choose that
          </button>
        </p>
      ))}
    </div>
  );
}

interface EarlierProps {
  rounds: readonly { back: number; seed: string; outcome: Outcome | undefined }[];
  onPick(seed: string): void;
}

export function EarlierRounds({ rounds, onPick }: EarlierProps): JSX.Element | null {
  const [current, setCurrent] = useState(0);
  if (rounds.length === 0) return null;
  return (
    <section class="panel stack round-list" aria-label="Earlier rounds">
      <h2 class="eyebrow">The {counted(rounds.length, 'round')} before it</h2>
      <VirtualList
        label="Rounds before"
        count={rounds.length}
        rowHeight={32}
        rows={8}
        current={current}
        onCurrent={setCurrent}
        onOpen={(index) => onPick(rounds[index]?.seed ?? '')}
        row={(index) => (
          <>
            <span class="cell ordinal muted">{number(index + 1)} back</span>
            <span class="cell wide mono">{rounds[index]?.seed}</span>
            <strong>
              {rounds[index]?.outcome === undefined ? '?' : `${describeOutcome(rounds[index]?.outcome)}×`}
            </strong>
          </>
        )}
      />
      <p class="muted small">Choose one to check it and go on from there.</p>
    </section>
  );
}
