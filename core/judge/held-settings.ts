import type { Group } from '../assemble/groups';
import { MOST_HELD_SETTINGS } from '../model/knowledge';
import { fieldOf, isOfOnePage, scopeOf, settingsBeyond } from '../model/settings-asked';
import { log2Choose } from '../schemes/parts/odds';
import { MATCHED } from './guesses';
import type { Method, Proposal } from './proposal';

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
  const counts = new Map<string, number>();
  for (const scope of seen.map(scopeOf)) counts.set(scope, (counts.get(scope) ?? 0) + 1);
  const free = [...new Set([...counts].flatMap(([scope, count]) => (count > FEW_VALUES ? fieldOf(scope) : [])))];
  const all = [...free, ...settingsBeyond(free, shown)];
  // Those of the earliest pages make room.
  const latest = all.filter(isOfOnePage).slice(-MOST_HELD_SETTINGS / 2);
  return all.filter((each) => !isOfOnePage(each) || latest.includes(each)).slice(0, MOST_HELD_SETTINGS);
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
