import * as z from 'zod/mini';
import { Deal } from './deal';
import { Known, Subject } from './knowledge';
import { Count, Name, Outcome, Params, Seed } from './values';

/** A revealed round, with all that it takes to try a rule or a layout on it. */
export const Sample = z.object({
  series: z.string(),
  subject: Subject,
  /** The only schemes to try, where the site or its profile has named them. */
  schemes: z.optional(z.array(Name)),
  serverSeed: Seed,
  clientSeed: Seed,
  /** Its nonce, or while that is open, the nonce under each way of counting. */
  nonces: z.array(Count),
  params: z.optional(Params),
  outcome: z.optional(Outcome),
  deal: z.optional(Deal),
  /** It was found to be a mismatch, so it teaches no habit. */
  convicted: z.optional(z.boolean()),
});
export type Sample = z.infer<typeof Sample>;

/** What is settled about an origin, and the latest rounds that may settle more or undo some of it. */
export const SiteKnowledge = z.object({ origin: z.string(), known: z.array(Known), samples: z.array(Sample) });
export type SiteKnowledge = z.infer<typeof SiteKnowledge>;
