import type { Audit } from '../../model/audit';
import { SETTLING_BITS } from '../../model/knowledge';
import { isConfirmed, isFound, type Recipe } from '../../model/recipe';
import { schemeName } from './scheme-names';
import { counted, sentences } from './words';

const LIKELY_BITS = 4;

/** A rule that was worked out from the results, as a verdict rests on it. */
export interface RuleInUse {
  recipe: Recipe;
  /** How many other rules give every round so far too. */
  rivals: number;
  /** The rounds have ruled out luck, or the user has confirmed it. */
  settled: boolean;
}

/** The common rule leaves its range open, and the fit names it. */
export function asFitted(recipe: Recipe, variant: string | undefined): Recipe {
  const { arrangement } = recipe;
  if (arrangement.kind !== 'number' || variant === undefined) return recipe;
  return { ...recipe, arrangement: { ...arrangement, range: Number(variant), usualRanges: undefined } };
}

/** The rules behind an audit that nobody named. `recipes`: its series', and any built-in ones that it may have fitted. */
export function foundRulesOf({ learned, scheme, findings }: Audit, recipes: readonly Recipe[] = []): RuleInUse[] {
  const used = new Map<string, RuleInUse>();
  const recipeOf = (id: string | undefined): Recipe | undefined =>
    recipes.find((recipe) => recipe.id === id && !recipe.id.startsWith('own/'));
  for (const known of learned) {
    if (known.topic !== 'rule' && known.topic !== 'layout') continue;
    const [rule, ...rivals] = known.topic === 'rule' ? known.rules : [known.rule, ...(known.rivals ?? [])];
    const recipe = recipeOf(rule?.scheme);
    if (!recipe || used.get(recipe.id)?.settled) continue;
    // A layout borrows only a built-in rule's shuffle, and not the game that its words would tell.
    if (known.topic === 'layout' && !isFound(recipe)) continue;
    const settled = known.bits >= SETTLING_BITS && !findings.some(({ reason }) => reason === 'rule-unearned');
    // A built-in rule is tried on every site, so one that agrees on a round or two is no news.
    if (settled || isFound(recipe) || known.bits >= LIKELY_BITS)
      used.set(recipe.id, { recipe: asFitted(recipe, rule?.variant), rivals: rivals.length, settled });
  }
  const unsettled = recipeOf(scheme);
  if (unsettled && isFound(unsettled) && !used.has(unsettled.id))
    used.set(unsettled.id, { recipe: unsettled, rivals: 0, settled: false });
  const confirmed = recipes.find((recipe) => recipe.id === scheme && isConfirmed(recipe));
  return [...used.values(), ...(confirmed ? [{ recipe: confirmed, rivals: 0, settled: true }] : [])];
}

export function foundRuleTitle({ recipe, settled }: RuleInUse): string {
  if (isConfirmed(recipe)) return 'The rule that was confirmed';
  const { arrangement } = recipe;
  const isDealt = 'items' in arrangement && !('size' in arrangement.items);
  const verb = isDealt ? 'deals' : 'items' in arrangement ? 'draws' : 'rolls';
  return settled ? `Found how this site ${verb}` : `How this site probably ${verb}`;
}

export function foundRuleNote({ recipe, rivals, settled }: RuleInUse): string {
  if (isConfirmed(recipe)) return 'The verdict holds only if the site describes these same steps.';
  return sentences(
    settled
      ? 'It was worked out from the seeds and the results. Hold it against the site’s own description.'
      : 'It fits, but on too few rounds to rule out luck.',
    sameAs(recipe),
    rivals > 0 &&
      `${counted(rivals, 'close variant fits', 'close variants fit')} as well, and a round is a mismatch only if it contradicts them all.`,
  );
}

export const sameAs = (recipe: Recipe): string | false =>
  !isFound(recipe) &&
  !recipe.id.startsWith('generic/') &&
  `It is the same as ${schemeName(recipe.id)}, which any site may use.`;
