import type { RoundEvent } from '../../model/events';

/** By round, what else its line said. It is kept off the round, so that no proof or history can come to hold it. */
export const OTHER_COLUMNS = new WeakMap<RoundEvent, Readonly<Record<string, string>>>();
