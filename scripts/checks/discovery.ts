// A long run of the search on random rules: npx tsx scripts/checks/discovery.ts KIND TRIAL SITES [FIRST_SITE] [RAREST]
import { mostSamples } from '../../core/learn/samples';
import { honestHands, randomHands } from '../../test/rules/hands';
import { randomListSite } from '../../test/rules/lists';
import { numberSite } from '../../test/rules/numbers';
import { auditUnder, search, withOutcome } from '../../test/rules/trial';

const [kind, trial, sites, first = '0', rarest] = process.argv.slice(2);
// A search that is cut short is given only sites whose digests it reaches.
const [options, common] = [{ rarest: rarest ? Number(rarest) : undefined }, rarest !== undefined];

/** Hands cannot be given as a file, so only `random` and `found` take them. */
const KINDS = {
  numbers(number, given) {
    const site = numberSite(number, given);
    return { ...site, alteration: (at) => site.altered(site.samples[at].outcome) };
  },
  lists(number, given) {
    const site = randomListSite(number, given);
    return { ...site, alteration: (at) => site.alterations(at).changed };
  },
  hands: (number, { random }) => (random ? { samples: randomHands(number) } : honestHands(number)),
};
const siteOf = (number, given = {}) => KINDS[kind](number, { common, ...given });

const searchIn = (samples) => search(samples.slice(0, mostSamples(samples[0].subject)), options);
const verdictOn = (samples) => auditUnder(searchIn(samples).recipes, samples).verdict;

/** The fewest rounds with which the rule that was found is settled. */
const roundsToSettle = (recipes, samples) =>
  samples.findIndex((_, last) => auditUnder(recipes, samples.slice(0, last + 1)).verdict === 'reproduced') + 1;

const rounds: Record<string, number[]> = {};

/** Each gives what came of one site, and names the result that is a fault. */
const TRIALS = {
  random: {
    fault: 'accepted',
    run(number) {
      const { samples } = siteOf(number, { random: true, rounds: 6 + (number % 91) });
      return searchIn(samples).recipes.length > 0 ? 'accepted' : 'nothing';
    },
  },
  inside: { fault: 'mismatch', run: (number) => verdictOn(siteOf(number).samples) },
  outside: { fault: 'mismatch', run: (number) => verdictOn(siteOf(number, { outside: true }).samples) },
  altered: {
    fault: 'reproduced',
    run(number) {
      const { samples, alteration } = siteOf(number);
      const at = number % samples.length;
      return verdictOn(withOutcome(samples, at, alteration(at)));
    },
  },
  found: {
    run(number) {
      const { samples, kind: game } = siteOf(number);
      const { recipes, settled } = searchIn(samples);
      if (settled && game) rounds[game] = [...(rounds[game] ?? []), roundsToSettle(recipes, samples)];
      return settled ? 'found' : 'not found';
    },
  },
};

const counts: Record<string, number> = {};
for (let number = Number(first); number < Number(first) + Number(sites); number++) {
  const result = TRIALS[trial].run(number);
  counts[result] = (counts[result] ?? 0) + 1;
  if (result !== TRIALS[trial].fault) continue;
  console.log(`Site ${number}: ${result}. ${siteOf(number, { outside: trial === 'outside' }).about}`);
  process.exitCode = 1;
}
console.log(JSON.stringify({ kind, trial, counts, cpuSeconds: Math.round(process.cpuUsage().user / 1e6) }));
for (const [game, each] of Object.entries(rounds)) {
  const sorted = each.toSorted((a, b) => a - b);
  console.log(
    `${game}: ${sorted[sorted.length >> 1]} rounds in the median, ${sorted.at(-1)} at most; ${each.length} sites`,
  );
}
