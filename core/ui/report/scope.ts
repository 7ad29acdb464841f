import type { Source } from '../../model/series';
import type { Verdict } from '../../model/verdict';
import type { ExporterAccount } from '../../model/verification';
import { plainLines, verdictName } from '../sentences/verdicts';

export const ANYONE_CAN_CHECK =
  'Anyone can check whether the seed hashes to the commitment, and whether each result follows from the seeds.';

export const STAMP_SCOPE = 'A time-stamp shows that the hash existed by then, not who issued it.';

export const MISMATCH_SCOPE =
  'A mismatch shows that this record disagrees with itself. Only the site’s own record shows that the site sent these values.';

/** What the order of events rests on. */
export const RECORD_SCOPE: Readonly<Record<Source, string>> = {
  captured: 'The order of events, and that the site sent them, rest on the record of the browser that exported this.',
  restored: 'The order of events, and that the site sent them, rest on a record that was restored from a backup.',
  proof: 'The order of events, and that the site sent them, rest on the record of whoever exported the proof.',
  file: 'These values were typed or imported. Nothing shows when they were first seen, or that a site sent them.',
  recording: 'The order of events, and that the site sent them, rest on a recording from a browser’s developer tools.',
};

export function scopeOf(source: Source, verdict: Verdict, stamped: boolean): string[] {
  const parts = [
    ANYONE_CAN_CHECK,
    RECORD_SCOPE[source],
    verdict === 'mismatch' && MISMATCH_SCOPE,
    stamped && STAMP_SCOPE,
  ];
  return parts.filter((part) => part !== false);
}

/** What a proof's exporter says it witnessed, kept apart from what was checked. */
export function describeExporter(account: ExporterAccount): string {
  const witnessed = plainLines(account)[0]?.text.toLowerCase();
  return `By the exporter’s own record: ${witnessed}, and the verdict is ${verdictName(account.verdict)}. The order of events is their word, and cannot be checked from the file.`;
}
