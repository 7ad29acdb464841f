import type { Audit } from '../../core/model/audit';
import type { SeriesEvent } from '../../core/model/events';
import type { Head, Visit } from '../../core/model/ledger';
import { chunksToAppend, readEvents } from '../../core/store/chunks';
import type { SeriesRecord } from '../../core/store/database';
import { UNREADABLE } from '../../core/store/read';
import { type Changes, findIds, readRecord, readSite } from '../../core/store/records';
import { readSettings } from '../../core/store/settings';
import { Docket } from '../../core/witness/docket';
import { judge } from '../../core/witness/judge';
import { unseenAfter, write } from './writer';

/** Up to this many events, a series is audited after every change. */
const SMALL_SERIES = 500;
/** A longer one that is still being played is audited each time that it has grown by this factor. */
const GROWTH = 1.25;

let lastCreated = 0;

const isRoutine = (event: SeriesEvent): boolean =>
  event.kind === 'round' ||
  (event.kind === 'client-seed' && event.by !== 'extension') ||
  (event.kind === 'status' && !event.ended && !event.overflow && !event.brokenPromise && !event.promiseKept);

/** A change to one origin's series: the witness works on `docket`, and `store` audits and writes the result. */
export class Sitting {
  private readonly records = new Map<string, SeriesRecord | undefined>();
  private readonly audits = new Map<string, { audit: Audit; events: number }>();
  docket!: Docket;

  static async open(origin: string): Promise<Sitting> {
    const sitting = new Sitting();
    const [site, settings] = await Promise.all([readSite(origin), readSettings()]);
    const archive = {
      find: findIds,
      head: async (id: string): Promise<Head | undefined> => (await sitting.record(id))?.head,
      events: async (id: string, opening: boolean): ReturnType<typeof readEvents> => {
        const chunkCount = (await sitting.record(id))?.chunkCount ?? 0;
        return readEvents(id, opening ? Math.min(1, chunkCount) : chunkCount);
      },
    };
    // Ids sort in the order that their series began, whatever the clock does.
    const newId = (): string => `${site.seq.toString(36).padStart(9, '0')}-${crypto.randomUUID().slice(-12)}`;
    sitting.docket = new Docket(site, archive, newId, settings.recipes[origin]);
    return sitting;
  }

  private async record(id: string): Promise<SeriesRecord | undefined> {
    if (!this.records.has(id)) this.records.set(id, await readRecord(id));
    return this.records.get(id);
  }

  private async audit(head: Head, events: number): Promise<Audit> {
    const { id } = head.header;
    const held = this.audits.get(id);
    if (held?.events === events) return held.audit;
    // The events must be stored even if they cannot be judged.
    const audit = await judge(this.docket, head).catch((error: unknown): Audit => {
      console.error(error);
      return UNREADABLE;
    });
    this.audits.set(id, { audit, events });
    return audit;
  }

  /** Audits what has been revealed so far, so that the next game can be judged under what it teaches. */
  async learn(): Promise<void> {
    for (const [id, events] of this.docket.appended) {
      const head = await this.docket.head(id);
      if (head?.revealed !== undefined && events.length > 0) await this.audit(head, events.length);
    }
  }

  private async update(
    head: Head,
    events: SeriesEvent[],
    changes: Required<Pick<Changes, 'records' | 'chunks'>>,
  ): Promise<boolean> {
    const { id, origin = '' } = head.header;
    const before = await this.record(id);
    const eventCount = (before?.eventCount ?? 0) + events.length;
    const due =
      eventCount <= SMALL_SERIES ||
      head.revealed !== undefined ||
      !events.every(isRoutine) ||
      (head.stirred && eventCount >= (before?.audited ?? 0) * GROWTH);
    const judged = !before || (events.length > 0 && due === true);
    const unchecked = (before?.audit.rounds.unchecked ?? 0) + events.filter(({ kind }) => kind === 'round').length;
    const audit =
      before && !judged
        ? { ...before.audit, rounds: { ...before.audit.rounds, unchecked } }
        : await this.audit(head, events.length);
    const chunks = await chunksToAppend(id, before?.chunkCount ?? 0, events);
    const began = head.header.source === 'captured' ? undefined : events.find(({ time }) => time > 0)?.time;
    if (!before) lastCreated = Math.max(lastCreated + 1, Date.now());
    for (const chunk of chunks) changes.chunks.push(chunk);
    changes.records.push({
      id,
      origin,
      created: before?.created ?? began ?? lastCreated,
      updated: events.length > 0 || !before ? Date.now() : before.updated,
      eventCount,
      chunkCount: (chunks.at(-1)?.index ?? (before?.chunkCount ?? 0) - 1) + 1,
      audited: judged ? eventCount : (before?.audited ?? 0),
      unseen: head.header.source === 'captured' ? unseenAfter(before, audit) : 0,
      audit,
      head,
    });
    return judged;
  }

  /** The verdicts go to disk with the events, so that neither is ever there without the other. */
  async store(visit?: Visit): Promise<void> {
    const { docket } = this;
    const changes = { records: [], chunks: [] };
    const judged: string[] = [];
    for (const [id, events] of docket.appended) {
      const head = await docket.head(id);
      if (head && (await this.update(head, events, changes))) judged.push(id);
    }
    await write({ ...changes, site: docket.site, visit, deleted: [...docket.absorbed] }, [
      ...judged,
      ...docket.absorbed,
    ]);
  }
}
