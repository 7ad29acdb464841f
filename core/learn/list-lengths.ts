import { type Group, isSameSubject, MINES_SHAPE } from '../assemble/groups';
import type { Method, Proposal } from '../judge/proposal';
import type { Sample } from '../model/evidence';
import type { Rule } from '../model/knowledge';
import { isFound } from '../model/recipe';
import { fitRule, isSettled, type RuleFit } from './fit-rule';
import { samplesOf } from './samples';

/** A rule that has held at so many lengths is of a game whose lengths vary. */
const LENGTHS_THAT_VARY = 3;
/** Rounds of a length that has not settled the rule are accused only if so many times more follow it. */
const HELD_PER_ACCUSED = 16;
/** A longer list takes several digests under any hash, and so shows how the site goes on from one to the next. */
const ONE_DIGEST_ITEMS = 16;

/** A length is near another within one part in so many. */
const NEAR_LENGTH = 10;

interface Length {
  method: Method;
  size: number;
  samples: Sample[];
}

export const itemsOf = ({ outcome }: Sample): string[] => (Array.isArray(outcome) ? outcome.flat().map(String) : []);
export const hasRepeats = (sample: Sample): boolean => new Set(itemsOf(sample)).size < itemsOf(sample).length;

/** Whether a parameter, such as `mines` or `deck`, says how long its list is. */
export function isLengthGiven({ outcome, params = {} }: Sample): boolean {
  const lengths = Object.values(params).map((value) => (Array.isArray(value) ? value.length : Number(value)));
  return Array.isArray(outcome) && lengths.includes(outcome.length);
}

/** Whether it is a long draw with a few items more or fewer than the usual, as 51 cards or 19 keno numbers. */
export function isNearLength(sample: Sample, usual: number): boolean {
  const gap = Math.abs(itemsOf(sample).length - usual);
  return usual > ONE_DIGEST_ITEMS && gap > 0 && gap * NEAR_LENGTH <= usual && !hasRepeats(sample);
}

/** Whether a length at which a few rounds fail can only be of the same game as those that follow the rule. */
function isSameGame({ samples }: Length, failed: number, following: readonly Length[]): boolean {
  const held = following.flatMap((each) => each.samples);
  const [items, longest] = [new Set(held.flatMap(itemsOf)), Math.max(...held.map((each) => itemsOf(each).length))];
  const isAlike = (sample: Sample): boolean =>
    itemsOf(sample).every((item) => items.has(item)) &&
    (itemsOf(sample).length <= longest || longest > ONE_DIGEST_ITEMS) &&
    (!hasRepeats(sample) || held.some(hasRepeats));
  const rounds = following.reduce((sum, each) => sum + each.size, 0);
  return (
    following.length >= LENGTHS_THAT_VARY &&
    failed <= 2 &&
    failed * HELD_PER_ACCUSED <= rounds &&
    samples.every(isAlike)
  );
}

/** `settled`: the rules that the site has settled for lists of this name. */
function share(proposal: Proposal, lengths: readonly Length[], found: readonly Rule[], settled: readonly Rule[]): void {
  const fitOn = (samples: readonly Sample[], rules: readonly Rule[]): RuleFit | undefined =>
    fitRule(samples, rules, () => proposal.dealers);
  const follows = (samples: readonly Sample[], rules: readonly Rule[]): boolean => {
    const { held = 0, failed = 1 } = fitOn(samples, rules) ?? {};
    return held >= failed;
  };
  const rules = settled.length > 0 ? settled : found;
  const following = lengths.filter(({ samples }) => follows(samples, rules));
  const fit =
    following.length > 0
      ? fitOn(
          following.flatMap(({ samples }) => samples),
          rules,
        )
      : undefined;
  if (!fit || !(isSettled(fit) || (settled.length > 0 && fit.failed === 0))) return;
  for (const length of lengths.filter(({ method }) => method.grade === 'guessed')) {
    const { failed = 1 } = fitOn(length.samples, [fit.rule]) ?? {};
    if (failed > 0 && !isSameGame(length, failed, following)) continue;
    const [scheme, { rivals, redraws }] = [proposal.dealers.find(fit.rule.scheme), fit];
    Object.assign(length.method, { scheme, variant: undefined, rivals, redraws, grade: 'after', detail: 'after' });
  }
}

/** Whether its game has had a near length first, or more often in this series, and nobody asked for this one. */
function hasOddLength(proposal: Proposal, group: Group): boolean {
  const { series, groups } = proposal.record;
  const { subject, first, indices } = group;
  const [sample] = samplesOf(proposal, group);
  if (!sample || subject.shape === MINES_SHAPE || first.termsAsked || isLengthGiven(sample)) return false;
  const entries = series.known?.filter((each) => each.topic === 'rule') ?? [];
  const since = entries.find((each) => isSameSubject(each.subject, subject))?.since ?? Number.POSITIVE_INFINITY;
  const earlier = entries.filter((each) => each.since < since);
  const commoner = groups.filter((each) => each.indices.length > indices.length);
  return [...earlier, ...commoner].some(
    ({ subject: { game, label, shape } }) =>
      game === subject.game && label === subject.label && isNearLength(sample, Number(/^list (\d+)$/.exec(shape)?.[1])),
  );
}

/**
 * Lists are grouped by length, since keno and mines may share a seed pair. But the player may choose how many mines there
 * are, so a found rule that the lengths show together is given to those that are too few to show it alone.
 */
export function shareAcrossLengths(proposal: Proposal): void {
  const { recipes = [], known = [] } = proposal.record.series;
  const found = recipes
    .filter((recipe) => isFound(recipe) && recipe.arrangement.kind === 'list')
    .map(({ id }) => ({ scheme: id }));
  if (found.length === 0) return;
  const isOpenList = ([{ isDeal, first }, { declared }]: [Group, Method]): boolean =>
    !isDeal && Array.isArray(first.outcome) && !first.doubt && !declared;
  const lists = [...proposal.methods].filter(isOpenList);
  for (const [group, method] of lists) method.hasOddLength = hasOddLength(proposal, group);
  for (const label of new Set(
    lists.filter(([, { grade }]) => grade === 'guessed').map(([{ subject }]) => subject.label),
  )) {
    const lengths = lists
      .filter(([{ subject }]) => subject.label === label)
      .map(([group, method]) => ({ method, size: group.indices.length, samples: samplesOf(proposal, group) }));
    const settled = known
      .flatMap((each) => (each.topic === 'rule' && each.subject.label === label ? each.rules : []))
      .map(({ scheme }) => scheme);
    share(
      proposal,
      lengths,
      found,
      found.filter(({ scheme }) => settled.includes(scheme)),
    );
  }
}
