import type { SeriesEvent } from '../model/events';
import type { SeriesHeader } from '../model/series';
import type { LogEntry, SeriesState, SiteState } from '../model/site-state';
import { apply, isFollowed, stateOf } from './series-state';

/** The stored series, as far as assembling reads them. */
export interface StoredSeries {
  state(id: string): Promise<SeriesState | undefined>;
  /** The ids of the series with this key, oldest first. */
  find(key: string): Promise<string[]>;
  events(id: string): Promise<{ events: SeriesEvent[]; damaged: number }>;
}

const NOTHING_STORED: StoredSeries = {
  state: async () => undefined,
  find: async () => [],
  events: async () => ({ events: [], damaged: 0 }),
};

/** The changes to one origin, gathered so that they can be stored all or none. */
export class Transaction {
  readonly log: LogEntry[] = [];
  /** New events by series. A series whose state alone has changed has an empty list. */
  readonly appended = new Map<string, SeriesEvent[]>();
  /** Series whose events have all moved into another. */
  readonly dropped = new Set<string>();
  readonly created = new Set<string>();
  /** What may be done only once it is all on disk. */
  readonly afterStoring: (() => Promise<void>)[] = [];
  private readonly states = new Map<string, SeriesState | undefined>();
  private readonly found = new Map<string, string[]>();

  constructor(
    readonly site: SiteState,
    private readonly stored: StoredSeries = NOTHING_STORED,
  ) {}

  async get(id: string): Promise<SeriesState | undefined> {
    if (!this.states.has(id)) this.states.set(id, await this.stored.state(id));
    return this.dropped.has(id) ? undefined : this.states.get(id);
  }

  /** This origin's series with the key, newest first: those witnessed here, or else the others. */
  async find(key: string, witnessed = true): Promise<SeriesState[]> {
    if (!this.found.has(key)) this.found.set(key, await this.stored.find(key));
    const changed = [...this.appended.keys()].filter((id) => this.states.get(id)?.keys.includes(key));
    const all: SeriesState[] = [];
    for (const id of new Set([...(this.found.get(key) ?? []), ...changed])) {
      const state = await this.get(id);
      if (state && (state.header.origin ?? '') === this.site.origin && isFollowed(state) === witnessed)
        all.unshift(state);
    }
    return all;
  }

  async events(state: SeriesState): Promise<SeriesEvent[]> {
    const { events, damaged } = this.created.has(state.header.id)
      ? { events: [] as SeriesEvent[], damaged: 0 }
      : await this.stored.events(state.header.id);
    if (damaged > 0) state.header.damaged = damaged;
    return events.concat(this.appended.get(state.header.id) ?? []);
  }

  create(header: SeriesHeader): SeriesState {
    const state = stateOf(header);
    this.states.set(header.id, state);
    this.created.add(header.id);
    this.touch(state);
    return state;
  }

  touch({ header: { id } }: SeriesState): SeriesEvent[] {
    const events = this.appended.get(id) ?? [];
    if (!this.dropped.has(id)) this.appended.set(id, events);
    return events;
  }

  append(state: SeriesState, event: SeriesEvent): void {
    this.touch(state).push(event);
    apply(state, event);
  }

  /** Appends an event that no reading gives, so it is logged as it stands. */
  record(state: SeriesState, event: SeriesEvent): void {
    this.append(state, event);
    const { id, source } = state.header;
    if (source === 'captured') this.log.push({ seq: this.site.seq, id, hash: state.commitment?.hash, event });
  }

  drop({ header: { id } }: SeriesState): void {
    this.dropped.add(id);
    this.appended.delete(id);
    this.site.inPlay = this.site.inPlay.filter((mention) => mention.id !== id);
  }
}
