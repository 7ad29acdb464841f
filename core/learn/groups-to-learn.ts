import type { Group } from '../assemble/groups';
import { settingsOfRule } from '../judge/held-settings';
import type { Method, Proposal } from '../judge/proposal';
import { settingsBeyond } from '../model/settings-asked';

/**
 * The groups to learn from. Rounds that a settled rule does not give, under a setting that is new to it, are a game of
 * their own: they neither count against that rule nor hide their own.
 */
export function groupsToLearn(proposal: Proposal, statuses: Uint8Array): [Group, Method][] {
  return [...proposal.methods].flatMap(([group, method]): [Group, Method][] => {
    const { known, declared, departs, grade } = method;
    if (known?.topic !== 'rule' || declared || grade === 'guessed') return [[group, method]];
    const unexplained = group.indices.filter((index) => departs || !statuses[index]);
    if (!unexplained.some((index) => proposal.round(index).settings)) return [[group, method]];
    const held = departs ? known.settings : settingsOfRule(proposal, group, method, statuses);
    const apart = new Map<string, Group>();
    const moved = new Set<number>();
    for (const index of unexplained) {
      const first = proposal.round(index);
      const untried = settingsBeyond(held, first.settings);
      if (untried.length === 0) continue;
      const settings = [...new Set([...(group.subject.settings ?? []), ...untried])].sort();
      const own = apart.get(String(settings)) ?? {
        ...group,
        first,
        indices: [],
        subject: { ...group.subject, settings },
      };
      own.indices.push(index);
      apart.set(String(settings), own);
      moved.add(index);
    }
    const rest = { ...group, indices: group.indices.filter((index) => !moved.has(index)) };
    const games = [...apart.values()].map((own): [Group, Method] => [
      own,
      { rivals: [], grade: 'guessed', detail: 'guessed' },
    ]);
    return rest.indices.length > 0 ? [[rest, method], ...games] : games;
  });
}
