import * as z from 'zod/mini';
import { SeriesEvent } from './events';
import { Known } from './knowledge';
import { Recipe } from './recipe';
import { Count, Name, Seed } from './values';

/**
 * `captured`: witnessed by this browser. `restored`: brought in from a backup. `proof`: read from a proof.
 * `file`: a sample of rounds that someone chose, typed or imported. `recording`: played back from a HAR file.
 */
export const Source = z.enum(['captured', 'restored', 'proof', 'file', 'recording']);
export type Source = z.infer<typeof Source>;

export const SeriesHeader = z.object({
  id: Name,
  source: Source,
  /** For a series read from a proof: the source that its exporter gave it. Only a claim. */
  claimed: z.optional(Source),
  origin: z.optional(z.string()),
  /** The site profile, which is also the prefix of its scheme ids: `suited`, `stake`… */
  operator: z.optional(Name),
  game: z.optional(Name),
  gameId: z.optional(Name),
  /** What the site's other series have settled. */
  known: z.optional(z.array(Known)),
  /** The user's own schemes that apply. */
  recipes: z.optional(z.array(Recipe)),
  /** Why the rule that gives its rounds does not pass it, as only the other series of its file or proof could show. */
  ruleDoubt: z.optional(z.enum(['maybe-other-game', 'rule-apart', 'rule-unearned'])),
  /** Seeds of the pairs before and after this one, which a file may have mixed up with its own. Used only for hints. */
  neighbours: z.optional(z.array(Seed)),
  /** Stored records that could not be read. */
  damaged: z.optional(Count),
});
export type SeriesHeader = z.infer<typeof SeriesHeader>;

/** All that was played under one commitment, with its events in order of `seq`. */
export const Series = z.extend(SeriesHeader, { events: z.array(SeriesEvent) });
export type Series = z.infer<typeof Series>;
