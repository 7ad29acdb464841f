import type { Audit, Tally } from './audit';
import type { Finding } from './findings';
import type { InputProblem } from './input-problem';
import type { RuleReport } from './rule-report';
import type { SeriesHeader, Source } from './series';
import type { StampReport } from './stamp-report';
import type { TextNote } from './text-note';
import type { Verdict } from './verdict';

export interface Place {
  file?: string;
  line?: number;
}

export type PlacedFinding = Finding & Place;

/** What a proof's events come to if its exporter's word is taken for how they were recorded. */
export interface ExporterAccount extends Audit {
  source: Source;
}

/** The judgement of one series of the input. */
export interface SeriesResult extends Audit, Place, Pick<SeriesHeader, 'source' | 'origin' | 'game' | 'gameId'> {
  findings: PlacedFinding[];
  stamps?: StampReport[];
  exporter?: ExporterAccount;
}

/** The judgement of all of the input. */
export interface Verification {
  verdict: Verdict;
  rounds: Tally;
  /** Worst first. Of one code, only the first hundred are listed. */
  findings: PlacedFinding[];
  series: SeriesResult[];
  /** How many series had each verdict, whether or not they are listed. */
  verdicts: Record<Verdict, number>;
  problems: InputProblem[];
  /** How copied text was read. */
  notes: TextNote[];
  /** The rules that were looked for, or that proofs carry. */
  rules: RuleReport[];
}
