import type { Audit, RoundReport, WorkingStep } from '../../../model/audit';
import type { Series, SeriesHeader } from '../../../model/series';
import type { SeriesRow } from '../../../model/snapshot';
import type { StampReport } from '../../../model/stamp-report';
import type { ExporterAccount } from '../../../model/verification';
import type { RuleInUse } from '../../sentences/found-rule';
import type { TimelineStep } from '../../sentences/timeline';
import type { StripCell } from './marks';

export interface ShownRound {
  report: RoundReport;
  working: WorkingStep[];
}

/** An examined series without its events: a few bytes a round. */
export interface Snapshot {
  header: SeriesHeader;
  row: SeriesRow;
  audit: Audit;
  /** For a proof: the audit as its exporter's record has it. */
  exporter?: ExporterAccount;
  stamps: readonly StampReport[];
  rules?: readonly RuleInUse[];
  timeline: TimelineStep[];
  statuses: Uint8Array;
  /** The site's own number for each round. */
  numbers: Uint32Array;
  gaps: Uint8Array;
  /** Rounds were missed after the last one, which has that mark. */
  endsInGap: boolean;
  reused: Uint8Array;
  gapCount: number;
  strip: StripCell[];
  /** The first mismatch or alert, else the latest round. */
  first?: ShownRound;
  /** The whole series, where it has a seed and no round was read, so that its deals can be shown. */
  unread?: Series;
}

/** The rounds of a series that is held elsewhere. */
export interface RoundSource {
  round(index: number): Promise<ShownRound>;
  reports(from: number, to: number): Promise<RoundReport[]>;
  /** -1 when no round has it. */
  findNonce(nonce: number): Promise<number>;
}
