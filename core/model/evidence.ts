import * as z from 'zod/mini';
import { Deal } from './deal';
import { Known, Subject } from './knowledge';
import { Recipe } from './recipe';
import { AskedSettings, Count, Name, Outcome, Params, Seed } from './values';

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
  settings: z.optional(AskedSettings),
  outcome: z.optional(Outcome),
  deal: z.optional(Deal),
  /** It was found to be a mismatch, so it teaches no habit. */
  convicted: z.optional(z.boolean()),
  /** Its own `seq`, and that at which its series was revealed. */
  seq: z.optional(Count),
  revealed: z.optional(Count),
  /** A search has found its rule since its series was learned from, so that series has more to teach. */
  relearn: z.optional(z.literal(true)),
});
export type Sample = z.infer<typeof Sample>;

/** How the search for the rule of one kind of game stands, while some of its rounds are unexplained. */
export const Search = z.object({
  subject: Subject,
  /** How many unexplained rounds it has had, and how many it takes for the next search to run. */
  rounds: Count,
  dueAt: Count,
  /** About how many more rounds it takes, where the last search had too few. */
  roundsNeeded: z.optional(Count),
  /** The candidates of the last search that ran to its end in vain. */
  triedInVain: z.optional(Count),
  /** The user has stopped it. */
  stopped: z.optional(z.literal(true)),
  /** The ids of what it found that is not settled yet. */
  found: z.optional(z.array(Name)),
});
export type Search = z.infer<typeof Search>;

export const isDue = ({ rounds, dueAt, stopped }: Search): boolean => !stopped && rounds >= dueAt;

/** What is settled about an origin, and the latest rounds that may settle more or undo some of it. */
export const SiteKnowledge = z.object({
  origin: z.string(),
  known: z.array(Known),
  samples: z.array(Sample),
  /** The found recipes that `known` and `searches` refer to. */
  recipes: z.optional(z.array(Recipe)),
  searches: z.optional(z.array(Search)),
});
export type SiteKnowledge = z.infer<typeof SiteKnowledge>;
