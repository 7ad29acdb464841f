import { assemble } from '../assemble/record';
import type { ClientSeedEvent } from '../model/events';
import type { Series } from '../model/series';
import { explainsRounds } from './propose';

/** Whether a string that no label explained is the client seed of a revealed series. */
export function isClientSeedOf(series: Series, event: ClientSeedEvent): boolean {
  const record = assemble({ ...series, events: [event, ...series.events] });
  const seed = record.reveals[0]?.seed;
  return seed !== undefined && seed !== event.seed && explainsRounds(record, seed);
}
