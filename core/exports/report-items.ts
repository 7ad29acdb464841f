import { examine } from '../examine';
import { workingOf } from '../judge/working';
import { type Audit, type Examination, ROUND_STATUSES } from '../model/audit';
import type { ReportItem } from '../model/report';
import type { Series } from '../model/series';
import { COMMITMENT_RULES, SHA256_TEXT } from '../schemes/commitments';
import { findScheme } from '../schemes/registry';
import { withStampFindings } from '../stamps/findings';
import { exporterAudit } from './proof';
import { stampsOf } from './stamps';

/** A report is for reading, so it draws this many rounds of a series. The proof and the CSV hold them all. */
const MOST_ROUNDS = 30;
const OPENSSL_NAMES: Readonly<Record<string, 'sha256' | 'sha512'>> = { 'SHA-256': 'sha256', 'SHA-512': 'sha512' };

function roundsToShow({ statuses }: Examination): number[] {
  const indices: number[] = [];
  for (const status of ['mismatched', 'unchecked', 'matched'] as const) {
    const code = ROUND_STATUSES.indexOf(status);
    for (
      let at = statuses.indexOf(code);
      at >= 0 && indices.length < MOST_ROUNDS;
      at = statuses.indexOf(code, at + 1)
    ) {
      indices.push(at);
    }
  }
  return indices;
}

function hashingOf(series: Series, { scheme, serverSeed, commitment, lines }: Audit): ReportItem['hashing'] {
  if (serverSeed === undefined) return undefined;
  const known = scheme === undefined ? undefined : findScheme(scheme, series.recipes)?.commitment;
  const opening = COMMITMENT_RULES.find((rule) => rule.commit(serverSeed) === commitment);
  const rule = (lines.seed === 'yes' ? opening : undefined) ?? known ?? SHA256_TEXT;
  // A salted seed, or one hashed as a number, is not what the report's command would print.
  if (lines.seed === 'yes' && commitment !== undefined && !opening) return undefined;
  const [algorithm, digest] = [OPENSSL_NAMES[rule.algorithm], rule.commit(serverSeed)];
  if (!algorithm || !digest || (rule.chained && digest !== commitment)) return undefined;
  return { algorithm, encoding: rule.encoding, digest };
}

async function reportItem(series: Series, rootsPem: readonly string[]): Promise<ReportItem> {
  const stamps = await stampsOf(series, rootsPem);
  const examined = examine(series);
  const examination = { ...examined, audit: withStampFindings(examined.audit, stamps) };
  const bare = { ...series, events: series.events.filter((event) => event.kind !== 'round') };
  const shown = roundsToShow(examination)
    .map(examination.report)
    .map((report) => ({ report, working: workingOf(bare, report) }));
  const hashing = hashingOf(series, examination.audit);
  return { series, examination, shown, hashing, stamps, exporter: exporterAudit(series) };
}

/** Works out all that `renderReport` shows. */
export async function reportItems(series: readonly Series[], rootsPem: readonly string[] = []): Promise<ReportItem[]> {
  const items: ReportItem[] = [];
  for (const each of series) items.push(await reportItem(each, rootsPem));
  return items;
}
