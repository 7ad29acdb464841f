import { PIN_BITS } from '../../model/series';
import { SHUFFLE_V1 } from '../declared';
import { Blame } from './blame';
import type { Group, Way } from './groups';
import { MATCHED, MISMATCHED, type Table, UNCHECKED } from './table';

/** Marks the rounds that hold, and returns those that fail. */
function recompute(table: Table, group: Group, way: Way): number[] {
  const { dealer, variant, scheme } = way;
  const { rounds, clientSeeds, nonces, statuses, doubts } = table;
  const hasSteps = table.facts.earlierSteps.size > 0;
  const failed: number[] = [];
  for (const index of group.indices) {
    const round = hasSteps ? table.decisiveStep(index) : (rounds[index] ?? group.first);
    const clientSeed = clientSeeds[index];
    const nonce = nonces[index] ?? -1;
    if (clientSeed === undefined && scheme.usesClientSeed) doubts.set(index, 'no-client-seed');
    else if (nonce < 0 && scheme.usesNonce) doubts.set(index, 'no-nonce');
    else if (!dealer.holds(clientSeed ?? '', Math.max(nonce, 0), round, variant)) failed.push(index);
    // The beginning of a round holds, but its end was never seen.
    else if (round.open) doubts.set(index, 'no-outcome');
    else statuses[index] = MATCHED;
  }
  return failed;
}

/** Rounds that hold under a tried candidate count only once chance cannot explain them. */
function weighFit(table: Table, group: Group, complete: boolean): void {
  const held = group.indices.filter((index) => table.statuses[index] === MATCHED);
  let bits = -table.searchBits;
  for (const index of held) {
    if (bits >= 10 * PIN_BITS) break;
    bits += table.bits(index);
  }
  const teaches = complete && bits > 0 && table.opening.state === 'opens';
  const standings = teaches
    ? group.tried.map(({ topic, subject, choice }) => table.lessons.learn(topic, subject, choice, bits))
    : [];
  // With enough rounds, any candidate holds on a few by luck.
  const convincing = teaches
    ? !standings.includes('weak')
    : bits >= PIN_BITS && held.length * 2 >= group.indices.length;
  if (convincing) {
    table.inferred = true;
    return;
  }
  for (const index of held) {
    table.statuses[index] = UNCHECKED;
    table.doubts.set(index, complete ? 'too-few-bits' : 'no-fit');
  }
}

/** Decides of each whole round whether it matches, is a mismatch, or cannot be checked. */
export function judgeRounds(table: Table): void {
  const failures: [Way, number[]][] = [];
  for (const group of table.groups) {
    const { way, first, indices } = group;
    if (first.partial) continue;
    if (!way || first.outcome === undefined) {
      const seedless = table.clientSeeds[indices[0] ?? 0] === undefined && !group.declared;
      const silent = first.outcome === undefined && (way || !table.facts.series.operator);
      for (const index of indices)
        table.doubts.set(index, silent ? 'no-outcome' : seedless ? 'no-client-seed' : 'no-fit');
      continue;
    }
    const failed = recompute(table, group, way);
    if (group.tried.length > 0) weighFit(table, group, failed.length === 0);
    if (way.scheme.id === SHUFFLE_V1 && failed.length < indices.length) table.inferred = true;
    if (failed.length > 0) failures.push([way, failed]);
  }
  if (failures.length === 0) return;

  const blame = new Blame(table);
  const seedIsSites = table.opening.state === 'opens' || table.opening.state === 'uncommitted';
  for (const [way, failed] of failures) {
    for (const index of failed) {
      const comparison = table.compare(index);
      const excuse = comparison && seedIsSites ? blame.excuse(index, way, comparison) : 'maybe-other-seed';
      if (excuse) table.doubts.set(index, excuse);
      else table.statuses[index] = MISMATCHED;
    }
  }
}
