import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Examination, RoundReport } from '../../../model/audit';
import { SeriesDetails, type SeriesDetailsProps } from '../../components/series-details';
import { useShown } from '../../components/use-shown';
import { VerdictPanel } from '../../components/verdict-panel';
import { Notice } from '../parts/job-status';
import { useAnswer } from '../parts/use-answer';
import { Provenance } from './provenance';
import { RoundList } from './round-list';
import type { RoundSource, Snapshot } from './source';

export interface InspectorProps
  extends Pick<SeriesDetailsProps, 'onCorrect' | 'onRemember' | 'exports' | 'deal' | 'onShareRule'> {
  snapshot: Snapshot;
  source: RoundSource;
  /** A mismatch or an alert that the user had not seen is now on screen. */
  onSeen?(): void;
  /** Opens the recipe editor on this game. */
  onEdit?(): void;
  children?: ComponentChildren;
}

/** The pager alone is enough for this many. */
const FEW_ROUNDS = 5;

/** A series whose rounds are fetched as they are shown. */
export function Inspector({ snapshot, source, onSeen, onEdit, children, ...actions }: InspectorProps): JSX.Element {
  const { header, row, audit, statuses, stamps, timeline, first } = snapshot;
  const [pick, setPick] = useState<{ index: number }>();
  const [picked, setPicked] = [pick?.index, (index: number): void => setPick({ index })];
  const fetched = useAnswer(() => (picked === undefined ? undefined : source.round(picked)), [snapshot, picked]);
  const shown = fetched.value ?? first;
  const verdict = useShown<HTMLDivElement>(row.unseen ? `${row.id} ${row.eventCount}` : undefined, () => onSeen?.());
  const examination: Examination = {
    audit,
    statuses,
    nonces: new Float64Array(),
    numberOf: (index) => snapshot.numbers[index] ?? index + 1,
    report: () => shown?.report as RoundReport,
  };
  return (
    <div class="inspector">
      <div class="stack">
        <div ref={verdict}>
          <VerdictPanel audit={audit} />
        </div>
        <Provenance snapshot={snapshot} />
        {children}
        {(statuses.length > FEW_ROUNDS || snapshot.gapCount > 0 || snapshot.reused.includes(1)) &&
          statuses.length > 1 && (
            <RoundList
              snapshot={snapshot}
              source={source}
              index={picked ?? first?.report.index ?? 0}
              jump={pick}
              onRound={setPicked}
            />
          )}
      </div>
      <div class="series stack">
        {fetched.error && <Notice tone="mismatch" text={`The round could not be shown: ${fetched.error}`} />}
        <SeriesDetails
          {...actions}
          series={{ ...header, events: [] }}
          examination={examination}
          working={() => shown?.working ?? []}
          stamps={stamps}
          rules={snapshot.rules}
          timeline={timeline}
          round={shown?.report.index}
          onRound={setPicked}
        />
        {onEdit && audit.serverSeed !== undefined && !audit.spoilers && statuses.length > 0 && (
          <button type="button" onClick={onEdit}>
            Open in the recipe editor
          </button>
        )}
      </div>
    </div>
  );
}
