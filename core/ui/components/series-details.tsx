import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Examination, RoundReport, WorkingStep } from '../../model/audit';
import type { Hint } from '../../model/findings';
import type { Recipe } from '../../model/recipe';
import type { Series } from '../../model/series';
import type { StampReport } from '../../model/stamp-report';
import { isDeck } from '../games/card-view';
import { firstToShow } from '../order';
import { alertOf } from '../sentences/alerts';
import { withoutSpoilers } from '../sentences/findings';
import type { RuleInUse } from '../sentences/found-rule';
import { roundNoun } from '../sentences/series';
import { type TimelineStep, timelineOf } from '../sentences/timeline';
import { isInPlay, roundCount } from '../sentences/verdicts';
import { number } from '../sentences/words';
import { CopyButton } from './copy-value';
import { Disclosure } from './disclosure';
import { type ExportActions, ExportMenu } from './export-menu';
import { FindingList } from './finding-list';
import { FoundRule } from './found-rule';
import type { Remember } from './remember-cards';
import { RoundPanel } from './round-panel';
import { SeriesFacts } from './series-facts';
import { SpoilerGuard } from './spoiler-guard';
import { Timeline } from './timeline';
import { UnreadDeal } from './unread-deal';
import { Working } from './working';

export interface Inspection {
  series: Series;
  examination: Examination;
  working: (report: RoundReport) => WorkingStep[];
  stamps?: readonly StampReport[];
  /** The rules that were worked out from its results. */
  rules?: readonly RuleInUse[];
  /** Given when no round could be read: what the seeds give for any hand. */
  deal?: (nonce: number) => RoundReport;
}

export interface SeriesDetailsProps extends Inspection {
  /** The round to show. Without it the first mismatch or alert is shown, else the latest, until the user picks one. */
  round?: number;
  onRound?: (index: number) => void;
  onCorrect?: (hint: Hint) => void;
  onRemember?: Remember;
  exports?: ExportActions;
  onShareRule?: (recipe: Recipe, from: Series) => void;
  /** For a series that is passed without its events. */
  timeline?: readonly TimelineStep[];
}

/** Some sites send the whole deck with each hand, and its face-down cards are a spoiler too. A `deal` hides its own. */
function isDeckInPlay({ series, examination: { audit, statuses } }: Inspection, report?: RoundReport): boolean {
  const playing = series.source === 'captured' && isInPlay(audit);
  return (
    playing && report?.index === statuses.length - 1 && !report.deal && report.view === 'cards' && isDeck(report.got)
  );
}

/** All that lies under a verdict. */
export function SeriesDetails(props: SeriesDetailsProps): JSX.Element {
  const {
    series,
    examination,
    working,
    stamps,
    rules: found = [],
    deal,
    onCorrect,
    onRemember,
    onShareRule,
    exports,
  } = props;
  const { audit, statuses } = examination;
  const [picked, setPicked] = useState<number>();
  // The consent is for the rounds that there were: a hand dealt later is hidden again.
  const [shownRounds, setShownRounds] = useState(-1);
  const dealt = deal ? 0 : statuses.length;
  const top = useRef<HTMLDivElement>(null);
  const index = Math.min(props.round ?? picked ?? firstToShow(audit, statuses), statuses.length - 1);
  const report = index < 0 ? undefined : examination.report(index);
  // Remembered cards are numbered as they were entered, which need not be as they were dealt.
  const noun = deal || !report ? 'Recollection' : roundNoun(report);
  const hidden = (audit.spoilers || isDeckInPlay(props, report)) && shownRounds < dealt;
  const pick = (round: number): void => {
    setPicked(round);
    props.onRound?.(round);
  };
  const jump = (round: number): void => {
    pick(round);
    top.current?.focus();
  };
  const show = (): void => {
    setShownRounds(dealt);
    top.current?.focus();
  };
  const guard = hidden ? <SpoilerGuard onShow={show} /> : undefined;
  // A seed pair at an operator that deals no decks has nothing to compare by eye.
  const unread = deal && (series.operator === undefined || deal(0).view === 'cards') && deal;
  const rounds = (report || unread) && (
    <div key="rounds" ref={top} tabIndex={-1} class="stack">
      {report && (
        <RoundPanel
          examination={examination}
          report={report}
          noun={noun}
          cover={guard}
          onRound={pick}
          onRemember={onRemember}
        />
      )}
      {!report && guard}
      {!hidden && unread && <UnreadDeal deal={unread} onRemember={onRemember} />}
    </div>
  );
  const findings = (
    <FindingList
      key="findings"
      findings={hidden ? audit.findings.map(withoutSpoilers) : audit.findings}
      onRound={statuses.length > 1 ? jump : undefined}
      onCorrect={onCorrect}
    />
  );
  // Whichever explains the verdict comes first.
  const cause = (alertOf(audit) ?? audit.findings[0])?.code;
  const cardsFirst = audit.verdict === 'verified' || cause === 'outcome-mismatch' || cause === 'layout-differs';
  const steps = (shown: RoundReport): JSX.Element => (
    <Working steps={working(shown)} beside={(label, value) => <CopyButton label={label} value={value} />} />
  );
  const worked = !hidden && audit.serverSeed !== undefined ? report : undefined;
  const workedName = `${noun.toLowerCase()} ${number(report?.number ?? 1)}`;
  const rules = found.map((rule) => (
    <FoundRule
      key={rule.recipe.id}
      rule={rule}
      example={worked?.scheme === rule.recipe.id ? { name: workedName, working: () => working(worked) } : undefined}
      onShare={onShareRule && (() => onShareRule(rule.recipe, series))}
    />
  ));
  const rulesFirst = audit.verdict === 'reproduced';
  return (
    <>
      {rulesFirst && rules}
      {cardsFirst ? [rounds, findings] : [findings, rounds]}
      {!rulesFirst && rules}
      {exports && <ExportMenu actions={exports} />}
      <div class="panel disclosures">
        {series.source !== 'file' && (
          <Disclosure title="Timeline" startOpen>
            {() => <Timeline steps={props.timeline ?? timelineOf(series.events, roundCount(audit))} />}
          </Disclosure>
        )}
        <SeriesFacts audit={audit} stamps={stamps} />
        {worked && !found.some(({ recipe }) => recipe.id === worked.scheme) && (
          <Disclosure title={`Working for ${workedName}`}>{() => steps(worked)}</Disclosure>
        )}
      </div>
    </>
  );
}
