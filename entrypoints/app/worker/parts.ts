import type { DatedSeries } from '../../../core/exports/backup';
import type { Command } from '../../../core/model/messages';

export type Parts = Extract<Command, { type: 'save' }>['parts'];

/** Few enough that passing a batch on to the background is no long task for the page. */
const EVENTS_PER_BATCH = 2000;

/** Short series share a batch, and a long one is spread over several. */
export async function* inBatches(all: AsyncIterable<DatedSeries> | Iterable<DatedSeries>): AsyncGenerator<Parts> {
  let batch: Parts = [];
  let room = EVENTS_PER_BATCH;
  for await (const { events, dates, ...header } of all) {
    for (let at = 0; at === 0 || at < events.length; at += EVENTS_PER_BATCH) {
      const part = events.slice(at, at + EVENTS_PER_BATCH);
      // The background also audits each series, which is worth some events.
      const cost = part.length + 10;
      if (cost > room && batch.length > 0) {
        yield batch;
        [batch, room] = [[], EVENTS_PER_BATCH];
      }
      batch.push({ header, dates, events: part, from: at, last: at + EVENTS_PER_BATCH >= events.length });
      room -= cost;
    }
  }
  if (batch.length > 0) yield batch;
}
