import { isFound, type Recipe } from '../../../core/model/recipe';
import { allSchemes, schemeOf } from '../../../core/schemes/registry';
import type { Scheme } from '../../../core/schemes/scheme';
import { ofAllSites } from '../../../core/ui/app/recipe/own-recipe';
import { useSettings } from './use-settings';

export function useOwnRecipes(): Recipe[] {
  return ofAllSites(useSettings().value?.settings.recipes ?? {});
}

/** The built-in schemes and the user's own. */
export function useSchemes(): readonly Scheme[] {
  const recipes = useOwnRecipes().filter((recipe) => !isFound(recipe));
  const own = recipes.filter(({ id }, index) => recipes.findIndex((recipe) => recipe.id === id) === index);
  return [...allSchemes(), ...own.map(schemeOf)];
}
