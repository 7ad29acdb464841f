import { isSameSubject } from '../assemble/groups';
import { isDue, type Sample, type Search, type SiteKnowledge } from '../model/evidence';
import type { Known, Rule, Subject } from '../model/knowledge';
import type { Recipe } from '../model/recipe';
import { recipeCommitment, ruleNamed } from '../schemes/commitments';
import { tryLayout } from './fit-layout';
import { fitRule } from './fit-rule';
import { joinRecipes, withUsedRecipes } from './found-recipes';
import { dealersBySeed, poolOf } from './samples';
import { type Discovery, roundsNeeded, type SearchOptions } from './search';
import { entryFor, playedUnder, SERIES_TO_CHANGE, settleAnew } from './settle';

/** One round that a settled rule fails may be rigged, and some other rule would explain it. It takes so many. */
const ROUNDS_TO_DOUBT_A_RULE = 2;

/** The bits that a whole search spends. */
const WHOLE_COST = 28;
/** The sources that are tried within a second. */
export const COMMON: SearchOptions = { rarest: 2 };

/** Whether the rounds could not pay for a whole search. More are to come, so until then only common rules are tried. */
export const areTooFew = (samples: readonly Sample[]): boolean => (roundsNeeded(samples, WHOLE_COST) ?? 0) > 0;

/** What to give `searchRule`, and later `withDiscovery`. */
export interface WantedSearch {
  search: Search;
  /** `first`: no rule is settled. `sister`: the settled one fails in doubtful ways. `changed`: it has stopped holding. */
  purpose: 'first' | 'sister' | 'changed';
  samples: Sample[];
  options: SearchOptions;
}

function commitmentIn(known: readonly Known[]): Recipe['commitment'] | undefined {
  const hashing = known.find((each) => each.topic === 'commitment')?.hashing;
  return recipeCommitment(ruleNamed(hashing));
}

/** A search drops each candidate on its first rounds, and a site's oldest may follow an earlier rule. */
function seriesLatestFirst(pool: readonly Sample[]): Sample[][] {
  const ids = new Set(pool.map(({ series }) => series).toReversed());
  return [...ids].map((id) => pool.filter(({ series }) => series === id));
}

/** How many rounds the best of these rules fails, of those that were not found to be mismatches. */
function openFailures(pool: readonly Sample[], rules: readonly Rule[], recipes: readonly Recipe[]): number {
  const open = pool.filter(({ convicted }) => !convicted);
  return fitRule(open, rules, dealersBySeed(recipes))?.failed ?? open.length;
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
  const bySeries = seriesLatestFirst(pool);
  const end = bySeries.findIndex(isItsOwn);
  const latest = (end < 0 ? bySeries : bySeries.slice(0, end)).flat();
  if (latest.length >= ROUNDS_TO_DOUBT_A_RULE) return { purpose: 'changed', samples: latest };
  const doubted = held.topic === 'rule' ? openFailures(pool, held.rules, recipes) : 0;
  return { purpose: 'sister', samples: doubted >= ROUNDS_TO_DOUBT_A_RULE ? pool : [] };
}

/** The search for the site's latest kind of game that is due for one. `own`: the user's recipes for the site. */
export function wantedSearch(knowledge: SiteKnowledge, own: readonly Recipe[] = []): WantedSearch | undefined {
  const search = knowledge.searches?.findLast(isDue);
  if (!search) return undefined;
  const [held, pool] = [entryFor(knowledge.known, search.subject), poolOf(knowledge.samples, search.subject)];
  const options = { commitment: commitmentIn(knowledge.known) };
  if (!held) return { search, purpose: 'first', samples: seriesLatestFirst(pool).flat(), options };
  return { search, ...unexplainedBy(held, playedUnder(held, pool), joinRecipes(own, knowledge.recipes)), options };
}

/**
 * A search with too few rounds is cheap, and is run with each new round.
 * One that ran to its end waits for as many rounds again as there have been.
 */
function searchAfter({ search, samples }: WantedSearch, { tried }: Discovery): Omit<Search, 'rounds'> {
  const { subject, rounds } = search;
  if (samples.length === 0) return { subject, dueAt: rounds + 1 };
  if (!areTooFew(samples)) return { subject, dueAt: 2 * rounds, triedInVain: tried };
  return { subject, dueAt: rounds + 1, roundsNeeded: Math.max(1, roundsNeeded(samples) ?? 0) };
}

/** The rounds on which found rules may be settled, or nothing while they are too few to displace the settled one. */
function evidenceFor(
  found: readonly Rule[],
  { purpose, samples }: WantedSearch,
  held: Known | undefined,
  pool: Sample[],
  recipes: readonly Recipe[],
): Sample[] | undefined {
  if (!held) return pool;
  if (purpose === 'changed') {
    const ids = new Set(samples.map(({ series }) => series));
    return ids.size >= SERIES_TO_CHANGE ? pool.filter(({ series }) => ids.has(series)) : undefined;
  }
  if (held.topic !== 'rule') return undefined;
  const own = playedUnder(held, pool);
  const repaired = openFailures(own, held.rules, recipes) - openFailures(own, found, recipes);
  return repaired >= ROUNDS_TO_DOUBT_A_RULE ? own : undefined;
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
  const evidence = rules.length > 0 && evidenceFor(rules, wanted, held, poolOf(knowledge.samples, subject), recipes);
  const known = evidence ? settleAnew(knowledge.known, subject, evidence, recipes) : knowledge.known;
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
