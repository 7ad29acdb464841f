import type { Pointer } from '../model/pointing';
import type { LogEntry, SiteState } from '../model/site-state';
import { amend, isReading, type Past, type ReadingEntry } from './amend';
import { replayed } from './confirm';

const nameOf = ({ seq, page, reading }: ReadingEntry): string => `${seq} ${page} ${reading.tick}`;

/**
 * Whether a game that gains this value rests on the user's hindsight. A seed is tied by hashing alone, and a hash or a
 * client seed whose field was pointed at beforehand was seen in its turn. A result is picked out only after the fact.
 */
const isHindsight = ({ meaning, since }: Pointer, seq: number): boolean =>
  meaning !== 'serverSeed' && (seq <= since || (meaning !== 'commitment' && meaning !== 'clientSeed'));

/** The log with the values of confirmed fields, and `site` as it then stands. Undefined where they add nothing. */
export async function adopt(
  site: SiteState,
  past: Past,
  pointers: readonly Pointer[],
): Promise<LogEntry[] | undefined> {
  const { log, changes } = amend(past, pointers);
  if (changes.size === 0) return undefined;
  const transaction = await replayed(site, log);
  const filed = new Map(transaction.log.filter(isReading).map((entry) => [nameOf(entry), entry]));
  const late = new Set<number>();
  const entries = log.map((entry): LogEntry => {
    if (!isReading(entry)) return entry;
    const { reading = { ...entry.reading, statements: [] }, series = [] } = filed.get(nameOf(entry)) ?? {};
    const gained = changes.get(entry.reading);
    if (gained?.some((pointer) => isHindsight(pointer, entry.seq))) late.add(entry.seq);
    // Filing leaves out what no game took, and names the series, which may now be others.
    return gained || series.length === entry.series.length ? { ...entry, reading, series } : entry;
  });

  for (const [id, events] of transaction.appended) {
    // An event keeps its `seq` when it is carried into a later game, or moves to the series of its hash.
    const state =
      events.some(({ seq, kind }) => late.has(seq) && kind !== 'reveal' && kind !== 'status') &&
      (await transaction.get(id));
    if (!state || state.status.pointed) continue;
    const stamp = { seq: past.seq, time: events.at(-1)?.time ?? 0 };
    entries.push({
      seq: past.seq,
      id,
      hash: state.commitment?.hash,
      event: { kind: 'status', ...stamp, pointed: true },
    });
  }

  const { requests, clientSeeds, offers, retired, promise, lastNonce, lastPlayed } = transaction.site;
  const last = entries.findLast(isReading)?.seq ?? 0;
  site.requests = [
    ...requests,
    ...site.requests.filter(({ seq }) => seq >= last && !requests.some((other) => other.seq === seq)),
  ];
  site.clientSeeds = [...site.clientSeeds.filter(({ event }) => event.by === 'extension'), ...clientSeeds];
  Object.assign(site, { offers, retired, promise, lastNonce, lastPlayed });
  return entries;
}
