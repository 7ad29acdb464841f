import * as z from 'zod/mini';
import { Outcome } from './values';

/** The best verdict that a finding leaves. A caution or a note leaves any. */
export const Level = z.enum(['mismatch', 'incomplete', 'reproduced', 'caution', 'note']);
export type Level = z.infer<typeof Level>;

export const FINDING_LEVELS = {
  'seed-mismatch': 'mismatch',
  'outcome-mismatch': 'mismatch',
  'commitment-changed': 'mismatch',
  'client-seed-changed': 'mismatch',
  'nonce-reused': 'mismatch',
  'version-changed': 'mismatch',
  'nonce-gap': 'incomplete',
  'nonce-out-of-order': 'incomplete',
  'round-unanswered': 'incomplete',
  'no-commitment': 'incomplete',
  'no-client-seed': 'incomplete',
  'no-outcome': 'incomplete',
  'scheme-unknown': 'incomplete',
  'layout-differs': 'incomplete',
  'seed-unexplained': 'incomplete',
  'terms-changed': 'incomplete',
  'capture-limit': 'incomplete',
  'record-damaged': 'incomplete',
  'export-not-passed': 'incomplete',
  'time-stamp-invalid': 'incomplete',
  'commitment-not-witnessed': 'reproduced',
  'client-seed-not-witnessed': 'reproduced',
  'commitment-ambiguous': 'reproduced',
  'outcome-not-witnessed': 'reproduced',
  'nonce-not-witnessed': 'reproduced',
  'terms-not-witnessed': 'reproduced',
  'scheme-inferred': 'reproduced',
  'seed-reused': 'reproduced',
  'field-pointed': 'reproduced',
  'client-seed-predictable': 'caution',
  'scheme-biased': 'caution',
  'never-revealed': 'caution',
  'bet-refused': 'caution',
  'seed-not-secret': 'note',
  'combined-hash-differs': 'note',
  'reshuffle-unchecked': 'note',
  'own-recipe': 'note',
} as const satisfies Record<string, Level>;

export type FindingCode = keyof typeof FINDING_LEVELS;
export const FindingCode = z.enum(Object.keys(FINDING_LEVELS) as [FindingCode, ...FindingCode[]]);

/** Which of a code's several causes applies. */
export const Reason = z.enum([
  // commitment-changed
  'promised-next',
  // version-changed, seed-not-secret, client-seed-changed
  'daily',
  // seed-not-secret
  'single-player',
  'challenge',
  // client-seed-predictable
  'site-chose',
  'known-before',
  'other-player',
  // no-client-seed: the player's seed was never confirmed and does not give these cards
  'unconfirmed',
  // nonce-reused: a new bet got an identical answer, which a retried request also explains
  'same-answer',
  // scheme-unknown
  'no-fit',
  'too-few-bits',
  'partly-published',
  'commitment-rule',
  'reading-unconfirmed',
  'maybe-other-seed',
  'no-nonce',
  'bad-input',
  'other-form',
  // scheme-unknown: it differs as a sister rule would, in the last digit or by an instant bust
  'near-miss',
  // scheme-unknown: a rule gives too many rounds for chance, and fails too many to be settled
  'partly-right',
  // scheme-unknown: a rule that has held on this site does not give it, but it may be another game
  'maybe-other-game',
  // scheme-unknown, in a file: it follows a rule of its own, and the rest of its game another
  'rule-apart',
  // scheme-unknown, in a proof: the rounds are too few to show that its found rule was not made to fit them
  'rule-unearned',
  // scheme-unknown: the site has an operator's shapes, and nothing has shown that it has that operator's rules
  'lookalike',
  // scheme-unknown, in a file: the slip in `hints` explains the whole difference
  'slip',
  // scheme-unknown, outcome-mismatch: the round's result holds, and another field or the screen tells it otherwise
  'second-field',
  'screen',
  // scheme-unknown: the round's result holds, and a second drawn number beside it is unchecked
  'second-draw',
  // scheme-unknown, outcome-mismatch: the board holds, and what the site said of an opened tile does not fit it
  'picks',
  // layout-differs: the opening deal is right, and a later card is not where the order of drawing puts it
  'later-card',
  // seed-unexplained: a link of a hash chain does not lead to the one before, which a renewed chain would explain
  'chain',
  // scheme-inferred: the first nonce, the player's seat or a daily's game was not fixed beforehand
  'first-nonce',
  'seat',
  // commitment-not-witnessed: the series is from a file, a proof or a backup
  'imported',
]);
export type Reason = z.infer<typeof Reason>;

export const Slip = z.enum([
  'key-and-message-swapped',
  'nonce-off-by-one',
  'space-on-server-seed',
  'space-on-client-seed',
  'space-on-message',
  'key-encoding',
  'accents',
  'remainder-or-scaling',
  'seeds-exchanged',
  'hash-as-seed',
  'neighbouring-seed',
  'other-version',
  'deck-reversed',
  'letter-case',
  'spreadsheet-number',
  'counted-from-other-start',
  'multiplier-rounded',
]);
export type Slip = z.infer<typeof Slip>;

/** A slip that would explain a failed check. It never turns the check into a pass. */
export const Hint = z.object({
  slip: Slip,
  /** The chance that some slip on the list would have fitted by luck alone. */
  chance: z.number(),
  /** The input with the slip undone, where the slip is in the input. */
  corrected: z.optional(
    z.object({
      scheme: z.optional(z.string()),
      commitment: z.optional(z.string()),
      serverSeed: z.optional(z.string()),
      clientSeed: z.optional(z.string()),
      nonce: z.optional(z.number()),
      outcome: z.optional(Outcome),
    }),
  ),
});
export type Hint = z.infer<typeof Hint>;

export const Finding = z.object({
  code: FindingCode,
  level: Level,
  reason: z.optional(Reason),
  /** A contradiction that rests on a guess. Its level is `incomplete`, and it goes on the badge. */
  alert: z.optional(z.literal(true)),
  /** The round's place in the series, from 0. */
  round: z.optional(z.number()),
  /** What the site calls that round, where that is not its place from 1, and whether it is a hand of cards. */
  number: z.optional(z.number()),
  isHand: z.optional(z.literal(true)),
  nonce: z.optional(z.number()),
  /** How many rounds or nonces it covers, from `nonce` on; for `partly-published`, how many cards were checked. */
  count: z.optional(z.number()),
  /** The places that differ, as paths into the outcome: `7`, `player.0.2`, or the empty path for a single value. */
  positions: z.optional(z.array(z.string())),
  got: z.optional(Outcome),
  expected: z.optional(Outcome),
  /** For rounds not seen: what the first few would have been. */
  missed: z.optional(z.array(z.object({ nonce: z.number(), outcome: Outcome }))),
  scheme: z.optional(z.string()),
  hints: z.optional(z.array(Hint)),
  /** For `export-not-passed`: the codes of the findings that the file gives as the cause. */
  faults: z.optional(z.array(z.string())),
});
export type Finding = z.infer<typeof Finding>;

export const hasAlert = (findings: readonly Finding[]): boolean => findings.some(({ alert }) => alert);

export function finding(code: FindingCode, details: Partial<Omit<Finding, 'code'>> = {}): Finding {
  return { code, level: FINDING_LEVELS[code], ...details };
}
