import * as z from 'zod/mini';
import { Zone, ZoneRole } from './cards-seen';
import { Count, Name } from './values';

/** A card as it turns up in a zone. `piles`: where it did; copies leave a choice. `told`: it was seen before, `nearby` where it could just have been taken from, `twice` where it still lies. */
const Arrival = z.object({
  card: Name,
  piles: z.array(Count),
  slot: Count,
  told: z.optional(z.enum(['earlier', 'nearby', 'twice'])),
});
export type Arrival = z.infer<typeof Arrival>;

/** The cards that turned up in one zone at one time. */
export const Packet = z.object({
  zone: Name,
  role: z.optional(ZoneRole),
  arrivals: z.array(Arrival),
  /** How many piles the zone has. `whole`: it is told whole each time, as a hand is. */
  piles: Count,
  whole: z.boolean(),
  /** The stock's count after it. */
  left: z.optional(Count),
  /** Play may have gone on unseen before it, or the stock was reshuffled. */
  resumed: z.optional(z.boolean()),
  reshuffled: z.optional(z.boolean()),
  /** It came in the same telling as the packet before, so either may have been drawn first. */
  together: z.optional(z.boolean()),
  /** A whole run has left the tableau, and may have uncovered a copy of one of its cards unnoticed. */
  afterRun: z.optional(z.boolean()),
});
export type Packet = z.infer<typeof Packet>;

/** All that was seen of one deal's cards. */
export const Deal = z.object({
  /** The player's opening hand or tableau, as the network told it and then as the screen did. */
  hands: z.array(Zone),
  /** The other zones of the opening, and the stock's count then. */
  beside: z.array(Zone),
  left: z.optional(Count),
  later: z.array(Packet),
  /** A card could not be read, so the deal can neither pass nor accuse. */
  unread: z.optional(z.literal(true)),
});
export type Deal = z.infer<typeof Deal>;

/** The items of `all` that remain once each of `taken` is taken out once. */
export function without<T>(all: readonly T[], taken: readonly T[]): T[] {
  const used = new Array<boolean>(all.length).fill(false);
  for (const item of taken) {
    let at = all.indexOf(item);
    while (at >= 0 && used[at]) at = all.indexOf(item, at + 1);
    if (at >= 0) used[at] = true;
  }
  return all.filter((_, at) => !used[at]);
}

export const overlap = <T>(a: readonly T[], b: readonly T[]): number => a.length - without(a, b).length;

/** What `piles.flat()` gives, in a tenth of its time. */
export const joined = <T>(piles: readonly T[][] = []): T[] => ([] as T[]).concat(...piles);
