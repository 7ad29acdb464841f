import { isSameSubject } from '../assemble/groups';
import { MATCHED, MISMATCHED } from '../judge/guesses';
import type { Opening } from '../judge/opening';
import { confirmedTellings } from '../judge/outcomes';
import type { Proposal } from '../judge/proposal';
import { WIDEST_TURN } from '../judge/weigh-draw';
import type { Sample, SiteKnowledge } from '../model/evidence';
import { type Known, SETTLING_BITS, type Subject, type Telling } from '../model/knowledge';
import type { Recipe } from '../model/recipe';
import { fitLayout, isLayoutSettled, shufflingRules, tryLayout } from './fit-layout';
import { candidateRules, fitRule, isSettled, isUndone } from './fit-rule';
import { seatsOf } from './habits';
import { type DealersOf, dealersBySeed, mostSamples, samplesOf } from './samples';

const MOST_SAMPLES = 400;
const MOST_ENTRIES = 64;
/** A layout replaces the settled one only if it explains more of the same deals, and pays for all but this of its search. */
const SEARCH_ALLOWANCE = 6;
/** A site that has dealt this many series running by another rule has changed it. */
const SERIES_TO_CHANGE = 3;

/** The rounds of one subject, oldest first, and those of its last few series. */
interface Pool {
  subject: Subject;
  samples: Sample[];
  recent: Sample[] | undefined;
  since: number;
  dealersOf: DealersOf;
  recipes: readonly Recipe[] | undefined;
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
          bits: fit.bits - fit.cost,
          since,
        }
      : undefined;
  };
  const fit = held && fitRule(samples, held.rules, dealersOf);
  if (!held || !fit || isUndone(fit)) return search(samples);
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
  };
}

function settleLayout(
  { subject, samples, recent, since, dealersOf, recipes }: Pool,
  held: Known<'layout'> | undefined,
): Known | undefined {
  const search = (among: Sample[], whole = 0): Known<'layout'> | undefined => {
    const fit = among[0] && fitLayout(among, shufflingRules(among[0], recipes), dealersOf);
    return fit && isLayoutSettled(fit) && fit.whole >= whole
      ? { topic: 'layout', subject, rule: fit.rule, layout: fit.layout, bits: fit.bits - fit.cost, since }
      : undefined;
  };
  if (!held) return search(samples);
  const fit = tryLayout(samples, held.rule, { ...held.layout, zones: {} }, dealersOf);
  const latest = tryLayout(samples.slice(-1), held.rule, fit.layout, dealersOf);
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
  return { ...held, layout: { ...fit.layout, zones, seats: seatsOf(held.layout, fit.deals) } };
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
  const isNew = !knowledge.samples.some((sample) => sample.series === series.id);
  let samples = knowledge.samples.filter((sample) => sample.series !== series.id);
  let known = [...knowledge.known];
  const replace = (held: Known | undefined, entry: Known | undefined): void => {
    known = [...known.filter((each) => each !== held), ...(entry ? [entry] : [])].slice(-MOST_ENTRIES);
  };
  const { rule } = opening;
  if (rule && !rule.chained && !known.some(({ topic }) => topic === 'commitment'))
    replace(undefined, { topic: 'commitment', hashing: rule.name, bits: 256, since });
  if (isNew)
    replace(
      known.find(({ topic }) => topic === 'first-nonce'),
      withFirstNonce(known, proposal, statuses, since),
    );

  const dealersOf = dealersBySeed(series.recipes);
  for (const [group, method] of proposal.methods) {
    const { subject, first, indices, isDeal } = group;
    // What the player typed in after seeing the deck teaches nothing about the site.
    if (
      first.remembered ||
      (!isDeal && first.outcome === undefined) ||
      (proposal.clientSeeds[indices[0] ?? 0] === undefined && method.scheme?.usesClientSeed !== false)
    )
      continue;
    const own = samplesOf(proposal, group).map((sample, at): Sample => {
      const [index = 0, [nonce = 0]] = [indices[at], sample.nonces];
      // Under a rule that is only guessed, so is the way of counting.
      const open = method.grade === 'guessed' && !proposal.holds(index, nonce);
      const stated = proposal.round(index).nonce;
      return {
        ...sample,
        nonces: !open ? [nonce] : stated === undefined ? [index, index + 1] : [stated, Math.max(0, stated - 1)],
        convicted: statuses[index] === MISMATCHED || undefined,
      };
    });
    const earlier = samples.filter((sample) => isSameSubject(sample.subject, subject));
    const [pool, wasFull] = [[...earlier, ...own].slice(-mostSamples(subject)), earlier.length >= mostSamples(subject)];
    samples = [...samples.filter((sample) => !isSameSubject(sample.subject, subject)), ...pool].slice(-MOST_SAMPLES);
    const lastSeries = [...new Set(pool.map((sample) => sample.series))].slice(-SERIES_TO_CHANGE);
    const recent =
      lastSeries.length < SERIES_TO_CHANGE ? undefined : pool.filter((sample) => lastSeries.includes(sample.series));
    const given: Pool = { subject, samples: pool, recent, since, dealersOf, recipes: series.recipes };
    const held = known.find(
      (each) =>
        each.topic === (isDeal ? 'layout' : 'rule') && 'subject' in each && isSameSubject(each.subject, subject),
    );
    // A layout that has held through a full pool has nothing to learn from one more series like the rest.
    const hasNews =
      method.detail !== 'before' ||
      indices.some((index) => !statuses[index]) ||
      Object.keys(method.layout?.zones ?? {}).some((zone) => !(held?.topic === 'layout' && held.layout.zones[zone]));
    if (held && isDeal && method.known && !hasNews && wasFull) continue;
    const departed =
      held?.topic === 'rule' &&
      method.grade === 'after' &&
      !held.rules.some(({ scheme, variant }) => scheme === method.scheme?.id && variant === method.variant);
    const tellings = isDeal ? [] : confirmedTellings(proposal, group, method, statuses);
    replace(
      held,
      isDeal
        ? settleLayout(given, held as Known<'layout'>)
        : settleRule(given, held as Known<'rule'>, tellings, departed),
    );
  }
  return { ...knowledge, known, samples };
}
