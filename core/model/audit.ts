import * as z from 'zod/mini';
import { Finding } from './findings';
import { Known } from './knowledge';
import { Count, type Outcome, type Params } from './values';
import { Verdict } from './verdict';

const Line = z.enum(['yes', 'no', 'waiting', 'unknown']);
export type Line = z.infer<typeof Line>;

export const Tally = z.object({ matched: Count, mismatched: Count, unchecked: Count });
export type Tally = z.infer<typeof Tally>;

/** The judgement of one series. Its size does not grow with the number of rounds. */
export const Audit = z.object({
  verdict: Verdict,
  /** Commitment seen before play; seed matches the commitment; cards match the seeds. `ownSeed`, where it matters: the player's seed came after the commitment. */
  lines: z.object({ witnessed: Line, ownSeed: z.optional(Line), seed: Line, rounds: Line }),
  rounds: Tally,
  /** Worst first. Of one code, only the first hundred are listed. */
  findings: z.array(Finding),
  /** Of the cards that were seen, how many the verdict covers. */
  cardsSeen: Count,
  cardsCompared: Count,
  scheme: z.optional(z.string()),
  commitment: z.optional(z.string()),
  serverSeed: z.optional(z.string()),
  clientSeed: z.optional(z.string()),
  /** The latest seed that the extension offered, and whether the site has taken it up. `late`: play had begun. */
  freshSeed: z.optional(
    z.object({
      seed: z.string(),
      state: z.enum(['offered', 'sent', 'confirmed', 'used']),
      late: z.optional(z.literal(true)),
    }),
  ),
  /** It is one game and has been dealt, so no other client seed can go into it. */
  isDealt: z.optional(z.literal(true)),
  /** The seed is known while play goes on, so recomputed cards must stay hidden until asked for. */
  spoilers: z.boolean(),
  /** What the verdict rests on that was learned, from this series or from others of its site. */
  learned: z.array(Known),
});
export type Audit = z.infer<typeof Audit>;

export const ROUND_STATUSES = ['unchecked', 'matched', 'mismatched'] as const;
export type RoundStatus = (typeof ROUND_STATUSES)[number];

/** How players know a game's result. */
export type OutcomeView = 'cards' | 'hands' | 'number' | 'multiplier' | 'mines' | 'keno' | 'plinko' | 'list' | 'hash';

/** One card that was seen, held to the deck that the seeds give. */
export interface SeenCard {
  card: string;
  /** `unchecked`: the layout does not say where it should lie, as with a card that was passed. */
  status: 'held' | 'stray' | 'unchecked';
  /** Its place in the deck, from 0. For a stray, the place that it should have come from. */
  place?: number;
  /** For a stray: the card that should have come, where one can be named. */
  expected?: string;
}

/** The cards of a deal that was seen in part, each once, in the order that they were seen. */
export interface DealReport {
  /** The player's opening hand or tableau. */
  own: SeenCard[];
  /** What the player drew, and what was turned up for all. */
  drawn: SeenCard[];
  /** The rest: other seats' cards, and face-down ones that the site sent. */
  others: SeenCard[];
  /** The opening held several hands or deep piles, so a card in any of the three may have been face down. */
  mayBeFaceDown?: boolean;
  /** Absent until the seed and the rule are known. */
  deck?: string[];
}

/** One round beside its recomputation, for showing. */
export interface RoundReport {
  index: number;
  /** The site's own number for it, else its place from 1. */
  number: number;
  status: RoundStatus;
  nonce?: number;
  time: number;
  scheme?: string;
  /** The candidate that fitted, where the scheme leaves a detail unpublished. */
  variant?: string;
  view: OutcomeView;
  clientSeed?: string;
  params?: Params;
  got?: Outcome;
  /** In the shape of `got`. */
  expected?: Outcome;
  /** Paths into the outcome, as in a finding's `positions`. An unchecked round may have some too. */
  differences: string[];
  deal?: DealReport;
}

/** An audit, with each round to hand. */
export interface Examination {
  audit: Audit;
  /** For each round, an index into {@link ROUND_STATUSES}. */
  statuses: Uint8Array;
  /** For each round, its nonce or -1. */
  nonces: Float64Array;
  numberOf(index: number): number;
  report(index: number): RoundReport;
}

/** One line of the arithmetic behind a round, for a reader to redo. */
export interface WorkingStep {
  step:
    | 'seed'
    | 'hash'
    | 'key'
    | 'message'
    | 'digest'
    | 'generator-seed'
    | 'outputs'
    | 'skipped'
    | 'integer'
    | 'remainder'
    | 'fraction'
    | 'result';
  value: string;
  /** The function that gave the value: `SHA-256`, `HMAC-SHA256`, `keccak256`… */
  algorithm?: string;
  /** Whether a seed, key or message is fed in as UTF-8 or as decoded hex. */
  encoding?: 'text' | 'hex';
  /** What a number was read from or divided by: `hex 1a2b3`, `by 10000`. */
  detail?: string;
}
