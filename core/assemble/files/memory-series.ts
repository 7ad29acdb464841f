import type { SeriesEvent } from '../../model/events';
import type { SeriesState } from '../../model/site-state';
import type { StoredSeries, Transaction } from '../transaction';

export interface HeldSeries {
  state: SeriesState;
  events: SeriesEvent[];
}

/** Stands in for the store while a recording is filed. */
export class MemorySeries implements StoredSeries {
  readonly held = new Map<string, HeldSeries>();
  private readonly idsByKey = new Map<string, Set<string>>();

  async state(id: string): Promise<SeriesState | undefined> {
    return this.held.get(id)?.state;
  }

  async find(key: string): Promise<string[]> {
    return [...(this.idsByKey.get(key) ?? [])].filter((id) => this.held.has(id)).sort();
  }

  async events(id: string): ReturnType<StoredSeries['events']> {
    return { events: this.held.get(id)?.events ?? [], damaged: 0 };
  }

  async commit(transaction: Transaction): Promise<void> {
    for (const id of transaction.dropped) this.held.delete(id);
    for (const [id, added] of transaction.appended) {
      const state = await transaction.get(id);
      if (!state) continue;
      const events = this.held.get(id)?.events ?? [];
      for (const event of added) events.push(event);
      this.held.set(id, { state, events });
      for (const key of state.keys) this.idsByKey.set(key, (this.idsByKey.get(key) ?? new Set<string>()).add(id));
    }
  }
}
