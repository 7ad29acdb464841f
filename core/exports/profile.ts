import { joinRecipes } from '../learn/found-recipes';
import { type Known, rulesOf, SETTLING_BITS } from '../model/knowledge';
import type { Places } from '../model/reading';
import type { Recipe } from '../model/recipe';
import { type GameLayout, type GameRule, MAX_RECIPES, type SharedProfile, SharedRecipe } from '../model/site-profile';

interface Lesson {
  origin: string;
  known: readonly Known[];
  places: Places;
  /** The recipes that searches found. */
  recipes?: readonly Recipe[];
}

const distinct = <T>(list: readonly T[]): T[] => [
  ...new Map(list.map((each) => [JSON.stringify(each), each])).values(),
];

/** What has been learned of a site, for someone else to import. No round, count, time or seat of the player's goes with it. */
export function profileOf({ origin, known, places, recipes: found }: Lesson, own: readonly Recipe[]): SharedProfile {
  const profile: SharedProfile = {
    format: 'fair-witness-profile',
    version: 1,
    name: new URL(origin).hostname.slice(-100),
    places,
  };
  const [rules, layouts]: [GameRule[], GameLayout[]] = [[], []];
  const settled = known.filter(({ bits }) => bits >= SETTLING_BITS);
  for (const entry of settled) {
    if (entry.topic === 'commitment') profile.hashing = entry.hashing;
    else if (entry.topic === 'first-nonce')
      profile.firstNonce = entry.nonces.length === 1 ? entry.nonces[0] : undefined;
    else if (entry.topic === 'rule')
      rules.push(...entry.rules.slice(0, 1).map((rule) => ({ game: entry.subject.game, ...rule })));
    else {
      const { deck, fromBack, way, piles, stock } = entry.layout;
      layouts.push({ game: entry.subject.game, ...entry.rule, deck, fromBack, way, piles, stock });
    }
  }
  // Rivals go too, as far as there is room: the receiver's rounds may be the first to tell them apart.
  const ids = new Set([...rules, ...layouts, ...settled.flatMap(rulesOf)].map(({ scheme }) => scheme));
  const recipes = [...ids].flatMap((id) => joinRecipes(own, found).find((recipe) => recipe.id === id) ?? []);
  return {
    ...profile,
    rules: distinct(rules),
    layouts: distinct(layouts),
    recipes: recipes.filter((recipe) => SharedRecipe.safeParse(recipe).success).slice(0, MAX_RECIPES),
  };
}
