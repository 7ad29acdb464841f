import * as z from 'zod/mini';
import { CommitmentForm } from './commitment-form';
import { flag, MAX_RANGE, Mixing, uses, whole } from './mixing';
import { Hash, MAX_OUTCOME_ITEMS } from './values';

export const MAX_SUM_TERMS = 64;
export const MAX_ROWS = 64;

const Word = z.string().check(z.minLength(1), z.maxLength(40));

const share = (least: number, most: number): z.ZodMiniNumber<number> =>
  z.number().check(z.minimum(least), z.maximum(most), z.multipleOf(0.0001));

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
    /** Unless given, a deck by suit runs from ace to king, and one by rank from two to ace. */
    ranks: z.optional(z.enum(['ace-to-king', 'two-to-ace', 'king-to-ace', 'ace-to-two'])),
  }),
]);
export type Items = z.infer<typeof Items>;

export type Deck = Extract<Items, { deck: string }>;

export const rankOrderOf = ({ deck, ranks }: Deck): NonNullable<Deck['ranks']> =>
  ranks ?? (deck === 'by-suit' ? 'ace-to-king' : 'two-to-ace');

const PICKS = [
  'independent',
  'take-out',
  'swap-last',
  'redraw',
  'next-free',
  'shuffle-down',
  'shuffle-down-short',
  'shuffle-up',
  'shuffle-forward',
  'shuffle-forward-all',
  'swap-any-up',
  'swap-any-down',
  'sort',
  'rotate-sha256',
  'rotate-sha512',
] as const;

const shoe = {
  items: Items,
  copies: z.optional(whole(1, 8)),
  pick: z.enum(PICKS),
  /** All are put in order, and then handed out from the last on. */
  fromBack: flag,
};

const Arrangement = z.discriminatedUnion('kind', [
  z.strictObject({
    kind: z.literal('number'),
    range: quantity(2, MAX_RANGE),
    /** Ranges to try, as a fit, on a round that gives none. */
    usualRanges: z.optional(z.array(whole(2, 2 ** 32)).check(z.maxLength(32))),
    from: z.optional(whole(0, 1000)),
    decimals: z.optional(whole(0, 9)),
    /** What each draw is called, as with a coin's two sides. */
    names: z.optional(z.array(Word).check(z.minLength(2), z.maxLength(512))),
    /** How many draws running have each name, where that is not one. */
    shares: z.optional(z.array(whole(1, MAX_RANGE)).check(z.maxLength(512))),
    /** The site gives further decimals, which are not compared. */
    uncut: flag,
  }),
  z.strictObject({
    kind: z.literal('curve'),
    /** The result is (payout − slope × x) / (1 − x), for a group x as a fraction. */
    payout: share(0.5, 1),
    slope: z.optional(share(0, 0.5)),
    /** The group stands for 1 − x, so that a low one wins much. */
    inverse: flag,
    /** Added to the group before it is made a fraction. */
    offset: z.optional(whole(0, 1)),
    decimals: z.optional(whole(0, 6)),
    /** To the nearest step, where most sites cut. */
    rounded: flag,
    uncut: flag,
    /** Written without its point: 197 for 1.97. */
    inSteps: flag,
    /** 1 unless given. */
    least: z.optional(share(0, 2)),
    most: z.optional(whole(2, 10 ** 9)),
    /** An instant loss: when the digest or the group is divisible by `every`, or x is `under` this. */
    bust: z.optional(
      z.strictObject({
        when: z.union([
          z.strictObject({ every: whole(2, 10_000), of: z.enum(['digest', 'group']) }),
          z.strictObject({ under: share(0, 0.5) }),
        ]),
        shows: whole(0, 1),
      }),
    ),
  }),
  z.strictObject({
    kind: z.literal('multiplier'),
    payout: share(0.5, 1),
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
    /** Each draw counts down from the top of its range, as where a plinko bucket is the number of lefts. */
    fromTop: flag,
  }),
  z.strictObject({
    kind: z.literal('list'),
    ...shoe,
    /** The last two have to know how many items are taken. */
    pick: z.enum([...PICKS, 'swap-any-first', 'python-sample']),
    /** All of the items unless given. */
    count: z.optional(z.union([quantity(1, MAX_OUTCOME_ITEMS), z.literal('endless')])),
    rows: z.optional(z.union([quantity(1, MAX_ROWS), z.literal('endless')])),
    anyOrder: flag,
    /** The item that was taken last is written first. */
    reversed: flag,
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

/** A scheme as data: see docs/recipes.md. The built-in operators use the same form under their own ids. */
export const Recipe = z
  .strictObject({
    id: z
      .string()
      .check(z.regex(/^(?:own|found)\/[\w.-]{1,60}$/, 'write own/NAME, in letters, digits, dots and dashes')),
    commitment: z.union([CommitmentForm, z.strictObject({ chain: z.enum(['text', 'hex']) })]),
    ...Mixing.shape,
    arrangement: Arrangement,
    firstNonce: z.optional(z.literal([0, 1])),
    view: z.optional(z.enum(['cards', 'hands', 'number', 'multiplier', 'mines', 'keno', 'plinko', 'list'])),
    biased: flag,
    /** For a rule that a search found: log2 of the candidates tried, which the rounds must pay before it counts. */
    searchBits: z.optional(whole(0, 4096)),
    /** What the operator announced for its chain. Rounds fewer than `firstLink` from the end had another rule. */
    published: z.optional(
      z.strictObject({ salt: Hash, end: z.optional(Hash), firstLink: z.optional(whole(1, 10 ** 7)) }),
    ),
  })
  .check(
    z.refine((recipe) => uses(recipe, 'server'), {
      path: ['message'],
      error: 'the key or the message must use the server seed',
    }),
  );
export type Recipe = z.infer<typeof Recipe>;

/** Starts the id of a recipe that came in a profile. Nobody has tried it here, so it is only one more rule to search. */
export const IMPORTED = 'own/imported.';
export const isImported = ({ id }: Pick<Recipe, 'id'>): boolean => id.startsWith(IMPORTED);

/** Starts the id of a recipe that a search found. The rest is its digest, so no other rule can come under that id. */
export const FOUND = 'found/';
export const isFound = ({ id }: Pick<Recipe, 'id'>): boolean => id.startsWith(FOUND);

/** Starts the id of a likely rule that the user has confirmed. It is then their own word, like a recipe that they wrote. */
export const CONFIRMED = 'own/confirmed.';
export const isConfirmed = ({ id }: Pick<Recipe, 'id'>): boolean => id.startsWith(CONFIRMED);
/** `own/dice` for `own/confirmed.dice`. */
export const savedId = (id: string): string => id.replace(CONFIRMED, 'own/');

/** A recipe before it is given an id and a commitment. */
export type Draft = Omit<Recipe, 'id' | 'commitment'>;
