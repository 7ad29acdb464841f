import * as z from 'zod/mini';
import { Layout, Rule } from './knowledge';
import { uses } from './mixing';
import { Places } from './reading';
import { Recipe } from './recipe';
import { Traffic } from './traffic-rules';
import { Count, Name } from './values';

const MAX_PLACES = 32;
export const MAX_RECIPES = 8;
const upTo = <T extends z.ZodMiniType>(most: number, item: T): z.ZodMiniOptional<z.ZodMiniArray<T>> =>
  z.optional(z.array(item).check(z.maxLength(most)));

/** Rounds would confirm a rule without the client seed too, and pass a site that had chosen every result. */
export const SharedRecipe = Recipe.check(z.refine((recipe) => uses(recipe, 'client'), 'must use the client seed'));

const GameRule = z.strictObject({ game: z.optional(Name), ...Rule.shape });
export type GameRule = z.infer<typeof GameRule>;

const GameLayout = z.strictObject({ ...GameRule.shape, ...z.omit(Layout, { zones: true, seats: true }).shape });
export type GameLayout = z.infer<typeof GameLayout>;

/** What learning finds out about a site, without the games that showed it: see docs/profiles.md. */
export const SharedProfile = z.strictObject({
  format: z.literal('fair-witness-profile'),
  version: z.literal(1),
  name: z.string().check(z.minLength(1), z.maxLength(100)),
  places: z.optional(
    z
      .record(Name, Places.def.valueType)
      .check(z.refine((places) => Object.keys(places).length <= MAX_PLACES, `is past its limit of ${MAX_PLACES}`)),
  ),
  recipes: upTo(MAX_RECIPES, SharedRecipe),
  rules: upTo(64, GameRule),
  layouts: upTo(64, GameLayout),
  hashing: z.optional(Name),
  firstNonce: z.optional(Count),
});
export type SharedProfile = z.infer<typeof SharedProfile>;

/** A profile that ships is believed from the first round, so it may say more than one that a user imports. */
export const SiteProfile = z.extend(SharedProfile, {
  /** A site that publishes its rule: its host, with subdomains, and its scheme, then any older one that it may still use. */
  published: z.optional(z.strictObject({ host: Name, schemes: z.array(Name), dailies: z.optional(z.literal(true)) })),
  traffic: z.optional(Traffic),
});
export type SiteProfile = z.infer<typeof SiteProfile>;
