import { isSameSubject } from '../assemble/groups';
import { declaredScheme } from '../assemble/links';
import { assemble } from '../assemble/record';
import { openCommitment } from '../judge/opening';
import { Proposal } from '../judge/proposal';
import { fitLayout, shufflingRules } from '../learn/fit-layout';
import { candidateRules, fitRule } from '../learn/fit-rule';
import { dealersBySeed, samplesOf } from '../learn/samples';
import type { Sample } from '../model/evidence';
import type { Recipe } from '../model/recipe';
import type { Series } from '../model/series';

const LATEST_SERIES = 48;
const FIRST_ROUNDS = 32;
const MOST_DEALS = 8;

/** The first rounds of a revealed series, on the nonces that the site gives or that counting does. None is searched for. */
function samplesIn(series: Series): Sample[] {
  const record = assemble(series);
  const { reveal } = openCommitment(record);
  if (!reveal) return [];
  const proposal = new Proposal(record, reveal.seed);
  return record.groups.flatMap((group) => {
    if (group.first.remembered || (!group.isDeal && group.first.outcome === undefined)) return [];
    const schemes = declaredScheme(record, group.first)?.schemes.slice();
    return samplesOf(proposal, group)
      .slice(0, FIRST_ROUNDS)
      .map((sample) => ({ ...sample, schemes }));
  });
}

function bitsOf(samples: readonly Sample[], recipes: readonly Recipe[]): number {
  const [first] = samples;
  if (!first) return 0;
  const dealersOf = dealersBySeed(recipes);
  if (first.deal) {
    const fit = fitLayout(samples.slice(-MOST_DEALS), shufflingRules(first, recipes), dealersOf);
    return fit ? Math.max(0, fit.bits - fit.cost) : 0;
  }
  const fit = fitRule(samples, candidateRules(first, recipes), dealersOf);
  if (!fit || fit.bits <= fit.cost) return 0;
  // A field that tells the result of the round before agrees on all but the first round of each game.
  const later = samples.filter(({ series }, at) => series === samples[at - 1]?.series);
  const failedFirst = fit.failed - (fitRule(later, [fit.rule], dealersOf)?.failed ?? 0);
  return failedFirst * 2 >= samples.length - later.length ? 0 : fit.bits - fit.cost;
}

/** How well a site's latest games follow from their seeds, in bits beyond what the search for a rule spent. */
export function agreement(all: readonly Series[], recipes: readonly Recipe[]): number {
  const pools: Sample[][] = [];
  for (const sample of all.slice(-LATEST_SERIES).flatMap((series) => samplesIn({ ...series, recipes: [...recipes] }))) {
    const pool = pools.find(([first]) => first && isSameSubject(first.subject, sample.subject));
    if (pool) pool.push(sample);
    else pools.push([sample]);
  }
  // Games from before a field was seen agree with nothing, so the latest are also tried by themselves.
  const fromEachEnd = (pool: Sample[]): number => {
    const ids = [...new Set(pool.map(({ series }) => series))];
    const lengths = [1, 2, 4, 8, 16, 32].filter((length) => length < ids.length);
    const tails = lengths.map((length) => pool.filter(({ series }) => ids.slice(-length).includes(series)));
    return Math.max(bitsOf(pool, recipes), ...tails.map((tail) => bitsOf(tail, recipes) - Math.log2(tails.length + 1)));
  };
  return pools.reduce((sum, pool) => sum + fromEachEnd(pool), 0);
}
