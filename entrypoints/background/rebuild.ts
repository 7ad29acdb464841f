import { replayLog, withoutSeries } from '../../core/assemble/replay';
import { isFollowed } from '../../core/assemble/series-state';
import { Transaction } from '../../core/assemble/transaction';
import { emptySite, type LogEntry, type SiteState } from '../../core/model/site-state';
import { readChunks } from '../../core/store/chunks';
import type { Chunk, SeriesRecord } from '../../core/store/database';
import { type Changes, idsOfSite, listOrigins, readRecord, readSite } from '../../core/store/records';
import { afterJudging, judgeStale } from './judging';
import { renewSearches } from './searching';
import { recordWith } from './update';
import { inTurn, write } from './writer';

/** An id begins with the `seq` at which its series began. */
const beganAt = (id: string): number => Number.parseInt(id, 36);

/** The played series whose commitment or last round a replay has not given again, under any series. */
function lostBy({ appended }: Transaction, old: Iterable<SeriesRecord>): string[] {
  const found = new Set<string | number>();
  for (const events of appended.values())
    for (const event of events) {
      if (event.kind === 'round') found.add(event.seq);
      else if (event.kind === 'commitment') found.add(event.hash);
    }
  const isLost = ({ state: { lastRound, commitment } }: SeriesRecord): boolean =>
    lastRound !== undefined && !(found.has(lastRound) && (!commitment || found.has(commitment.hash)));
  return [...old].filter(isLost).map(({ id }) => id);
}

/**
 * Builds an origin's series again from its readings. Those that began before its readings were kept, or in another
 * browser, stay as they are, and so does any that would be lost. `also` is stored with them.
 */
export async function rebuildFrom(site: SiteState, items: LogEntry[], also?: Changes): Promise<void> {
  const { origin } = site;
  const captured = (await Promise.all((await idsOfSite(origin)).map(readRecord))).filter(
    (record) => record && isFollowed(record.state),
  ) as SeriesRecord[];
  const old = new Map(
    captured
      .filter(({ id, state }) => !state.resumed && beganAt(id) > site.log.after)
      .map((record) => [record.id, record]),
  );
  const kept = new Set(captured.flatMap(({ id }) => (old.has(id) ? [] : [id])));
  const transaction = new Transaction({ ...emptySite(origin), places: site.places });
  await replayLog(transaction, withoutSeries(items, kept));

  for (const id of lostBy(transaction, old.values())) {
    old.delete(id);
    kept.add(id);
    transaction.appended.delete(id);
  }

  const [records, chunks]: [SeriesRecord[], Chunk[][]] = [[], []];
  for (const [id, events] of transaction.appended) {
    const [state, before] = [await transaction.get(id), old.get(id)];
    if (!state) continue;
    const { known, recipes } = before?.state.header ?? {};
    const { timeStampAsked, promiseStamped } = before?.state ?? {};
    const emptied = before && { ...before, eventCount: 0, chunkCount: 0, stale: 1 as const };
    const [record, added] = await recordWith(
      emptied,
      { ...state, timeStampAsked, promiseStamped, header: { ...state.header, known, recipes } },
      events,
    );
    // A series that is new to the store is listed by when it was played.
    const created = before?.created ?? events.find(({ time }) => time > 0)?.time ?? record.created;
    records.push({ ...record, created, updated: before?.updated ?? record.updated });
    chunks.push(added);
  }
  site.inPlay = [
    ...site.inPlay.filter(({ id }) => kept.has(id)),
    ...transaction.site.inPlay.filter(({ id }) => !kept.has(id)),
  ];
  await write({ ...also, deleted: [...old.keys()], records, chunks: chunks.flat(), site }, [...old.keys()]);
}

async function rebuild(origin: string): Promise<void> {
  const site = await readSite(origin);
  const { items, damaged } = await readChunks('readings', origin, site.log.chunks);
  if (damaged === 0 && items.length > 0) await rebuildFrom(site, items);
}

/** A new release may assemble or search better than the last, so it is given the old games too. */
export async function rebuildAll(): Promise<void> {
  for (const origin of await listOrigins()) await afterJudging(() => inTurn(() => rebuild(origin)));
  judgeStale();
  await renewSearches();
}
