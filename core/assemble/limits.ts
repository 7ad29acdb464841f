/** What one origin can make us keep. Each is far above real play. */
export const LIMITS = {
  /** Series begun in one document that never get a round. */
  unplayedSeries: 200,
  /** Series begun on one origin within an hour, and of those, ones that never get a round. */
  seriesAnHour: 20_000,
  unplayedAnHour: 2000,
  /** Events of one series between two rounds. */
  idleEvents: 200,
  rounds: 5_000_000,
  /** Links of a hash chain that a page can have walked. */
  links: 100_000,
  inPlay: 64,
  retired: 4,
  requests: 1000,
  clientSeeds: 32,
  seeds: 8,
  spentSeeds: 256,
  /** Of strings that look like hashes, and again of those that do not. */
  sightings: 128,
  sightingAgeMs: 7 * 24 * 3_600_000,
  /** A bet this soon after its hash was shown is taken to have had no bet from another device ahead of it. */
  freshOfferMs: 120_000,
  recentRounds: 192,
  marks: 128,
} as const;

/** Adds an item, and drops the oldest past the limit. */
export function keepLatest<T>(list: T[], item: T, limit: number): void {
  list.push(item);
  if (list.length > limit) list.shift();
}
