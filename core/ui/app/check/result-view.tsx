import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Draft } from '../../../model/draft';
import type { SeriesEntry } from '../../../model/entry';
import type { Hint } from '../../../model/findings';
import type { InputProblem } from '../../../model/input-problem';
import type { Recipe } from '../../../model/recipe';
import type { RuleReport } from '../../../model/rule-report';
import type { SeriesRow } from '../../../model/snapshot';
import type { TextNote } from '../../../model/text-note';
import { type ExportActions, ExportMenu } from '../../components/export-menu';
import { HintLine } from '../../components/finding-list';
import { AuditBadge, VerdictBadge } from '../../components/verdict-badge';
import { describeProblem } from '../../input-errors';
import { seriesTitle, siteName } from '../../sentences/series';
import { CHECK_THE_VALUES } from '../../sentences/text-notes';
import { counted } from '../../sentences/words';
import { SeriesList } from '../list/series-list';
import { Notice } from '../parts/job-status';
import { useAnswer } from '../parts/use-answer';
import { Inspector, type InspectorProps } from '../series/inspector';
import type { RoundSource, Snapshot } from '../series/source';
import { roundsIn, seriesCount, seriesLink, verdictCounts } from '../words';
import { RuleReports } from './rule-reports';

/** What came of some input. */
export interface Checked {
  kind?: string;
  problems: InputProblem[];
  /** Worst first. Where there are problems, only the mismatches. */
  rows: SeriesRow[];
  first?: Snapshot;
  /** The input as the form would hold it. */
  draft?: Draft;
  recipes: Recipe[];
  /** Seeds that may open a stored commitment, and the stored games that they did open. */
  seeds: string[];
  completed?: SeriesEntry[];
  /** What came of looking for each rule that the input does not name. */
  rules?: RuleReport[];
  notes?: TextNote[];
  /** Slips under which a built-in scheme would give a round that names none. */
  slips?: Hint[];
}

interface Props extends Pick<InspectorProps, 'onShareRule' | 'onEdit'> {
  checked: Checked;
  open(index: number): Promise<Snapshot | undefined>;
  source: RoundSource;
  exports: ExportActions;
  onCorrect?(hint: Hint): void;
  onConfirm?(recipe: Recipe): void;
  /** Absent where the result is only a trial. */
  onSave?(replacing: boolean): void;
  /** Another version of this round was saved from the form a moment ago. */
  canReplace: boolean;
  saving: boolean;
}

function Completed({ entries }: { entries: readonly SeriesEntry[] }): JSX.Element {
  return (
    <section class="panel stack" aria-label="Completed games" aria-live="polite">
      <p>
        <strong>The seed opens {counted(entries.length, 'game')} in your history.</strong> By this browser’s own record:
      </p>
      {entries.slice(0, 20).map((entry) => (
        <p key={entry.id} class="row">
          <AuditBadge audit={entry.audit} />
          <a href={seriesLink(entry.id)}>
            {seriesTitle(entry)} on {siteName(entry.origin)}
          </a>
        </p>
      ))}
    </section>
  );
}

export function ResultView(props: Props): JSX.Element {
  const { checked, open, source, exports, onCorrect, onConfirm, onShareRule, onEdit, onSave, saving, canReplace } =
    props;
  const { problems, rows, first, recipes, rules = [], completed = [], slips = [] } = checked;
  // The form asks this question itself.
  const unread = problems.filter(({ code }) => code !== 'text-unsure' || !checked.draft);
  const [picked, setPicked] = useState<number>();
  const opened = useAnswer(() => (picked === undefined ? first : open(picked)), [picked]);
  const snapshot = picked === undefined ? first : !opened.stale && opened.value;
  const [worst, another] = rows;
  // A rule that is only likely has a panel of its own, for all of the series together.
  const shown = useMemo(
    () => snapshot && { ...snapshot, rules: snapshot.rules?.filter((rule) => rule.settled) },
    [snapshot],
  );
  return (
    <>
      {completed.length > 0 && <Completed entries={completed} />}
      {unread.length < problems.length && <Notice tone="waiting" text={CHECK_THE_VALUES} />}
      {unread.length > 0 && (
        <div role="alert">
          <Notice
            tone="incomplete"
            text={`Nothing passes until all of the input can be read.${worst ? ' What was read has a mismatch.' : ''}`}
            details={unread.map(describeProblem)}
          />
        </div>
      )}
      {!worst && problems.length === 0 && recipes.length > 0 && (
        <Notice
          tone="waiting"
          text="This is a recipe. Add rounds to check with it, or"
          link={{ href: '#check/recipe', text: 'load it in the recipe editor.' }}
        />
      )}
      {slips.length > 0 && (
        <section class="panel stack" aria-label="A possible slip">
          <h2 class="step">Is there a slip in the input?</h2>
          {slips.map((hint) => (
            <HintLine key={hint.slip} hint={hint} onCorrect={onCorrect} />
          ))}
        </section>
      )}
      {problems.length === 0 && <RuleReports reports={rules} onConfirm={onConfirm} />}
      {worst && another && (
        <div class="panel table">
          <p class="table-head" role="status">
            <VerdictBadge verdict={worst.verdict} />
            <span>
              {seriesCount(rows.length)}, {counted(roundsIn(rows), 'round')}:{' '}
              {verdictCounts(rows.map(({ verdict }) => verdict))}
            </span>
          </p>
          <SeriesList rows={rows} inView={5} current={picked ?? 0} onCurrent={setPicked} />
        </div>
      )}
      {opened.error && <Notice tone="mismatch" text={`This series could not be shown: ${opened.error}`} />}
      {shown && (
        <Inspector
          key={picked}
          snapshot={shown}
          source={source}
          onCorrect={onCorrect}
          onShareRule={onShareRule}
          onEdit={onEdit}
        />
      )}
      {worst && problems.length === 0 && onSave && (
        <div class="stack keep">
          <ExportMenu actions={exports} />
          {canReplace && (
            <button type="button" disabled={saving} onClick={() => onSave(true)}>
              Save in place of the earlier version
            </button>
          )}
          <button type="button" disabled={saving} onClick={() => onSave(false)}>
            {another ? `Save all ${seriesCount(rows.length)} to history` : 'Save to history'}
          </button>
        </div>
      )}
    </>
  );
}
