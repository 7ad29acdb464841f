import type { StatusEvent, Via } from '../model/events';
import type { Head, Stamp, Visit } from '../model/ledger';
import type { Reading, Statement } from '../model/reading';
import { type Docket, idKey } from './docket';
import { keepLatest, LIMITS } from './limits';

const HOUR_MS = 3_600_000;

export type Status = Omit<StatusEvent, 'kind' | 'seq' | 'time'>;

/** One reading being placed: who sent it, when, and what it has touched. */
export class Hearing {
  readonly stamp: Stamp;
  readonly via: Via;
  /** Every event with a `seq` up to this one came before the request that the reading answers. */
  readonly began: number;
  /** The series that this tab is now about, in order. */
  readonly concerned: Head[] = [];
  /** For a reply to a rotation: what was in play before it. */
  pairsBefore: Head[] = [];
  /** Seeds in it that are for no series of ours. */
  readonly strays: { statement: Statement; seed: string }[] = [];
  /** The pair that this reply to a rotation is known to have retired. */
  retired: Head | undefined;
  /** The background should ask for the loose strings again. */
  recall = false;

  constructor(
    readonly docket: Docket,
    readonly visit: Visit,
    readonly reading: Reading,
    readonly url: string | undefined,
    via?: Via,
  ) {
    this.stamp = { seq: ++docket.site.seq, time: reading.time };
    if (Math.abs(reading.time - docket.site.quota.since) > HOUR_MS)
      docket.site.quota = { since: reading.time, begun: 0, unplayed: 0 };
    this.via = via ?? (reading.direction === 'shown' ? 'screen' : 'network');
    const { request } = reading;
    const seqBefore = (marks: Visit['marks']): number =>
      marks.findLast(([tick]) => request && tick <= request.tick)?.[1] ?? 0;
    this.began = request
      ? Math.max(visit.opened, seqBefore(visit.marks), seqBefore(visit.keyMarks))
      : this.stamp.seq - 1;
    if (reading.recalled) return;
    keepLatest(visit.marks, [reading.tick, this.stamp.seq], LIMITS.marks);
    if (!reading.statements.some((statement) => statement.rounds?.length)) {
      keepLatest(visit.keyMarks, [reading.tick, this.stamp.seq], LIMITS.marks);
    }
  }

  get rotating(): boolean {
    return this.reading.request?.intent === 'rotate';
  }

  /** Whether the reading answers a request for cards or a result. */
  get playing(): boolean {
    const intent = this.reading.request?.intent;
    return intent === 'bet' || intent === 'play';
  }

  /** `began`, raised past what another tab or frame showed of this series before the request was made. */
  beganFor(head: Head): number {
    const asked = this.reading.request?.time ?? 0;
    const earlier = [head.commitment, head.sentSeed, head.statedSeed].filter((event) => event && event.time < asked);
    return Math.min(this.stamp.seq - 1, Math.max(this.began, ...earlier.map((event) => event?.seq ?? 0)));
  }

  /** Whether this document, or its origin, has begun all the series that it may. */
  get exhausted(): boolean {
    const { begun, unplayed } = this.docket.site.quota;
    return (
      this.visit.unplayed >= LIMITS.unplayedSeries || begun >= LIMITS.seriesAnHour || unplayed >= LIMITS.unplayedAnHour
    );
  }

  /** A series that is played is no part of a flood. */
  countAsPlayed(): void {
    for (const counts of [this.visit, this.docket.site.quota]) counts.unplayed = Math.max(0, counts.unplayed - 1);
  }

  /** Undefined once too many have begun. */
  create(statement: Statement): Head | undefined {
    if (this.exhausted) return undefined;
    this.visit.unplayed++;
    this.docket.site.quota.begun++;
    this.docket.site.quota.unplayed++;
    const head = this.docket.create({ url: this.url, operator: this.reading.operator });
    this.docket.brief(head);
    this.label(head, statement);
    return head;
  }

  /** Joins the names that the screen and the network each give a series. */
  label(head: Head, { gameId, tableId, game }: Statement): void {
    const { header } = head;
    if (header.gameId === undefined && gameId !== undefined) [header.gameId, head.named] = [gameId, this.stamp.seq];
    head.tableId ??= tableId;
    // What is said once play has begun could have been chosen to suit the result.
    if (head.rounds === 0) {
      header.game ??= game;
      header.operator ??= this.reading.operator;
    }
    if (header.gameId !== undefined) this.docket.addKey(head, idKey(header.gameId));
    this.docket.touch(head);
  }

  /** Stores the values that differ from the series' latest. */
  note(head: Head, status: Status, always: Status = {}): void {
    const changed = Object.entries(status).filter(([key, value]) => value !== undefined && head.status[key] !== value);
    if (changed.length === 0 && !Object.values(always).some(Boolean)) return;
    if (!status.overflow && !status.ended && this.isFlooded(head)) return;
    Object.assign(head.status, Object.fromEntries(changed));
    this.docket.append(head, { kind: 'status', ...this.stamp, ...Object.fromEntries(changed), ...always });
  }

  /** Whether the series has had all the events that it may have before its next round. If so, it cannot pass. */
  isFlooded(head: Head): boolean {
    if (head.idle < LIMITS.idleEvents) return false;
    this.note(head, { overflow: true });
    return true;
  }

  /** Makes a series the likeliest one for whatever this document says next. */
  bringIntoPlay(head: Head): void {
    const { id } = head.header;
    const { site } = this.docket;
    // Each tab keeps its own mention, so that a table open in two is in play in both.
    site.inPlay = site.inPlay.filter((mention) => mention.id !== id || mention.tab !== this.visit.tab);
    keepLatest(site.inPlay, { id, visit: this.visit.id, tab: this.visit.tab }, LIMITS.inPlay);
    this.concerned.push(head);
  }

  retire(head: Head): void {
    const { site } = this.docket;
    site.inPlay = site.inPlay.filter(({ id }) => id !== head.header.id);
    if (head.rounds > 0 && !site.retired.includes(head.header.id))
      keepLatest(site.retired, head.header.id, LIMITS.retired);
  }

  end(head: Head): void {
    this.note(head, { ended: true });
    if (head.revealed === undefined) this.visit.ended = head.header.id;
    this.retire(head);
  }
}
