import Papa from 'papaparse';
import { EXPORTER, guardCell } from '../decode/files/cell';
import { examine } from '../examine';
import type { Audit, RoundReport } from '../model/audit';
import type { RoundEvent } from '../model/events';
import type { Series } from '../model/series';
import type { Outcome } from '../model/values';

const COLUMNS = [
  'scheme',
  'serverSeed',
  'commitment',
  'salt',
  'clientSeed',
  'nonce',
  'params',
  'outcome',
  'expected',
  'status',
  'partial',
  'seen',
  'strays',
  'doubt',
  'site',
  'game',
  'time',
  'siteNumber',
  'exportedBy',
  'verdict',
  'findings',
] as const;

type Cells = Partial<Record<(typeof COLUMNS)[number], string | number>>;

const exact = (text: string | undefined): string | undefined => (text === undefined ? text : guardCell(text, true));
const safe = (text: string | undefined): string | undefined => (text === undefined ? text : guardCell(text));

function outcomeCell(outcome: Outcome | undefined): string | undefined {
  if (outcome === undefined) return undefined;
  const isDecimal = typeof outcome === 'string' && /^\d+\.\d+$/.test(outcome);
  return guardCell(isDecimal ? outcome : JSON.stringify(outcome));
}

function seriesCells(
  { origin, operator, game, events }: Series,
  { scheme, serverSeed, commitment, clientSeed, lines, verdict, findings }: Audit,
): Cells {
  const codes = new Set(findings.flatMap(({ code, faults = [] }) => [code, ...faults]));
  const isExcused = lines.seed === 'unknown' || (lines.seed === 'no' && verdict !== 'mismatch');
  return {
    scheme: safe(scheme),
    serverSeed: exact(serverSeed),
    commitment: exact(commitment),
    salt: exact(
      events.flatMap((event) => (event.kind === 'commitment' || event.kind === 'reveal' ? (event.salt ?? []) : []))[0],
    ),
    clientSeed: exact(clientSeed),
    site: safe(origin ?? operator),
    game: safe(game),
    // The site's rule of commitment is unknown, or a slip explains the seed, so reading back must not accuse it.
    doubt: serverSeed !== undefined && commitment !== undefined && isExcused ? 'reading' : undefined,
    exportedBy: EXPORTER,
    verdict,
    findings: safe([...codes].join(' ') || undefined),
  };
}

/** Whether an unchecked round, read back without the doubts that it had, might be taken for a mismatch. */
function hasDoubts({ events }: Series, { serverSeed, lines, verdict }: Audit): boolean {
  // A seed that does not open its commitment must read back as the mismatch that it is.
  if (lines.seed === 'no' && verdict === 'mismatch') return false;
  const isDoubtful = (round: RoundEvent): unknown =>
    round.nonce === undefined || round.scheme === undefined || round.doubt || round.open || round.tie;
  return serverSeed !== undefined || events.some((event) => event.kind === 'round' && isDoubtful(event));
}

function roundCells(report: RoundReport, audit: Audit, links: number | undefined, doubts: boolean): Cells {
  const params = links === undefined ? report.params : { ...report.params, links };
  const { status, got, deal, differences } = report;
  const seen = deal ? [...deal.own, ...deal.drawn, ...deal.others] : [];
  const strays = seen.filter((card) => card.status === 'stray');
  const hand = got === undefined && deal?.own.length ? deal.own.map(({ card }) => card) : undefined;
  // Where the fault lies in a later card or another telling, the outcome alone would read back as a pass.
  const outcome =
    (status === 'mismatched' || strays.length > 0) && differences.length === 0 ? undefined : (got ?? hand);
  return {
    scheme: safe(report.scheme ?? audit.scheme),
    clientSeed: report.clientSeed === audit.clientSeed ? undefined : exact(report.clientSeed),
    nonce: report.nonce,
    siteNumber: report.number,
    params: params && guardCell(JSON.stringify(params)),
    outcome: outcomeCell(outcome),
    expected: outcomeCell(report.expected ?? deal?.deck),
    status,
    partial: hand && outcome ? 'true' : undefined,
    seen: deal && safe(seen.map(({ card }) => card).join(' ')),
    strays: deal && safe(strays.map(({ card, expected = '?' }) => `${card} for ${expected}`).join(', ')),
    doubt: outcome !== undefined && (hand || (doubts && status === 'unchecked')) ? 'reading' : undefined,
    time: report.time > 0 && report.time < 8.64e15 ? new Date(report.time).toISOString() : undefined,
  };
}

/** The CSV in pieces, for a caller that writes as it goes. */
export function* csvPieces(all: readonly Series[]): Generator<string> {
  yield `${COLUMNS.join()}\r\n`;
  for (const series of all) {
    const { audit, statuses, report } = examine(series);
    const links = series.events.find((event) => event.kind === 'commitment')?.links;
    const doubts = hasDoubts(series, audit);
    const shared = seriesCells(series, audit);
    const toRow = (cells: Cells): unknown[] => COLUMNS.map((column) => cells[column] ?? shared[column]);
    if (statuses.length === 0) yield `${Papa.unparse([toRow({})])}\r\n`;
    for (let from = 0; from < statuses.length; from += 1000) {
      const length = Math.min(1000, statuses.length - from);
      const rows = Array.from({ length }, (_, offset) =>
        toRow(roundCells(report(from + offset), audit, links, doubts)),
      );
      yield `${Papa.unparse(rows)}\r\n`;
    }
  }
}

/** One row for each round. It is a rounds file, and no cell of it runs or changes in a spreadsheet. */
export function writeCsv(series: readonly Series[]): string {
  return [...csvPieces(series)].join('');
}
