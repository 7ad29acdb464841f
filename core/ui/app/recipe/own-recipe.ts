import { CONFIRMED, isConfirmed, isFound, type Recipe } from '../../../model/recipe';
import type { SeriesHeader } from '../../../model/series';

const LONGEST_NAME = 48;

const toName = (text: string): string =>
  text
    .replace(/[^\w.]+/g, '-')
    .replace(/^[-.]+|-$/g, '')
    .slice(0, LONGEST_NAME);

/** A rule that the user has taken as theirs has no search to pay for. */
const renamed = ({ searchBits: _, ...recipe }: Recipe, id: string): Recipe => ({ ...recipe, id });

export const asConfirmed = (recipe: Recipe): Recipe =>
  renamed(recipe, CONFIRMED + toName(recipe.id.replace('found/', '')));

/** Any rule as a recipe that can be edited, saved and shared, named after the game that it came from. */
export function asOwn(recipe: Recipe, { origin = '', game = '' }: Pick<SeriesHeader, 'origin' | 'game'>): Recipe {
  const isNameless = isFound(recipe) || isConfirmed(recipe);
  if (recipe.id.startsWith('own/') && !isNameless) return recipe;
  return renamed(recipe, `own/${toName(`${origin.replace(/^https?:\/\//, '')} ${game}`) || 'my-rule'}`);
}
