import './zod';
import * as z from 'zod/mini';
import { MAX_NAME_LENGTH, MAX_OUTCOME_ITEMS, MAX_SEED_LENGTH } from './plain';
import { MOST_SETTINGS } from './settings-asked';

export { MAX_NAME_LENGTH, MAX_OUTCOME_ITEMS, MAX_SEED_LENGTH, toHash } from './plain';

/** Exact text: never trimmed, normalised or changed in case. */
export const Seed = z.string().check(z.maxLength(MAX_SEED_LENGTH));

/** 32 or 64 bytes in lower-case hex, without `0x`. */
export const Hash = z.string().check(z.regex(/^(?:[0-9a-f]{64}){1,2}$/));

export const Name = z.string().check(z.minLength(1), z.maxLength(MAX_NAME_LENGTH));
/** What a request chose of its game, in the form that `settings-asked.ts` describes. */
export const AskedSettings = z.array(Name).check(z.maxLength(MOST_SETTINGS));
export const Count = z.int().check(z.minimum(0));

const Item = z.union([z.string().check(z.maxLength(MAX_NAME_LENGTH)), z.number()]);
const listOf = <T extends z.ZodMiniType>(item: T): z.ZodMiniArray<T> =>
  z.array(item).check(z.maxLength(MAX_OUTCOME_ITEMS));
const Items = listOf(z.union([Item, listOf(Item)]));

/** Cards are `AS`, `10H` and `JK` for a joker; dice and multipliers are decimal strings. */
export const Outcome = z.union([Item, Items, z.record(Name, Items)]);
export type Outcome = z.infer<typeof Outcome>;

/** What the player chose, or the game fixed, that the outcome depends on. */
export const Params = z.record(Name, z.union([Seed, z.number(), z.boolean(), listOf(Item)]));
export type Params = z.infer<typeof Params>;
