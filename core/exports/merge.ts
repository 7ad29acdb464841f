import type { Line, Tally } from '../model/audit';
import { Level } from '../model/findings';
import { worstVerdict } from '../model/verdict';
import type { PlacedFinding, SeriesResult } from '../model/verification';

const MOST_OF_A_CODE = 100;
const LINES: readonly Line[] = ['no', 'waiting', 'unknown', 'yes'];

const worstLine = (a: Line, b: Line): Line => (LINES.indexOf(a) <= LINES.indexOf(b) ? a : b);

export function addTallies(a: Tally, b: Tally): Tally {
  return {
    matched: a.matched + b.matched,
    mismatched: a.mismatched + b.mismatched,
    unchecked: a.unchecked + b.unchecked,
  };
}

/** Keeps the first hundred findings of each code. */
export class FindingList {
  readonly #findings: PlacedFinding[] = [];
  readonly #counts = new Map<string, number>();

  add(finding: PlacedFinding): void {
    const count = this.#counts.get(finding.code) ?? 0;
    if (count === MOST_OF_A_CODE) return;
    this.#counts.set(finding.code, count + 1);
    this.#findings.push(finding);
  }

  worstFirst(): PlacedFinding[] {
    return this.#findings.toSorted((a, b) => Level.options.indexOf(a.level) - Level.options.indexOf(b.level));
  }
}

/** The result for two slices of one series. What each says of the series as a whole is said once. */
export function mergeSlices(first: SeriesResult, second: SeriesResult): SeriesResult {
  const findings = new FindingList();
  const general = new Map<string, PlacedFinding>();
  for (const finding of [...first.findings, ...second.findings]) {
    const key = `${finding.code} ${finding.reason} ${finding.scheme}`;
    const isGeneral = finding.round === undefined && finding.nonce === undefined;
    if (isGeneral && general.has(key)) continue;
    if (isGeneral) general.set(key, finding);
    findings.add(finding);
  }
  return {
    ...first,
    verdict: worstVerdict(first.verdict, second.verdict),
    lines: {
      witnessed: worstLine(first.lines.witnessed, second.lines.witnessed),
      seed: worstLine(first.lines.seed, second.lines.seed),
      rounds: worstLine(first.lines.rounds, second.lines.rounds),
    },
    rounds: addTallies(first.rounds, second.rounds),
    cardsSeen: first.cardsSeen + second.cardsSeen,
    cardsCompared: first.cardsCompared + second.cardsCompared,
    findings: findings.worstFirst(),
  };
}
