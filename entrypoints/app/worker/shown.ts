import { exporterAudit } from '../../../core/exports/proof';
import type { RoundReport } from '../../../core/model/audit';
import { rowOf, type Standing } from '../../../core/model/snapshot';
import { endsInGap, gapsOf, reusedOf, stripOf } from '../../../core/ui/app/series/marks';
import type { ShownRound, Snapshot } from '../../../core/ui/app/series/source';
import { SERIES_GONE } from '../../../core/ui/app/words';
import type { Inspection } from '../../../core/ui/components/series-details';
import { firstToShow } from '../../../core/ui/order';
import { timelineOf } from '../../../core/ui/sentences/timeline';

let inspection: Inspection | undefined;

/** The series that the page is showing. */
export function shown(): Inspection {
  if (!inspection) throw new Error(SERIES_GONE);
  return inspection;
}

export function show(next: Inspection, standing?: Standing): Snapshot {
  inspection = next;
  const { series, examination, stamps = [] } = next;
  const { events, ...header } = series;
  const { audit, statuses } = examination;
  const [gaps, reused, isCutShort] = [gapsOf(examination), reusedOf(examination), endsInGap(examination)];
  if (isCutShort) gaps[gaps.length - 1] = 1;
  return {
    header,
    row: rowOf(header, audit, standing),
    audit,
    exporter: exporterAudit(series),
    stamps,
    rules: next.rules,
    timeline: timelineOf(events, statuses.length),
    statuses,
    numbers: Uint32Array.from(statuses, (_, index) => examination.numberOf(index)),
    gaps,
    endsInGap: isCutShort,
    reused,
    gapCount: gaps.reduce((sum, gap) => sum + gap, 0),
    strip: stripOf(statuses, gaps, reused),
    first: statuses.length > 0 ? round(firstToShow(audit, statuses)) : undefined,
    unread: next.deal && series,
  };
}

export function round(index: number): ShownRound {
  const { examination, working } = shown();
  const report = examination.report(Math.min(index, examination.statuses.length - 1));
  return { report, working: working(report) };
}

export function reports(from: number, to: number): RoundReport[] {
  const { examination } = shown();
  const length = Math.min(to, examination.statuses.length) - from;
  return Array.from({ length }, (_, offset) => examination.report(from + offset));
}

export const findNonce = (nonce: number): number => shown().examination.nonces.indexOf(nonce);
