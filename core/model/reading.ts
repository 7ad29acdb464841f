import * as z from 'zod/mini';
import { ChainRequest } from './chain-request';
import { roundFields, Stamp } from './events';
import { Picks } from './picks';
import { FieldValue } from './pointing';
import { AskedSettings, Count, Hash, Name, Params, Seed } from './values';

const flag = z.optional(z.literal(true));

export const StatedRound = z.object({ ...roundFields, clientSeed: z.optional(Seed) });
export type StatedRound = z.infer<typeof StatedRound>;

/** When the content script saw something: `tick` rises with each observation in its document. */
export const Moment = z.object({ tick: Count, time: Count });
export type Moment = z.infer<typeof Moment>;

/**
 * What one message, or one part of the page, says about one series. A seed beside a hash is the site's claim that they
 * belong together, so a previous pair's values, or a seed beside a hash labelled active, go in a statement of their own.
 */
export const Statement = z.object({
  /** Names one game or seed pair for good. */
  gameId: z.optional(Name),
  /** Names a place where one game follows another. */
  tableId: z.optional(Name),
  /** The kind of game, in lower case: `euchre`. Where a site keeps a seed pair for each game, it tells them apart. */
  game: z.optional(Name),
  commitment: z.optional(Hash),
  /** Given beside the seed, and perhaps hashed with it. */
  salt: z.optional(Seed),
  /** The hash that its seed opens with that salt, or when hashed twice. */
  opens: z.optional(Hash),
  /** In a file, by their keys, the strings beside its seed that no label explains. One may be the salt, and none is stored. */
  beside: z.optional(z.record(z.string(), Seed)),
  nextCommitment: z.optional(Hash),
  /** Rounds played so far under the commitment. */
  counter: z.optional(Count),
  clientSeed: z.optional(Seed),
  serverSeed: z.optional(Seed),
  /** The place of a server seed that was called only `seed` or `secret`, and so may be some other secret. */
  vagueSeed: z.optional(Name),
  /** When its commitment, or else its client seed, was first seen, where only hashing has now shown what that was. */
  seen: z.optional(z.extend(Stamp, { sent: flag })),
  /** A scheme id that the site or its profile names for the whole series. */
  scheme: z.optional(Name),
  version: z.optional(Count),
  algorithm: z.optional(Name),
  outcomes: z.optional(Count),
  rounds: z.optional(z.array(StatedRound)),
  /** A request to a hash chain, which is a series of its own. */
  chain: z.optional(ChainRequest),
  /** The game is over, or the pair retired. */
  ended: flag,
  /** It starts a rematch or a new game, so whatever was played under its ids is over. */
  fresh: flag,
  /** It is about the past: history, an export, a previous pair. */
  recap: flag,
  /** It may be about another player, so it may only add a seed to a commitment that we hold. */
  foreign: flag,
  shared: flag,
  challenge: flag,
  reshuffled: flag,
  /** Its round has another nonce than the one that the request named. */
  otherNonce: flag,
  /**
   * Which part it is of an answer that told of two bets: the hash `promised` earlier for this one, its `result`, a result
   * that came with an `other-seed` or with a seed `apart` from any hash, or the `next` hash. Each is stored with its own
   * series, so that either can be deleted.
   */
  part: z.optional(z.enum(['promised', 'result', 'other-seed', 'apart', 'next'])),
  /** A worker gave its rounds, and may have asked for them itself, or before it passed the hash on. */
  unasked: flag,
  /** It lay in the page's storage at load, so it may be no more than the page's copy of rounds that were witnessed. */
  found: flag,
  /** Our own CSV says that its game had not passed, with the codes of these findings. */
  exportedFaults: z.optional(z.array(Name)),
});
export type Statement = z.infer<typeof Statement>;

/** A string that no label explains, or whose label hashing may yet overrule. The background keeps only its SHA-256. */
export const LooseString = z.object({
  text: Seed,
  /** Its key path or label, the same each time that the site sends this kind of value. */
  where: Name,
  /** What its label says that it is. A statement has it as that. `salt`: it only stands beside a seed. */
  label: z.optional(z.enum(['commitment', 'serverSeed', 'salt'])),
});
export type LooseString = z.infer<typeof LooseString>;

/**
 * `bet` asks for a new round; `play` is any other move that cards may answer; `join` only opens or watches a game;
 * `rotate` asks for a new seed pair, or for the reveal; `seed` only sets the client seed; `query` changes nothing.
 */
export const Intent = z.enum(['bet', 'play', 'join', 'rotate', 'seed', 'query']);
export type Intent = z.infer<typeof Intent>;

/** What the page sent. Without an intent it was not understood. */
export const Request = z.extend(Moment, {
  intent: z.optional(Intent),
  /** Digests of what it is called, and of that with the names of its fields. */
  verb: Name,
  form: Name,
  /** A digest of its verb and of the game that it names, whatever else it asks for. */
  family: z.optional(Name),
  settings: z.optional(AskedSettings),
  /** It held nothing but its name, ids and seeds: no stake and no choice. */
  bare: flag,
  /** It named the nonce or hand that it wanted. */
  numbered: flag,
  /** The game and settings that it asked for, where a profile can tell. */
  terms: z.optional(z.object({ scheme: z.optional(Name), params: z.optional(Params) })),
});
export type Request = z.infer<typeof Request>;

/** What one observation says about a game. */
export const Reading = z.extend(Moment, {
  direction: z.enum(['sent', 'received', 'shown']),
  /** The profile that read it. */
  operator: z.optional(Name),
  /** The game that the page's address names. */
  game: z.optional(Name),
  /** The request that it is, or that its transport pairs it with. `refused`: the site said no to that. */
  request: z.optional(Request),
  refused: flag,
  /** The site sent it of its own accord, and not as the answer to one request. */
  pushed: flag,
  /** Path segments and ids in the request, to compare with the ids of stored games. Only one that matches is kept. */
  mentions: z.optional(z.array(Name)),
  statements: z.array(Statement),
  loose: z.optional(z.array(LooseString)),
  /** Values that may prove to be the result, and those of a field that the user pointed at. They are never logged. */
  fields: z.optional(z.array(FieldValue)),
  /** The tiles opened so far, in case one of `fields` proves to be the board. */
  picks: z.optional(Picks),
  /** Places whose values have proved to be amounts, so that those which were kept must go. */
  amounts: z.optional(z.array(Name)),
  /** The strings in `loose` were reported before, and come again because the background asked. */
  recalled: flag,
  /** Something was too large, deep or frequent to read. */
  overflow: flag,
});
export type Reading = z.infer<typeof Reading>;

/** Where a site keeps each value that its labels do not explain, by {@link LooseString}'s `where`. `outcome`: a result that was found, and outranks any vaguely named one. */
export const Places = z.record(
  z.string(),
  z.enum(['commitment', 'nextCommitment', 'serverSeed', 'clientSeed', 'nonce', 'draw', 'cards', 'outcome']),
);
export type Places = z.infer<typeof Places>;
