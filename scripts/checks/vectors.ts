// Runs the operators' published rounds, and every rounds file under a folder if one is given, through the built command:
// as they are, then with each outcome altered.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PUBLISHED_ROUNDS } from '../../test/fixtures/published-rounds';
import { fairWitness } from '../../test/harness/command';

/** Its shuffle is unpublished, so a deck that no candidate explains is not a mismatch. */
const UNCONFIRMED = /^cardentropy\//;
/** Here another order may be the same outcome, so a member has to change. */
const SETS = /\/(mines|keno|dragontower|moles)$/;
const OTHER_WORD = { heads: 'tails', tails: 'heads', rock: 'paper', paper: 'rock', scissors: 'rock', AS: 'KH' };

function alteredValue(value, step: number) {
  if (typeof value === 'number') return value === 0 ? 1 : value - 1;
  if (value.startsWith('0x')) return value.slice(0, -1) + (value.endsWith('0') ? '1' : '0');
  // Upwards, because some schemes rightly accept one hundredth less.
  if (/^\d+\.\d+$/.test(value)) return (Number(value) + step).toFixed(value.split('.')[1].length);
  return OTHER_WORD[value] ?? (/^\w+[CDHS]$/.test(value) ? 'AS' : value === 'red' ? 'blue' : 'red');
}

/** The smallest change that makes another outcome of the same shape. */
function altered(outcome, scheme, step: number) {
  if (typeof outcome !== 'object') return alteredValue(outcome, step);
  const [key, last] = Object.entries(outcome).at(-1);
  if (!Array.isArray(outcome)) return { ...outcome, [key]: altered(last, scheme, step) };
  if (SETS.test(scheme) && typeof last === 'number') {
    let absent = /keno|liqd/.test(scheme) ? 1 : 0;
    while (outcome.includes(absent)) absent++;
    return outcome.with(-1, absent);
  }
  const isDeck = scheme.includes('shuffle') || scheme.endsWith('/deck');
  return isDeck ? outcome.with(-1, outcome.at(-2)).with(-2, last) : outcome.with(-1, altered(last, scheme, step));
}

function verify(file, input?) {
  const { status, stdout, stderr } = fairWitness(['verify', file, '--json'], input);
  assert.notEqual(status, 2, stderr || stdout);
  return { status, ...JSON.parse(stdout) };
}

const jsonLines = (rows) => rows.map((row) => JSON.stringify(row)).join('\n');

function check(name, lines, honest) {
  assert.deepEqual(honest.rounds, { matched: lines.length, mismatched: 0, unchecked: 0 }, name);
  assert.notEqual(honest.verdict, 'mismatch', name);

  const mismatched = lines.filter(({ scheme }) => !UNCONFIRMED.test(scheme)).length;
  const [nearest, rigged] = [0.01, 0.02].map((step) => {
    const rows = lines.map((line) => ({ ...line, outcome: altered(line.outcome, line.scheme, step) }));
    return verify('-', jsonLines(rows));
  });
  // One hundredth more may be a multiplier that was rounded and not cut. That is no match, and no mismatch either.
  const excused = nearest.findings.filter(({ hints }) => hints?.[0]?.slip === 'multiplier-rounded');
  const rounded = excused.reduce((sum, { level, count }) => sum + (level === 'incomplete' ? count : 0), 0);
  assert.deepEqual([nearest.rounds.matched, nearest.rounds.mismatched], [0, mismatched - rounded], `${name}, altered`);
  assert.deepEqual(rigged.rounds, { matched: 0, mismatched, unchecked: lines.length - mismatched }, `${name}, altered`);
  assert.equal(rigged.status, mismatched > 0 ? 1 : 3, `${name}, altered`);
  console.log(`${name}: ${lines.length} match; altered, ${mismatched} mismatch and none match`);
}

for (const round of PUBLISHED_ROUNDS) check(round.scheme, [round], verify('-', jsonLines([round])));

const folder = process.argv[2];
const files = folder ? readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.jsonl')) : [];
assert.ok(!folder || files.length > 0, `No rounds files in ${folder}`);

for (const name of files.sort()) {
  const lines = readFileSync(join(folder, name), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  check(name, lines, verify(join(folder, name)));
}
