import type { JSX } from 'preact';
import type { WorkingStep } from '../../model/audit';
import type { Recipe } from '../../model/recipe';
import { foundRuleNote, foundRuleTitle, type RuleInUse } from '../sentences/found-rule';
import { ruleInWords } from '../sentences/rule';
import { Disclosure } from './disclosure';
import { Working } from './working';

export function RuleSteps({ recipe }: { recipe: Recipe }): JSX.Element {
  return (
    <ol class="rule-steps stack">
      {ruleInWords(recipe).map((step, index) => (
        <li key={index}>{step}</li>
      ))}
    </ol>
  );
}

interface Props {
  rule: RuleInUse;
  /** One of the player's own rounds under this rule, named as in "round 3". */
  example?: { name: string; working(): readonly WorkingStep[] };
  onShare?(): void;
}

/** A rule that a search found, in words that can be held against the site's own. */
export function FoundRule({ rule, example, onShare }: Props): JSX.Element {
  const title = foundRuleTitle(rule);
  return (
    <section class="panel stack found-rule" aria-label={title}>
      <div class="round-head">
        <h3 class="round-title">{title}</h3>
        {onShare && (
          <button type="button" class="quiet" aria-label="Share this rule" onClick={onShare}>
            Share
          </button>
        )}
      </div>
      <RuleSteps recipe={rule.recipe} />
      <p class="muted small">{foundRuleNote(rule)}</p>
      {example && (
        <Disclosure title={`Working for ${example.name}`}>{() => <Working steps={example.working()} />}</Disclosure>
      )}
    </section>
  );
}
