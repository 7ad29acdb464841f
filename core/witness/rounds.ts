import type { RoundEvent } from '../model/events';
import { toGame } from '../model/game-names';
import type { Head } from '../model/ledger';
import type { StatedRound, Statement } from '../model/reading';
import { parseDaily } from '../schemes/daily';
import { carrySeeds } from './client-seeds';
import { beginEncore, splitRematch } from './commitments';
import { likeliestFor, type Placement } from './find-series';
import { asAccount, type Fingerprints, fingerprintsOf, hasSeen, remember } from './fingerprints';
import type { Hearing } from './hearing';
import { inPlay, isPair } from './in-play';
import { LIMITS } from './limits';
import { isTied, rivalsOf } from './rivals';

/** Rounds wait here until a seed shows which commitment they were dealt under. */
async function waitingRoom(hearing: Hearing, statement: Statement): Promise<Head | undefined> {
  const waiting = (await inPlay(hearing, 'tab', statement)).find(
    (head) => !head.commitment && head.revealed === undefined,
  );
  return waiting ?? hearing.create(statement);
}

/** The series for a statement's rounds, given the one that it names, if any. */
export async function seriesForRounds(
  hearing: Hearing,
  statement: Statement,
  round: StatedRound,
  named: Head | undefined,
): Promise<Placement | undefined> {
  if (!named) {
    // A hash that is not ours, and that begins no series, is a stranger's or long past.
    if (statement.commitment !== undefined) return undefined;
    const placement = await likeliestFor(hearing, statement, round);
    if (placement || statement.recap) return placement;
    const head = await waitingRoom(hearing, statement);
    return head && { head, tie: 'guess' };
  }
  const { encore } = hearing.visit;
  const asked = hearing.playing && !statement.recap && !statement.ended && hearing.began >= (named.revealed ?? 0);
  const known = hasSeen(named, fingerprintsOf(round).whole);
  if (encore && encore.hash === named.commitment?.hash && asked && (!known || encore.seq <= hearing.began)) {
    const head = await beginEncore(hearing, statement, encore.hash, encore);
    return head && { head, tie: undefined };
  }
  const restarts = (round.nonce ?? (round.hand ?? 2) - 1) <= 0 && !known && !statement.recap;
  const rematch = restarts ? splitRematch(hearing, named) : undefined;
  if (rematch) hearing.note(rematch, { ambiguous: true });
  return { head: rematch ?? named, tie: undefined };
}

/** `repeated`: a new bet got an old answer. `again`: an old round was told once more. */
function noveltyOf(
  hearing: Hearing,
  head: Head,
  round: StatedRound,
  prints: Fingerprints,
  recap: boolean,
  alone: boolean,
): 'new' | 'repeated' | 'again' {
  const { request, direction } = hearing.reading;
  const numbered = round.id !== undefined || round.nonce !== undefined || round.hand !== undefined;
  const retold =
    hasSeen(head, prints.whole) ||
    (recap && hasSeen(head, asAccount(prints).whole)) ||
    (hasSeen(head, prints.cards) && round.nonce === undefined && round.id === undefined);
  const newBet =
    !recap && direction === 'received' && request?.intent === 'bet' && hearing.began >= (head.lastRound ?? 0);
  if (!numbered && prints.cards === undefined) {
    if (direction === 'shown' && head.networked) return 'again';
    return retold && !(request && direction === 'received' && !recap) ? 'again' : 'new';
  }
  // Whoever holds the seed may play the same deal again, and a reply may list the earlier hands with the new one.
  if (head.seedFirst || !alone) return retold ? 'again' : 'new';
  const spentNonce = round.hand !== undefined && (round.nonce ?? Number.POSITIVE_INFINITY) <= (head.highestNonce ?? -1);
  if (!retold) return newBet && spentNonce && round.id === undefined && !round.partial ? 'repeated' : 'new';
  // After a reload the page may ask for its hand again; within one document, a second bet is a second round.
  const sameDocument = (head.lastRound ?? 0) > hearing.visit.opened;
  return newBet && round.id === undefined && !request.numbered && sameDocument && !round.partial ? 'repeated' : 'again';
}

/** Whether the request asked for this very deal. A move does not: the last one of a game is answered with its account. */
function asksForDeal({ reading: { request }, began }: Hearing, head: Head, statement: Statement): boolean {
  if (statement.ended && !head.networked) return false;
  const carriedSeed = head.sentSeed?.seq === began && head.sentSeed.time === request?.time;
  return request?.intent === 'bet' || head.networked === true || carriedSeed;
}

function isAccount(hearing: Hearing, head: Head, statement: Statement, prints: Fingerprints): boolean {
  if (statement.recap) return true;
  // A game that is taken up again tells of the rounds that were played while nobody watched.
  if (hearing.reading.request?.intent === 'join' && head.rounds > 0 && head.revealed === undefined) return true;
  if (head.revealed !== undefined)
    return !head.seedFirst && hearing.began >= head.revealed && head.revealed < hearing.stamp.seq;
  // Cards that come with the seed were witnessed only if they answer the move that was made.
  if (statement.serverSeed !== undefined && head.commitment?.seq !== hearing.stamp.seq) {
    if (parseDaily(statement.serverSeed)) return statement.ended === true;
    if (!hearing.playing || statement.rounds?.length !== 1) return true;
    return prints.cards !== undefined && !asksForDeal(hearing, head, statement);
  }
  // A move in a round whose bet we never saw.
  const profiled = head.header.operator !== undefined && isPair(head);
  return profiled && hearing.reading.request?.intent === 'play' && prints.id !== undefined && !hasSeen(head, prints.id);
}

/** Settles what must be settled before a series' first round. */
export async function beginPlay(hearing: Hearing, { head, tie }: Placement): Promise<void> {
  if (head.rounds > 0) return;
  hearing.countAsPlayed();
  // Games of one size may be dealt in different ways, and often only the page's address says which this is.
  if (!isPair(head)) head.header.game ??= hearing.url?.split('/').slice(3).map(toGame).findLast(Boolean);
  const rivals = head.commitment && head.revealed === undefined ? await rivalsOf(hearing, head) : [];
  if (tie === undefined && !isTied(hearing, head, rivals)) hearing.note(head, { ambiguous: true });
  carrySeeds(hearing, head);
  if (head.revealed === undefined || head.seedFirst) hearing.docket.brief(head);
}

export function placeRound(hearing: Hearing, statement: Statement, round: StatedRound, { head, tie }: Placement): void {
  const { docket, reading } = hearing;
  const prints = fingerprintsOf(round);
  const recap = isAccount(hearing, head, statement, prints);
  const novelty = noveltyOf(hearing, head, round, prints, recap, statement.rounds?.length === 1);
  if (novelty === 'again') return;
  if (head.rounds >= LIMITS.rounds) {
    hearing.note(head, { overflow: true });
    return;
  }
  remember(head, recap ? asAccount(prints) : prints);
  const shown = reading.direction === 'shown';
  const clientSeed = round.clientSeed ?? (recap ? statement.clientSeed : undefined);
  const event: RoundEvent = {
    kind: 'round',
    ...hearing.stamp,
    began: hearing.beganFor(head),
    ...round,
    clientSeed: clientSeed === head.statedSeed?.seed ? undefined : clientSeed,
    tie,
    recap: recap || undefined,
    shown: shown || undefined,
    repeated: novelty === 'repeated' || undefined,
    unanswered: reading.unanswered || undefined,
  };
  docket.append(head, event);
  if (!shown && !round.partial) head.networked = true;
  if (tie) head.unconfirmed = true;
  if (reading.request) head.answered = true;
  if (recap) return;
  if (!head.status.ended && (head.revealed === undefined || head.seedFirst)) hearing.bringIntoPlay(head);
  else hearing.concerned.push(head);
}
