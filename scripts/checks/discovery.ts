// A long run of the search on random rules: npx tsx scripts/checks/discovery.ts TRIAL SITES [FIRST_SITE] [RAREST]
import { numberSite } from '../../test/rules/numbers';
import { auditUnder, search, withOutcome } from '../../test/rules/trial';

const SAMPLES = 96;
const [trial, sites, first = '0', rarest] = process.argv.slice(2);
// A search that is cut short is given only sites whose digests it reaches.
const [options, common] = [{ rarest: rarest ? Number(rarest) : undefined }, rarest !== undefined];

const verdictOn = (samples) => auditUnder(search(samples.slice(0, SAMPLES), options).recipes, samples).verdict;

/** The fewest rounds with which the rule that was found is settled. */
function roundsToSettle(recipes, samples) {
  return samples.findIndex((_, last) => auditUnder(recipes, samples.slice(0, last + 1)).verdict === 'reproduced') + 1;
}

const rounds: Record<string, number[]> = {};

/** Each gives what came of one site, and lists the results that are faults. */
const TRIALS = {
  random: {
    faults: ['accepted'],
    run: (number) =>
      search(numberSite(number, { random: true, rounds: 6 + (number % 91) }).samples, options).recipes.length
        ? 'accepted'
        : 'nothing',
  },
  inside: { faults: ['mismatch'], run: (number) => verdictOn(numberSite(number, { common }).samples) },
  outside: { faults: ['mismatch'], run: (number) => verdictOn(numberSite(number, { common, outside: true }).samples) },
  altered: {
    faults: ['reproduced'],
    run(number) {
      const { samples, altered } = numberSite(number, { common });
      const at = number % samples.length;
      return verdictOn(withOutcome(samples, at, altered(samples[at].outcome)));
    },
  },
  rounds: {
    faults: [],
    run(number) {
      const { samples, kind } = numberSite(number, { common });
      const { recipes, settled } = search(samples.slice(0, SAMPLES), options);
      if (settled) rounds[kind] = [...(rounds[kind] ?? []), roundsToSettle(recipes, samples)];
      return settled ? 'found' : 'not found';
    },
  },
};

const counts: Record<string, number> = {};
for (let number = Number(first); number < Number(first) + Number(sites); number++) {
  const result = TRIALS[trial].run(number);
  counts[result] = (counts[result] ?? 0) + 1;
  if (!TRIALS[trial].faults.includes(result)) continue;
  console.log(`Site ${number}: ${result}. ${numberSite(number, { common, outside: trial === 'outside' }).about}`);
  process.exitCode = 1;
}
console.log(JSON.stringify({ trial, counts, cpuSeconds: Math.round(process.cpuUsage().user / 1e6) }));
for (const [kind, each] of Object.entries(rounds)) {
  const sorted = each.toSorted((a, b) => a - b);
  console.log(
    `${kind}: ${sorted[sorted.length >> 1]} rounds in the median, ${sorted.at(-1)} at most, of ${each.length} sites`,
  );
}
