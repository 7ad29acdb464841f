import type { JSX } from 'preact';
import type { Recipe } from '../../../model/recipe';
import type { RuleReport } from '../../../model/rule-report';
import { RuleSteps } from '../../components/found-rule';
import { sameAs } from '../../sentences/found-rule';
import { showInvisible } from '../../sentences/invisible';
import { counted, sentences } from '../../sentences/words';
import { Notice } from '../parts/job-status';

const roundsOf = ({ rounds, game }: RuleReport): string =>
  `${rounds === 1 ? 'this round' : `these ${counted(rounds, 'round')}`}${game ? ` of ${showInvisible(game)}` : ''}`;

const moreRounds = (count: number): string => `About ${counted(count, 'more round')}`;

interface Props {
  reports: readonly RuleReport[];
  onConfirm?(recipe: Recipe): void;
}

function LikelyRule({
  report,
  recipe,
  onConfirm,
}: { report: RuleReport; recipe: Recipe } & Pick<Props, 'onConfirm'>): JSX.Element {
  return (
    <section class="panel stack" aria-label="The likely rule">
      <h2 class="step">The likely rule</h2>
      <RuleSteps recipe={recipe} />
      <p>
        {sentences(
          `It gives ${roundsOf(report)}, but that could be luck.`,
          `${moreRounds(report.roundsNeeded ?? 1)} would settle it.`,
          sameAs(recipe),
        )}
      </p>
      {onConfirm && (
        <>
          <p class="muted small">
            If the site’s fairness page describes these same steps, confirm them. The result is then judged under this
            rule, and marked as resting on your word.
          </p>
          <div class="row">
            <button type="button" class="primary" onClick={() => onConfirm(recipe)}>
              Confirm this rule
            </button>
          </div>
        </>
      )}
    </section>
  );
}

/** What the search has to say of the rounds whose rule is not settled. */
export function RuleReports({ reports, onConfirm }: Props): JSX.Element {
  return (
    <>
      {reports.map((report, index) => {
        const { state, recipe, roundsNeeded } = report;
        if (state === 'likely' && recipe)
          return <LikelyRule key={index} report={report} recipe={recipe} onConfirm={onConfirm} />;
        if (state !== 'unknown' && state !== 'likely') return null;
        const text = roundsNeeded
          ? `No rule can be told from ${roundsOf(report)} yet. ${moreRounds(roundsNeeded)} would be enough for a common one. Or choose the site and game.`
          : `The search found no rule for ${roundsOf(report)}. If the site describes its rule, write it in the recipe editor.`;
        return <Notice key={index} tone="waiting" text={text} />;
      })}
    </>
  );
}
