// A long run of one trial on random sites: npx tsx scripts/checks/sites.ts TRIAL GAMES [FIRST_SITE] [GAMES_A_SITE]
import { runTrial } from '../../test/sites/trials';

/** The store holds only plain values, and Node's own copying is a sixth of the whole run. */
function copy(value) {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(copy);
  const copied = {};
  for (const key in value) copied[key] = copy(value[key]);
  return copied;
}
globalThis.structuredClone = copy;

const [trial, wanted, first = '0', gamesASite] = process.argv.slice(2);
const counts: Record<string, number> = {};
let [games, failures, number] = [0, 0, Number(first)];

function count(outcome: string): void {
  counts[outcome] = (counts[outcome] ?? 0) + 1;
  games++;
}

const report = (): void =>
  console.log(JSON.stringify({ trial, sites: number - Number(first), games, failures, counts }));

while (games < Number(wanted)) {
  const failure = await runTrial(trial, number++, count, gamesASite && Number(gamesASite));
  if (failure) console.log(`${++failures}. ${failure.message.replaceAll('\n', ' ').slice(0, 300)}`);
  if (number % 100 === 0) report();
}
report();
process.exitCode = failures > 0 ? 1 : 0;
