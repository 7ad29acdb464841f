import { type Known, SETTLING_BITS } from '../model/knowledge';
import type { Places } from '../model/reading';
import type { Recipe } from '../model/recipe';
import { type GameLayout, type GameRule, MAX_RECIPES, type SharedProfile, SharedRecipe } from '../model/site-profile';

const distinct = <T>(list: readonly T[]): T[] => [
  ...new Map(list.map((each) => [JSON.stringify(each), each])).values(),
];

/** What has been learned of a site, for someone else to import. No round, count, time or seat of the player's goes with it. */
export function profileOf(
  { origin, known, places }: { origin: string; known: readonly Known[]; places: Places },
  recipes: readonly Recipe[],
): SharedProfile {
  const profile: SharedProfile = {
    format: 'fair-witness-profile',
    version: 1,
    name: new URL(origin).hostname.slice(-100),
    places,
  };
  const [rules, layouts]: [GameRule[], GameLayout[]] = [[], []];
  for (const entry of known.filter(({ bits }) => bits >= SETTLING_BITS)) {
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
  const isUsed = ({ id }: Recipe): boolean => [...rules, ...layouts].some(({ scheme }) => scheme === id);
  return {
    ...profile,
    rules: distinct(rules),
    layouts: distinct(layouts),
    recipes: recipes.filter((recipe) => isUsed(recipe) && SharedRecipe.safeParse(recipe).success).slice(0, MAX_RECIPES),
  };
}
