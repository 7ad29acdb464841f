import { type StoredSeries, Transaction } from '../../core/assemble/transaction';
import type { Audit } from '../../core/model/audit';
import type { Dates } from '../../core/model/backup';
import type { SeriesEvent } from '../../core/model/events';
import type { SeriesState, SiteState, Visit } from '../../core/model/site-state';
import { chunksToAppend, countWith, readChunks } from '../../core/store/chunks';
import type { Chunk, SeriesRecord } from '../../core/store/database';
import { UNREADABLE } from '../../core/store/read';
import { findIds, readRecord, readSite } from '../../core/store/records';
import { readSettings } from '../../core/store/settings';
import { judgeLater } from './judging';
import { write } from './writer';

/** Up to this many events, a series is judged after every change. */
const SMALL_SERIES = 500;
/** A longer one that is still being played is judged each time that it has grown by this factor. */
const GROWTH = 1.25;

const NOT_JUDGED: Audit = { ...UNREADABLE, verdict: 'waiting', findings: [] };

let lastCreated = 0;

const isRoutine = (event: SeriesEvent): boolean =>
  event.kind === 'round' ||
  (event.kind === 'client-seed' && event.by !== 'extension') ||
  (event.kind === 'status' &&
    !event.ended &&
    !event.overflow &&
    !event.brokenPromise &&
    !event.promiseKept &&
    !event.otherSeed);

/** A series' record once it has these events too, and the chunks that hold them. */
export async function recordWith(
  before: SeriesRecord | undefined,
  state: SeriesState,
  events: readonly SeriesEvent[],
): Promise<[SeriesRecord, Chunk[]]> {
  const { id, origin = '', source } = state.header;
  const { audit = NOT_JUDGED, audited = 0, chunkCount = 0, unseen = 0 } = before ?? {};
  const eventCount = (before?.eventCount ?? 0) + events.length;
  const due =
    eventCount <= SMALL_SERIES ||
    eventCount >= audited * GROWTH ||
    state.revealed !== undefined ||
    !events.every(isRoutine);
  const stale = !before || before.stale || (events.length > 0 && due) ? 1 : 0;
  const unchecked = audit.rounds.unchecked + (stale ? 0 : events.filter(({ kind }) => kind === 'round').length);
  const chunks = await chunksToAppend('chunks', id, chunkCount, events);
  const began = source === 'captured' ? undefined : events.find(({ time }) => time > 0)?.time;
  if (!before) lastCreated = Math.max(lastCreated + 1, Date.now());
  const times = {
    created: before?.created ?? began ?? lastCreated,
    updated: events.length > 0 || !before ? Date.now() : before.updated,
  };
  const counts = { eventCount, chunkCount: countWith(chunks, chunkCount), audited };
  return [
    {
      id,
      origin,
      ...times,
      ...counts,
      stale,
      unseen,
      audit: { ...audit, rounds: { ...audit.rounds, unchecked } },
      state,
    },
    chunks,
  ];
}

/** A change to one origin's series. It is made in `transaction`, and `store` writes it and has it judged. */
export class Update implements StoredSeries {
  readonly transaction: Transaction;
  readonly find = findIds;
  /** For new series that were first stored elsewhere. */
  readonly dates = new Map<string, Dates>();
  private readonly records = new Map<string, SeriesRecord | undefined>();

  private constructor(site: SiteState) {
    this.transaction = new Transaction(site, this);
  }

  static async open(origin: string): Promise<Update> {
    return new Update(await readSite(origin));
  }

  private async record(id: string): Promise<SeriesRecord | undefined> {
    if (!this.records.has(id)) this.records.set(id, await readRecord(id));
    return this.records.get(id);
  }

  async state(id: string): Promise<SeriesState | undefined> {
    return (await this.record(id))?.state;
  }

  async events(id: string): ReturnType<StoredSeries['events']> {
    const { items, damaged } = await readChunks('chunks', id, (await this.record(id))?.chunkCount ?? 0);
    return { events: items, damaged };
  }

  /** `audits`: of new series that have been judged already. */
  async store(visit?: Visit, audits?: ReadonlyMap<string, Audit | undefined>): Promise<void> {
    const { transaction } = this;
    const { site, appended, dropped, log } = transaction;
    const [records, chunks]: [SeriesRecord[], Chunk[][]] = [[], []];
    for (const [id, events] of appended) {
      const state = await transaction.get(id);
      if (!state) continue;
      const before = transaction.created.has(id) ? undefined : await this.record(id);
      // A recipe counts as fixed beforehand only for the games that begin after it was saved.
      if (!before && state.header.source === 'captured')
        state.header.recipes = (await readSettings()).recipes[site.origin];
      const [made, added] = await recordWith(before, state, events);
      const record = before ? made : { ...made, ...this.dates.get(id) };
      const audit = before ? undefined : audits?.get(id);
      records.push(audit ? { ...record, audit, audited: record.eventCount, stale: 0 } : record);
      chunks.push(added);
    }
    const readings = await chunksToAppend('readings', site.origin, site.log.chunks, log);
    site.log.chunks = countWith(readings, site.log.chunks);
    const unjudged = records.filter(({ stale, id }) => !stale && appended.get(id)?.length === 0).map(({ id }) => id);
    await write({ records, chunks: chunks.flat(), readings, site, visit, deleted: [...dropped] }, [
      ...dropped,
      ...unjudged,
    ]);
    for (const task of transaction.afterStoring) await task();
    for (const { id, stale } of records) if (stale) judgeLater(id);
  }
}
