import { isSameSubject } from '../assemble/groups';
import { areTooFew, COMMON } from '../learn/discover';
import { candidateRules, fitRule, isSettled, type RuleFit } from '../learn/fit-rule';
import { joinRecipes } from '../learn/found-recipes';
import { dealersBySeed, mostSamples } from '../learn/samples';
import { type Discovery, type Progress, type SearchOptions, searchRule } from '../learn/search';
import type { SeriesEvent } from '../model/events';
import type { Sample, SiteKnowledge } from '../model/evidence';
import { SETTLING_BITS, type Subject } from '../model/knowledge';
import { isPending, type Pointer, pointersOf } from '../model/pointing';
import type { Recipe } from '../model/recipe';
import type { SiteState } from '../model/site-state';
import { mineIn } from '../read/files/boards';
import { SIBLING_LIST } from '../read/general/sibling-draws';
import { keyOf } from '../read/traffic/fields';
import { poolsOf } from './agreement';
import { amend, byMessage, isReading, type Past } from './amend';
import { isEcho, latestOf, replayed, seriesIn } from './confirm';
import { mirrorsOf } from './mirrors';
import { type Plausible, plausibleFields } from './plausible';

/** For all of the fields together. */
const MOST_MS = 10_000;
/** The same, while none has the rounds for a whole search. */
const EARLY_MS = 700;
const TRIED_READINGS = 600;
const MOST_ROUNDS = 96;
/** Each field gets this much less of the time than the one before. */
const PRECEDENCE = 1.25;

/** A field, and the revealed rounds that it would give. */
interface Candidate {
  pointer: Pointer;
  samples: Sample[];
}

/** The field whose values follow from the seeds. `recipes`: the rule and its rivals, where a search found them. */
export interface FoundResult {
  pointer: Pointer;
  subject: Subject;
  recipes: Recipe[];
}

/** Takes long work to its end, or gives it up. */
export type Run = <Result>(work: Generator<Progress, Result>) => Promise<Result | undefined>;

export interface FindOptions extends SearchOptions {
  /** The site's recipes so far: the user's, and those that were found. */
  recipes?: readonly Recipe[];
  /** Without it, the work is done at once. */
  run?: Run;
  /** More rounds are to come, so a field with few is tried only under common rules. */
  isLive?: boolean;
  mostMs?: number;
}

const runAtOnce: Run = async (work) => {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
};

export function* pause(): Generator<Progress, true> {
  yield { tried: 0, share: 0 };
  return true;
}

async function candidateFor(site: SiteState, past: Past, { where, also, values }: Plausible): Promise<Candidate[]> {
  const mine = mineIn(values[0]);
  const pointer: Pointer = { where, also, mine, meaning: 'draw', state: 'confirmed', since: site.seq, found: true };
  if (isEcho(past, pointer)) return [];
  const sure = pointersOf(site).filter((other) => !isPending(other));
  const { log, changes } = amend(past, [...structuredClone(sure), pointer]);
  const own = new Set(
    log.flatMap((entry) => (isReading(entry) && changes.get(entry.reading)?.includes(pointer) ? entry.seq : [])),
  );
  // Other rounds keep their turns, and lend it no agreement.
  const withOwnResults = (event: SeriesEvent): SeriesEvent =>
    event.kind === 'round' && !own.has(event.seq) ? { ...event, outcome: undefined } : event;
  const all = await seriesIn(await replayed(site, log));
  const series = all.map((each) => ({ ...each, events: each.events.map(withOwnResults) }));
  const [pool] = poolsOf(series, [], MOST_ROUNDS, MOST_ROUNDS)
    .filter(([first]) => first?.outcome !== undefined)
    .sort((a, b) => b.length - a.length);
  return pool?.[0] ? [{ pointer, samples: pool.slice(-mostSamples(pool[0].subject)) }] : [];
}

/** A copy that is capped at a round number, or nothing when the bet was lost, fails only at the ends of its values. */
function failsAsCopy({ samples }: Candidate, { rule, failed }: RuleFit, recipes: readonly Recipe[]): boolean {
  const dealersOf = dealersBySeed(recipes);
  const failing = failed > 0 ? samples.filter((sample) => fitRule([sample], [rule], dealersOf)?.failed) : [];
  const top = Math.max(...samples.map(({ outcome }) => Number(outcome)));
  const ends = Number.isInteger(top) || failing.length > 1 ? [0, top] : [0];
  return failing.length > 0 && failing.every(({ outcome }) => ends.includes(Number(outcome)));
}

/** The field that these rules settle in the most rounds, once the choice of field is paid for. `paid`: rules that carry that cost. */
function* bestUnder(
  candidates: readonly Candidate[],
  recipes: readonly Recipe[],
  paid: readonly Recipe[] = [],
): Generator<Progress, Candidate | undefined> {
  let best: { candidate: Candidate; held: number } | undefined;
  for (const candidate of candidates) {
    const { samples } = candidate;
    const fit = samples[0] && fitRule(samples, candidateRules(samples[0], recipes), dealersBySeed(recipes));
    const isPaid = fit && paid.some(({ id }) => id === fit.rule.scheme);
    const needed = SETTLING_BITS + (isPaid ? 0 : Math.log2(candidates.length));
    if (fit && isSettled(fit, needed) && fit.held > (best?.held ?? 0) && !failsAsCopy(candidate, fit, recipes))
      best = { candidate, held: fit.held };
    yield* pause();
  }
  return best?.candidate;
}

/** Runs a search for each field side by side, so that the common rules are tried on all before the rare ones on any. */
function* searchAll(
  candidates: readonly Candidate[],
  { isLive, mostMs = MOST_MS, ...options }: FindOptions,
): Generator<Progress, [Candidate, Recipe[]] | undefined> {
  const fieldBits = Math.ceil(Math.log2(candidates.length));
  const isEarly = candidates.map(({ samples }) => isLive && areTooFew(samples));
  const allowed = isEarly.every(Boolean) ? EARLY_MS : mostMs;
  const all = candidates.map(({ samples }, rank) => ({
    work: searchRule(samples, { ...options, ...(isEarly[rank] && COMMON), needed: SETTLING_BITS + fieldBits }),
    weight: PRECEDENCE ** rank,
    ms: 0,
    tried: 0,
  }));
  const sum = (key: 'ms' | 'tried'): number => all.reduce((total, search) => total + search[key], 0);
  for (let open = all; open.length > 0 && sum('ms') < allowed; ) {
    const search = open.reduce((a, b) => (b.ms * b.weight < a.ms * a.weight ? b : a));
    const began = performance.now();
    const step = search.work.next();
    search.ms += performance.now() - began;
    search.tried = step.value.tried;
    if (step.done) {
      open = open.filter((other) => other !== search);
      const recipes = charged(step.value, fieldBits);
      const candidate = recipes.length > 0 ? yield* bestUnder(candidates, recipes, recipes) : undefined;
      if (candidate) return [candidate, recipes];
    }
    yield { tried: sum('tried'), share: Math.min(1, sum('ms') / allowed) };
  }
  return undefined;
}

const charged = ({ recipes }: Discovery, bits: number): Recipe[] =>
  recipes.map((recipe) => ({ ...recipe, searchBits: (recipe.searchBits ?? 0) + bits }));

/** Looks among the values that wait apart for a result that was not read, first under the known rules and then by searching. */
export async function findResult(
  site: SiteState,
  whole: Past,
  { recipes = [], run = runAtOnce, ...options }: FindOptions = {},
): Promise<FoundResult | undefined> {
  const past = latestOf(whole, TRIED_READINGS);
  const candidates: Candidate[] = [];
  for (const field of plausibleFields(site, past.seen)) {
    if (!(await run(pause()))) return undefined;
    candidates.push(...(await candidateFor(site, past, field)));
  }
  const bestOf = async (some: readonly Candidate[]): Promise<[Candidate, Recipe[]?] | undefined> => {
    const known = await run(bestUnder(some, recipes));
    return known ? [known] : run(searchAll(some, options));
  };
  // One of two dice would be found as readily as both, and leave the other unchecked.
  const lists = candidates.filter(({ pointer }) => keyOf(pointer.where) === SIBLING_LIST);
  const best = lists.length > 0 ? await bestOf(lists) : undefined;
  const [candidate, found = []] = best ?? (await bestOf(candidates.filter((each) => !lists.includes(each)))) ?? [];
  const subject = candidate?.samples[0]?.subject;
  if (!candidate || !subject) return undefined;
  const mirrors = mirrorsOf(byMessage(past.seen), candidate.pointer);
  return {
    pointer: { ...candidate.pointer, mirrors: mirrors.length > 0 ? mirrors : undefined },
    subject,
    recipes: found,
  };
}

/** The found rules wait as a search's own do, until the games that are about to gain their results have settled them. */
export function withFound(knowledge: SiteKnowledge, { subject, recipes }: FoundResult): SiteKnowledge {
  if (recipes.length === 0) return knowledge;
  const others = knowledge.searches?.filter((search) => !isSameSubject(search.subject, subject)) ?? [];
  const search = { subject, rounds: 0, dueAt: 1, found: recipes.map(({ id }) => id) };
  return { ...knowledge, recipes: joinRecipes(knowledge.recipes, recipes), searches: [...others, search] };
}
