import { type Finding, finding } from '../../model/findings';
import { strayGlimpses } from '../replay/judge-hands';
import type { Doubt, Table } from '../replay/table';
import { type Check, MAX_FINDINGS } from './check';
import { missed } from './nonce-gaps';
import { hintsFor } from './outcomes';

function describe(table: Table, doubt: Doubt, indices: number[]): Finding[] {
  const at = (index: number): Partial<Finding> => ({
    round: index,
    nonce: table.nonce(index) < 0 ? undefined : table.nonce(index),
  });
  if (doubt === 'layout-differs') {
    return indices
      .slice(0, MAX_FINDINGS)
      .map((index) => finding(doubt, { ...at(index), got: table.round(index).outcome }));
  }
  const [index = 0] = indices;
  const group = table.group(index);
  const where = { ...at(index), count: indices.length };
  if (doubt === 'no-outcome' && table.facts.reveals.every((reveal) => reveal.derived)) {
    return [finding('round-unanswered', { ...where, missed: missed(table, index, table.nonce(index), 1) })];
  }
  if (doubt === 'no-outcome') return [finding(doubt, where)];
  if (doubt === 'no-client-seed') {
    return [finding(doubt, { ...where, reason: table.clientSeeds[index] === undefined ? undefined : 'unconfirmed' })];
  }
  const count = doubt === 'partly-published' ? table.compare(index)?.cardsSettled : indices.length;
  const slipped = group.standing && doubt !== 'partly-published' && doubt !== 'too-few-bits';
  const hints = slipped
    ? hintsFor(
        table,
        indices.filter((other) => table.group(other) === group),
      )
    : undefined;
  const scheme = group.declared?.id ?? (doubt === 'too-few-bits' ? group.way?.scheme.id : undefined);
  return [finding('scheme-unknown', { ...where, count, reason: doubt, scheme, hints })];
}

/** Says of every round that could not be checked what was missing. */
export const allChecked: Check = (table) => {
  const { facts, opening, rounds } = table;
  if (!opening.reveal) return [];
  if (rounds.length === 0) {
    const seedless = facts.clientSeeds.length === 0 && !facts.sample;
    return [finding('no-outcome'), ...(seedless ? [finding('no-client-seed')] : [])];
  }
  const byDoubt = new Map<Doubt, number[]>();
  for (const [index, doubt] of table.doubts) {
    // That the seed is not the committed one has been said already.
    if (doubt === 'maybe-other-seed' && opening.state !== 'opens' && opening.state !== 'uncommitted') continue;
    const indices = byDoubt.get(doubt) ?? [];
    byDoubt.set(doubt, indices);
    indices.push(index);
  }
  return [
    ...[...byDoubt].flatMap(([doubt, indices]) => describe(table, doubt, indices)),
    ...strayGlimpses(table).map((glimpse) => finding('layout-differs', { got: glimpse.outcome })),
  ];
};
