import { FileSeries } from '../assemble/files/file-series';
import { study } from '../examine';
import type { Finding } from '../model/findings';
import type { Recipe } from '../model/recipe';
import { type Verdict, worstVerdict } from '../model/verdict';
import type { Agreement, Said } from '../read/files/sink';
import { allSchemes } from '../schemes/registry';
import { namedAs } from './pooling/unnamed';

const ROUNDS_WEIGHED = 16;

/** A page may show 96.36 as 96.4 or 96.3, and 12.04 as 12.0. */
function isRounding({ got, expected }: Finding): boolean {
  const tenths = Math.round(Number(got) * 100) / 10;
  return Number.isInteger(tenths) && Math.abs(tenths - Number(expected) * 10) < 1;
}

/** How far the seeds give the results of these statements, under the chosen scheme or else the best built-in one. */
export function agreementOf(said: readonly Said[], recipes: readonly Recipe[], scheme: string | undefined): Agreement {
  const input = new FileSeries(recipes);
  for (const { statement, operator } of said.slice(0, ROUNDS_WEIGHED)) input.add(statement, undefined, 0, operator);
  let [bits, verdict]: [number, Verdict] = [0, 'reproduced'];
  let [held, isRounded] = [0, false];
  for (const series of input.series()) {
    const { examination, proposal } = study(scheme ? namedAs(series, scheme, recipes) : series);
    verdict = worstVerdict(verdict, examination.audit.verdict);
    held += examination.audit.rounds.matched;
    isRounded ||= examination.audit.findings.some(isRounding);
    for (const [{ indices }, { declared }] of proposal.methods) {
      const checkable = indices.slice(0, ROUNDS_WEIGHED).filter((index) => proposal.isCheckable(index));
      const agreed = checkable.reduce((sum, index) => sum + proposal.bits(index), 0);
      bits += Math.max(0, agreed - proposal.searchBits - (declared ? 0 : Math.log2(allSchemes().length)));
    }
  }
  return { bits, verdict, held, isRounded };
}
