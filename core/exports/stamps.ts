import type { Series } from '../model/series';
import type { StampReport } from '../model/stamp-report';
import { hasStamp } from '../stamps/findings';

/** Checks a series' time-stamps. The code for that is large, so it is loaded only when there is one. */
export async function stampsOf(series: Series, rootsPem: readonly string[]): Promise<StampReport[]> {
  return hasStamp(series) ? (await import('../stamps/check')).checkStamps(series, rootsPem) : [];
}
