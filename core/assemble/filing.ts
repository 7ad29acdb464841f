import type { SeriesEvent, Stamp, StatusEvent, Via } from '../model/events';
import type { Reading, Request, Statement } from '../model/reading';
import type { Habits, SeriesState, SiteState, Visit } from '../model/site-state';
import { commitmentsOf, sha256Text } from '../schemes/commitments';
import { keepLatest, LIMITS } from './limits';
import { addKey, idKey } from './series-state';
import type { Transaction } from './transaction';

const HOUR_MS = 3_600_000;
type Status = Omit<StatusEvent, 'kind' | keyof Stamp>;

/** One reading on its way into the series that it is about. */
export class Filing {
  readonly site: SiteState;
  readonly stamp: Stamp;
  readonly via: Via;
  /** What it answers: its own request, or for a pushed message the last that this document sent. */
  readonly cause: Request | undefined;
  /** The series that this tab is now about. */
  readonly concerned = new Set<SeriesState>();
  /** The series that the statement in hand has gone to, and the seeds that any series has kept. */
  readonly touched = new Set<string>();
  readonly keptSeeds = new Set<string>();
  /** The parts of its request that named a round of ours. */
  readonly keptMentions = new Set<string>();
  /** The series to which it has added a round. */
  readonly played = new Set<SeriesState>();
  /** The commitment that stood for the bet which it answers. */
  offer: SeriesState | undefined;
  /** The bet that the last document posted, if this reading shows its result. */
  posted: Stamp | undefined;
  /** What was in play before it. */
  before: SeriesState[] = [];
  private created = 0;

  constructor(
    readonly transaction: Transaction,
    readonly visit: Visit,
    readonly reading: Reading,
    via?: Via,
  ) {
    const { site } = transaction;
    this.site = site;
    this.stamp = { seq: ++site.seq, time: reading.time };
    this.via = via ?? (reading.direction === 'shown' ? 'screen' : 'network');
    const last = site.requests.findLast(({ page, refused }) => page === visit.page && !refused);
    this.cause = reading.request && reading.request.intent !== 'query' ? reading.request : last;
    if (Math.abs(reading.time - site.quota.since) > HOUR_MS)
      site.quota = { since: reading.time, begun: 0, unplayed: 0 };
  }

  get rotating(): boolean {
    return (this.reading.request ?? this.cause)?.intent === 'rotate';
  }

  /** Whether the reading gives a round as it is played. */
  get givesRound(): boolean {
    return (
      this.reading.direction === 'received' && this.reading.statements.some(({ rounds, recap }) => rounds && !recap)
    );
  }

  /** Whether this document, or its origin, has begun all the series that it may. */
  get exhausted(): boolean {
    const { begun, unplayed } = this.site.quota;
    return (
      this.visit.unplayed >= LIMITS.unplayedSeries || begun >= LIMITS.seriesAnHour || unplayed >= LIMITS.unplayedAnHour
    );
  }

  /** What the reading says beside this seed. */
  statementOf(seed: string): Statement | undefined {
    return this.reading.statements.find(({ serverSeed, opens, salt }) => serverSeed === seed && (opens ?? salt));
  }

  /** The hashes that a seed of this reading opens. */
  hashesOf(seed: string): readonly string[] {
    const opens = this.statementOf(seed)?.opens;
    return opens ? [opens] : commitmentsOf(seed);
  }

  isSeedOf(seed: string | undefined, hash: string | undefined): boolean {
    return seed !== undefined && hash !== undefined && this.hashesOf(seed).includes(hash);
  }

  noteHabit(habit: keyof Habits): void {
    this.site.habits = { ...this.site.habits, [habit]: true };
  }

  dropHabit(habit: keyof Habits): void {
    delete this.site.habits?.[habit];
  }

  /** A series that is played is no part of a flood. */
  countAsPlayed(): void {
    for (const counts of [this.visit, this.site.quota]) counts.unplayed = Math.max(0, counts.unplayed - 1);
  }

  /** Undefined once too many have begun. Ids sort as their series began, and come out the same in a rebuild. */
  create(statement: Statement): SeriesState | undefined {
    if (this.exhausted) return undefined;
    const { site, stamp, reading } = this;
    for (const counts of [this.visit, site.quota]) counts.unplayed++;
    site.quota.begun++;
    const unique = sha256Text(`${site.origin} ${stamp.seq} ${stamp.time} ${this.created}`).slice(0, 10);
    const id = `${stamp.seq.toString(36).padStart(9, '0')}-${(this.created++).toString(36).padStart(2, '0')}${unique}`;
    const state = this.transaction.create({ id, source: 'captured', origin: site.origin, operator: reading.operator });
    state.page = this.visit.page;
    this.name(state, statement);
    return state;
  }

  /** Joins the names that the screen and the network each give a series. */
  name(state: SeriesState, { gameId, tableId, game, rounds }: Statement): void {
    const { header } = state;
    if (state.serves === undefined) header.gameId ??= gameId;
    const { operator, statements } = this.reading;
    if (state.rounds === 0 && header.operator === undefined && operator !== undefined) {
      header.operator = operator;
      const hash = state.commitment?.hash;
      if (hash && !statements.some(({ commitment }) => commitment === hash)) this.note(state, { lookalike: true });
    }
    state.tableId ??= tableId;
    // A name that comes with a result could have been chosen to suit it, so it stays with that round.
    if (state.rounds === 0 && !rounds) header.game ??= game;
    if (header.gameId !== undefined) addKey(state, idKey(header.gameId));
    this.transaction.touch(state);
    this.touched.add(header.id);
  }

  append(state: SeriesState, event: SeriesEvent): void {
    this.transaction.append(state, event);
    this.touched.add(state.header.id);
    if (event.kind === 'round') this.played.add(state);
    if (event.kind === 'reveal' || event.kind === 'stray-seed') this.keptSeeds.add(event.seed);
  }

  /** Stores the values that differ from the series' latest, and those in `always`. */
  note(state: SeriesState, status: Status, always: Status = {}): void {
    const changed = Object.entries(status).filter(([key, value]) => value !== undefined && state.status[key] !== value);
    if (changed.length === 0 && !Object.values(always).some(Boolean)) return;
    if (!status.overflow && !status.ended && this.isFlooded(state)) return;
    this.append(state, { kind: 'status', ...this.stamp, ...Object.fromEntries(changed), ...always });
  }

  /** Whether the series has had all the events that it may have before its next round. If so, it cannot pass. */
  isFlooded(state: SeriesState): boolean {
    if (state.idle >= LIMITS.idleEvents) this.note(state, { overflow: true });
    return state.idle >= LIMITS.idleEvents;
  }

  /** Makes a series the likeliest one for whatever this document says next. */
  bringIntoPlay(state: SeriesState): void {
    const [{ site }, { page, tab }, { id }] = [this, this.visit, state.header];
    // Each tab keeps its own mention, so that a table open in two is in play in both.
    site.inPlay = site.inPlay.filter((mention) => mention.id !== id || mention.tab !== tab);
    keepLatest(site.inPlay, { id, page, tab }, LIMITS.inPlay);
    this.concerned.add(state);
  }

  retire({ header: { id } }: SeriesState): void {
    const { site } = this;
    const tab = site.inPlay.findLast((mention) => mention.id === id)?.tab;
    site.inPlay = site.inPlay.filter((mention) => mention.id !== id);
    if (tab !== undefined) keepLatest(site.retired, { id, tab }, LIMITS.retired);
  }
}
