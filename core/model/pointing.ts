import * as z from 'zod/mini';
import { Count, Name, Seed } from './values';

/** What the user can say that a field holds. */
export const Meaning = z.enum(['commitment', 'clientSeed', 'nonce', 'draw', 'cards', 'serverSeed']);
export type Meaning = z.infer<typeof Meaning>;

const Card = z.union([z.number(), z.string().check(z.maxLength(8))]);

/** A field of a message, by the same `where` as a site's places. */
export const FieldValue = z.object({
  where: Name,
  value: z.union([Seed, z.number(), z.array(Card).check(z.maxLength(432))]),
  /** Its request held the same value. */
  asked: z.optional(z.literal(true)),
  /** The field's values have looked drawn at random. */
  drawn: z.optional(z.literal(true)),
});
export type FieldValue = z.infer<typeof FieldValue>;

export const MOST_ALSO = 8;

/** A field that has told a found result too, times `scale`. `agreed`: the least and greatest result that it is sure to have told. */
export const Mirror = z.object({
  where: Name,
  scale: z.number(),
  agreed: z.optional(z.tuple([z.number(), z.number()])),
});
export type Mirror = z.infer<typeof Mirror>;

/** The user's guess at a field, or one that was `found` to follow from the seeds. It changes no game until the seeds have confirmed it. */
export const Pointer = z.object({
  where: Name,
  /** Other places of the same hash or seed: the request that sends it, the reply that repeats it. */
  also: z.optional(z.array(Name).check(z.maxLength(MOST_ALSO))),
  meaning: Meaning,
  /** `unconfirmed`: it has been tried against a revealed seed. `undone`: it was confirmed, and is no longer read. */
  state: z.enum(['waiting', 'unconfirmed', 'confirmed', 'undone']),
  /** The site's `seq` when the user pointed. */
  since: Count,
  /** A field of the same messages that the seeds give in more rounds. */
  better: z.optional(Name),
  /** Fields of the same messages that have been the same result so far. `parted`: one has since told another. */
  twins: z.optional(z.array(Name)),
  parted: z.optional(z.literal(true)),
  found: z.optional(z.literal(true)),
  mirrors: z.optional(z.array(Mirror)),
  /** Where a found result is a board of two values: the one that is a mine. */
  mine: z.optional(z.boolean()),
});
export type Pointer = z.infer<typeof Pointer>;

export const wheresOf = ({ where, also = [] }: Pick<Pointer, 'where' | 'also'>): string[] => [where, ...also];

export const placesOf = (pointer: Pointer): Record<string, Meaning | 'outcome'> =>
  Object.fromEntries(wheresOf(pointer).map((where) => [where, pointer.found ? 'outcome' : pointer.meaning]));

export const isPending = ({ state }: Pointer): boolean => state === 'waiting' || state === 'unconfirmed';

/** By `where`, the fields whose values the page is to send for as long as they are not among its places. */
export type Pointed = Readonly<Record<string, Meaning>>;

export const pointersOf = ({ pointed = [] }: { pointed?: Pointer[] }): Pointer[] =>
  pointed.filter(({ state }) => state !== 'undone');

export function pointedIn(site: { pointed?: Pointer[] }): Pointed {
  const pointers = pointersOf(site);
  const beside = pointers.flatMap(({ twins = [], mirrors = [], meaning }) =>
    [...twins, ...mirrors.map(({ where }) => where)].map((where) => [where, meaning]),
  );
  const own = pointers.flatMap((pointer) => wheresOf(pointer).map((where) => [where, pointer.meaning]));
  return Object.fromEntries([...beside, ...own]);
}
