import type { JSX } from 'preact';
import type { OutcomeView, RoundReport } from '../../model/audit';
import { STANDARD_DECK } from '../../model/cards';
import type { Outcome } from '../../model/values';
import { BoardView } from '../games/board-view';
import { CardView } from '../games/card-view';
import { cardsOf, DealView, isStray } from '../games/deal-view';
import { ListView } from '../games/list-view';
import { NumberView } from '../games/number-view';
import { PlinkoView } from '../games/plinko-view';
import type { ResultProps } from '../games/result';
import { describeOutcome } from '../sentences/outcomes';
import { ExactText } from './exact-text';

const RESULTS: Readonly<Record<Exclude<OutcomeView, 'cards' | 'hands'>, (props: ResultProps) => JSX.Element>> = {
  number: NumberView,
  multiplier: NumberView,
  mines: BoardView,
  keno: BoardView,
  plinko: PlinkoView,
  list: ListView,
  hash: ({ outcome }) => <ExactText text={describeOutcome(outcome)} />,
};

const nameIds = (ids: Outcome | undefined): Outcome | undefined =>
  Array.isArray(ids) ? ids.map((id) => (typeof id === 'number' && STANDARD_DECK[id]) || id) : ids;

function Cards({ report }: { report: RoundReport }): JSX.Element {
  const assumed = report.scheme === 'cardentropy/deck';
  const [got, expected] = [report.got, report.expected].map((side) => (assumed ? nameIds(side) : side));
  return (
    <>
      <CardView
        cards={got ?? expected ?? []}
        expected={expected}
        differences={got === undefined ? [] : report.differences}
      />
      {assumed && (
        <p class="muted small">
          The card names are an assumption: only the ids 0 to 51 are compared, shown here as clubs, diamonds, hearts and
          spades, each from ace to king.
        </p>
      )}
    </>
  );
}

function Result({ report }: { report: RoundReport }): JSX.Element {
  const { view, got, expected, differences } = report;
  const outcome = got ?? expected;
  if (outcome === undefined) return <p class="muted">No result was seen for this round.</p>;
  if (view === 'cards' || view === 'hands') return <Cards report={report} />;
  const Side = RESULTS[view];
  if (got === undefined || expected === undefined || differences.length === 0)
    return <Side outcome={outcome} report={report} />;
  return (
    <div class="sides">
      <figure>
        <figcaption class="eyebrow">Got</figcaption>
        <Side outcome={got} other={expected} report={report} />
      </figure>
      <figure>
        <figcaption class="eyebrow">Should have been</figcaption>
        <Side outcome={expected} other={got} report={report} />
      </figure>
    </div>
  );
}

/** One round as a player knows it, beside what the seeds give. It has no state, so a report can print it. */
export function RoundView({ report, inPlay = false }: { report: RoundReport; inPlay?: boolean }): JSX.Element {
  const { deal } = report;
  const differs = report.differences.length > 0 || (deal !== undefined && cardsOf(deal).some(isStray));
  return (
    <div class={`round stack ${report.status}`}>
      {!deal && report.got === undefined && report.expected !== undefined && (
        <p class="muted small">This is what the seeds give. Compare it with what you were dealt.</p>
      )}
      {deal ? <DealView deal={deal} report={report} inPlay={inPlay} /> : <Result report={report} />}
      {report.status === 'unchecked' && differs && (
        <p class="muted small">This differs under a rule or a reading that is unconfirmed, so it is not a mismatch.</p>
      )}
    </div>
  );
}
