import { type Group, hasSameSettings, isSameFamily, isSameSubject } from '../assemble/groups';
import { dailyOf, declaredScheme, type Grade } from '../assemble/links';
import { isThisDeal } from '../judge/deals';
import { followDeal } from '../judge/follow-deal';
import type { Method, Proposal } from '../judge/proposal';
import type { Sample } from '../model/evidence';
import { type Known, type Rule, rulesOf, SETTLING_BITS } from '../model/knowledge';
import { knownSite } from '../model/known-sites';
import { isConfirmed, isFound, isImported } from '../model/recipe';
import { markChosenRules } from './chosen-rules';
import {
  amongRivals,
  fitLayout,
  hasRivalTable,
  isLayoutSettled,
  type LayoutFit,
  shufflingRules,
  tryLayout,
} from './fit-layout';
import { candidateRules, fitRule, isSettled, type RuleFit } from './fit-rule';
import { seatsOf } from './habits';
import { shareAcrossLengths } from './list-lengths';
import { samplesOf } from './samples';

/** A like game's rule was not searched for, so it needs only enough agreement to show that this game shares it. */
const SHARED_BITS = 20;
/** A layout that has no more than this to spare may be luck. */
const LUCKY_BITS = 8;

type Entry = Known<'rule' | 'layout'>;
const isSame = (a: Rule, b: Rule): boolean => a.scheme === b.scheme && a.variant === b.variant;
const choiceOf = (entry: Entry): string =>
  JSON.stringify(entry.topic === 'rule' ? entry.rules[0] : [entry.layout.piles, entry.layout.deck]);

/** What is known of this kind of game, and of the site's others that look the same until they are named. */
function lookUp<Topic extends Entry['topic']>(
  proposal: Proposal,
  group: Group,
  topic: Topic,
): { own?: Known<Topic>; alike: Known<Topic>[]; grade: Grade } {
  const { subject, first } = group;
  const entries = (proposal.record.series.known ?? []).filter((known): known is Entry => known.topic === topic);
  const own = entries.find((known) => isSameSubject(known.subject, subject));
  const asked = entries.filter(
    (known) => known !== own && (known.subject.form ?? subject.form) === (subject.form ?? known.subject.form),
  );
  // Where the name or the size comes only with the result, the site could have picked among its settled rules.
  const isChoice = (other: Entry): boolean =>
    other.subject.game === subject.game &&
    hasSameSettings(other.subject, subject) &&
    !first.termsAsked &&
    first.scheme === undefined &&
    (other.subject.label === subject.label
      ? topic === 'rule' && subject.form !== undefined
      : first.label !== undefined || other.subject.label === undefined) &&
    (other.subject.shape !== subject.shape ? topic === 'rule' : choiceOf(other) !== choiceOf(own ?? other));
  const settled =
    own !== undefined && own.since <= first.began && !(own.topic === 'rule' && own.contested) && !asked.some(isChoice);
  const sameForm = asked.filter(
    (known) =>
      known.subject.shape === subject.shape && (known.subject.label === subject.label || first.label !== undefined),
  );
  const sameFamily = entries.filter(
    (known) =>
      known !== own &&
      isSameFamily(known.subject, subject) &&
      (known.subject.shape === subject.shape || !first.termsAsked),
  );
  const alike = [...new Set([...sameForm, ...sameFamily])];
  return { own: own as Known<Topic> | undefined, alike: alike as Known<Topic>[], grade: settled ? 'before' : 'after' };
}

/** The fit under the seed in force, unless another seed of the series, or one that lost its spaces, explains more. */
function underBestSeed<Fit extends { bits: number }>(
  proposal: Proposal,
  group: Group,
  search: (samples: Sample[]) => Fit | undefined,
  isWhole: (fit: Fit) => boolean,
  isTelling: (fit: Fit) => boolean = () => true,
): Fit | undefined {
  const { record, clientSeeds } = proposal;
  let best = search(samplesOf(proposal, group));
  const inForce = clientSeeds[group.indices[0] ?? 0];
  if (
    (best && isWhole(best)) ||
    record.sample ||
    inForce === undefined ||
    group.indices.some((index) => clientSeeds[index] !== inForce)
  )
    return best;
  const others = new Set([inForce.trim(), ...record.clientSeeds.slice(-8).map(({ seed }) => seed)]);
  for (const seed of [...others].filter((other) => other !== inForce)) {
    const other = search(samplesOf(proposal, group, seed));
    if (
      !other ||
      !isTelling(other) ||
      other.bits <= (best?.bits ?? 0) ||
      !(isWhole(other) || other.bits >= SHARED_BITS)
    )
      continue;
    best = other;
    for (const index of group.indices) clientSeeds[index] = seed;
  }
  return best;
}

function chooseRule(proposal: Proposal, group: Group, method: Method): void {
  const { record, dealers } = proposal;
  const { series } = record;
  const { declared } = method;
  const use = (fit: Pick<RuleFit, 'rule' | 'rivals' | 'redraws'>, grade: Grade, detail = grade): unknown =>
    Object.assign(method, {
      scheme: dealers.find(fit.rule.scheme),
      variant: fit.rule.variant,
      rivals: fit.rivals,
      redraws: fit.redraws,
      grade,
      detail,
    });
  const named = declared?.fixed ? dealers.find(declared.schemes[0] ?? '') : undefined;
  const variants = named?.variants(group.first) ?? [];
  if (named)
    use(
      { rule: { scheme: named.id, variant: variants[0] }, rivals: [] },
      'before',
      variants.length > 0 ? 'guessed' : 'before',
    );
  // The usual case of a file needs no hashing here at all. A profile that names no scheme means that the game has none.
  const hasProfile = series.operator !== undefined && !knownSite(series);
  if (
    (named && record.sample && variants.length === 0 && !named.versions) ||
    (!declared && hasProfile) ||
    group.first.outcome === undefined
  )
    return;

  const search = (rules: readonly Rule[]): RuleFit | undefined =>
    underBestSeed(
      proposal,
      group,
      (samples) => fitRule(samples, rules, () => dealers),
      ({ failed }) => failed === 0,
    );
  const [sample] = samplesOf(proposal, { ...group, indices: group.indices.slice(0, 1) });
  const candidates = sample ? candidateRules({ ...sample, schemes: declared?.schemes.slice() }, series.recipes) : [];
  const allowed = named ? candidates.filter(({ scheme }) => scheme === named.id) : candidates;
  const { own, alike, grade } = lookUp(proposal, group, 'rule');
  const pinned = own?.rules.filter((rule) => allowed.some((other) => isSame(rule, other))) ?? [];
  method.known = pinned.length > 0 ? own : undefined;
  let fit = search(pinned.length > 0 ? pinned : allowed);
  if (!fit) return;
  const inferred = (found: RuleFit): unknown =>
    proposal.learned.push({
      topic: 'rule',
      subject: group.subject,
      rules: [found.rule, ...found.rivals].slice(0, 64),
      tellings: [],
      redraws: found.redraws,
      bits: found.bits - found.cost,
      since: 0,
    });

  const written = series.recipes?.filter((recipe) => !isImported(recipe) && !isFound(recipe));
  const isEarlier = proposal.round(group.indices.at(-1) ?? 0).seq < (own?.from ?? 0);
  if (named && variants.length === 0) use(fit, 'before');
  else if (!named && isEarlier && pinned.length > 0 && fit.held + fit.altered < fit.failed / 2) use(fit, 'guessed');
  else if (own && pinned.length > 0) use(fit, named ? 'before' : grade, grade) && proposal.learned.push(own);
  else if (!named && written?.length === 1 && fit.rule.scheme === written[0]?.id && fit.held >= fit.failed)
    use(fit, isConfirmed(written[0]) && !record.sample ? 'after' : 'before');
  // A deck with a few cards out of place has shown which of the schemes that were named for it is its own.
  else if (isSettled(fit) || (declared && fit.bits >= SETTLING_BITS && fit.altered > 0))
    use(fit, named ? 'before' : 'after', fit.held > 0 || fit.bits >= 2 * SETTLING_BITS ? 'after' : 'guessed') &&
      inferred(fit);
  else {
    const shared =
      alike.length > 0
        ? search(alike.flatMap(({ rules }) => rules).filter((rule) => allowed.some((other) => isSame(rule, other))))
        : undefined;
    // The like game has paid for the search that found its rule.
    const sharedCost = Math.min(shared?.cost ?? 0, Math.log2(2 * alike.flatMap(rulesOf).length));
    if (shared && shared.failed <= fit.failed && isSettled({ ...shared, cost: sharedCost }, SHARED_BITS)) fit = shared;
    else if (fit.failed > 0) method.known = alike[0];
    if (fit === shared) use(fit, named ? 'before' : 'after', 'after') && inferred(fit);
    else if (named || fit.bits > 0)
      use(fit, named ? 'before' : 'guessed', 'guessed') && fit.failed === 0 && inferred(fit);
  }
  method.isPartlyRight = method.grade === 'guessed' && fit.bits - fit.cost >= SETTLING_BITS;
  if (fit.failed === 0 || method.grade === 'guessed') return;

  // What was settled or announced fails. If another rule gives the rounds, the site has changed its rule or its version.
  const versions = Object.values(method.scheme?.versions ?? {}).filter((id) => id !== method.scheme?.id);
  const rest = sample && [
    ...candidateRules({ ...sample, schemes: versions }),
    ...(named && variants.length === 0 ? [] : candidates),
  ];
  const other = rest && fit.altered === 0 ? fitRule(samplesOf(proposal, group), rest, () => dealers) : undefined;
  const isVersion = other !== undefined && versions.includes(other.rule.scheme) && other.bits >= SETTLING_BITS;
  if (
    isVersion &&
    (!record.sample || dailyOf(record)) &&
    (declared?.schemes.length === 1 || /\bv\d/.test(group.subject.label ?? ''))
  )
    method.otherVersion = other.rule.scheme;
  else if (isVersion && record.sample && declared?.schemes.length === 1) return;
  else if (other && (isVersion || (other.failed === 0 && isSettled(other)))) {
    use(other, 'after', other.held > 0 ? 'after' : 'guessed');
    inferred(other);
    method.departs = method.known !== undefined;
  }
}

function chooseLayout(proposal: Proposal, group: Group, method: Method): void {
  const { record, dealers } = proposal;
  const use = ({ rule, rivals = [], layout }: LayoutFit, grade: Grade, detail = grade): unknown =>
    Object.assign(method, { scheme: dealers.find(rule.scheme), variant: rule.variant, rivals, layout, grade, detail });
  const tryKnown = (samples: Sample[], { rule, rivals = [], layout }: Known<'layout'>): LayoutFit =>
    amongRivals(
      samples,
      tryLayout(samples, rule, layout, () => dealers),
      rivals,
      () => dealers,
    );
  const under = (fit: (samples: Sample[]) => LayoutFit | undefined): LayoutFit | undefined =>
    underBestSeed(
      proposal,
      group,
      fit,
      ({ fitting, deals }) => fitting === deals.length && fitting > 0,
      // Under any seed, a few hands of two cards fit some seat of some table.
      (other) => isLayoutSettled(other, LUCKY_BITS),
    );
  const { own, alike, grade } = lookUp(proposal, group, 'layout');
  const [sample] = samplesOf(proposal, { ...group, indices: group.indices.slice(0, 1) });
  // Where the whole deck came too, its rule is this one's.
  const whole = proposal.method(group.indices[0] ?? 0);
  const withDeck =
    whole && whole !== method && whole.scheme && whole.grade !== 'guessed'
      ? [{ scheme: whole.scheme.id, variant: whole.variant }]
      : undefined;
  const rules = withDeck ?? (sample ? shufflingRules(sample, record.series.recipes) : []);
  // The top of a deck that the site sent whole is no choice of the site's.
  const isFromTop = ({ way, fromBack, piles, seats }: LayoutFit['layout']): boolean =>
    withDeck !== undefined &&
    way === 'block' &&
    !fromBack &&
    piles[0]?.[0] === 0 &&
    seats?.every((seat) => seat <= 0) === true;
  const isAllowed = ({ rule }: Known<'layout'>): boolean => rules.some(({ scheme }) => scheme === rule.scheme);

  const pinned = own && isAllowed(own) ? under((samples) => tryKnown(samples, own)) : undefined;
  if (own && pinned) {
    const isNew = Object.entries(pinned.layout.zones).some(
      ([zone, { gaps }]) => !own.layout.zones[zone] && gaps[0] !== undefined && gaps[0] >= own.layout.piles.length,
    );
    const sameSeats = !own.layout.seats || seatsOf(own.layout, pinned.deals) !== undefined;
    use(
      pinned,
      isNew || pinned.layout.stock !== own.layout.stock ? 'after' : isFromTop(own.layout) ? 'before' : grade,
      sameSeats ? 'before' : 'after',
    );
    method.known = own;
    method.hasRivalTable = pinned.contradicted && hasRivalTable(samplesOf(proposal, group), own, () => dealers);
    if (pinned.whole === pinned.deals.length || pinned.contradicted) return void proposal.learned.push(own);
  }
  let fit = under((samples) => fitLayout(samples, rules, () => dealers, withDeck?.[0] ?? pinned?.rule));
  if (own && pinned) {
    // Another usual way that explains every card, as for a table of another size, is no contradiction. One card cannot
    // pay for the search, or some way would be found to explain any rigged one.
    if (!fit || fit.whole < fit.deals.length || fit.layout.way === 'own' || fit.bits - pinned.bits <= fit.cost)
      return void proposal.learned.push(own);
    method.known = undefined;
  }
  const shared =
    fit && isLayoutSettled(fit)
      ? undefined
      : alike.filter(isAllowed).map((known) => tryKnown(samplesOf(proposal, group), known))[0];
  const isShared =
    shared !== undefined &&
    shared.bits >= (fit?.bits ?? 0) - 1 &&
    shared.bits >= SHARED_BITS &&
    shared.deals.some(({ deal, deck }) => isThisDeal(followDeal(deal, deck, shared.layout)));
  if (isShared) fit = shared;
  else if (shared && (fit?.whole ?? 0) < group.indices.length && alike[0]?.subject.game === group.subject.game)
    method.known = alike[0];
  if (!fit) return;
  const isUsual = fit.layout.way !== 'own' && fit.fitting === fit.deals.length;
  const isTop = (isUsual || isLayoutSettled(fit)) && isFromTop(fit.layout);
  const isEnough =
    isShared ||
    isLayoutSettled(fit) ||
    (isUsual && (withDeck !== undefined || group.first.remembered === true) && fit.bits > fit.cost);
  use(fit, isTop ? 'before' : isEnough ? 'after' : 'guessed');
  if (!isTop && fit.fitting > 0 && fit.bits > fit.cost)
    proposal.learned.push({
      topic: 'layout',
      subject: group.subject,
      rule: fit.rule,
      rivals: fit.rivals,
      layout: fit.layout,
      bits: fit.bits - fit.cost,
      since: 0,
    });
}

/** Gives each group of rounds its rule, or its layout, and grades it. */
export function chooseMethods(proposal: Proposal): void {
  const { record } = proposal;
  for (const group of record.groups.length > 1
    ? record.groups.toSorted((a, b) => Number(a.isDeal) - Number(b.isDeal))
    : record.groups) {
    const method: Method = {
      declared: declaredScheme(record, group.first),
      rivals: [],
      grade: 'guessed',
      detail: 'guessed',
    };
    proposal.methods.set(group, method);
    if (proposal.seed !== undefined) (group.isDeal ? chooseLayout : chooseRule)(proposal, group, method);
  }
  if (proposal.seed === undefined) return;
  shareAcrossLengths(proposal);
  markChosenRules(proposal);
}
