import type { Group } from '../assemble/groups';
import type { DealReport } from '../model/audit';
import type { Deal } from '../model/deal';
import { type Finding, finding } from '../model/findings';
import { SETTLING_BITS } from '../model/knowledge';
import { type Followed, isWhole, type Mark } from './card-table';
import { Guesses, MATCHED, MISMATCHED, UNCHECKED } from './guesses';
import { MAX_FINDINGS, whereIs } from './outcomes';
import type { Method, Proposal } from './proposal';

/** Whether so much of a deal agrees that it is surely this deal, whatever else was guessed about the round. */
export function isThisDeal({ fits, marks }: Followed): boolean {
  const [held, strays] = ['held', 'stray'].map((wanted) => marks.filter(({ status }) => status === wanted)) as [
    Mark[],
    Mark[],
  ];
  const [ownHeld, ownStrays] = [held, strays].map((all) => all.filter(({ group }) => group === 'own').length) as [
    number,
    number,
  ];
  // A hand of one card has no half that could agree.
  const isHalfOurs = ownHeld >= ownStrays || ownStrays === 1;
  return (fits || (isHalfOurs && held.length >= 2 * strays.length)) && held.length >= 3;
}

/**
 * A hand of one card, as in hi-lo or war, may show too few cards to prove its deal. It has no seat to guess, so one
 * stray there is as sure as a wrong roll of dice.
 */
const isSingleDraw = ({ marks }: Followed, method: Method | undefined): boolean =>
  method?.layout?.piles.flat().length === 1 && marks.filter(({ status }) => status === 'stray').length === 1;

/** Whether a round's cards are surely of its deck: enough of them agree, or the deck came too and no other round's fits. */
function isOfItsDeck(proposal: Proposal, index: number, followed: Followed, method: Method | undefined): boolean {
  if (isThisDeal(followed) || isSingleDraw(followed, method)) return true;
  const nonce = proposal.nonce(index);
  const hasDeck =
    proposal.record.groupOf[index] !== undefined && method?.known !== undefined && proposal.holds(index, nonce);
  return (
    hasDeck &&
    ![nonce - 1, nonce + 1].some((other) => isThisDeal(proposal.follow(index, other) ?? { ...followed, marks: [] }))
  );
}

/** A hand that is first seen after a reload, unasked, may have been drawn to already. */
function wasSeenDealt({ record }: Proposal, index: number): boolean {
  const [round, before] = [record.rounds[index], record.rounds[index - 1]];
  const committed = record.commitments[0]?.seq ?? 0;
  if (record.sample || !round) return true;
  if (round.began < committed || (round.maybeBegan ?? 0) > committed) return false;
  return (
    round.request !== undefined ||
    (before
      ? before.page === round.page
      : record.clientSeeds.some(({ by, seq }) => by === 'player' && seq > committed && seq <= round.began))
  );
}

/** Holds each deal of a group to its deck. A round that has a whole deck too needs both to hold. */
export function judgeDeals(proposal: Proposal, group: Group, statuses: Uint8Array, seedIsSure: boolean): Finding[] {
  const { record } = proposal;
  const method = proposal.methods.get(group);
  const isSettled = method?.layout !== undefined && method.grade !== 'guessed';
  const findings: Finding[] = [];
  const unjudged: number[] = [];
  const failed = new Map<number, { followed: Followed | undefined; deckHolds: boolean }>();
  for (const index of group.indices) {
    if (record.groupOf[index] && statuses[index] !== MATCHED) continue;
    const followed = proposal.follow(index);
    const holds = isSettled && followed && isWhole(followed) && !record.deals.get(index)?.unread;
    if (!holds && seedIsSure) failed.set(index, { followed, deckHolds: statuses[index] === MATCHED });
    statuses[index] = holds ? MATCHED : UNCHECKED;
  }
  const guesses = failed.size > 0 ? new Guesses(proposal, statuses) : undefined;
  for (const [index, { followed, deckHolds }] of failed) {
    const strays = followed?.marks.filter(({ status }) => status === 'stray') ?? [];
    const [round, unread] = [proposal.round(index), record.deals.get(index)?.unread];
    // With no layout, only a deck that came with the hand, or a like game's layout, says that it is out of place.
    const expected =
      isSettled || method?.known !== undefined || deckHolds || (followed && isThisDeal(followed) && followed.bits > 20);
    const fitsRival = method?.rivals.some((rival) => {
      const other = proposal.follow(index, proposal.nonce(index), rival);
      return other && isWhole(other);
    });
    if (
      !expected ||
      fitsRival ||
      round.recap ||
      (unread && (strays.length === 0 || !followed?.fits)) ||
      (followed?.fits && !isSettled) ||
      proposal.clientSeeds[index] === undefined
    ) {
      unjudged.push(index);
      continue;
    }
    const known = followed !== undefined && isOfItsDeck(proposal, index, followed, method);
    const mayHaveMoved =
      !followed?.fits &&
      !wasSeenDealt(proposal, index) &&
      Object.keys(method?.layout?.zones ?? {}).some((zone) => !zone.startsWith('deal '));
    // Two cards fit some far nonce by chance.
    const wasSearched = proposal.searchBits > 0 && (round.nonce ?? round.hand) === undefined;
    const isGuessed =
      !deckHolds &&
      (followed?.bits ?? 0) - (wasSearched ? proposal.searchBits : 0) < SETTLING_BITS / 2 &&
      (wasSearched || guesses?.of(index) !== undefined);
    const sure =
      known &&
      isSettled &&
      !unread &&
      !mayHaveMoved &&
      !isGuessed &&
      !round.remembered &&
      !round.doubt &&
      !method.scheme?.unconfirmed
        ? strays.filter(({ certainty }) => certainty === 'sure')
        : [];
    // Cards that we could not follow, if they are the most, show that it is our following that has gone wrong.
    if (sure.length * 2 < strays.length || method?.hasRivalTable) sure.length = 0;
    const named = sure.length > 0 ? sure : known ? strays : [];
    if (sure.length > 0) statuses[index] = MISMATCHED;
    const details: Partial<Finding> = {
      ...whereIs(proposal, index),
      reason: named.length > 0 && named.every(({ later }) => later) ? 'later-card' : undefined,
      got: known ? named.map(({ card }) => card) : record.deals.get(index)?.hands[0]?.piles.flat(),
      expected: known ? named.map((mark) => mark.expected ?? '?') : undefined,
    };
    const alert =
      (!record.sample && !round.remembered && (!known || strays.some(({ certainty }) => certainty !== 'quiet'))) ||
      undefined;
    if (findings.length < MAX_FINDINGS)
      findings.push(
        sure.length > 0
          ? finding('outcome-mismatch', { ...details, scheme: method?.scheme?.id })
          : finding('layout-differs', { ...details, alert }),
      );
  }
  const [first] = unjudged;
  if (first === undefined) return findings;
  const where = { ...whereIs(proposal, first), count: unjudged.length };
  if (proposal.clientSeeds[first] === undefined) return [...findings, finding('no-client-seed', where)];
  if (record.deals.get(first)?.unread) return [...findings, finding('no-outcome', where)];
  const agrees = unjudged.every((index) => proposal.follow(index)?.marks.every(({ status }) => status !== 'stray'));
  return [...findings, finding('scheme-unknown', { ...where, reason: agrees ? 'too-few-bits' : 'no-fit' })];
}

/** A deal's cards as they were seen, held to nothing. */
function unfollowed({ hands, beside, later }: Deal): Mark[] {
  const marks = (cards: string[], group: Mark['group']): Mark[] =>
    cards.map((card) => ({ card, group, status: 'unchecked' }));
  return [
    ...(hands[0]?.piles.flatMap((pile, at) =>
      marks(
        pile,
        at > 0 && pile.length === hands[0]?.piles[0]?.length && (hands[0]?.piles.length ?? 0) < 7 ? 'others' : 'own',
      ),
    ) ?? []),
    ...beside.flatMap(({ piles, role }) =>
      marks(piles.flat(), role === 'theirs' || role === 'stock' || piles.flat().length > 5 ? 'others' : 'drawn'),
    ),
    ...later.flatMap(({ arrivals, role }) =>
      marks(
        arrivals.filter(({ told }) => !told).map(({ card }) => card),
        role === 'own' || role === 'drawn' ? 'drawn' : 'others',
      ),
    ),
  ];
}

/** A deal's cards for showing. Under a layout that is not settled, or in another deal, none counts as held. */
export function reportDeal(proposal: Proposal, index: number): DealReport | undefined {
  const [deal, group] = [proposal.record.deals.get(index), proposal.record.dealGroupOf.get(index)];
  if (!deal || !group) return undefined;
  const method = proposal.methods.get(group);
  const followed = method?.grade === 'guessed' ? undefined : proposal.follow(index);
  const marks =
    followed && (followed.fits || isOfItsDeck(proposal, index, followed, method)) ? followed.marks : unfollowed(deal);
  const of = (wanted: Mark['group']): DealReport['own'] =>
    marks
      .filter(({ group }) => group === wanted)
      .map(({ card, status, place, expected }) => ({ card, status, place, expected }));
  return { own: of('own'), drawn: of('drawn'), others: of('others'), deck: followed?.deck };
}
