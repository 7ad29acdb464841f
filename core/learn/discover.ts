import { isSameSubject } from '../assemble/groups';
import type { Sample, Search, SiteKnowledge } from '../model/evidence';
import type { Known, Rule, Subject } from '../model/knowledge';
import type { Recipe } from '../model/recipe';
import { recipeCommitment, ruleNamed } from '../schemes/commitments';
import { tryLayout } from './fit-layout';
import { fitRule } from './fit-rule';
import { joinRecipes, withUsedRecipes } from './found-recipes';
import { dealersBySeed, poolOf } from './samples';
import { type Discovery, roundsNeeded, type SearchOptions } from './search';
import { entryFor, settleAnew } from './settle';

/** One round that a settled rule fails may be rigged, and some other rule would explain it. It takes so many. */
const ROUNDS_TO_DOUBT_A_RULE = 2;

/** What to give `searchRule`, and later `withDiscovery`. */
export interface WantedSearch {
  search: Search;
  /** `first`: no rule is settled. `sister`: the settled one nearly misses. `changed`: it has stopped holding. */
  purpose: 'first' | 'sister' | 'changed';
  samples: Sample[];
  options: SearchOptions;
}

export const isDue = ({ rounds, dueAt, stopped }: Search): boolean => !stopped && rounds >= dueAt;

function commitmentIn(known: readonly Known[]): Recipe['commitment'] | undefined {
  const hashing = known.find((each) => each.topic === 'commitment')?.hashing;
  return recipeCommitment(ruleNamed(hashing));
}

/** The rounds that a settled rule or layout leaves to be explained, if they look like another rule's and not like rigging. */
function unexplainedBy(
  held: Known<'rule' | 'layout'>,
  pool: Sample[],
  recipes: readonly Recipe[],
): Pick<WantedSearch, 'purpose' | 'samples'> {
  const dealersOf = dealersBySeed(recipes);
  const isItsOwn = (samples: Sample[]): boolean => {
    if (held.topic === 'layout') return tryLayout(samples, held.rule, held.layout, dealersOf).fitting > 0;
    const fit = fitRule(samples, held.rules, dealersOf);
    return fit !== undefined && (fit.held + fit.altered + fit.nearMisses) * 3 > samples.length * 2;
  };
  const latest: Sample[] = [];
  for (const id of new Set(pool.map(({ series }) => series).toReversed())) {
    const samples = pool.filter(({ series }) => series === id);
    if (isItsOwn(samples)) break;
    latest.unshift(...samples);
  }
  if (latest.length >= ROUNDS_TO_DOUBT_A_RULE) return { purpose: 'changed', samples: latest };
  const nearMisses = (held.topic === 'rule' && fitRule(pool, held.rules, dealersOf)?.nearMisses) || 0;
  return { purpose: 'sister', samples: nearMisses >= ROUNDS_TO_DOUBT_A_RULE ? pool : [] };
}

/** The search for the site's latest kind of game that is due for one. `own`: the user's recipes for the site. */
export function wantedSearch(knowledge: SiteKnowledge, own: readonly Recipe[] = []): WantedSearch | undefined {
  const search = knowledge.searches?.findLast(isDue);
  if (!search) return undefined;
  const [held, pool] = [entryFor(knowledge.known, search.subject), poolOf(knowledge.samples, search.subject)];
  const options = { commitment: commitmentIn(knowledge.known) };
  if (!held) return { search, purpose: 'first', samples: pool, options };
  return { search, ...unexplainedBy(held, pool, joinRecipes(own, knowledge.recipes)), options };
}

/** Whether the found rule gives rounds that the settled one does not, more than rigging and luck would account for. */
function isBetterSister(held: Known | undefined, found: Rule[], pool: Sample[], recipes: readonly Recipe[]): boolean {
  if (held?.topic !== 'rule') return false;
  const [open, dealersOf] = [pool.filter(({ convicted }) => !convicted), dealersBySeed(recipes)];
  const [before = 0, after = 0] = [held.rules, found].map((rules) => fitRule(open, rules, dealersOf)?.failed);
  return before - after >= ROUNDS_TO_DOUBT_A_RULE;
}

/**
 * A search that stopped where its rounds could not pay for more was cheap, and goes further with each new round.
 * One that ran to its end waits for as many rounds again as there have been.
 */
function searchAfter({ search, samples }: WantedSearch, { tried, recipes }: Discovery): Omit<Search, 'rounds'> {
  const { subject, rounds } = search;
  const wasCheap = tried === 0 || (recipes.length === 0 && (roundsNeeded(samples, Math.log2(tried) + 1) ?? 0) > 0);
  if (wasCheap) return { subject, dueAt: rounds + 1 };
  return { subject, dueAt: 2 * rounds, triedInVain: recipes.length === 0 ? tried : undefined };
}

/** The site's knowledge once a search has ended. It may have changed meanwhile, and every search ends here. */
export function withDiscovery(
  knowledge: SiteKnowledge,
  wanted: WantedSearch,
  discovery: Discovery,
  own: readonly Recipe[] = [],
): SiteKnowledge {
  const { subject } = wanted.search;
  const current = knowledge.searches?.find((search) => isSameSubject(search.subject, subject));
  // The game has been forgotten or settled.
  if (!current) return knowledge;
  const others = knowledge.searches?.filter((search) => search !== current) ?? [];
  const recipes = joinRecipes(joinRecipes(own, knowledge.recipes), discovery.recipes);
  const held = entryFor(knowledge.known, subject);
  const rules = discovery.recipes.map(({ id }) => ({ scheme: id }));
  const pool = poolOf(knowledge.samples, subject);
  const isSister = wanted.purpose === 'sister' && rules.length > 0 && isBetterSister(held, rules, pool, recipes);
  const known = rules.length > 0 && (isSister || !held) ? settleAnew(knowledge, subject, recipes) : knowledge.known;
  if (known !== knowledge.known) {
    const settled = { ...knowledge, known, searches: others };
    return withUsedRecipes(held ? settled : relearning(settled, subject), recipes);
  }

  // A rule that wants more rounds, or that the site has changed to, is one more candidate for its series to settle.
  const found = rules.length > 0 && wanted.purpose !== 'sister' ? rules.map(({ scheme }) => scheme) : current.found;
  const search = { ...searchAfter(wanted, discovery), rounds: current.rounds, stopped: current.stopped, found };
  return withUsedRecipes({ ...knowledge, searches: [...others, search] }, recipes);
}

/** Where a site's counts start was only guessed while it had no rule, so its series are asked again. */
function relearning(knowledge: SiteKnowledge, subject: Subject): SiteKnowledge {
  const isOnlyRule = knowledge.known.filter((each) => 'subject' in each).length === 1;
  return {
    ...knowledge,
    known: knowledge.known.filter(({ topic }) => !(isOnlyRule && topic === 'first-nonce')),
    samples: knowledge.samples.map((sample) =>
      isSameSubject(sample.subject, subject) ? { ...sample, relearn: true } : sample,
    ),
  };
}
