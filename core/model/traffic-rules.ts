import * as z from 'zod/mini';
import { Intent } from './reading';
import { Name } from './values';

const flag = z.optional(z.literal(true));
/** Where a value is, in the notation of `read/operators/paths.ts`. */
const path = z.optional(Name);
const paths = z.optional(z.array(Name));
/** Requests, in the notation of `read/operators/patterns.ts`. */
const Patterns = z.array(z.string());

const RequestRule = z.strictObject({
  names: Patterns,
  has: paths,
  intent: Intent,
  /** The client seed that the player chooses, and the game or table that it is for. */
  clientSeed: path,
  game: path,
  tableId: path,
  /** The seeds and hashes in it are nobody's choice or promise, so the general reader is not to see them. */
  silent: flag,
  /** It deals a hand of blackjack, or its last word is a move in one. */
  blackjack: flag,
});
export type RequestRule = z.infer<typeof RequestRule>;

const Says = z.strictObject({
  game: path,
  gameId: path,
  tableId: path,
  scheme: path,
  commitment: path,
  nextCommitment: path,
  counter: path,
  clientSeed: path,
  serverSeed: path,
});
export type Says = z.infer<typeof Says>;

const Shape = z.strictObject({
  /** The requests that a reply answers, and the objects in it that are meant. Any and the whole, unless given. */
  to: z.optional(Patterns),
  at: z.optional(Patterns),
  has: paths,
});
export type Shape = z.infer<typeof Shape>;

/** The first rule that fits an object reads it. One that names no value only keeps it from the general reader. */
const ReplyRule = z.strictObject({
  ...Shape.shape,
  /** It holds even before the site has been recognised. Only for silencing a feed of other players' bets. */
  always: flag,
  /** It is for what a socket pushes unasked. */
  pushed: flag,
  says: z.optional(Says),
  /** `result` is the object in which the game's own paths start. */
  round: z.optional(z.strictObject({ game: Name, id: path, nonce: path, clientSeed: path, open: path, result: path })),
  /** A past pair's seed, stated apart so that it is never taken for the seed of a hash beside it. */
  reveals: z.optional(Says),
  /** The seed that a rotation's reply sets beside the new pair's hash. */
  oldSeed: path,
  /** An id that a bet shares with the page that later gives its seed, and may name no hash. */
  receipt: path,
  /** It tells of the past. `anyones`: the user's only if its hash has been the user's pair's. */
  past: z.optional(z.enum(['own', 'anyones'])),
});
export type ReplyRule = z.infer<typeof ReplyRule>;

const Game = z.strictObject({
  scheme: Name,
  /** The code that reads the result, from `read/operators/outcomes.ts`, and the paths of the values that it takes. */
  as: z.enum([
    'number',
    'hundredths',
    'whole-hundredths',
    'multiplier',
    'numbers',
    'numbers-from-zero',
    'rows',
    'turns',
    'mines',
    'gems',
    'cards',
    'baccarat',
    'video-poker',
    'blackjack',
    'bcgame-baccarat',
    'bcgame-video-poker',
  ]),
  from: z.array(Name),
  params: z.optional(z.record(Name, Name)),
  /** What is unconfirmed about it, unless the value at `sureIf` is there. */
  doubt: z.optional(z.enum(['scheme', 'reading'])),
  sureIf: path,
});
export type Game = z.infer<typeof Game>;

/** How an operator's messages are read, in place of the general reader. */
export const Traffic = z.strictObject({
  /** One of these is in the address or the text of each message that is worth a look. */
  words: z.array(Name),
  /** One of these is in the path of each of its requests. */
  addresses: paths,
  /** Any site may have such addresses, so it is recognised by GraphQL words and replies that only this one has. */
  signs: z.optional(z.strictObject({ graphql: paths, replies: z.array(Shape) })),
  /** On a socket, the value by which a reply names its request. */
  ticket: path,
  requests: z.array(RequestRule),
  replies: z.array(ReplyRule),
  /** By their names in lower case, without separators. */
  games: z.record(Name, Game),
  /** Each game numbers its own rounds. */
  idsByGame: flag,
});
export type Traffic = z.infer<typeof Traffic>;
