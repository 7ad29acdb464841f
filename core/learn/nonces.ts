import { precedesPlay } from '../assemble/links';
import type { Proposal } from '../judge/proposal';
import { type Known, SETTLING_BITS } from '../model/knowledge';
import { countNonces } from './count-nonces';

const SAMPLE_ROUNDS = 16;

/** Gives rounds the site's own numbers, less one where the results say that it counts them so. */
function numberFromSite(
  proposal: Proposal,
  indices: readonly number[],
  key: 'nonce' | 'hand',
  first: number | undefined,
): void {
  const { record, nonces } = proposal;
  const number = (index: number): number => proposal.round(index)[key] ?? 0;
  const sample = indices.slice(0, SAMPLE_ROUNDS);
  const bitsAt = (less: number): number =>
    sample.reduce((bits, index) => bits + proposal.bits(index, number(index) - less), 0);
  const mayBeLess =
    proposal.seed !== undefined &&
    !(record.sample && key === 'nonce') &&
    indices.every((index) => number(index) > (first === 1 ? 1 : 0));
  const countsFromOne = indices.every((index) => number(index) > 0);
  // A hand's number usually counts from 1. A nonce that does so is the count after the bet, and must show it on every round.
  const less =
    key === 'hand'
      ? countsFromOne && (first === 1 ? bitsAt(1) > bitsAt(0) + 8 : !(mayBeLess && bitsAt(0) > bitsAt(1)))
      : mayBeLess &&
        !sample.every((index) => proposal.holds(index, number(index))) &&
        bitsAt(1) > bitsAt(0) &&
        (number(sample[0] ?? 0) === 1 || sample.length > 1);
  for (const index of indices) nonces[index] = number(index) - Number(less);
}

/** Rounds that name no nonce take their turn among those that do. History is counted by itself. */
function numberByTurn(
  proposal: Proposal,
  unnumbered: readonly number[],
  first: number | undefined,
  isSure: boolean,
  reach: number,
): number {
  const { rounds } = proposal.record;
  const isLive = (index: number): boolean => !proposal.round(index).recap;
  const live = unnumbered.some(isLive)
    ? rounds.flatMap((_, index) =>
        isLive(index) && proposal.method(index)?.scheme?.usesNonce !== false ? [index] : [],
      )
    : [];
  const lists = [live, unnumbered.filter((index) => !isLive(index))].filter(({ length }) => length > 0);
  const [zero, one] =
    first === undefined || (first === 1 && !isSure)
      ? [0, 1].map(
          (from) => countNonces(proposal, lists[0]?.slice(0, SAMPLE_ROUNDS) ?? [], from, SAMPLE_ROUNDS).surprises,
        )
      : [];
  const from = zero === one ? (first ?? 0) : Number((one ?? 0) < (zero ?? 0));
  for (const indices of lists) {
    const { nonces, searchBits } = countNonces(proposal, indices, from, reach);
    proposal.searchBits += searchBits;
    for (const [position, index] of indices.entries())
      if (proposal.nonce(index) < 0) proposal.nonces[index] = nonces[position] ?? -1;
  }
  return from;
}

/** Gives each round its nonce, and grades the one that the series starts from. `reach`: how far to look for a round. */
export function numberRounds(proposal: Proposal, reach: number): void {
  const { record } = proposal;
  const { rounds, series, statuses, sample, opener } = record;
  const method = proposal.method(0);
  const scheme =
    method?.grade === 'guessed' ? proposal.dealers.find(method.declared?.schemes[0] ?? '') : method?.scheme;
  const known = series.known?.find((each): each is Known<'first-nonce'> => each.topic === 'first-nonce');
  const settled = known && known.nonces.length === 1 && known.bits >= SETTLING_BITS ? known.nonces[0] : undefined;
  // A scheme that was only found to fit does not bring its operator's way of counting with it.
  const first = settled ?? (method?.declared?.fixed ? scheme?.firstNonce : undefined);

  const [stated, hands, unnumbered]: [number[], number[], number[]] = [[], [], []];
  rounds.forEach(({ nonce, hand }, index) => {
    if (nonce !== undefined) stated.push(index);
    else if (proposal.method(index)?.scheme?.usesNonce !== false) (hand === undefined ? unnumbered : hands).push(index);
  });
  numberFromSite(proposal, stated, 'nonce', first);
  numberFromSite(proposal, hands, 'hand', first);
  const counts =
    unnumbered.length > 0 &&
    proposal.seed !== undefined &&
    (!sample || scheme?.seedPerGame) &&
    [...proposal.methods.values()].some((each) => each.scheme);
  const isSure = settled !== undefined && method?.declared?.fixed === true;
  const counted = counts ? numberByTurn(proposal, unnumbered, first, isSure, reach) : undefined;

  let lowest = Number.POSITIVE_INFINITY;
  for (const nonce of proposal.nonces) if (nonce >= 0 && nonce < lowest) lowest = nonce;
  proposal.firstNonce = first ?? counted ?? (lowest <= 1 ? lowest : undefined);
  if (proposal.firstNonce === undefined || sample || scheme?.commitment.chained) return;
  // A site that starts some series from 0 and others from 1 has a choice of two results for each first bet.
  const start = Math.min(proposal.firstNonce, lowest);
  const announced = statuses.some((status) => status.counter === start && precedesPlay(record, status));
  const unchallenged = (known?.nonces ?? []).every((nonce) => nonce === start);
  const isFixed =
    first === undefined
      ? unchallenged && (start === 0 || announced) && series.operator === undefined
      : start === first &&
        (settled === undefined ||
          (known?.since ?? 0) <= (opener?.began ?? 0) ||
          start === 0 ||
          announced ||
          scheme?.firstNonce === start);
  proposal.firstNonceGrade =
    isFixed || (first === undefined && unchallenged && start === 0 && counted === undefined) ? 'before' : 'after';
  // One spin agrees with the nonce beside its own once in 37 times.
  const bits = (): number => rounds.slice(0, SAMPLE_ROUNDS).reduce((sum, _, index) => sum + proposal.bits(index), 0);
  if (settled !== undefined && start < settled && bits() < SETTLING_BITS / 2) proposal.firstNonceGrade = 'guessed';
}
