import type { Group } from '../assemble/groups';
import { MATCHED } from '../judge/guesses';
import type { Method, Proposal } from '../judge/proposal';
import { MOST_HELD_SETTINGS } from '../model/knowledge';
import { fieldOf, settingsBeyond } from '../model/settings-asked';
import { log2Choose } from '../schemes/parts/odds';

/** Two spins. One may agree by luck with the rule of another wheel. */
const SETTING_BITS = 10;
/** A field with more values than this, under all of which a rule has held, does not bear on that rule. */
const FEW_VALUES = 8;

/** How a rule did on one round. `bits` is asked only of one that holds. */
export interface Tried {
  settings?: readonly string[];
  holds: boolean;
  bits(): number;
}

/** The settings under which a rule has held, `earlier` or in these rounds. */
export function heldSettings(rounds: readonly Tried[], earlier: readonly string[] = []): string[] {
  const tallies = new Map<string, { held: Tried[]; failed: number }>();
  for (const round of rounds) {
    for (const setting of settingsBeyond(earlier, round.settings)) {
      const tally = tallies.get(setting) ?? { held: [], failed: 0 };
      if (round.holds) tally.held.push(round);
      else tally.failed++;
      tallies.set(setting, tally);
    }
  }
  const seen = [...earlier];
  const shown = [...earlier];
  for (const [setting, { held, failed }] of tallies) {
    if (held.length <= failed) continue;
    seen.push(setting);
    const bits = held.length * (held[0]?.bits() ?? 0) - log2Choose(held.length + failed, failed);
    if (bits >= SETTING_BITS) shown.push(setting);
  }
  const isFree = (field: string): boolean => seen.filter((each) => fieldOf(each) === field).length > FEW_VALUES;
  const free = [...new Set(seen.map(fieldOf))].filter(isFree);
  return [...free, ...settingsBeyond(free, shown)].slice(0, MOST_HELD_SETTINGS);
}

/** The settings under which a group's learned rule has held, in this series or before. */
export function settingsOfRule(proposal: Proposal, { indices }: Group, method: Method, statuses: Uint8Array): string[] {
  const rounds = indices.map(
    (index): Tried => ({
      settings: proposal.round(index).settings,
      holds: statuses[index] === MATCHED,
      bits: () => proposal.bits(index),
    }),
  );
  const earlier = method.known?.topic === 'rule' ? method.known.settings : undefined;
  return heldSettings(rounds, earlier);
}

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
