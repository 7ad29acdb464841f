import * as z from 'zod/mini';
import { ClientSeedEvent, SeriesEvent, Stamp, TimeStampEvent, Via } from './events';
import { Pointer } from './pointing';
import { Places, Reading, Request } from './reading';
import { SeriesHeader } from './series';
import { Count } from './values';

const flag = z.optional(z.literal(true));
const text = z.optional(z.string());
const seq = z.optional(Count);
const StampedHash = z.extend(Stamp, { hash: z.string() });
const StampedSeed = z.optional(z.extend(Stamp, { seed: z.string(), shown: flag }));

/** What is needed of a series to place the next reading, without reading its events. */
export const SeriesState = z.object({
  header: SeriesHeader,
  /** What it can be found by: hashes, and ids and promised hashes behind a prefix. */
  keys: z.array(z.string()),
  tableId: text,
  /** The latest of several games that it has been named for. */
  serves: text,
  commitment: z.optional(StampedHash),
  /** The hashes promised for the next pair, latest last. */
  promises: z.array(StampedHash),
  /** The document that first showed its commitment, and the verb of the request that had asked for that. */
  page: seq,
  openedBy: text,
  /** Its hash was pushed unasked, and nothing since has shown that it is the player's. */
  pushed: flag,
  /** The verb of the bet whose answer gave its hash for the next one. */
  nextFor: text,
  /** When the player's side first named it. */
  chosen: seq,
  rounds: Count,
  /** Of those, the ones that were told as they were played. */
  played: seq,
  lastRound: seq,
  highestNonce: seq,
  /** The verbs of the requests that have given it rounds. */
  betVerbs: z.array(z.string()),
  /** A bet was sent while it was in play, whether or not its result could be read. */
  betOn: flag,
  /** It has rounds that did not name it, since the site last confirmed it. */
  unconfirmed: flag,
  /** Digests of its latest rounds. */
  recent: z.array(z.string()),
  sentSeed: StampedSeed,
  statedSeed: StampedSeed,
  /** Its latest status values, so that none is stored twice running. */
  status: z.record(z.string(), z.unknown()),
  /** The seeds given for it, whether or not they open it, and its latest client seeds. */
  seeds: z.array(z.string()),
  clientSeeds: z.array(z.string()),
  revealed: z.optional(Stamp),
  /** A seed has opened it with a salt, or when hashed twice. */
  opened: flag,
  /** The seed came before play, so the reveal did not end it. */
  seedFirst: flag,
  /** Events since its last round. */
  idle: Count,
  /** It was open when it was backed up, and takes what is played under it here. */
  resumed: flag,
  timeStampAsked: flag,
  /** The promised hash for which a time-stamp was last asked. */
  promiseStamped: text,
});
export type SeriesState = z.infer<typeof SeriesState>;

/** One run of the content script. */
export const Visit = z.object({
  id: z.string(),
  tab: z.number(),
  time: Count,
  /** The origin's `seq` when the document began, which also names it. */
  page: Count,
  /** Every batch below `batches` is stored, and so are those in `ahead`. */
  batches: Count,
  ahead: z.array(Count),
  /** The tick and the `seq` of each of its latest readings. */
  marks: z.array(z.tuple([Count, Count])),
  /** Series begun here that have had no round. */
  unplayed: Count,
  /** The series last revealed here without a client seed, which may be among the page's unlabelled strings. */
  seedless: text,
});
export type Visit = z.infer<typeof Visit>;

/** A request that no round has answered. `overtaken`: a later deal has been, so no pushed cards can be its answer. */
export const OpenRequest = z.extend(Request, {
  seq: Count,
  page: Count,
  tab: z.number(),
  refused: flag,
  overtaken: flag,
  /** The series that it named. */
  series: text,
  logged: flag,
});
export type OpenRequest = z.infer<typeof OpenRequest>;

/** The SHA-256 of a string that no label explained. */
export const Sighting = z.extend(Stamp, { digest: z.string(), where: z.string(), sent: flag, hashLike: flag });
export type Sighting = z.infer<typeof Sighting>;

/** The time-stamp of a hash promised for the next pair, and the series that has taken it over. */
export const PromisedStamp = z.object({ hash: z.string(), stamp: z.optional(TimeStampEvent), series: text });
export type PromisedStamp = z.infer<typeof PromisedStamp>;

/** What a site has been seen to do. */
export const Habits = z.object({
  seedPerBet: flag,
  /** A result names the commitment that it was played under. */
  namesItsHash: flag,
  /** Other games' hashes come during play. */
  broadcasts: flag,
  /** A result has the nonce that its request named. */
  takesNonce: flag,
  /** Its nonces do not start again with each seed. */
  ownNonces: flag,
});
export type Habits = z.infer<typeof Habits>;

/** A kind of request that has spent a seed, whether its answer was pushed, and what came in that answer. */
export const SpendingBet = z.object({
  verb: z.string(),
  pushed: flag,
  /** The seed of this bet, or that of the one before. */
  revealsSeed: flag,
  revealsLastSeed: flag,
  /** The next bet's hash, not labelled as next. */
  givesNextHash: flag,
});
export type SpendingBet = z.infer<typeof SpendingBet>;

/** What is needed of an origin to place its next reading. */
export const SiteState = z.object({
  origin: z.string(),
  seq: Count,
  /** Its readings are stored from after this `seq`, in so many chunks. */
  log: z.object({ after: Count, chunks: Count }),
  /** The series begun within the hour that began at `since`. */
  quota: z.object({ since: Count, begun: Count, unplayed: Count }),
  /** Series that may yet get rounds, last mentioned last. */
  inPlay: z.array(z.object({ id: z.string(), page: Count, tab: z.number() })),
  /** The series last taken out of play, whose replies may yet come late or again. */
  retired: z.array(z.object({ id: z.string(), tab: z.number() })),
  /** Each time that a document showed a commitment which had no round yet. */
  offers: z.array(z.object({ id: z.string(), page: Count, seq: Count, pushed: flag })),
  requests: z.array(OpenRequest),
  /** The latest client seeds, which may come before the commitment that they are for. */
  clientSeeds: z.array(z.object({ event: ClientSeedEvent, tab: z.number(), series: text, derivedFrom: text })),
  promisedStamps: z.optional(z.array(PromisedStamp)),
  /** Commitments of the seeds that were revealed for no series of ours. */
  spent: z.array(z.object({ hash: z.string(), seq: Count })),
  /** The latest such seed, which may have come just ahead of its hash. */
  earlySeed: z.optional(z.object({ seed: z.string(), page: Count })),
  /** The hash last given as the next one. */
  promise: z.optional(StampedHash),
  /** The nonce of the latest round, and whether its series had counted on from the one before. */
  lastNonce: z.optional(z.object({ nonce: Count, ranOn: flag })),
  /** The series that had the latest round, and the latest single results that the network gave. */
  lastPlayed: text,
  lastResults: z.optional(z.array(z.union([z.number(), z.string()]))),
  habits: z.optional(Habits),
  /** When a pushed answer last spent a seed and gave no next hash, which may come as the very next message. */
  pushedAnswer: seq,
  spendingBets: z.optional(z.array(SpendingBet)),
  /** The latest bet that has had no result. A form that is posted gets its result in the next document. */
  lastBet: z.optional(z.extend(Stamp, { series: z.string(), page: Count, tab: z.number() })),
  sightings: z.array(Sighting),
  places: Places,
  /** The key of what the site hashes together with its seeds. */
  saltKey: text,
  pointed: z.optional(z.array(Pointer)),
});
export type SiteState = z.infer<typeof SiteState>;

/** A stored reading, or an event that the user or a time-stamp authority added to a series. */
export const LogEntry = z.union([
  z.object({
    seq: Count,
    page: Count,
    tab: z.number(),
    via: z.optional(Via),
    reading: Reading,
    /** For each statement, the series that it went to, so that deleting one takes its readings too. */
    series: z.array(z.array(z.string())),
    /** The requests before it that are in no earlier entry, and the commitments of seeds that it does not hold. */
    requests: z.optional(z.array(OpenRequest)),
    spent: z.optional(z.array(z.string())),
  }),
  z.object({ seq: Count, id: z.string(), hash: text, event: SeriesEvent }),
]);
export type LogEntry = z.infer<typeof LogEntry>;

export function emptySite(origin: string, seq = 0): SiteState {
  const lists = { inPlay: [], retired: [], offers: [], requests: [], clientSeeds: [], spent: [], sightings: [] };
  return {
    origin,
    seq,
    log: { after: seq, chunks: 0 },
    quota: { since: 0, begun: 0, unplayed: 0 },
    places: {},
    ...lists,
  };
}

export function emptyVisit(id: string, tab: number, page: number, time: number): Visit {
  return { id, tab, time, page, batches: 0, ahead: [], marks: [], unplayed: 0 };
}
