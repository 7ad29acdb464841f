import type { Tally } from '../model/audit';
import type { InputProblem } from '../model/input-problem';
import type { RuleReport } from '../model/rule-report';
import type { TextNote } from '../model/text-note';
import { VERDICTS, type Verdict, worstVerdict } from '../model/verdict';
import type { SeriesResult, Verification } from '../model/verification';
import { addTallies, FindingList } from './merge';

/** Characters of JSON that the listed series of one verdict may take. Series past it are only counted. */
const MAX_LISTED_LENGTH = 8_000_000;

const perVerdict = (): Record<Verdict, number> => ({
  mismatch: 0,
  waiting: 0,
  incomplete: 0,
  reproduced: 0,
  verified: 0,
});

/** Sums up any number of series in bounded memory. */
export class Totals {
  rounds: Tally = { matched: 0, mismatched: 0, unchecked: 0 };
  readonly #verdicts = perVerdict();
  readonly #lengths = perVerdict();
  readonly #findings = new FindingList();
  readonly #listed: string[] = [];

  add(result: SeriesResult): void {
    this.rounds = addTallies(this.rounds, result.rounds);
    this.#verdicts[result.verdict]++;
    for (const finding of result.findings) this.#findings.add(finding);
    if (this.#lengths[result.verdict] > MAX_LISTED_LENGTH) return;
    // As text it is small, and holds on to no piece of the file.
    const text = JSON.stringify(result);
    this.#lengths[result.verdict] += text.length;
    this.#listed.push(text);
  }

  finish(problems: InputProblem[], rules: RuleReport[] = [], notes: TextNote[] = []): Verification {
    const worst = VERDICTS.find((verdict) => this.#verdicts[verdict] > 0) ?? 'incomplete';
    return {
      verdict: problems.length > 0 ? worstVerdict(worst, 'incomplete') : worst,
      rounds: this.rounds,
      findings: this.#findings.worstFirst(),
      series: this.#listed.map((text): SeriesResult => JSON.parse(text)),
      verdicts: this.#verdicts,
      problems,
      notes,
      rules,
    };
  }
}
