import * as z from 'zod/mini';
import { ClientSeedEvent, TimeStampEvent } from './events';
import { Places } from './reading';
import { Fit, SeriesHeader } from './series';
import { Count } from './values';

const flag = z.optional(z.literal(true));
const text = z.optional(z.string());
const seq = z.optional(Count);

/** When an event was stamped. */
export const Stamp = z.object({ seq: Count, time: Count });
export type Stamp = z.infer<typeof Stamp>;

const StampedHash = z.extend(Stamp, { hash: z.string() });

/** What the witness needs of a series to place the next event, without reading its events. */
export const Head = z.object({
  header: SeriesHeader,
  /** What it can be found by: hashes, and ids and promised hashes behind a prefix. */
  keys: z.array(z.string()),
  tableId: text,
  commitment: z.optional(StampedHash),
  replacement: z.optional(StampedHash),
  /** The hashes promised for the next pair, latest last. */
  promises: z.array(StampedHash),
  /** A hash that was promised for a rotation from or to this pair, and not given. */
  broken: text,
  /** When the site last said that this commitment was in play. */
  confirmed: z.optional(Stamp),
  /** When the player's side first named it, and when the site last offered it alone. */
  chosen: seq,
  singled: seq,
  /** When it got its game's id. */
  named: seq,
  rounds: Count,
  firstRound: seq,
  lastRound: seq,
  highestNonce: z.optional(Count),
  /** It has rounds that did not name it, since the site last confirmed it. */
  unconfirmed: flag,
  /** It has rounds that answered a request. */
  answered: flag,
  /** It has whole rounds from the network. */
  networked: flag,
  /** Fingerprints of its latest rounds. */
  recent: z.array(z.string()),
  sentSeed: z.optional(z.extend(Stamp, { seed: z.string() })),
  statedSeed: z.optional(z.extend(Stamp, { seed: z.string(), shown: flag })),
  /** Its latest status values, so that none is stored twice running. */
  status: z.record(z.string(), z.unknown()),
  /** The seeds given for it, whether or not they open it. */
  seeds: z.array(z.string()),
  /** Its latest client seeds, to search by. */
  clientSeeds: z.array(z.string()),
  revealed: seq,
  /** The seed came before play, so the reveal did not end it. */
  seedFirst: flag,
  /** Events since its last round. */
  idle: Count,
  /** An event has come that may change its findings, other than one more round in turn. */
  stirred: flag,
  /** What the site's lessons already include of this series. */
  taught: z.optional(z.array(Fit)),
  timeStampAsked: flag,
  /** The promised hash for which a time-stamp was last asked. */
  promiseStamped: text,
});
export type Head = z.infer<typeof Head>;

/** One run of the content script. */
export const Visit = z.object({
  id: z.string(),
  tab: z.number(),
  time: Count,
  /** The origin's `seq` when the document began. */
  opened: Count,
  /** Every batch below `batches` is stored, and so are those in `ahead`. */
  batches: Count,
  ahead: z.array(Count),
  /** Pairs of a tick and its `seq`: the latest readings, and for longer those that carried more than rounds. */
  marks: z.array(z.tuple([Count, Count])),
  keyMarks: z.array(z.tuple([Count, Count])),
  /** The series last revealed here. */
  revealed: z.optional(z.object({ id: z.string(), seq: Count })),
  /** The series that last ended here without its seed. */
  ended: text,
  /** A spent commitment that was offered again. */
  encore: z.optional(StampedHash),
  /** Seeds whose hash has not been seen yet. `beside`: it came with some other hash. */
  strays: z.array(z.extend(Stamp, { seed: z.string(), beside: flag })),
  /** Series begun here that have had no round. */
  unplayed: Count,
});
export type Visit = z.infer<typeof Visit>;

/** The SHA-256 of a string that no label explained. */
export const Sighting = z.extend(Stamp, { digest: z.string(), where: z.string(), sent: flag, hashLike: flag });
export type Sighting = z.infer<typeof Sighting>;

/** The time-stamp of a hash promised for the next pair, and the series that has taken it over. */
export const PromisedStamp = z.object({ hash: z.string(), stamp: z.optional(TimeStampEvent), series: text });
export type PromisedStamp = z.infer<typeof PromisedStamp>;

/** What the witness remembers of one origin. */
export const SiteMemory = z.object({
  origin: z.string(),
  seq: Count,
  /** The series begun within the hour that began at `since`. */
  quota: z.object({ since: Count, begun: Count, unplayed: Count }),
  /** Series that may yet get rounds, last mentioned last. */
  inPlay: z.array(z.object({ id: z.string(), visit: z.string(), tab: z.number() })),
  /** The series last taken out of play, whose replies may yet be sent again. */
  retired: z.array(z.string()),
  /** The latest client seeds, which may come before the commitment that they are for. */
  clientSeeds: z.array(
    z.object({
      event: ClientSeedEvent,
      tab: z.number(),
      series: text,
      carried: flag,
      gameId: text,
      game: text,
      derivedFrom: text,
    }),
  ),
  promisedStamps: z.optional(z.array(PromisedStamp)),
  /** Commitments of the seeds that were revealed for no series of ours. */
  spent: z.array(z.object({ hash: z.string(), seq: Count })),
  sightings: z.array(Sighting),
  places: Places,
  fits: z.array(Fit),
});
export type SiteMemory = z.infer<typeof SiteMemory>;

export function emptyMemory(origin: string): SiteMemory {
  return {
    origin,
    seq: 0,
    quota: { since: 0, begun: 0, unplayed: 0 },
    inPlay: [],
    retired: [],
    clientSeeds: [],
    spent: [],
    sightings: [],
    places: {},
    fits: [],
  };
}

export function emptyVisit(id: string, tab: number, opened: number, time: number): Visit {
  return { id, tab, time, opened, batches: 0, ahead: [], marks: [], keyMarks: [], strays: [], unplayed: 0 };
}

export function emptyHead(header: SeriesHeader): Head {
  return { header, keys: [], promises: [], rounds: 0, recent: [], status: {}, seeds: [], clientSeeds: [], idle: 0 };
}
