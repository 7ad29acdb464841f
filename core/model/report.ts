import type { Examination, RoundReport, WorkingStep } from './audit';
import type { Series } from './series';
import type { StampReport } from './stamp-report';
import type { ExporterAccount } from './verification';

/** All that a report says of one series. */
export interface ReportItem {
  series: Series;
  examination: Examination;
  /** The rounds to show, each with its arithmetic: the first that differ, then the first of the rest. */
  shown: { report: RoundReport; working: WorkingStep[] }[];
  /** How the seed gives the commitment. Absent for a chain of several links, and for Keccak. */
  hashing?: { algorithm: 'sha256' | 'sha512'; encoding: 'text' | 'hex'; digest: string };
  stamps: StampReport[];
  exporter?: ExporterAccount;
}
