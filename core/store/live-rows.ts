import type { SeriesEntry } from '../model/entry';
import { rowOf, type SeriesRow } from '../model/snapshot';
import { onStoreChange } from './changes';
import { getEntry } from './read';

export const storedRow = (entry: SeriesEntry): SeriesRow => ({
  ...rowOf(entry, entry.audit, entry),
  terms: entry.terms,
});

/** The rows of a list, kept up to date by reading only the series that change. A bet may be one series in 100,000. */
export class LiveRows {
  private readonly rows = new Map<string, SeriesRow>();
  private sorted: readonly SeriesRow[] | undefined;
  private readonly changed = new Set<string>();
  private readonly stopListening: () => void;
  private reading: Promise<unknown> = Promise.resolve();

  /** Made before the first rows are read, so that no change falls between. */
  constructor(onChange: () => void) {
    this.stopListening = onStoreChange((ids) => {
      for (const id of ids) this.changed.add(id);
      onChange();
    });
  }

  /** How many series {@link current} has yet to read. */
  get changes(): number {
    return this.changed.size;
  }

  add(rows: readonly SeriesRow[]): void {
    for (const row of rows) this.rows.set(row.id, row);
    this.sorted = undefined;
  }

  /** Newest first. */
  async current(): Promise<readonly SeriesRow[]> {
    const read = (): Promise<void> => this.readChanges();
    this.reading = this.reading.then(read, read);
    await this.reading;
    this.sorted ??= [...this.rows.values()].sort((a, b) => b.created - a.created);
    return this.sorted;
  }

  close(): void {
    this.stopListening();
  }

  private async readChanges(): Promise<void> {
    const ids = [...this.changed];
    if (ids.length === 0) return;
    this.changed.clear();
    const entries = await Promise.all(ids.map(getEntry)).catch((error: unknown): never => {
      for (const id of ids) this.changed.add(id);
      throw error;
    });
    for (const id of ids) this.rows.delete(id);
    this.add(entries.filter((entry) => entry !== undefined).map(storedRow));
  }
}
