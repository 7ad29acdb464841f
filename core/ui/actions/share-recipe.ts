import type { Recipe } from '../../model/recipe';
import type { SeriesHeader } from '../../model/series';
import { asOwn } from '../app/recipe/own-recipe';
import { download } from './download';

/** Saves a rule as a recipe file. It holds no seed and no round. `from`: the game that names a rule which was found. */
export function shareRecipe(rule: Recipe, from: Pick<SeriesHeader, 'origin' | 'game'> = {}): void {
  const recipe = asOwn(rule, from);
  download(`${recipe.id.slice('own/'.length)}.recipe.json`, `${JSON.stringify(recipe, null, 2)}\n`);
}
