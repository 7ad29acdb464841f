import { examine } from '../../examine';
import { stampsOf } from '../../exports/stamps';
import { workingOf } from '../../judge/working';
import type { RoundReport } from '../../model/audit';
import type { RoundEvent } from '../../model/events';
import type { Series } from '../../model/series';
import { BUILT_IN_RECIPES } from '../../schemes/operators';
import { withStampFindings } from '../../stamps/findings';
import type { Inspection } from '../components/series-details';
import { foundRulesOf } from '../sentences/found-rule';

/** What the seeds give for a hand that was not seen, under whatever the audit takes this game's scheme to be. */
export function unseenDeal(series: Series, nonce: number): RoundReport {
  const seq = series.events.at(-1)?.seq ?? 0;
  const round: RoundEvent = { kind: 'round', seq, time: 0, began: seq, nonce };
  return examine({ ...series, events: [...series.events.filter(({ kind }) => kind !== 'round'), round] }).report(0);
}

/** Audits a series with all that its view needs. A worker can call it. `roots`: the user's time-stamp roots. */
export async function inspect(series: Series, roots: readonly string[]): Promise<Inspection> {
  const examination = examine(series);
  const stamps = await stampsOf(series, roots);
  const unread = !series.events.some((event) => event.kind === 'round' && !event.remembered);
  return {
    series,
    examination: { ...examination, audit: withStampFindings(examination.audit, stamps) },
    working: (report) => workingOf(series, report),
    stamps,
    // At an operator's own site its rules are published, not found.
    rules: foundRulesOf(examination.audit, [...(series.recipes ?? []), ...(series.operator ? [] : BUILT_IN_RECIPES)]),
    deal: unread && examination.audit.serverSeed !== undefined ? (nonce) => unseenDeal(series, nonce) : undefined,
  };
}
