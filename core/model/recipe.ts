import * as z from 'zod/mini';
import { Hash, MAX_OUTCOME_ITEMS } from './values';

export const MAX_SUM_TERMS = 64;
export const MAX_ROWS = 64;

const whole = (least: number, most: number): z.ZodMiniInt => z.int().check(z.minimum(least), z.maximum(most));
const Word = z.string().check(z.minLength(1), z.maxLength(40));
const flag = z.optional(z.boolean());
const HashName = z.enum(['sha256', 'sha512']);
export type HashName = z.infer<typeof HashName>;

export const PLACEHOLDER = /\{(server|server:hex|client|nonce|block|salt|drand)\}/;

function isTemplate(text: string): boolean {
  const parts = text.split(PLACEHOLDER);
  const names = parts.filter((_, index) => index % 2 === 1);
  return new Set(names).size === names.length && !parts.some((part) => /\{[\w:]*\}/.test(part));
}

const Template = z
  .string()
  .check(
    z.minLength(1),
    z.maxLength(200),
    z.refine(
      isTemplate,
      'use {server}, {server:hex}, {client}, {nonce}, {block}, {salt} or {drand}, each at most once',
    ),
  );

const FromParam = z.strictObject({
  param: Word,
  /** What each value of the parameter stands for, where it is not the number itself. */
  values: z.optional(z.record(Word, whole(1, MAX_OUTCOME_ITEMS))),
});

/** A number that the game fixes, or that each round gives in its `params`. */
export type Quantity = number | z.infer<typeof FromParam>;
const quantity = (least: number, most: number): z.ZodMiniType<Quantity, Quantity> =>
  z.union([whole(least, most), FromParam]);

const Items = z.union([
  z.strictObject({ size: quantity(2, MAX_OUTCOME_ITEMS), from: z.optional(whole(0, 1000)) }),
  z.strictObject({ names: z.array(Word).check(z.minLength(2), z.maxLength(512)) }),
  z.strictObject({
    deck: z.enum(['by-suit', 'by-rank']),
    suits: z.string().check(z.regex(/^(?!.*(.).*\1)[CDHS]{4}$/)),
  }),
]);
export type Items = z.infer<typeof Items>;

const shoe = {
  items: Items,
  copies: z.optional(whole(1, 8)),
  pick: z.enum(['independent', 'take-out', 'shuffle-down', 'shuffle-up', 'rotate-sha256', 'rotate-sha512']),
};

const Arrangement = z.discriminatedUnion('kind', [
  z.strictObject({
    kind: z.literal('number'),
    range: quantity(2, 2 ** 32),
    /** Ranges to try, as a fit, on a round that gives none. */
    usualRanges: z.optional(z.array(whole(2, 2 ** 32)).check(z.maxLength(32))),
    from: z.optional(whole(0, 1000)),
    decimals: z.optional(whole(0, 6)),
  }),
  z.strictObject({
    kind: z.literal('multiplier'),
    payout: z.number().check(z.minimum(0.5), z.maximum(1), z.multipleOf(0.0001)),
    range: whole(2, 2 ** 32),
    /** Added to the draw before dividing; 1 unless given. */
    offset: z.optional(whole(0, 1)),
    decimals: z.optional(whole(0, 6)),
    most: z.optional(whole(2, 10 ** 9)),
    /** The operator divides in floating point, so an exact quotient may come out one step low. */
    orOneLess: flag,
  }),
  z.strictObject({ kind: z.literal('bust'), significantDigits: z.optional(whole(1, 17)) }),
  z.strictObject({
    kind: z.literal('sum'),
    range: whole(2, MAX_SUM_TERMS),
    count: quantity(1, MAX_SUM_TERMS),
    from: z.optional(whole(0, 1000)),
    rows: z.optional(whole(1, MAX_ROWS)),
  }),
  z.strictObject({
    kind: z.literal('list'),
    ...shoe,
    /** All of the items unless given. */
    count: z.optional(z.union([quantity(1, MAX_OUTCOME_ITEMS), z.literal('endless')])),
    rows: z.optional(quantity(1, MAX_ROWS)),
    anyOrder: flag,
    /** The game whose hands these cards make, where the operator does not say who gets which. */
    seats: z.optional(z.enum(['blackjack', 'baccarat', 'video-poker'])),
  }),
  z.strictObject({ kind: z.literal('baccarat'), ...shoe }),
  z.strictObject({ kind: z.literal('video-poker'), ...shoe }),
  z.strictObject({
    kind: z.literal('blackjack'),
    ...shoe,
    secondHandFirst: flag,
    decidesOnSplit21: flag,
    dealerDrawsAfterBust: flag,
  }),
]);
export type Arrangement<Kind = string> = Extract<z.infer<typeof Arrangement>, { kind: Kind }>;
export type Shoe = Pick<Arrangement<'list'>, keyof typeof shoe>;

const Mixing = z.strictObject({
  hash: HashName,
  /** Without a key the message is hashed plainly; with one, by HMAC. */
  key: z.optional(Template),
  message: Template,
  /** When `{block}` moves on: once a digest is used up (the default), for each draw, or to the place being shuffled. */
  block: z.optional(z.enum(['stream', 'per-draw', 'per-place'])),
  firstBlock: z.optional(whole(0, 1)),
  draw: z.enum(['scale', 'scale-inclusive', 'reject', 'mod']),
});
/** How the seeds become whole numbers. */
export type Mixing = z.infer<typeof Mixing>;

/** A scheme as data: see docs/recipes.md. The built-in operators use the same form under their own ids. */
export const Recipe = z
  .strictObject({
    id: z.string().check(z.regex(/^own\/[\w.-]{1,60}$/, 'write own/NAME, in letters, digits, dots and dashes')),
    commitment: z.union([
      z.strictObject({ hash: HashName, seed: z.enum(['text', 'hex']) }),
      z.strictObject({ chain: z.enum(['text', 'hex']) }),
    ]),
    ...Mixing.shape,
    arrangement: Arrangement,
    firstNonce: z.optional(z.literal([0, 1])),
    view: z.optional(z.enum(['cards', 'hands', 'number', 'multiplier', 'mines', 'keno', 'plinko', 'list'])),
    biased: flag,
    /** What the operator announced for its chain. Rounds fewer than `firstLink` from the end had another rule. */
    published: z.optional(
      z.strictObject({ salt: Hash, end: z.optional(Hash), firstLink: z.optional(whole(1, 10 ** 7)) }),
    ),
  })
  .check(
    z.refine(({ key = '', message }) => /\{server(:hex)?\}/.test(`${key} ${message}`), {
      path: ['message'],
      error: 'the key or the message must use the server seed',
    }),
  );
export type Recipe = z.infer<typeof Recipe>;

/** Starts the id of a recipe that came in a profile. Nobody has tried it here, so it is only one more rule to search. */
export const IMPORTED = 'own/imported.';
export const isImported = ({ id }: Pick<Recipe, 'id'>): boolean => id.startsWith(IMPORTED);
