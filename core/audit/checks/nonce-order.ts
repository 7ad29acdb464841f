import type { RoundEvent } from '../../model/events';
import { type Finding, finding } from '../../model/findings';
import { PIN_BITS } from '../../model/series';
import { sameOutcome } from '../merge-rounds';
import { MATCHED, MISMATCHED, type Table } from '../replay/table';
import { type Check, MAX_FINDINGS } from './check';
import { inNonceOrder } from './nonce-gaps';

const isLive = (round: RoundEvent): boolean => !round.recap && !round.remembered;

/** The screen and the network may number one round in different ways, but a new bet's new number is a new round. */
function isRetold(a: RoundEvent, b: RoundEvent): boolean {
  const renumbered = b.repeated && a.hand !== undefined && a.hand !== b.hand;
  return !renumbered && (a.id === undefined || b.id === undefined) && sameOutcome(a, b);
}

function isRising({ nonces }: Table): boolean {
  let last = -1;
  for (const nonce of nonces) {
    if (nonce >= 0 && nonce <= last) return false;
    if (nonce >= 0) last = nonce;
  }
  return true;
}

/** Whether a round was surely played under this commitment, on the nonce that it is listed under. */
function isSure(table: Table, index: number): boolean {
  const round = table.round(index);
  if ((round.nonce ?? round.hand) === undefined || round.shown) return false;
  const named = round.tie === undefined && round.seq >= (table.facts.commitments[0]?.seq ?? 0);
  if (named || table.statuses[index] === MISMATCHED) return true;
  // One matching spin may be luck, on a pair begun elsewhere.
  const current = table.facts.statuses.some((status) => status.current && status.seq >= round.seq);
  return table.statuses[index] === MATCHED && (current || table.bits(index) >= PIN_BITS);
}

/** No two rounds were played on one nonce. */
export const noNonceRepeated: Check = (table) => {
  if (isRising(table)) return [];
  const findings: Finding[] = [];
  let held: number | undefined;
  for (const index of inNonceOrder(table)) {
    const round = table.round(index);
    if (round.partial || (!isLive(round) && !table.facts.sample)) continue;
    const earlier = held;
    held = index;
    if (earlier === undefined || table.nonce(earlier) !== table.nonce(index)) continue;
    const where = {
      round: index,
      nonce: table.nonce(index),
      got: round.outcome,
      expected: table.round(earlier).outcome,
    };
    if (table.facts.sample) {
      if (table.clientSeeds[earlier] === table.clientSeeds[index])
        findings.push(finding('nonce-reused', { ...where, level: 'note' }));
    } else if (table.clientSeeds[earlier] !== table.clientSeeds[index]) {
      // Some sites count afresh from each new client seed.
    } else if (isRetold(table.round(earlier), round)) {
      if (round.repeated)
        findings.push(finding('nonce-reused', { ...where, level: 'incomplete', reason: 'same-answer' }));
    } else if (isSure(table, earlier) && isSure(table, index)) findings.push(finding('nonce-reused', where));
    else findings.push(finding('nonce-out-of-order', { round: index, nonce: where.nonce }));
    if (findings.length >= MAX_FINDINGS) break;
  }
  return findings;
};

/** A round that began after another was answered has the higher nonce. */
export const noncesInOrder: Check = (table) => {
  if (table.facts.sample || isRising(table)) return [];
  const findings: Finding[] = [];
  const live = table.rounds.flatMap((round, index) =>
    isLive(round) && !round.partial && table.nonce(index) >= 0 ? [index] : [],
  );
  let answered = 0;
  let highest = -1;
  for (const index of live.toSorted((a, b) => table.round(a).began - table.round(b).began)) {
    for (
      let other = live[answered];
      other !== undefined && table.round(other).seq <= table.round(index).began;
      other = live[++answered]
    ) {
      highest = Math.max(highest, table.nonce(other));
    }
    if (table.nonce(index) >= highest || findings.length >= MAX_FINDINGS) continue;
    findings.push(finding('nonce-out-of-order', { round: index, nonce: table.nonce(index), expected: highest }));
  }
  return findings;
};
