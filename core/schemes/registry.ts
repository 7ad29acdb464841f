import { isFound, type Recipe } from '../model/recipe';
import { CARDENTROPY } from './keccak/cardentropy';
import { PYTH } from './keccak/pyth';
import { BUILT_IN_RECIPES } from './operators';
import { schemeOf } from './recipe-scheme';
import type { Scheme } from './scheme';
import { SUITED_V1, SUITED_V2 } from './suited/shuffle';

export { schemeOf };

const SCHEMES: readonly Scheme[] = [SUITED_V2, SUITED_V1, ...BUILT_IN_RECIPES.map(schemeOf), CARDENTROPY, PYTH];
const BY_ID = new Map(SCHEMES.map((scheme) => [scheme.id, scheme]));

export function allSchemes(): readonly Scheme[] {
  return SCHEMES;
}

const isBuiltIn = (id: string): boolean => !id.startsWith('own/') && !isFound({ id });

/** A given recipe answers only to an `own/` or `found/` id, so one that comes in a proof cannot pose as an operator's rule. */
export function findRecipe(id: string, recipes: readonly Recipe[] = []): Recipe | undefined {
  return (isBuiltIn(id) ? BUILT_IN_RECIPES : recipes).find((each) => each.id === id);
}

export function findScheme(id: string, recipes: readonly Recipe[] = []): Scheme | undefined {
  if (isBuiltIn(id)) return BY_ID.get(id);
  const recipe = findRecipe(id, recipes);
  return recipe && schemeOf(recipe);
}
