import { type Finding, finding } from '../../model/findings';
import type { Table } from '../replay/table';
import { type Check, MAX_FINDINGS } from './check';

const MAX_MISSED = 5;

/** What unseen rounds would have been, had they been the same game as the round beside them. */
export function missed(table: Table, beside: number, from: number, count: number): Finding['missed'] {
  const { way } = table.group(beside);
  const clientSeed = table.clientSeeds[beside];
  if (!way || clientSeed === undefined || table.opening.state !== 'opens') return undefined;
  return Array.from({ length: Math.min(count, MAX_MISSED) }, (_, step) => from + step).flatMap((nonce) => {
    const outcome = way.dealer.deal(clientSeed, nonce, table.round(beside), way.variant);
    return outcome === undefined ? [] : [{ nonce, outcome }];
  });
}

/** The rounds that have a nonce, in order of it. */
export function inNonceOrder({ nonces }: Table): number[] {
  const indices: number[] = [];
  let sorted = true;
  let last = -1;
  nonces.forEach((nonce, index) => {
    if (nonce < 0) return;
    indices.push(index);
    if (nonce < last) sorted = false;
    last = nonce;
  });
  return sorted ? indices : indices.sort((a, b) => (nonces[a] ?? 0) - (nonces[b] ?? 0) || a - b);
}

/** How many rounds the site counts beyond the last that was seen. */
function countedBeyond(table: Table, last: number, first: number): number {
  const { statuses, series } = table.facts;
  const counter = statuses.reduce((most, status) => Math.max(most, status.counter ?? 0), 0);
  // Only a profile knows that a counter is the rounds played; elsewhere it may be the next nonce.
  const profiled = series.operator !== undefined && series.operator !== 'suited';
  return counter + (profiled ? first : 0) - last - 1;
}

/** No nonce was used up out of sight. */
export const noNonceSkipped: Check = (table) => {
  const { facts } = table;
  const order = inNonceOrder(table);
  const [lowest] = order;
  // Each link of a chain is a series of its own, so its sequence number starts anywhere.
  const chained =
    facts.commitments[0]?.links !== undefined || table.groups.some(({ way }) => way?.scheme.commitment.chained);
  if (lowest === undefined || chained) return [];

  // Rounds that were only looked up afterwards are a sample too, and already cost the series its Verified.
  const sample = facts.sample || table.rounds.every((round) => round.recap || round.remembered);
  const findings: Finding[] = [];
  const report = (beside: number, nonce: number, count: number, unanswered: number | undefined): void => {
    if (findings.length >= MAX_FINDINGS) return;
    const details = { nonce, count, missed: missed(table, beside, nonce, count) };
    findings.push(
      finding(unanswered ? 'round-unanswered' : 'nonce-gap', sample ? { nonce, count, level: 'note' } : details),
    );
  };
  const first = sample ? table.nonce(lowest) : Math.min(table.nonce(lowest), table.firstNonce ?? 1);
  let next = first;
  for (const index of order) {
    const nonce = table.nonce(index);
    if (nonce > next) report(index, next, nonce - next, table.round(index).unanswered);
    next = nonce + 1;
  }
  if (sample) return findings;

  const last = order.at(-1) ?? lowest;
  const later = facts.statuses.filter((status) => status.seq > (table.rounds.at(-1)?.seq ?? 0));
  const pending = later.findLast((status) => status.unanswered);
  const beyond = countedBeyond(table, next - 1, first);
  // Before the reveal, rounds without a nonce have not been counted yet.
  if (beyond > 0 && order.length === table.rounds.length) report(last, next, beyond, pending?.unanswered);
  else if (pending && table.group(last).way?.scheme.seedPerGame === false) {
    const recounted = later.some((status) => status.counter !== undefined && status.seq >= pending.seq);
    if (!recounted) report(last, next, pending.unanswered ?? 1, pending.unanswered);
  }
  return findings;
};
