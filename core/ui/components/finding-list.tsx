import type { JSX } from 'preact';
import type { Finding, Hint, Level } from '../../model/findings';
import type { Verdict } from '../../model/verdict';
import { describeFinding, findingLabel, roundTitle } from '../sentences/findings';
import { describeHint } from '../sentences/hints';
import { counted } from '../sentences/words';

const TONES: Readonly<Record<Level, Verdict>> = {
  mismatch: 'mismatch',
  incomplete: 'incomplete',
  reproduced: 'reproduced',
  caution: 'incomplete',
  note: 'waiting',
};

interface Actions {
  onRound?: (index: number) => void;
  onCorrect?: (hint: Hint) => void;
}

export function HintLine({ hint, onCorrect }: Pick<Actions, 'onCorrect'> & { hint: Hint }): JSX.Element {
  return (
    <p class="hint">
      {describeHint(hint)}{' '}
      {onCorrect && hint.corrected && (
        <button type="button" class="link" onClick={() => onCorrect(hint)}>
          Use the corrected input
        </button>
      )}
    </p>
  );
}

function Item({ finding, onRound, onCorrect }: Actions & { finding: Finding }): JSX.Element {
  const { code, level, round, hints } = finding;
  return (
    <li class={`tone-${TONES[level]}`} data-code={code}>
      <strong>{findingLabel(finding)}:</strong> {describeFinding(finding)}{' '}
      {onRound && round !== undefined && (
        <button type="button" class="link" onClick={() => onRound(round)}>
          Show {roundTitle(finding)}
        </button>
      )}
      {hints?.map((hint) => (
        <HintLine key={hint.slip} hint={hint} onCorrect={onCorrect} />
      ))}
    </li>
  );
}

const OF_ONE_CODE = 3;

/** Bets that got no result and have no nonce cannot be told apart, so they are counted in one line. */
function withBetsCounted(findings: readonly Finding[]): Finding[] {
  const isBare = (finding: Finding): boolean =>
    finding.code === 'round-unanswered' && finding.nonce === undefined && finding.expected === undefined;
  const bare = findings.filter(isBare);
  const count = bare.reduce((sum, { count = 1 }) => sum + count, 0);
  return findings.flatMap((each) => (each === bare[0] ? { ...each, count } : isBare(each) ? [] : each));
}

/** The first few findings of each code, so that a hundred of one kind cannot bury another. */
export function FindingList({ findings, ...actions }: Actions & { findings: readonly Finding[] }): JSX.Element | null {
  if (findings.length === 0) return null;
  const seen = new Map<string, number>();
  const first: Finding[] = [];
  const rest: Finding[] = [];
  const urgent = ({ level, alert }: Finding): number => Number(level === 'mismatch' || alert === true);
  for (const finding of withBetsCounted(findings).sort((a, b) => urgent(b) - urgent(a))) {
    const count = seen.get(finding.code) ?? 0;
    seen.set(finding.code, count + 1);
    (count < OF_ONE_CODE ? first : rest).push(finding);
  }
  const list = (items: Finding[]): JSX.Element => (
    <ul class="findings plain-list stack">
      {items.map((finding, index) => (
        <Item key={index} finding={finding} {...actions} />
      ))}
    </ul>
  );
  return (
    <section class="panel stack" aria-label="Findings">
      {list(first)}
      {rest.length > 0 && (
        <details class="disclosure">
          <summary>{counted(rest.length, 'more finding')} like these</summary>
          {list(rest)}
        </details>
      )}
    </section>
  );
}
