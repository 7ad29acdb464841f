import type { KeptSettings, RestoreResult } from '../model/backup';

type Recipes = KeptSettings['recipes'];

/** Adds the backup's recipes. Where a site already has another of that name, it stays, and is listed in `kept`. */
export function mergeRecipes(held: Recipes, restored: Recipes): { recipes: Recipes; added: number; kept: string[] } {
  const merged = new Map(Object.entries(held));
  const kept: string[] = [];
  let added = 0;
  for (const [origin, recipes] of Object.entries(restored)) {
    for (const recipe of recipes) {
      const own = merged.get(origin) ?? [];
      const namesake = own.find(({ id }) => id === recipe.id);
      if (!namesake) {
        merged.set(origin, [...own, recipe]);
        added += 1;
      } else if (JSON.stringify(namesake) !== JSON.stringify(recipe)) kept.push(recipe.id);
    }
  }
  return { recipes: Object.fromEntries(merged), added, kept };
}

/** The settings with what a backup adds to them, and how much that is. */
export function mergeSettings(
  held: KeptSettings,
  restored: KeptSettings,
): [KeptSettings, Pick<RestoreResult, 'recipes' | 'recipesKept' | 'roots'>] {
  const { recipes, added, kept } = mergeRecipes(held.recipes, restored.recipes);
  const timeStampRoots = [...new Set([...held.timeStampRoots, ...restored.timeStampRoots])];
  const roots = timeStampRoots.length - held.timeStampRoots.length;
  return [
    { recipes, timeStampRoots, profiles: { ...restored.profiles, ...held.profiles } },
    { recipes: added, recipesKept: kept, roots },
  ];
}
