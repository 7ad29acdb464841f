import type { Audit } from '../../model/audit';
import { SETTLING_BITS } from '../../model/knowledge';
import { isFound, type Recipe } from '../../model/recipe';
import { counted } from './words';

/** A rule that a search found, as a verdict rests on it. */
export interface RuleInUse {
  recipe: Recipe;
  /** How many other rules give every round so far too. */
  rivals: number;
  /** The rounds have ruled out luck. */
  settled: boolean;
}

/** The found rules behind an audit. `recipes`: those of its series. */
export function foundRulesOf({ learned, scheme }: Audit, recipes: readonly Recipe[] = []): RuleInUse[] {
  const used = new Map<string, Omit<RuleInUse, 'recipe'>>();
  for (const known of learned) {
    if (known.topic !== 'rule' && known.topic !== 'layout') continue;
    const [rule, ...rivals] = known.topic === 'rule' ? known.rules : [known.rule, ...(known.rivals ?? [])];
    if (rule && !used.get(rule.scheme)?.settled)
      used.set(rule.scheme, { rivals: rivals.length, settled: known.bits >= SETTLING_BITS });
  }
  if (scheme !== undefined && !used.has(scheme)) used.set(scheme, { rivals: 0, settled: false });
  return recipes.filter(isFound).flatMap((recipe) => {
    const standing = used.get(recipe.id);
    return standing ? [{ recipe, ...standing }] : [];
  });
}

export function foundRuleTitle({ recipe: { arrangement }, settled }: RuleInUse): string {
  const isDealt = 'items' in arrangement && !('size' in arrangement.items);
  const verb = isDealt ? 'deals' : 'items' in arrangement ? 'draws' : 'rolls';
  return settled ? `Found how this site ${verb}` : `How this site probably ${verb}`;
}

export function foundRuleNote({ rivals, settled }: RuleInUse): string {
  const standing = settled
    ? 'It was worked out from the seeds and the results. Hold it against the site’s own description.'
    : 'It fits, but on too few rounds to rule out luck.';
  if (rivals === 0) return standing;
  return `${standing} ${counted(rivals, 'close variant fits', 'close variants fit')} every round so far too, and a round is a mismatch only if it contradicts them all.`;
}
