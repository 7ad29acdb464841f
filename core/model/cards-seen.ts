import * as z from 'zod/mini';
import { Count, MAX_OUTCOME_ITEMS, Name } from './values';

/**
 * What a zone's name says of its cards. `own`: the player's hand or tableau. `drawn`: turned up from the stock, as a
 * draw or a board is. `theirs`: another seat's, or played. `stock`: still face down. Without a role, hashing decides.
 */
export const ZoneRole = z.enum(['own', 'drawn', 'theirs', 'stock']);
export type ZoneRole = z.infer<typeof ZoneRole>;

const Pile = z.array(Name).check(z.maxLength(MAX_OUTCOME_ITEMS));

/** One part of the table. A hand is one pile and a tableau several. Cards that are not disclosed are left out. */
export const Zone = z.object({
  /** The same each time that the site shows this part. */
  name: Name,
  role: z.optional(ZoneRole),
  piles: z.array(Pile).check(z.maxLength(64)),
});
export type Zone = z.infer<typeof Zone>;

/** The cards in one message, or on the screen at one moment. */
export const CardsSeen = z.object({
  zones: z.array(Zone).check(z.maxLength(64)),
  /** How many cards are left in the stock, where the site says so. */
  left: z.optional(Count),
  /** Something that stood for a card could not be read. */
  unread: z.optional(z.literal(true)),
});
export type CardsSeen = z.infer<typeof CardsSeen>;
