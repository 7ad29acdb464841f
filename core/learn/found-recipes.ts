import type { Proposal } from '../judge/proposal';
import type { Audit } from '../model/audit';
import type { SiteKnowledge } from '../model/evidence';
import { type Known, rulesOf } from '../model/knowledge';
import { isFound, type Recipe } from '../model/recipe';

type Recipes = readonly Recipe[] | undefined;

/** Both lists. Of two under one id, the first list's stays. */
export const joinRecipes = (first: Recipes = [], second: Recipes = []): Recipe[] => [
  ...first,
  ...second.filter(({ id }) => !first.some((held) => held.id === id)),
];

const idsIn = (known: readonly Known[]): string[] => known.flatMap(rulesOf).map(({ scheme }) => scheme);

/** The knowledge with just those found recipes that it refers to. */
export function withUsedRecipes(knowledge: SiteKnowledge, recipes: Recipes): SiteKnowledge {
  const used = new Set([...idsIn(knowledge.known), ...(knowledge.searches ?? []).flatMap(({ found = [] }) => found)]);
  return { ...knowledge, recipes: recipes?.filter((recipe) => isFound(recipe) && used.has(recipe.id)) };
}

/** The recipes to judge a series with: its own, and the site's found ones, unless it has a mismatch that they could withdraw. */
export function recipesFor(own: Recipes, last: Audit | undefined, { recipes }: SiteKnowledge): Recipe[] {
  return joinRecipes(own, last && last.rounds.mismatched > 0 ? [] : recipes);
}

/** What a judged series keeps so that its proof stands alone: the user's recipes, and the found ones that it rests on. */
export function recipesToKeep({ record, methods }: Proposal, known: readonly Known[] = []): Recipe[] | undefined {
  const chosen = [...methods.values()].flatMap(({ scheme, rivals }) => [
    scheme?.id,
    ...rivals.map((rule) => rule.scheme),
  ]);
  const used = new Set([...chosen, ...idsIn(known)]);
  const kept = record.series.recipes?.filter((recipe) => !isFound(recipe) || used.has(recipe.id));
  return kept?.length ? kept : undefined;
}
