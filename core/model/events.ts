import * as z from 'zod/mini';
import { CardsSeen } from './cards-seen';
import { NUMBERINGS } from './numbering';
import { Picks } from './picks';
import { AskedSettings, Count, Hash, Name, Outcome, Params, Seed } from './values';

const stamp = {
  /** Order, given by the background. Events read from one message share it; it is 0 throughout a pasted game. */
  seq: Count,
  /** Milliseconds since 1970 by the browser's clock; 0 when unknown. It orders only what two documents saw. */
  time: Count,
};

export const Stamp = z.object(stamp);
export type Stamp = z.infer<typeof Stamp>;

export const Via = z.enum(['network', 'screen', 'user', 'file']);
export type Via = z.infer<typeof Via>;

/** A series is judged by its first commitment. */
export const CommitmentEvent = z.object({
  kind: z.literal('commitment'),
  ...stamp,
  hash: Hash,
  via: Via,
  /** Given beside the seed, and perhaps hashed with it. */
  salt: z.optional(Seed),
  /** For a hash chain: how many times the seed must be hashed to reach this link. */
  links: z.optional(Count),
  /** The seed behind it had been revealed before. */
  spent: z.optional(z.literal(true)),
});

export const ClientSeedEvent = z.object({
  kind: z.literal('client-seed'),
  ...stamp,
  seed: Seed,
  /** `player`: the page sent it. `site`: the site stated it. `extension`: offered to the player as a fresh seed. */
  by: z.enum(['player', 'site', 'extension']),
  /** Read from the screen, where a page also shows a seed of its own making before it sends it. */
  shown: z.optional(z.literal(true)),
  /** The site had seen this value before it committed. */
  known: z.optional(z.literal(true)),
  /** For a fresh seed derived from a time-stamp: the random hex that went into it. */
  randomness: z.optional(Hash),
});

/** What a site or a file says about one round. */
export const roundFields = {
  nonce: z.optional(Count),
  /** A hand or round number, which may count from 1 where the nonce counts from 0. */
  hand: z.optional(Count),
  /** The site's own id. Events that share one are steps of one round. */
  id: z.optional(Name),
  scheme: z.optional(Name),
  params: z.optional(Params),
  /** Absent while the site has not disclosed it. */
  outcome: z.optional(Outcome),
  /** Some of the cards of a deal: a hand, a draw, a board. Where they lie in the deck is a matter of layout. */
  cards: z.optional(CardsSeen),
  /** Its cards came as numbers, and these are the ways to read them that the site's cards so far allow. */
  numberings: z.optional(z.array(z.enum(NUMBERINGS))),
  /** The round is still being played, so the outcome may be only its beginning. */
  open: z.optional(z.literal(true)),
  /** The outcome is the player's opening hand alone: short for `cards` with that one zone. */
  partial: z.optional(z.literal(true)),
  /** `scheme`: believed but unconfirmed, so it is a fit. `reading`: a field or seat order is a guess. */
  doubt: z.optional(z.enum(['scheme', 'reading'])),
  /** On the screen, it is written out or named as the deck, so its order is the site's word and not a layout. */
  labelled: z.optional(z.literal(true)),
  /** The outcome was under a name such as `result`, which other sites give to the winnings or the number backed. */
  vague: z.optional(z.literal(true)),
  /** The request asked for this range or size itself. */
  termsAsked: z.optional(z.literal(true)),
  /** The request named this nonce, or it is the next of a count that runs on from series to series. */
  nonceFixed: z.optional(z.literal(true)),
  /** A second field tells the result too. `unsure`: it differs, as a capped copy would. `parted`: it differs, after long agreement. */
  also: z.optional(z.enum(['same', 'differs', 'unsure', 'parted'])),
  /** Another field of its answer looks like a draw of its own, which nothing checks. */
  otherDraw: z.optional(z.literal(true)),
  picks: z.optional(Picks),
  /** By their places, what other fields gave that had so far been as good a result as the one that the user pointed at. */
  twins: z.optional(z.record(Name, Outcome)),
  /** The site's "combined hash" of the seeds, where it gives one. */
  combinedHash: z.optional(Hash),
};

export const RoundEvent = z.object({
  kind: z.literal('round'),
  ...stamp,
  ...roundFields,
  /** Every event with a `seq` up to this one came before the request that the round answers. */
  began: Count,
  /** Only where the round itself names a client seed other than the series' latest. */
  clientSeed: z.optional(Seed),
  /** Absent: it named this series. `sole`: no other series was open. `guess`: this one was the likeliest. */
  tie: z.optional(z.enum(['sole', 'guess'])),
  /** An account of a past round, not seen as it was played. */
  recap: z.optional(z.literal(true)),
  /** Read from the screen, where cards need not lie in the order of the deck. */
  shown: z.optional(z.literal(true)),
  /** The player entered the cards from memory. */
  remembered: z.optional(z.literal(true)),
  /** When the request that it answers was sent, by the browser's clock. */
  asked: z.optional(Count),
  /** The `seq` of that request, and digests of what it was called and of its form. */
  request: z.optional(Count),
  verb: z.optional(Name),
  form: z.optional(Name),
  family: z.optional(Name),
  settings: z.optional(AskedSettings),
  /** That request was a bet, so this is a round of its own, whatever id or nonce came back. */
  bet: z.optional(z.literal(true)),
  /** It opens its series, with a higher nonce than the series before had reached. */
  ranOn: z.optional(z.literal(true)),
  /** Where play began if an earlier message, which was not understood, was the real bet. */
  maybeBegan: z.optional(Count),
  /** The document that saw it. */
  page: z.optional(Count),
  /** What the site called the game or its rule when it gave the result. */
  label: z.optional(Name),
  /** The game or its settings are not those that the request asked for. */
  otherTerms: z.optional(z.literal(true)),
});

export const RevealEvent = z.object({
  kind: z.literal('reveal'),
  ...stamp,
  seed: Seed,
  via: Via,
  /** Given beside it, where the site hashes the two together. */
  salt: z.optional(Seed),
  /** The hash that the site showed for this seed, where it is not the commitment. */
  shownHash: z.optional(Hash),
  /** Nobody answered the request, but a later link of the chain gave its seed away. */
  derived: z.optional(z.literal(true)),
});

/** A seed that came near the series and opens no commitment of it. It is the series' own only if it gives its rounds. */
export const StraySeedEvent = z.object({ kind: z.literal('stray-seed'), ...stamp, seed: Seed });

/** Anything else the site said about the series. */
export const StatusEvent = z.object({
  kind: z.literal('status'),
  ...stamp,
  scheme: z.optional(Name),
  /** The shuffle version. */
  version: z.optional(Count),
  /** The site's own name for its rule, where that is no scheme of ours. */
  algorithm: z.optional(Name),
  /** The number of outcomes that it announced. */
  outcomes: z.optional(Count),
  /** The site's count of rounds played under this commitment. */
  counter: z.optional(Count),
  /** The hash promised for the next seed pair. */
  nextHash: z.optional(Hash),
  /** A rotation gave another hash than the one promised. `unsure`: it may have retired another device's pair. */
  brokenPromise: z.optional(z.object({ promised: Hash, given: Hash, unsure: z.optional(z.literal(true)) })),
  /** This commitment took over a game's id from another. `nonce` is the last that was played under that one. */
  replaced: z.optional(z.object({ hash: Hash, played: z.boolean(), nonce: z.optional(Count) })),
  /** The promised or replaced hash was a real one after all. */
  promiseKept: z.optional(z.literal(true)),
  /** The end of the game, or a rotation, gave a seed that does not open the commitment. */
  otherSeed: z.optional(z.literal(true)),
  /** The commitment was still the one in play at this point. */
  current: z.optional(z.literal(true)),
  ended: z.optional(z.literal(true)),
  /** Play went on under it after a game's end, so it is a seed pair, and that was not its end. */
  lasting: z.optional(z.literal(true)),
  /** When play began, its hash had only been pushed, as another game's is. */
  pushed: z.optional(z.literal(true)),
  /** Only its rounds have the operator's shapes: the commitment came in some other way. */
  lookalike: z.optional(z.literal(true)),
  /** An operator's record gives this second client seed for a pair, which has only one. */
  otherClientSeed: z.optional(Seed),
  /** Its seed was spent on one bet, as the site's seeds are. */
  oneBet: z.optional(z.literal(true)),
  /** The series was first heard of in an account of the past. */
  recap: z.optional(z.literal(true)),
  /** When play began, other commitments were on offer and the player's side had not picked this one. */
  ambiguous: z.optional(z.literal(true)),
  /** Several players sit at the table, so its client seed may be another's. */
  shared: z.optional(z.literal(true)),
  /** A shared challenge, which deals the same seeds to everyone. */
  challenge: z.optional(z.literal(true)),
  reshuffled: z.optional(z.literal(true)),
  /** Bets that got no result. `refused`: the site said no. `request`: the bet's `seq`, should its answer still come. */
  unanswered: z.optional(Count),
  refused: z.optional(z.literal(true)),
  request: z.optional(Count),
  /** Some of its facts come from a field that the user pointed at, and were added after play. */
  pointed: z.optional(z.literal(true)),
  /** The CSV that it was read from says that it had not passed, with the codes of these findings. */
  exportedFaults: z.optional(z.array(Name)),
  /** A limit was reached, so something may have gone unrecorded. */
  overflow: z.optional(z.literal(true)),
});

/** An RFC 3161 token over a salted digest of the commitment. */
export const TimeStampEvent = z.object({
  kind: z.literal('time-stamp'),
  ...stamp,
  salt: Hash,
  /** DER, in base64. */
  token: z.string().check(z.maxLength(65_536)),
});

export const SeriesEvent = z.discriminatedUnion('kind', [
  CommitmentEvent,
  ClientSeedEvent,
  RoundEvent,
  RevealEvent,
  StraySeedEvent,
  StatusEvent,
  TimeStampEvent,
]);

export type CommitmentEvent = z.infer<typeof CommitmentEvent>;
export type ClientSeedEvent = z.infer<typeof ClientSeedEvent>;
export type RoundEvent = z.infer<typeof RoundEvent>;
export type RevealEvent = z.infer<typeof RevealEvent>;
export type StraySeedEvent = z.infer<typeof StraySeedEvent>;
export type StatusEvent = z.infer<typeof StatusEvent>;
export type TimeStampEvent = z.infer<typeof TimeStampEvent>;
export type SeriesEvent = z.infer<typeof SeriesEvent>;
