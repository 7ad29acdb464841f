import * as z from 'zod/mini';
import { Audit } from './audit';
import { SeriesHeader } from './series';
import { Count } from './values';

/** A stored series as lists show it: everything but its events. */
export const SeriesEntry = z.extend(SeriesHeader, {
  created: Count,
  updated: Count,
  eventCount: Count,
  audit: Audit,
  /** It was played, or has ended after the player had a part in it. */
  played: z.boolean(),
  /** A mismatch or an alert that the user has not looked at yet. */
  unseen: z.boolean(),
  /** Its hashes, seeds and ids in lower case, a line each, to be searched. */
  terms: z.optional(z.string()),
});
export type SeriesEntry = z.infer<typeof SeriesEntry>;

/** What the background knows of one open tab. */
export const TabState = z.object({
  /** The latest series that was played or has ended, else the latest. The toolbar shows its verdict. */
  shown: z.optional(z.string()),
  /** The latest series, which may be a new game that has no round yet. */
  latest: z.optional(z.string()),
  /** Its recent series, of which those two are picked. */
  series: z.optional(z.array(z.string())),
  /** The origin of its page, where the browser tells it. */
  top: z.optional(z.string()),
});
export type TabState = z.infer<typeof TabState>;

/** Why the time-stamp authority last failed, and the hashes that wait for it, each with its series. */
export const StampFailure = z.object({
  reason: z.string(),
  waiting: z.array(z.object({ id: z.string(), hash: z.string() })),
});
export type StampFailure = z.infer<typeof StampFailure>;

/** The search for a rule that the background is running. `share`: about how much of it is done, from 0 to 1. */
export const SearchProgress = z.object({ origin: z.string(), tried: Count, share: z.number() });
export type SearchProgress = z.infer<typeof SearchProgress>;
