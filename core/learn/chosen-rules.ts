import type { Group } from '../assemble/groups';
import type { Method, Proposal } from '../judge/proposal';
import type { Known, Rule } from '../model/knowledge';
import { settingsBeyond } from '../model/settings-asked';

const rulesIn = ({ scheme, variant, rivals }: Method): Rule[] => [{ scheme: scheme?.id ?? '', variant }, ...rivals];
const areApart = (some: readonly Rule[], others: readonly Rule[]): boolean =>
  !some.some((a) => others.some((b) => a.scheme === b.scheme && a.variant === b.variant));

/**
 * Marks each group whose rule the site picked after the bet: like requests have been answered under another rule, and only
 * the name in the answer, or nothing, tells the two apart.
 */
export function markChosenRules(proposal: Proposal): void {
  const { sample, series } = proposal.record;
  if (sample) return;
  const learned = [...proposal.methods].filter(
    ([{ isDeal, first }, { scheme, declared, grade }]) =>
      !isDeal && first.form !== undefined && scheme && !declared && grade !== 'guessed',
  );
  const requestOf = (index: number): string => `${proposal.round(index).form} ${proposal.round(index).settings}`;
  const isAskedUnder = ({ indices }: Group, { settings }: Known<'rule'>): boolean =>
    indices.some((index) => settingsBeyond(settings, proposal.round(index).settings).length === 0);

  for (const [group, method] of learned) {
    const { first, subject } = group;
    const own = method.known?.topic === 'rule' ? method.known : undefined;
    const isRivalGroup = ([other, its]: [Group, Method]): boolean => {
      if (other.first.label === first.label || !areApart(rulesIn(method), rulesIn(its))) return false;
      const requests = new Set(other.indices.map(requestOf));
      return group.indices.some((index) => requests.has(requestOf(index)));
    };
    // Of two settled rules, the earlier is the game's own.
    const isRivalEntry = (other: Known): boolean =>
      other.topic === 'rule' &&
      first.label !== undefined &&
      subject.form !== undefined &&
      other.subject.form === subject.form &&
      other.subject.game === subject.game &&
      !other.subject.label?.endsWith(first.label) &&
      other.since <= (own?.since ?? Number.POSITIVE_INFINITY) &&
      areApart(rulesIn(method), other.rules) &&
      isAskedUnder(group, other);
    const goesBackAndForth = method.departs && own?.resumed && isAskedUnder(group, own);
    method.isChosen = goesBackAndForth || learned.some(isRivalGroup) || series.known?.some(isRivalEntry);
  }
}
