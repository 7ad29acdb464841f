import type { Group } from '../assemble/groups';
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

interface Length {
  method: Method;
  size: number;
  samples: Sample[];
}

const itemsOf = ({ outcome }: Sample): string[] => (Array.isArray(outcome) ? outcome.flat().map(String) : []);
const hasRepeats = (sample: Sample): boolean => new Set(itemsOf(sample)).size < itemsOf(sample).length;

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
