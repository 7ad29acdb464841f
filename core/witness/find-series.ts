import { agreementOf } from '../audit/agreement';
import type { RoundEvent } from '../model/events';
import type { Head } from '../model/ledger';
import type { StatedRound, Statement } from '../model/reading';
import { beginEncore } from './commitments';
import { fingerprintsOf, hasSeen } from './fingerprints';
import type { Hearing } from './hearing';
import { inPlay, isCompatible, isPair, nearest } from './in-play';
import { isTied, rivalsOf } from './rivals';

/** Enough to tell which of two series a round is of. It accuses nobody. */
const TELLING_BITS = 10;

export interface Placement {
  head: Head;
  tie: RoundEvent['tie'];
}

async function explains(hearing: Hearing, head: Head, round: StatedRound): Promise<boolean> {
  const [seed] = head.seeds;
  if (seed === undefined) return false;
  const events = (await hearing.docket.events(head)).filter((event) => event.kind !== 'round');
  const seeds = hearing.docket.site.clientSeeds.slice(-2).map(({ event }) => event);
  const played: RoundEvent = { kind: 'round', ...round, ...hearing.stamp, began: hearing.began };
  return agreementOf(head.header, [...events, ...seeds, played], seed).bits >= TELLING_BITS;
}

/** The series that has had this very round, or an earlier step of it. */
async function holderOf(hearing: Hearing, round: StatedRound): Promise<Head | undefined> {
  const { id, cards, whole } = fingerprintsOf(round);
  const retired = await Promise.all(hearing.docket.site.retired.map((id) => hearing.docket.head(id)));
  const heads = [...(await inPlay(hearing, 'origin')), ...retired.filter((head) => head !== undefined)];
  // A small result on the same nonce comes up again by chance, so it counts as told before only when nothing asked for it.
  const unasked = !hearing.playing && (round.nonce !== undefined || round.id !== undefined);
  // A bet's id is its own for good, but a hand's may be no more than its number.
  return heads.find(
    (head) => hasSeen(head, cards) || (isPair(head) && hasSeen(head, id)) || (unasked && hasSeen(head, whole)),
  );
}

/** Where a round goes that names no series. Undefined: it must wait in a series without a commitment. */
export async function likeliestFor(
  hearing: Hearing,
  statement: Statement,
  round: StatedRound,
): Promise<Placement | undefined> {
  const { docket, visit } = hearing;
  const revealed = visit.revealed && (await docket.head(visit.revealed.id));
  const last = revealed && isCompatible(revealed, statement) ? revealed : undefined;
  const { heads, scope } = await nearest(hearing, statement);
  if (visit.encore && hearing.playing && heads.length === 0 && hearing.began >= visit.encore.seq) {
    const head = await beginEncore(hearing, statement, visit.encore.hash, visit.encore);
    return head && { head, tie: 'sole' };
  }
  const holder = await holderOf(hearing, round);
  const [newest] = heads;
  // A replay deals the cards of the game before it.
  if (holder && newest?.commitment && newest !== holder && holder.keys.includes(newest.commitment.hash))
    return { head: newest, tie: 'sole' };
  if (holder) return { head: holder, tie: 'guess' };
  if (statement.recap) return undefined;

  const sealed = heads.filter((head) => head.commitment && head.revealed === undefined);
  const askedBeforeReveal = last && hearing.reading.request && hearing.began < (visit.revealed?.seq ?? 0);
  if (
    last &&
    askedBeforeReveal &&
    !sealed.some((head) => (head.commitment?.seq ?? 0) <= hearing.beganFor(head) && !isPair(head))
  ) {
    return { head: last, tie: 'guess' };
  }
  const dealtOpenly = heads.find((head) => head.seedFirst);
  if (dealtOpenly && (sealed.length === 0 || (await explains(hearing, dealtOpenly, round)))) {
    return { head: dealtOpenly, tie: sealed.length === 0 ? 'sole' : 'guess' };
  }
  const [latest] = sealed;
  if (!latest) {
    // A reveal in one frame can overtake the last deal in another.
    const closed = last ?? (await docket.head(docket.site.retired.at(-1) ?? ''));
    if (closed && (await explains(hearing, closed, round))) return { head: closed, tie: 'guess' };
    return heads[0] && { head: heads[0], tie: 'sole' };
  }
  // After a reload, a hand that starts the count again is of a game whose hash was not seen.
  if (
    scope !== 'document' &&
    !isPair(latest) &&
    (round.nonce ?? Number.POSITIVE_INFINITY) <= (latest.highestNonce ?? -1)
  )
    return undefined;
  const rivals = latest.rounds === 0 ? await rivalsOf(hearing, latest) : [];
  if (rivals.length > 0) {
    const offers = [latest, ...rivals];
    const tied = offers.find((head) =>
      isTied(
        hearing,
        head,
        offers.filter((other) => other !== head),
      ),
    );
    return tied && { head: tied, tie: 'guess' };
  }
  // Where results answer bets, one that comes unasked may be anyone's, or an old one.
  const unasked = isPair(latest) && latest.answered && !hearing.reading.request;
  // Where the player's own deals name no game, one that does may be from a table being watched.
  const watched = latest.networked && statement.gameId !== undefined && !hearing.reading.request;
  return { head: latest, tie: sealed.length === 1 && !unasked && !watched ? 'sole' : 'guess' };
}
