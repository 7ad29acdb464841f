import { type Group, isSameSubject } from '../assemble/groups';
import { MATCHED, MISMATCHED } from '../judge/guesses';
import { heldSettings, type Tried } from '../judge/held-settings';
import type { Opening } from '../judge/opening';
import { confirmedTellings } from '../judge/outcomes';
import type { Method, Proposal } from '../judge/proposal';
import { WIDEST_TURN } from '../judge/weigh-draw';
import type { Sample, Search, SiteKnowledge } from '../model/evidence';
import { type Known, type Rule, SETTLING_BITS, type Subject, type Telling } from '../model/knowledge';
import { knownSite } from '../model/known-sites';
import { isFound, type Recipe } from '../model/recipe';
import { settingsBeyond } from '../model/settings-asked';
import { amongRivals, fitLayout, isLayoutSettled, shufflingRules, tryLayout } from './fit-layout';
import { candidateRules, fitRule, isSettled, isUndone } from './fit-rule';
import { joinRecipes, withUsedRecipes } from './found-recipes';
import { groupsToLearn } from './groups-to-learn';
import { seatsOf } from './habits';
import { type DealersOf, dealersBySeed, mostSamples, poolOf, samplesOf, usualNonces } from './samples';

const MOST_SAMPLES = 400;
const MOST_ENTRIES = 64;
/** A layout replaces the settled one only if it explains more of the same deals, and pays for all but this of its search. */
const SEARCH_ALLOWANCE = 6;
/** A site that has dealt this many series running by another rule has changed it. */
export const SERIES_TO_CHANGE = 3;
/** Some rule agrees with a few coin flips by chance, under either way of counting. */
const COUNTING_BITS = 12;

/** The rounds of one subject, oldest first, and those of its last few series. */
interface Pool {
  subject: Subject;
  samples: Sample[];
  recent: Sample[] | undefined;
  since: number;
  dealersOf: DealersOf;
  recipes: readonly Recipe[] | undefined;
}

function poolFrom(subject: Subject, samples: Sample[], recipes: Pool['recipes'], dealersOf: DealersOf): Pool {
  const lastSeries = [...new Set(samples.map((sample) => sample.series))].slice(-SERIES_TO_CHANGE);
  const recent =
    lastSeries.length < SERIES_TO_CHANGE ? undefined : samples.filter((sample) => lastSeries.includes(sample.series));
  const since = Math.max(0, ...samples.map(({ revealed = 0 }) => revealed));
  return { subject, samples, recent, since, dealersOf, recipes };
}

/** The rule or the layout that is settled for a kind of game. */
export const entryFor = (known: readonly Known[], subject: Subject): Known<'rule' | 'layout'> | undefined =>
  known.find((each): each is Known<'rule' | 'layout'> => 'subject' in each && isSameSubject(each.subject, subject));

const replacing = (known: readonly Known[], held: Known | undefined, entry: Known | undefined): Known[] =>
  [...known.filter((each) => each !== held), ...(entry ? [entry] : [])].slice(-MOST_ENTRIES);

/** The first of the samples, unless they begin with a run that fails, as those of a site's earlier rule would. */
function firstUnder(rule: Rule, samples: Sample[], dealersOf: DealersOf): Sample | undefined {
  const first = samples.findIndex((sample) => fitRule([sample], [rule], dealersOf)?.held);
  return samples[first > 1 ? first : 0];
}

/** The samples from the time at which an entry was first seen to hold. */
export const playedUnder = (held: Known, samples: readonly Sample[]): Sample[] =>
  samples.filter(({ seq = 0 }) => held.topic !== 'rule' || seq >= (held.from ?? 0));

/** The settings under which a rule has held, where there are any. */
function settingsUnder(rule: Rule, samples: Sample[], dealersOf: DealersOf, earlier?: string[]): string[] | undefined {
  const rounds = samples
    .filter(({ settings }) => settingsBeyond(earlier, settings).length > 0)
    .map((sample): Tried => {
      const { held = 0, bits = 0 } = fitRule([sample], [rule], dealersOf) ?? {};
      return { settings: sample.settings, holds: held > 0, bits: () => bits };
    });
  return rounds.length > 0 ? heldSettings(rounds, earlier) : earlier;
}

/** Whether the latest series follows a rule, and an earlier one did not. */
function hasResumed(rule: Rule, samples: Sample[], dealersOf: DealersOf): boolean {
  const follows = [...new Set(samples.map(({ series }) => series))].map((id) => {
    const own = samples.filter(({ series }) => series === id);
    const { held = 0, altered = 0, failed = 0 } = fitRule(own, [rule], dealersOf) ?? {};
    return held + altered > failed - altered;
  });
  return follows.at(-1) === true && follows.includes(false);
}

function settleRule(
  { subject, samples, recent, since, dealersOf, recipes }: Pool,
  held: Known<'rule'> | undefined,
  tellings: Telling[],
  departed: boolean,
): Known | undefined {
  const search = (among: Sample[]): Known<'rule'> | undefined => {
    const fit = among[0] && fitRule(among, candidateRules(among[0], recipes), dealersOf);
    return fit && isSettled(fit)
      ? {
          topic: 'rule',
          subject,
          rules: [fit.rule, ...fit.rivals].slice(0, 64),
          tellings,
          redraws: fit.redraws,
          settings: settingsUnder(fit.rule, among, dealersOf),
          from: firstUnder(fit.rule, among, dealersOf)?.seq,
          bits: fit.bits - fit.cost,
          since,
        }
      : undefined;
  };
  const played = held ? playedUnder(held, samples) : [];
  const fit = held && fitRule(played, held.rules, dealersOf);
  // A rule may be found long after the site took it up, while the pool still holds rounds of the one before.
  if (!held || !fit || isUndone(fit))
    return search(samples) ?? (recipes?.some(isFound) ? search(samples.slice(samples.length >> 1)) : undefined);
  const lately = recent && fit.failed > 0 ? fitRule(recent, held.rules, dealersOf) : undefined;
  const changed = lately && lately.failed - lately.altered > 3 * lately.held ? search(recent ?? []) : undefined;
  // A rule that has failed for so long is no longer the site's, whether or not we can find the new one.
  if (changed || (fit.failed - fit.altered > 3 * fit.held && fit.failed >= mostSamples(subject) * 0.75)) return changed;
  const rules = fit.held > 0 ? [fit.rule, ...fit.rivals] : held.rules;
  return {
    ...held,
    rules,
    tellings: [...new Set([...held.tellings, ...tellings])],
    redraws: held.redraws ?? fit.redraws,
    contested: held.contested ?? (departed || undefined),
    resumed: held.resumed ?? ((fit.failed > 0 && hasResumed(fit.rule, played, dealersOf)) || undefined),
    settings: settingsUnder(fit.rule, played, dealersOf, held.settings),
  };
}

function settleLayout(
  { subject, samples, recent, since, dealersOf, recipes }: Pool,
  held: Known<'layout'> | undefined,
): Known | undefined {
  const search = (among: Sample[], whole = 0): Known<'layout'> | undefined => {
    const fit = among[0] && fitLayout(among, shufflingRules(among[0], recipes), dealersOf, held?.rule);
    return fit && isLayoutSettled(fit) && fit.whole >= whole
      ? {
          topic: 'layout',
          subject,
          rule: fit.rule,
          rivals: fit.rivals,
          layout: fit.layout,
          bits: fit.bits - fit.cost,
          since,
        }
      : undefined;
  };
  if (!held) return search(samples);
  const afresh = tryLayout(samples, held.rule, { ...held.layout, zones: {} }, dealersOf);
  const fit = amongRivals(samples, afresh, held.rivals ?? [], dealersOf);
  const latest = tryLayout(samples.slice(-1), fit.rule, fit.layout, dealersOf);
  // One seat at the top of the deck looks the same at a table of any size, until the dealer moves or a card is drawn.
  const found = latest.whole === 0 && !samples.at(-1)?.convicted ? search(samples, fit.whole + 1) : undefined;
  const wider = found && found.bits + SEARCH_ALLOWANCE >= fit.bits ? found : undefined;
  const changed =
    recent && latest.fitting === 0 && tryLayout(recent, held.rule, held.layout, dealersOf).fitting === 0
      ? search(recent, recent.length)
      : undefined;
  if (wider ?? changed) return wider ?? changed;
  if (fit.fitting === 0 && samples.length >= mostSamples(subject)) return undefined;
  // A site cannot wear a habit away by breaking it until the deals that showed it have left the pool.
  const kept = Object.entries({ ...held.layout.zones, ...fit.layout.zones }).map(([name, habit]) => {
    const { draws = 0, gaps = [], places } = held.layout.zones[name] ?? {};
    return [
      name,
      draws > habit.draws && !places
        ? { ...habit, draws, gaps: [...new Set([...gaps, ...habit.gaps.filter((gap) => gap <= WIDEST_TURN)])] }
        : habit,
    ];
  });
  const zones = Object.fromEntries(kept.slice(0, 64));
  return {
    ...held,
    rule: fit.rule,
    rivals: fit.rivals,
    layout: { ...fit.layout, zones, seats: seatsOf(held.layout, fit.deals) },
  };
}

function withFirstNonce(
  known: readonly Known[],
  proposal: Proposal,
  statuses: Uint8Array,
  since: number,
): Known | undefined {
  const { firstNonce, nonces, record } = proposal;
  const held = known.find((each): each is Known<'first-nonce'> => each.topic === 'first-nonce');
  // A count that does not start with the series shows nothing of where counts start.
  if (record.rounds[0]?.ranOn || record.rounds[0]?.params?.nonce !== undefined) return held;
  const first = Array.from(nonces.subarray(0, 16), (_, index) => index).filter(
    (index) => nonces[index] !== -1 && proposal.isCheckable(index),
  );
  const agreeing = first.filter((index) => statuses[index] === MATCHED || proposal.holds(index, proposal.nonce(index)));
  const bits = agreeing.reduce((sum, index) => sum + proposal.bits(index), 0);
  const start = Math.min(firstNonce ?? -1, ...nonces.subarray(0, 16).filter((nonce) => nonce >= 0));
  if (
    start < 0 ||
    bits === 0 ||
    proposal.firstNonceGrade === 'guessed' ||
    agreeing.length * 4 < first.length * 3 ||
    record.commitments[0]?.links !== undefined
  )
    return held;
  if (held && held.bits >= SETTLING_BITS && held.nonces.includes(start)) return held;
  return {
    topic: 'first-nonce',
    nonces: [...new Set([...(held?.nonces ?? []), start])],
    bits: Math.min(SETTLING_BITS, (held?.bits ?? 0) + bits),
    since,
  };
}

/** What is known once these rounds of one kind of game have been fitted anew, with these recipes among the candidates. */
export function settleAnew(known: Known[], subject: Subject, samples: Sample[], recipes: readonly Recipe[]): Known[] {
  const pool = poolFrom(subject, samples, recipes, dealersBySeed(recipes));
  const entry = pool.samples[0]?.deal ? settleLayout(pool, undefined) : settleRule(pool, undefined, [], false);
  const held = entryFor(known, subject);
  if (held?.topic === 'rule' && entry?.topic === 'rule')
    return replacing(known, held, { ...entry, tellings: held.tellings, contested: held.contested });
  return entry ? replacing(known, held, entry) : known;
}

/** A group's rounds as the pool keeps them. */
function pooled(proposal: Proposal, group: Group, method: Method, statuses: Uint8Array, revealed: number): Sample[] {
  const { series } = proposal.record;
  // A profile that names no scheme means that the game has none.
  const hasNoScheme = !group.isDeal && series.operator !== undefined && !knownSite(series);
  const samples = samplesOf(proposal, group);
  const indices = group.indices.slice(0, samples.length);
  // Under a rule that is only guessed, so is the way of counting, unless its rounds agree too well for chance.
  const isCounted =
    method.grade !== 'guessed' ||
    indices.reduce((bits, index) => bits + proposal.bits(index), 0) >= COUNTING_BITS + indices.length;
  return samples.map((sample, at): Sample => {
    const [index = 0, [nonce = 0]] = [indices[at], sample.nonces];
    const isSure = method.grade !== 'guessed' || (isCounted && proposal.holds(index, nonce));
    return {
      ...sample,
      schemes: sample.schemes ?? (hasNoScheme ? [] : undefined),
      nonces: isSure ? [nonce] : usualNonces(proposal, index),
      convicted: statuses[index] === MISMATCHED || undefined,
      seq: proposal.round(index).seq,
      revealed,
    };
  });
}

/** Counts more unexplained rounds towards the next search for a game's rule. */
function withUnexplained(searches: readonly Search[], subject: Subject, all: number, fresh: number): Search[] {
  const held = searches.find((search) => isSameSubject(search.subject, subject));
  const search = held ? { ...held, rounds: held.rounds + fresh } : { subject, rounds: all, dueAt: 0 };
  return [...searches.filter((each) => each !== held), search].slice(-MOST_ENTRIES);
}

/** Adds what a revealed series shows to what is known of its site. A series that is learned from again counts once. */
export function settle(
  knowledge: SiteKnowledge,
  proposal: Proposal,
  opening: Opening,
  statuses: Uint8Array,
): SiteKnowledge {
  const { series, rounds } = proposal.record;
  if (opening.state !== 'opens' || !opening.reveal) return knowledge;
  const since = Math.max(opening.reveal.seq, rounds.at(-1)?.seq ?? 0);
  const former = knowledge.samples.filter((sample) => sample.series === series.id);
  let samples = knowledge.samples.filter((sample) => sample.series !== series.id);
  let { known, searches = [] } = knowledge;
  const { rule } = opening;
  if (rule && !rule.chained && !known.some(({ topic }) => topic === 'commitment'))
    known = replacing(known, undefined, { topic: 'commitment', hashing: rule.name, bits: 256, since });
  if (former.every(({ relearn }) => relearn)) {
    const held = known.find(({ topic }) => topic === 'first-nonce');
    known = replacing(known, held, withFirstNonce(known, proposal, statuses, since));
  }

  const recipes = joinRecipes(series.recipes, knowledge.recipes);
  const dealersOf = dealersBySeed(recipes);
  for (const [group, method] of groupsToLearn(proposal, statuses)) {
    const { subject, first, indices, isDeal } = group;
    // What the player typed in after seeing the deck teaches nothing about the site.
    if (first.remembered || (!isDeal && first.outcome === undefined)) continue;
    const held = entryFor(known, subject);
    let earlier = poolOf(samples, subject);
    // Rounds without a client seed are of a game that has none, until one comes with a seed: then theirs was missed.
    if (proposal.clientSeeds[indices[0] ?? 0] === undefined) {
      const mayHaveNone = !held && earlier.every(({ clientSeed }) => clientSeed === '');
      if (method.scheme?.usesClientSeed !== false && !mayHaveNone) continue;
    } else if (!held && proposal.clientSeeds[indices[0] ?? 0] && method.scheme?.usesClientSeed !== false)
      earlier = earlier.filter(({ clientSeed }) => clientSeed !== '');
    const own = pooled(proposal, group, method, statuses, since);
    const pool = [...earlier, ...own]
      .sort((a, b) => (a.revealed ?? 0) - (b.revealed ?? 0))
      .slice(-mostSamples(subject));
    // An old series that is judged again does not come back into a full pool.
    if (!pool.some((sample) => sample.series === series.id)) continue;
    samples = [...samples.filter((sample) => !isSameSubject(sample.subject, subject)), ...pool].slice(-MOST_SAMPLES);
    // A layout that has held through a full pool has nothing to learn from one more series like the rest.
    const hasNews =
      method.detail !== 'before' ||
      indices.some((index) => !statuses[index]) ||
      Object.keys(method.layout?.zones ?? {}).some((zone) => !(held?.topic === 'layout' && held.layout.zones[zone]));
    if (held && isDeal && method.known && !hasNews && earlier.length >= mostSamples(subject)) continue;
    // An old series may rest on a sister that has since been dropped, and yet follow the rule that is left.
    const departed =
      held?.topic === 'rule' &&
      method.grade === 'after' &&
      !held.rules.some(({ scheme, variant }) => scheme === method.scheme?.id && variant === method.variant) &&
      fitRule(own, held.rules, dealersOf)?.failed !== 0;
    const given = poolFrom(subject, pool, recipes, dealersOf);
    const entry = isDeal
      ? settleLayout(given, held as Known<'layout'>)
      : settleRule(given, held as Known<'rule'>, confirmedTellings(proposal, group, method, statuses), departed);
    known = replacing(known, held, entry);

    // What was tried or found for a game says nothing once its rule is settled, changed or lost.
    if (entry?.since !== held?.since) searches = searches.filter((search) => !isSameSubject(search.subject, subject));
    const failing = own.filter((_, at) => statuses[indices[at] ?? 0] !== MATCHED).length;
    const fresh = Math.max(0, own.length - poolOf(former, subject).length);
    if (own[0]?.schemes === undefined && (!entry || failing > 0))
      searches = withUnexplained(
        searches,
        subject,
        entry ? failing : pool.length,
        entry ? Math.min(failing, fresh) : fresh,
      );
  }
  return withUsedRecipes({ ...knowledge, known, samples, searches }, recipes);
}
