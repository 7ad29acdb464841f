import type { JSX } from 'preact';
import { useCallback, useState } from 'preact/hooks';
import { ROUND_STATUSES } from '../../../model/audit';
import { ROUND_LOOKS } from '../../components/round-pager';
import { useAction } from '../../components/use-action';
import { describeOutcome } from '../../sentences/outcomes';
import { number, quote } from '../../sentences/words';
import { Form } from '../parts/form';
import { useAnswer } from '../parts/use-answer';
import { VirtualList } from '../parts/virtual-list';
import type { RoundSource, Snapshot } from './source';
import { Strip } from './strip';

interface Props {
  snapshot: Snapshot;
  source: RoundSource;
  index: number;
  /** New at each pick, even of the same round. */
  jump: unknown;
  onRound(index: number): void;
}

function NonceFinder({ source, onRound }: Props): JSX.Element {
  const [text, setText] = useState('');
  const { run, status } = useAction('Not found');
  async function find(): Promise<void> {
    const index = /^[\d,\s]*\d\s*$/.test(text) ? await source.findNonce(Number(text.replace(/\D/g, ''))) : -1;
    if (index < 0) throw new Error(`no round here has the nonce ${quote(text)}.`);
    onRound(index);
  }
  return (
    <>
      <Form class="round-head" onSubmit={() => run(find)}>
        <h3 class="round-title">All rounds</h3>
        <input
          aria-label="Go to nonce"
          placeholder="Nonce"
          inputMode="numeric"
          size={9}
          required
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
        <button type="submit">Go</button>
      </Form>
      {status}
    </>
  );
}

export function RoundList(props: Props): JSX.Element {
  const { snapshot, source, index, onRound } = props;
  const { statuses, numbers, gaps, endsInGap, reused, audit } = snapshot;
  const [[from, to], setRange] = useState<[number, number]>([0, 0]);
  const onRange = useCallback((...range: [number, number]) => setRange(range), []);
  const { value: reports } = useAnswer(() => source.reports(from, to), [snapshot, from, to]);

  function row(at: number): JSX.Element {
    const report = reports?.[at - (reports[0]?.index ?? 0)];
    const { tone, text } = ROUND_LOOKS[ROUND_STATUSES[statuses[at] ?? 0] ?? 'unchecked'];
    return (
      <>
        <strong class="cell ordinal">{number(numbers[at] ?? 0)}</strong>
        <span class="cell nonce muted">
          {report?.nonce !== undefined && `nonce ${report.params?.nonce ?? report.nonce}`}
        </span>
        <span class="cell wide mono">
          {report && !audit.spoilers && describeOutcome(report.deal?.own.map(({ card }) => card) ?? report.got)}
        </span>
        {gaps[at] === 1 && (
          <span class="tag tone-incomplete">{endsInGap && at === gaps.length - 1 ? 'before' : 'after'} a gap</span>
        )}
        {reused[at] === 1 && <span class="tag tone-incomplete">nonce used twice</span>}
        <span class={`round-status tone-${tone}`}>{text}</span>
      </>
    );
  }

  return (
    <section class="panel stack round-list" aria-label="All rounds">
      <NonceFinder {...props} />
      <Strip snapshot={snapshot} index={index} onRound={onRound} />
      <VirtualList
        label="Round list"
        count={statuses.length}
        rowHeight={32}
        rows={9}
        current={index}
        jump={props.jump}
        onCurrent={onRound}
        onRange={onRange}
        row={row}
      />
    </section>
  );
}
