import * as z from 'zod/mini';
import { ROUND_STATUSES } from '../model/audit';
import { Series, Source } from '../model/series';
import { Count, Name, Outcome } from '../model/values';
import { Verdict } from '../model/verdict';
import { EventV1, HeaderV1 } from '../model/version-1';

export const PROOF_FORMAT = 'fair-witness-proof';
export const PROOF_VERSION = 4;

const Sha256 = z.string().check(z.regex(/^[0-9a-f]{64}$/));

export const RoundResult = z.object({
  status: z.enum(ROUND_STATUSES),
  nonce: z.optional(Count),
  /** What the seeds give. */
  expected: z.optional(Outcome),
  /** For a deal that was seen in part: where each card that was seen belongs in the deck, or -1. */
  places: z.optional(z.array(z.int())),
});
export type RoundResult = z.infer<typeof RoundResult>;

/** What the exporter worked out from the events. A checker works it out again. */
export const Recomputed = z.object({
  scheme: z.optional(Name),
  rounds: z.array(RoundResult),
  /** The SHA-256 of each seed, token and showing of cards, in the order of the events that hold them. */
  fingerprints: z.array(Sha256),
});
export type Recomputed = z.infer<typeof Recomputed>;

/** A series with nothing that is not a fairness fact: no id from the exporter's store. */
export const ProofSeries = z.extend(z.omit(Series, { id: true, source: true, claimed: true }), {
  /** How the exporter came by it. Only a claim. */
  source: Source,
  /** The exporter's verdict, for people. A checker ignores it. */
  verdict: z.optional(Verdict),
  recomputed: Recomputed,
});
export type ProofSeries = z.infer<typeof ProofSeries>;

export const Proof = z.object({
  format: z.literal(PROOF_FORMAT),
  version: z.literal(PROOF_VERSION),
  series: z.array(ProofSeries).check(z.minLength(1)),
  /** The SHA-256 of the canonical JSON of all the other members. */
  digest: Sha256,
});
export type Proof = z.infer<typeof Proof>;

/** Versions 2 and 3 lack some members of the present one, and have no others. */
export const EarlierProof = z.extend(Proof, { version: z.literal([2, 3]) });

export const ProofV1 = z.extend(Proof, {
  version: z.literal(1),
  series: z
    .array(z.extend(ProofSeries, { known: HeaderV1.shape.known, events: z.array(EventV1) }))
    .check(z.minLength(1)),
});
