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
function samplesIn(series: Series, most: number): Sample[] {
  const record = assemble(series);
  const { reveal } = openCommitment(record);
  if (!reveal) return [];
  const proposal = new Proposal(record, reveal.seed);
  return record.groups.flatMap((group) => {
    if (group.first.remembered || (!group.isDeal && group.first.outcome === undefined)) return [];
    const schemes = declaredScheme(record, group.first)?.schemes.slice();
    return samplesOf(proposal, group)
      .slice(0, most)
      .map((sample) => ({ ...sample, schemes }));
  });
}

export interface Agreement {
  /** Beyond what the search for a rule spent. */
  bits: number;
  /** The rounds that follow from the seeds. */
  held: number;
}

const NONE: Agreement = { bits: 0, held: 0 };

function agreementOf(samples: readonly Sample[], recipes: readonly Recipe[]): Agreement {
  const [first] = samples;
  if (!first) return NONE;
  const dealersOf = dealersBySeed(recipes);
  if (first.deal) {
    const deals = samples.slice(-MOST_DEALS);
    const fit = fitLayout(deals, shufflingRules(first, recipes), dealersOf);
    return fit && fit.bits > fit.cost ? { bits: fit.bits - fit.cost, held: fit.whole } : NONE;
  }
  const fit = fitRule(samples, candidateRules(first, recipes), dealersOf);
  if (!fit || fit.bits <= fit.cost) return NONE;
  // A field that tells the result of the round before agrees on all but the first round of each game.
  const later = samples.filter(({ series }, at) => series === samples[at - 1]?.series);
  const failedFirst = fit.failed - (fitRule(later, [fit.rule], dealersOf)?.failed ?? 0);
  if (failedFirst * 2 >= samples.length - later.length) return NONE;
  return { bits: fit.bits - fit.cost, held: samples.length - fit.failed };
}

/** The first rounds of a site's latest games, by their kind. */
export function poolsOf(all: readonly Series[], recipes: readonly Recipe[], games: number, rounds: number): Sample[][] {
  const pools: Sample[][] = [];
  for (const sample of all.slice(-games).flatMap((series) => samplesIn({ ...series, recipes: [...recipes] }, rounds))) {
    const pool = pools.find(([first]) => first && isSameSubject(first.subject, sample.subject));
    if (pool) pool.push(sample);
    else pools.push([sample]);
  }
  return pools;
}

/** How well a site's latest games follow from their seeds. */
export function agreement(all: readonly Series[], recipes: readonly Recipe[]): Agreement {
  const pools = poolsOf(all, recipes, LATEST_SERIES, FIRST_ROUNDS);
  // Games from before a field was seen agree with nothing, so the latest are also tried by themselves.
  const fromEachEnd = (pool: Sample[]): Agreement => {
    const ids = [...new Set(pool.map(({ series }) => series))];
    const lengths = [1, 2, 4, 8, 16, 32].filter((length) => length < ids.length);
    const tails = lengths.map((length) => pool.filter(({ series }) => ids.slice(-length).includes(series)));
    return tails
      .map((tail) => agreementOf(tail, recipes))
      .map(({ bits, held }) => ({ bits: bits - Math.log2(tails.length + 1), held }))
      .reduce((best, other) => (other.bits > best.bits ? other : best), agreementOf(pool, recipes));
  };
  return pools.map(fromEachEnd).reduce((a, b) => ({ bits: a.bits + b.bits, held: a.held + b.held }), NONE);
}
