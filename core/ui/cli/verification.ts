import type { Line } from '../../model/audit';
import type { TextNote } from '../../model/text-note';
import { VERDICTS } from '../../model/verdict';
import type { PlacedFinding, SeriesResult, Verification } from '../../model/verification';
import { describePlace } from '../input-errors';
import { worstFirst } from '../order';
import { factsOf } from '../report/facts';
import { describeExporter, MISMATCH_SCOPE } from '../report/scope';
import { describeFinding, findingLabel } from '../sentences/findings';
import { describeHint } from '../sentences/hints';
import { showInvisible } from '../sentences/invisible';
import { describeStamp, stampTitle } from '../sentences/stamps';
import { describeUnused, UNSURE_TEXT } from '../sentences/text-notes';
import { describeTally, plainLines, verdictName, verdictSummary } from '../sentences/verdicts';
import { counted, number } from '../sentences/words';
import { describeRules } from './rules';
import { columns, type Screen, wrap } from './terminal';

const MARKS: Readonly<Record<Line, string>> = { yes: '✓', no: '✗', waiting: '…', unknown: '?' };
/** Up to this many series are all shown in full. Of more, only those that did not pass are. */
const FEW = 3;
const MOST_SERIES = 10;
const OF_ONE_CODE = 5;

function findingLines(findings: readonly PlacedFinding[], { width }: Screen): string[] {
  const seen = new Map<string, number>();
  const first = findings.filter(
    ({ code }) => (seen.set(code, (seen.get(code) ?? 0) + 1).get(code) ?? 0) <= OF_ONE_CODE,
  );
  const lines = first.flatMap((finding) => {
    const place = finding.round !== undefined && finding.line ? `, line ${finding.line}` : '';
    const text = `${findingLabel(finding)}${place}: ${describeFinding(finding)} [${finding.code}]`;
    const hints = (finding.hints ?? []).map((hint) => wrap(describeHint(hint), '      ', width));
    return [`  - ${wrap(text, '    ', width).trimStart()}`, ...hints];
  });
  return first.length < findings.length ? [...lines, '  - More like these are listed by --json.'] : lines;
}

function seriesText(result: SeriesResult, screen: Screen): string {
  const { paint, width } = screen;
  const { verdict, stamps = [], exporter } = result;
  const notes = [
    ...stamps.map((stamp) => `${stampTitle(stamp)}: ${showInvisible(describeStamp(stamp))}`),
    ...(exporter ? [describeExporter(exporter)] : []),
    ...(exporter && verdict === 'mismatch' ? [MISMATCH_SCOPE] : []),
  ];
  return [
    `${paint(verdict, verdictName(verdict))}: ${verdictSummary(result)}`,
    paint('dim', `  ${[describePlace(result), describeTally(result)].filter(Boolean).join(' · ')}`),
    ...plainLines(result).map(
      ({ state, text, isOrder }) => `  ${isOrder && state === 'no' ? '–' : MARKS[state]} ${text}`,
    ),
    ...columns(factsOf(result, result).map(([name, value]) => [`  ${name}`, showInvisible(value)])),
    ...findingLines(result.findings, screen),
    ...notes.map((note) => wrap(note, '  ', width)),
  ].join('\n');
}

function noteLines({ isUnsure, unused }: TextNote, { width }: Screen): string[] {
  const lines = [
    isUnsure && `${UNSURE_TEXT} Write each on a line of its own, as “Client seed: …”.`,
    unused.length > 0 && `Not used: ${unused.map(describeUnused).join(', ')}.`,
  ];
  return lines.flatMap((line) => (line ? wrap(line, '', width) : []));
}

export function describeVerification(verification: Verification, screen: Screen): string {
  const { verdict, verdicts, rounds, series, problems, notes } = verification;
  const total = VERDICTS.reduce((sum, each) => sum + verdicts[each], 0);
  const [only] = series;
  if (!only) return '';
  const rules = [...describeRules(verification.rules, screen), ...notes.flatMap((note) => noteLines(note, screen))];
  if (total === 1 && problems.length === 0) return `${[seriesText(only, screen), ...rules].join('\n\n')}\n`;

  const passed = verdicts.reproduced + verdicts.verified;
  const isFew = total <= FEW && problems.length === 0;
  const shown = series
    .filter((result) => isFew || (result.verdict !== 'reproduced' && result.verdict !== 'verified'))
    .sort(worstFirst)
    .slice(0, MOST_SERIES);
  const hidden = total - passed - shown.length;
  const counts = VERDICTS.flatMap((each) => (verdicts[each] > 0 ? `${number(verdicts[each])} ${each}` : []));
  const summary = [
    `${screen.paint(verdict, verdictName(verdict))}: ${counted(total, 'series', 'series')} (${counts.join(', ')})`,
    `  Rounds: ${number(rounds.matched)} matched, ${number(rounds.mismatched)} mismatched, ${number(rounds.unchecked)} unchecked`,
    ...(hidden > 0 ? [`  ${number(hidden)} more that did not pass are not shown here. --json lists them.`] : []),
    ...(problems.length > 0 ? ['  A part of the input could not be read, so it does not pass.'] : []),
  ];
  return `${[...shown.map((result) => seriesText(result, screen)), ...rules, summary.join('\n')].join('\n\n')}\n`;
}

export const describeReading = (file: string, rounds: number, share?: number): string =>
  `Checking ${showInvisible(file)}: ${counted(rounds, 'round')}${share === undefined ? '' : `, ${Math.floor(share * 100)}%`}`;
