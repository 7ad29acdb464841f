// Runs the built command on files that do not name their rule: each rule of an NDJSON file whose lines have a `rule`,
// then a hundred rounds of it from the tests' own implementation, as they are and with one altered.
import { readFileSync } from 'node:fs';
import { fairWitness } from '../../test/harness/command';
import { altered, PUBLISHED, roundsOf, without } from '../../test/unit/files/unnamed-rules';

const ALTERED_LINE = 57;
const [file, only] = process.argv.slice(2);
const lines = readFileSync(file, 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

function check(name: string, rows, isRight: (result) => boolean): void {
  const began = performance.now();
  const { stdout } = fairWitness(['verify', '-', '--json'], rows.map((row) => JSON.stringify(row)).join('\n'));
  const result = JSON.parse(stdout);
  const rules = result.rules.map(({ state, scheme }) => `${state} ${scheme ?? ''}`).join(', ');
  const seconds = ((performance.now() - began) / 1000).toFixed(1);
  console.log(`${isRight(result) ? 'ok  ' : 'FAIL'} ${name}: ${result.verdict}, ${rules}, ${seconds} s`);
  if (!isRight(result)) process.exitCode = 1;
}

const isReproduced = ({ verdict }) => verdict === 'reproduced';
const isShort = ({ verdict, rules }) => verdict === 'incomplete' && rules[0]?.state === 'likely';
const namesTheLine = ({ rounds, findings }) => rounds.mismatched === 1 && findings[0].line === ALTERED_LINE;

for (const rule of new Set<string>(lines.map((line) => line.rule).filter((name) => !only || name === only))) {
  const rows = without(
    lines.filter((line) => line.rule === rule),
    'rule',
  );
  // A line with no commitment is Incomplete however it matches, and six spins cannot settle any rule.
  const isWheel = rows.every(({ outcome }) => Number.isInteger(outcome) && outcome < 40);
  check(rule, rows, isWheel ? isShort : ({ rounds }) => rounds.matched === rows.length);
  const committed = rows.filter(({ commitment }) => commitment);
  if (committed.length < rows.length) check(`${rule}, with commitments`, committed, isReproduced);

  if (!PUBLISHED[rule]) continue;
  const hasNonce = rows[0].nonce !== undefined;
  const own = roundsOf(PUBLISHED[rule], hasNonce ? { each: 100, name: rule } : { series: 100, each: 1, name: rule });
  const hundred = hasNonce ? own : without(own, 'nonce');
  check(`${rule}, 100 rounds`, hundred, isReproduced);
  check(`${rule}, one altered`, altered(hundred, ALTERED_LINE), namesTheLine);
}
