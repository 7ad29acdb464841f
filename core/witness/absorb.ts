import { agreementOf } from '../audit/agreement';
import type { Head } from '../model/ledger';
import { PIN_BITS } from '../model/series';
import { carrySeeds } from './client-seeds';
import type { Hearing } from './hearing';
import { inPlay, namedById } from './in-play';
import { rivalsOf } from './rivals';

async function move(hearing: Hearing, from: Head, to: Head, explained: boolean): Promise<void> {
  const { docket } = hearing;
  for (const event of await docket.events(from, false)) {
    // Once the seed explains some of them, they were dealt under this commitment and no other.
    docket.append(to, event.kind === 'round' && explained && event.tie ? { ...event, tie: 'sole' } : event);
  }
  to.header.damaged ??= docket.damaged(from);
  to.recent = [...from.recent, ...to.recent];
  to.header.game ??= from.header.game;
  hearing.label(to, { gameId: from.header.gameId, tableId: from.tableId });
  docket.drop(from);
}

/** Now that its seed is known, gives a series the rounds that were waiting for a commitment and are its own. */
export async function absorbWaiting(
  hearing: Hearing,
  head: Head,
  seed: string,
  gameId: string | undefined,
): Promise<void> {
  const { docket } = hearing;
  const named = gameId === undefined ? undefined : await namedById(hearing, { gameId });
  const nearby = await inPlay(hearing, 'tab', { gameId: head.header.gameId, game: head.header.game });
  for (const waiting of new Set([...(named ? [named] : []), ...nearby])) {
    if (waiting === head || waiting.commitment || waiting.revealed !== undefined || waiting.rounds === 0) continue;
    const ours = (await docket.events(head)).filter((event) => event.kind !== 'round');
    const { bits, all } = agreementOf(head.header, [...ours, ...(await docket.events(waiting))], seed);
    const explained = bits >= PIN_BITS || all || waiting === named;
    const rivals = await rivalsOf(hearing, head);
    const committedFirst = (head.commitment?.seq ?? Number.POSITIVE_INFINITY) < (waiting.firstRound ?? 0);
    // Rounds that nothing explains still stay with the only game that they can be of, so that it cannot pass without them.
    if (!explained && !(committedFirst && !head.seedFirst && (head.rounds > 0 || rivals.length === 0))) continue;
    if (head.rounds === 0) {
      head.header.known = waiting.header.known;
      const offeredThen = rivals.filter(({ commitment }) => (commitment?.seq ?? 0) < (waiting.firstRound ?? 0));
      if (committedFirst && offeredThen.length > 0) {
        hearing.note(head, { ambiguous: true });
      }
      if (!waiting.sentSeed && !waiting.statedSeed) carrySeeds(hearing, head);
    }
    await move(hearing, waiting, head, explained);
  }
}
