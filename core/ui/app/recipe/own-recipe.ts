import { CONFIRMED, isConfirmed, isFound, type Recipe } from '../../../model/recipe';
import type { SeriesHeader } from '../../../model/series';
import { BAD_ADDRESS } from '../words';

const LONGEST_NAME = 48;

const toName = (text: string): string =>
  text
    .replace(/[^\w.]+/g, '-')
    .replace(/^[-.]+|-$/g, '')
    .slice(0, LONGEST_NAME);

/** A rule that the user has taken as theirs has no search to pay for. */
const renamed = ({ searchBits: _, ...recipe }: Recipe, id: string): Recipe => ({ ...recipe, id });

export const asConfirmed = (recipe: Recipe): Recipe =>
  renamed(recipe, CONFIRMED + toName(recipe.id.replace(/^(?:found|own)\//, '')));

/** Any rule as a recipe that can be edited, saved and shared, named after the game that it came from. */
export function asOwn(recipe: Recipe, { origin = '', game = '' }: Pick<SeriesHeader, 'origin' | 'game'>): Recipe {
  const isNameless = isFound(recipe) || isConfirmed(recipe);
  if (recipe.id.startsWith('own/') && !isNameless) return recipe;
  return renamed(recipe, `own/${toName(`${origin.replace(/^https?:\/\//, '')} ${game}`) || 'my-rule'}`);
}

/** The recipes of all sites. Where two sites have different ones under one name, each is named for its site too. */
export function ofAllSites(bySite: Readonly<Record<string, readonly Recipe[]>>): Recipe[] {
  const all = Object.values(bySite).flat();
  const isShared = (recipe: Recipe): boolean =>
    !isFound(recipe) && all.some((other) => other.id === recipe.id && JSON.stringify(other) !== JSON.stringify(recipe));
  return Object.entries(bySite).flatMap(([origin, recipes]) =>
    recipes.map((recipe) =>
      isShared(recipe)
        ? { ...recipe, id: `own/${toName(`${recipe.id.slice(4, 20)} ${origin.replace(/^https?:\/\//, '')}`)}` }
        : recipe,
    ),
  );
}

/** The recipe under a name that none of these has: `own/dice-2`. */
export function withFreeName(recipe: Recipe, held: readonly Recipe[]): Recipe {
  const names = Array.from({ length: held.length + 1 }, (_, at) => `${recipe.id.slice(0, LONGEST_NAME)}-${at + 2}`);
  return { ...recipe, id: names.find((name) => !held.some(({ id }) => id === name)) ?? recipe.id };
}

/** The origin of a site as the user has typed it. */
export function originOf(site: string): string {
  const {
    protocol = '',
    hostname = '',
    origin = '',
  } = URL.parse(site.includes('://') ? site : `https://${site}`) ?? {};
  const isHost =
    /^(?:localhost|\[[\da-f:]+\]|[\w-]+(?:\.[\w-]+)+)$/.test(hostname) ||
    (site.includes('://') && /^[\w-]+$/.test(hostname));
  if (!/^https?:$/.test(protocol) || !isHost) throw new Error(BAD_ADDRESS);
  return origin;
}
