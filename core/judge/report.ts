import { type Audit, type OutcomeView, ROUND_STATUSES, type RoundReport } from '../model/audit';
import { isCard } from '../model/cards';
import type { Deal } from '../model/deal';
import type { Finding } from '../model/findings';
import type { Outcome } from '../model/values';
import { reportDeal } from './deals';
import { decisiveTelling } from './outcomes';
import type { Proposal } from './proposal';

const cardsIn = (outcome: Outcome | undefined): number =>
  typeof outcome === 'object' ? Object.values(outcome).flat(2).filter(isCard).length : 0;

function viewByShape(outcome: Outcome | undefined): OutcomeView {
  if (typeof outcome !== 'object') return 'number';
  return !Array.isArray(outcome) ? 'hands' : cardsIn(outcome) > 0 ? 'cards' : 'list';
}

/** How many cards were seen, and how many of them the verdict covers. */
export function countCards(
  proposal: Proposal,
  statuses: Uint8Array,
  findings: readonly Finding[],
): Pick<Audit, 'cardsSeen' | 'cardsCompared'> {
  const { groups, groupOf } = proposal.record;
  let [cardsSeen, cardsCompared] = [0, 0];
  const partly = findings.some(({ reason }) => reason === 'partly-published');
  for (const group of groups) {
    const { first, indices, isDeal } = group;
    // A group's lists are all of one length, so a million decks need counting only once.
    const each = !Array.isArray(first.outcome)
      ? undefined
      : proposal.methods.get(group)?.scheme?.view === 'cards'
        ? first.outcome.length
        : cardsIn(first.outcome);
    if (!isDeal && (each ?? cardsIn(first.outcome)) === 0) continue;
    for (const index of indices) {
      const { own = [], drawn = [], others = [] } = (isDeal && !groupOf[index] && reportDeal(proposal, index)) || {};
      const seen = isDeal
        ? own.length + drawn.length + others.length
        : (each ?? cardsIn(proposal.round(index).outcome));
      cardsSeen += seen;
      if (isDeal)
        cardsCompared += [...own, ...drawn, ...others].filter(
          ({ status }) => status === 'held' || (status === 'stray' && statuses[index]),
        ).length;
      else cardsCompared += statuses[index] ? seen : partly ? (proposal.compare(index)?.cardsSettled ?? 0) : 0;
    }
  }
  return { cardsSeen, cardsCompared };
}

/** Traffic does not say what the player can see. Only a lone hand or the tops of piles, beside single cards, surely is. */
const mayBeFaceDown = ({ hands: [hand], beside }: Deal): boolean =>
  (hand?.piles.some((pile) => pile.length > 1 && hand.piles.length > 1) ?? false) ||
  beside.some(({ role, piles }) => role !== 'stock' && piles.flat().length > 1);

const isHand = (proposal: Proposal, index: number): boolean =>
  proposal.record.deals.has(index) ||
  cardsIn(proposal.round(index).outcome) > 0 ||
  proposal.method(index)?.scheme?.view === 'cards';

/** A game with a seed of its own counts its hands by the nonce, in whatever order a file lists them. */
export function numberOf(proposal: Proposal, index: number): number {
  const [{ hand }, nonce, scheme] = [proposal.round(index), proposal.nonce(index), proposal.method(index)?.scheme];
  const isCounted =
    scheme?.seedPerGame && scheme.usesNonce && nonce >= (scheme.firstNonce ?? 0) && isHand(proposal, index);
  return hand ?? (isCounted ? nonce - (scheme.firstNonce ?? 0) + 1 : index + 1);
}

/** Has a finding call its round what the site does. */
export function nameRound(proposal: Proposal, finding: Finding): void {
  const { round } = finding;
  if (round === undefined || !proposal.record.rounds[round]) return;
  if (numberOf(proposal, round) !== round + 1) finding.number = numberOf(proposal, round);
  if (isHand(proposal, round)) finding.isHand = true;
}

export function reportRound(proposal: Proposal, statuses: Uint8Array, index: number): RoundReport {
  const round = decisiveTelling(proposal, index);
  const method = proposal.method(index);
  const [nonce, clientSeed] = [proposal.nonce(index), proposal.clientSeeds[index]];
  // The best of candidates that do not fit is no expectation.
  const trusted =
    method && (method.grade !== 'guessed' || proposal.holds(index, Math.max(0, nonce))) ? method.scheme : undefined;
  const scheme = trusted ?? proposal.dealers.find(method?.declared?.schemes[0] ?? '');
  const hasInputs =
    trusted &&
    proposal.seed !== undefined &&
    (clientSeed !== undefined || !trusted.usesClientSeed) &&
    (nonce >= 0 || !trusted.usesNonce);
  const comparison = hasInputs ? proposal.compare(index, nonce, round) : undefined;
  const [deal, seen] = [reportDeal(proposal, index), proposal.record.deals.get(index)];
  return {
    index,
    number: numberOf(proposal, index),
    status: ROUND_STATUSES[statuses[index] ?? 0] ?? 'unchecked',
    nonce: nonce < 0 ? undefined : nonce,
    time: round.time,
    scheme: scheme?.id,
    variant: trusted && method?.variant,
    view: deal ? 'cards' : (scheme?.view ?? viewByShape(round.outcome)),
    clientSeed,
    params: round.params,
    got: round.outcome,
    expected: comparison?.expected,
    differences: round.outcome === undefined ? [] : (comparison?.differences ?? []),
    deal: deal && seen && mayBeFaceDown(seen) ? { ...deal, mayBeFaceDown: true } : deal,
  };
}
