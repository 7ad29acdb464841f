import { exporterAudit } from '../../../core/exports/proof';
import type { Audit, RoundReport } from '../../../core/model/audit';
import type { SeriesEntry } from '../../../core/model/entry';
import { hasAlert } from '../../../core/model/findings';
import type { SeriesHeader } from '../../../core/model/series';
import type { SeriesRow } from '../../../core/model/snapshot';
import { gapsOf, stripOf } from '../../../core/ui/app/series/marks';
import type { ShownRound, Snapshot } from '../../../core/ui/app/series/source';
import { SERIES_GONE } from '../../../core/ui/app/words';
import type { Inspection } from '../../../core/ui/components/series-details';
import { firstToShow } from '../../../core/ui/order';
import { timelineOf } from '../../../core/ui/sentences/timeline';

type Standing = Pick<SeriesEntry, 'created' | 'eventCount' | 'unseen'>;

const UNSTORED: Standing = { created: 0, eventCount: 0, unseen: false };

let inspection: Inspection | undefined;

/** The series that the page is showing. */
export function shown(): Inspection {
  if (!inspection) throw new Error(SERIES_GONE);
  return inspection;
}

export function rowOf(header: SeriesHeader, audit: Audit, { created, eventCount, unseen } = UNSTORED): SeriesRow {
  const { id, source, origin, game, gameId } = header;
  // Damage to a series' events is known only to its audit.
  const damaged = header.damaged ?? audit.findings.find(({ code }) => code === 'record-damaged')?.count;
  const { verdict, rounds, commitment, scheme } = audit;
  return {
    id,
    source,
    origin,
    game,
    gameId,
    damaged,
    verdict,
    alert: hasAlert(audit.findings),
    rounds,
    commitment,
    scheme,
    created,
    eventCount,
    unseen,
  };
}

export function show(next: Inspection, standing?: Standing): Snapshot {
  inspection = next;
  const { series, examination, stamps = [] } = next;
  const { events, ...header } = series;
  const { audit, statuses } = examination;
  const gaps = gapsOf(examination);
  return {
    header,
    row: rowOf(header, audit, standing),
    audit,
    exporter: exporterAudit(series),
    stamps,
    timeline: timelineOf(events, statuses.length),
    statuses,
    gaps,
    gapCount: gaps.reduce((sum, gap) => sum + gap, 0),
    strip: stripOf(statuses, gaps),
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
