import { SETTLING_BITS } from '../model/knowledge';
import { IMPORTED, isFound, type Recipe } from '../model/recipe';
import type { GameRule, SharedProfile } from '../model/site-profile';
import { sha256Text } from '../schemes/commitments';
import { bitsToEarn } from './freedom';
import { foundRecipe } from './search/found';

const MOST_SEARCH_BITS = 4096;

/** What someone else's rule must pay on top of the usual 40 bits. Its own `searchBits` could say anything. */
function costOf(recipe: Recipe): Pick<Recipe, 'searchBits'> {
  const searchBits = Math.min(MOST_SEARCH_BITS, bitsToEarn(recipe) - SETTLING_BITS);
  return searchBits > 0 ? { searchBits } : {};
}

/**
 * Settled rules are kept by id, so an imported recipe's id ends in its digest: no later file can put another rule
 * under it. What the rounds cannot confirm is left out.
 */
function asImported(recipe: Recipe): Recipe {
  const { id, biased, published, firstNonce, view, searchBits, ...rule } = recipe;
  const name = isFound(recipe) ? 'found' : id.replace(/^own\/(?:imported\.)?|\.[\da-f]{12}$/g, '').slice(0, 36);
  const digest = sha256Text(JSON.stringify(rule)).slice(0, 12);
  return { id: `${IMPORTED}${name}.${digest}`, ...rule, ...costOf(recipe) };
}

/** The profile with its recipes under their ids on this machine. */
export function withImportedIds(profile: SharedProfile): SharedProfile {
  const recipes = new Map(profile.recipes?.map((recipe) => [recipe.id, asImported(recipe)]));
  const renamed = <T extends GameRule>(rule: T): T => ({
    ...rule,
    scheme: recipes.get(rule.scheme)?.id ?? rule.scheme,
  });
  return {
    ...profile,
    recipes: [...recipes.values()],
    rules: profile.rules?.map(renamed),
    layouts: profile.layouts?.map(renamed),
  };
}

function withOtherArrangement(recipe: Recipe): Recipe[] {
  const { arrangement } = recipe;
  if ((arrangement.kind === 'multiplier' || arrangement.kind === 'curve') && arrangement.most !== undefined)
    return [{ ...recipe, arrangement: { ...arrangement, most: undefined } }];
  if (arrangement.kind === 'blackjack')
    return [{ ...recipe, arrangement: { ...arrangement, secondHandFirst: !arrangement.secondHandFirst } }];
  return [];
}

function withOtherDraw(recipe: Recipe): Recipe[] {
  if (recipe.draw === 'mod') return [{ ...recipe, draw: 'reject' }];
  return recipe.draw === 'reject' ? [{ ...recipe, draw: 'mod' }] : [];
}

/**
 * A recipe that caps a multiplier at 20 agrees with most rounds of a site that has no cap, and would convict the rest.
 * So it is tried beside the rules that differ from it only in such rare rounds, and a round must contradict them all.
 */
function sistersOf(recipe: Recipe): Recipe[] {
  const arranged = [recipe, ...withOtherArrangement(recipe)];
  return arranged.flatMap((each) => [each, ...withOtherDraw(each)]);
}

export const withSisters = (recipe: Recipe): Recipe[] => sistersOf(recipe).map(asImported);

/** A found rule that came in a recipe file, and its sisters, each under its true digest and at its true cost. */
export function asCandidates(recipe: Recipe): Recipe[] {
  return sistersOf(recipe).map((sister) => {
    const { id, commitment, biased, published, firstNonce, view, searchBits, ...rule } = sister;
    return foundRecipe({ ...rule, searchBits: costOf(sister).searchBits ?? 0 }, commitment);
  });
}
