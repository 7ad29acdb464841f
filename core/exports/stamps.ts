import type { Series } from '../model/series';
import type { StampReport } from '../model/stamp-report';

/** Checks a series' time-stamps. The code for that is large, so it is loaded only when there is one. */
export async function stampsOf(series: Series, rootsPem: readonly string[]): Promise<StampReport[]> {
  const hasStamp = series.events.some(
    (event) => event.kind === 'time-stamp' || (event.kind === 'client-seed' && event.randomness !== undefined),
  );
  return hasStamp ? (await import('../stamps/check')).checkStamps(series, rootsPem) : [];
}
