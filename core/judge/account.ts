import { sameOutcome } from '../assemble/rounds';
import type { RoundEvent } from '../model/events';
import { type Finding, finding } from '../model/findings';
import { SETTLING_BITS } from '../model/knowledge';
import { knownSite } from '../model/known-sites';
import { MATCHED, MISMATCHED } from './guesses';
import { MAX_FINDINGS, whereIs } from './outcomes';
import type { Proposal } from './proposal';

// The account closes when each nonce went to one bet, in turn, and each bet ended in a round or a plain refusal.

const MAX_MISSED = 5;
/** Two documents' clocks, as their scripts read them, may be this far from the order in which the site saw them. */
const CLOCK_SLACK_MS = 1000;

const isLive = ({ recap, remembered }: RoundEvent): boolean => !recap && !remembered;

/** What unseen rounds would have been, had they been the same game as the round beside them. */
function missed(proposal: Proposal, beside: number, from: number, count: number): Finding['missed'] {
  if (
    proposal.seed === undefined ||
    proposal.method(beside)?.grade === 'guessed' ||
    proposal.clientSeeds[beside] === undefined
  )
    return undefined;
  const nonces = Array.from({ length: Math.min(count, MAX_MISSED) }, (_, step) => from + step);
  return nonces.flatMap((nonce) => {
    const outcome = proposal.compare(beside, nonce)?.expected ?? proposal.follow(beside, nonce)?.deck;
    return outcome === undefined ? [] : [{ nonce, outcome }];
  });
}

/** The rounds that have a nonce, in order of it, and whether they were played in that order with none twice. */
function inNonceOrder({ nonces }: Proposal): { order: number[]; rising: boolean } {
  const order: number[] = [];
  let [rising, last] = [true, -1];
  for (let index = 0; index < nonces.length; index++) {
    const nonce = nonces[index] as number;
    if (nonce < 0) continue;
    order.push(index);
    rising &&= nonce > last;
    last = nonce;
  }
  return { order: rising ? order : order.sort((a, b) => (nonces[a] ?? 0) - (nonces[b] ?? 0) || a - b), rising };
}

/** Whether history gave the result that a bet's reply left out: a round on a nonce that was still to come. Each answers one bet. */
function toldLater(proposal: Proposal, request: number, told: Set<number>): boolean {
  if (told.size === 0) return false;
  const { rounds, statuses } = proposal.record;
  const counted = statuses.findLast(({ seq, counter }) => seq < request && counter !== undefined)?.counter ?? 0;
  const next = rounds.reduce(
    (least, { seq }, index) => (seq < request ? Math.max(least, proposal.nonce(index) + 1) : least),
    counted,
  );
  return told.delete([...told].find((index) => proposal.nonce(index) >= next) ?? -1);
}

/** A count that the whole site shares has grown large, and seldom rises by one from a player's bet to the next. */
const SHARED_COUNT = 1000;

/** Whether the nonces are no count of this series' rounds, so that the numbers between them were never the player's. */
function hasForeignCount(proposal: Proposal, order: readonly number[]): boolean {
  const { statuses, series, rounds } = proposal.record;
  const [lowest = 0] = order;
  const first = series.known?.find(({ topic }) => topic === 'first-nonce');
  const isCounted = rounds.length > 1 && statuses.some(({ counter }) => counter !== undefined);
  if (
    order.length === 0 ||
    isCounted ||
    (proposal.method(lowest)?.declared?.fixed && (rounds.length > 1 || !proposal.round(lowest).nonceFixed)) ||
    (first?.bits ?? 0) >= SETTLING_BITS
  )
    return false;
  const follows = (index: number, at: number): boolean =>
    at > 0 && proposal.nonce(index) === proposal.nonce(order[at - 1] ?? 0) + 1;
  const { ranOn, nonceFixed } = proposal.round(lowest);
  return (
    ranOn === true ||
    (proposal.nonce(lowest) > 1 && nonceFixed === true) ||
    (proposal.nonce(lowest) >= SHARED_COUNT && order.length > 1 && order.filter(follows).length * 2 < order.length - 1)
  );
}

/** A site that picks the nonce once it has the bet can try several. `counted`: each round's place gave it its nonce. */
function pickedNonces(proposal: Proposal, order: readonly number[], counted: boolean): Finding[] {
  const picked = order.filter((index, at) => {
    const { params, nonceFixed, recap } = proposal.round(index);
    if (nonceFixed || recap || proposal.method(index)?.scheme?.usesNonce === false) return false;
    if (params?.nonce !== undefined) return true;
    return !counted && (at === 0 || proposal.nonce(index) !== proposal.nonce(order[at - 1] ?? 0) + 1);
  });
  return picked[0] === undefined || proposal.record.sample
    ? []
    : [finding('nonce-not-witnessed', { round: picked[0], count: picked.length })];
}

/** No nonce was used up out of sight, and no bet went without an answer. */
function gaps(proposal: Proposal, order: readonly number[]): Finding[] {
  const { record } = proposal;
  const [lowest, highest] = [order[0], order.at(-1)];
  let open = record.statuses.filter(({ unanswered }) => unanswered);
  if (open.length > 0) {
    const told = new Set(order.filter((index) => proposal.round(index).recap));
    const answered = new Set(record.series.events.map((event) => (event.kind === 'round' ? event.request : undefined)));
    open = open.filter(
      ({ request }) => request === undefined || !(answered.has(request) || toldLater(proposal, request, told)),
    );
  }
  // Each link of a chain is a series of its own, so its sequence number starts anywhere.
  if (record.commitments[0]?.links !== undefined || proposal.method(lowest ?? 0)?.scheme?.commitment.chained) return [];
  // Rounds that were only looked up afterwards are a sample too, and already cost the series its Verified.
  const sample = record.sample || (lowest !== undefined && !record.rounds.some(isLive));
  const counted = !hasForeignCount(proposal, order);
  const findings = pickedNonces(proposal, order, counted);
  function report(beside: number, nonce: number, count: number, until: number): void {
    const bets = open.filter(({ request = 0 }) => request < until).slice(-count);
    open = open.filter((bet) => !bets.includes(bet));
    // A seed that serves one bet has no nonces for another device to use.
    const alert = (proposal.firstNonce !== undefined && record.statuses.some(({ oneBet }) => oneBet)) || undefined;
    const details = sample ? { level: 'note' as const } : { missed: missed(proposal, beside, nonce, count), alert };
    if (findings.length < MAX_FINDINGS)
      findings.push(finding(bets.length > 0 ? 'round-unanswered' : 'nonce-gap', { nonce, count, ...details }));
  }

  const first =
    lowest === undefined
      ? 0
      : Math.min(proposal.nonce(lowest), sample ? Number.POSITIVE_INFINITY : (proposal.firstNonce ?? 1));
  let next = first;
  for (const index of order) {
    const nonce = proposal.nonce(index);
    if (nonce > next && counted) report(index, next, nonce - next, proposal.round(index).seq);
    next = nonce + 1;
  }
  // Only a profile knows that a counter is the rounds played; elsewhere it may be the next nonce.
  const counter = record.statuses.reduce((most, status) => Math.max(most, status.counter ?? 0), 0);
  const beyond = counter + (record.series.operator !== undefined && !knownSite(record.series) ? first : 0) - next;
  if (!sample && highest !== undefined && beyond > 0 && order.length === record.rounds.length)
    report(highest, next, beyond, Number.POSITIVE_INFINITY);

  for (const { request = Number.POSITIVE_INFINITY, refused, unanswered: count } of open.slice(0, MAX_FINDINGS)) {
    const after = order.find((index) => proposal.round(index).seq > request);
    const nonce = highest === undefined ? undefined : after === undefined ? next : proposal.nonce(after);
    const would = nonce === undefined ? undefined : missed(proposal, after ?? highest ?? 0, nonce, 1);
    findings.push(finding(refused ? 'bet-refused' : 'round-unanswered', { nonce, count, missed: would }));
  }
  return findings;
}

/** No two rounds were played on one nonce. */
function repeats(proposal: Proposal, order: readonly number[], statuses: Uint8Array): Finding[] {
  const { record, clientSeeds } = proposal;
  /** Whether a round was surely played under this commitment, on the nonce that it is listed under. */
  function isSure(index: number): boolean {
    const { nonce, hand, shown, tie, seq, outcome, vague } = proposal.round(index);
    if (
      (nonce ?? hand) === undefined ||
      shown ||
      (outcome === undefined && !record.deals.get(index)?.hands[0]) ||
      (vague && statuses[index] !== MATCHED)
    )
      return false;
    if ((tie === undefined && seq >= (record.commitments[0]?.seq ?? 0)) || statuses[index] === MISMATCHED) return true;
    // One matching spin may be luck, on a pair begun elsewhere.
    return (
      statuses[index] === MATCHED &&
      (record.statuses.some((status) => status.current && status.seq >= seq) || proposal.bits(index) >= SETTLING_BITS)
    );
  }
  const live = order.filter((index) => record.sample || isLive(proposal.round(index)));
  const findings: Finding[] = [];
  for (let at = 1; at < live.length && findings.length < MAX_FINDINGS; at++) {
    const [earlier = 0, index = 0] = [live[at - 1], live[at]];
    // Some sites count afresh from each new client seed.
    if (proposal.nonce(earlier) !== proposal.nonce(index) || clientSeeds[earlier] !== clientSeeds[index]) continue;
    const [a, b] = [proposal.round(earlier), proposal.round(index)];
    const where = { ...whereIs(proposal, index), got: b.outcome, expected: a.outcome };
    // A retried request gets the very same answer. Another id or hand number makes it another round.
    const retried =
      sameOutcome(a, b) &&
      String(a.cards?.zones[0]?.piles) === String(b.cards?.zones[0]?.piles) &&
      a.id === b.id &&
      a.hand === b.hand;
    if (record.sample) findings.push(finding('nonce-reused', { ...where, level: 'note' }));
    else if (a.shown !== b.shown && retried) continue;
    else if (retried)
      findings.push(
        finding('nonce-reused', {
          ...where,
          level: 'incomplete',
          reason: 'same-answer',
          alert: (b.outcome ?? b.cards) !== undefined || undefined,
        }),
      );
    else if (isSure(earlier) && isSure(index)) findings.push(finding('nonce-reused', where));
    else findings.push(finding('nonce-out-of-order', whereIs(proposal, index)));
  }
  return findings;
}

/** A round that began after another was answered has the higher nonce. */
function outOfOrder(proposal: Proposal, order: readonly number[]): Finding[] {
  const findings: Finding[] = [];
  /** Of the rounds with a higher nonce: for each document, the one that was answered first. */
  const earliest = new Map<number | undefined, number>();
  for (const index of order.toReversed()) {
    const round = proposal.round(index);
    if (!isLive(round) || findings.length >= MAX_FINDINGS) continue;
    const overtook = [...earliest.values()].find((other) => {
      const { seq, page, time } = proposal.round(other);
      const sameClock = page === round.page || time + CLOCK_SLACK_MS < (round.asked ?? 0);
      return (
        seq <= round.began &&
        sameClock &&
        proposal.nonce(other) > proposal.nonce(index) &&
        proposal.clientSeeds[other] === proposal.clientSeeds[index]
      );
    });
    if (overtook !== undefined)
      findings.unshift(
        finding('nonce-out-of-order', { ...whereIs(proposal, index), expected: proposal.nonce(overtook) }),
      );
    if (round.seq <= proposal.round(earliest.get(round.page) ?? index).seq) earliest.set(round.page, index);
  }
  return findings;
}

/** `isPublic`: whoever holds the seed may play the same deal again. */
export function accountFindings(proposal: Proposal, statuses: Uint8Array, isPublic: boolean): Finding[] {
  const { record } = proposal;
  if (
    record.reveals.length > 0 &&
    record.reveals.every(({ derived }) => derived) &&
    record.rounds[0]?.outcome === undefined
  ) {
    return [
      finding('round-unanswered', {
        ...whereIs(proposal, 0),
        count: 1,
        missed: missed(proposal, 0, proposal.nonce(0), 1),
      }),
    ];
  }
  const { order, rising } = inNonceOrder(proposal);
  if (rising || isPublic) return gaps(proposal, order);
  return [
    ...repeats(proposal, order, statuses),
    ...gaps(proposal, order),
    ...(record.sample ? [] : outOfOrder(proposal, order)),
  ];
}
