import type { Head } from '../model/ledger';
import type { Statement } from '../model/reading';
import { commitmentsOf } from '../schemes/commitments';
import { promiseKey } from './docket';
import type { Hearing } from './hearing';
import { inPlay, isCompatible, isPair } from './in-play';
import { keepLatest } from './limits';

const MAX_PROMISES = 4;
/** Where a rotation's reply does not say which pair it retired, ours counts as that pair only this soon after the site confirmed it. */
const CONFIRMED_FOR_MS = 60_000;

export function notePromise(hearing: Hearing, head: Head, hash: string): void {
  if (
    hash === head.commitment?.hash ||
    head.promises.some((promise) => promise.hash === hash) ||
    hearing.isFlooded(head)
  )
    return;
  keepLatest(head.promises, { hash, ...hearing.stamp }, MAX_PROMISES);
  hearing.docket.addKey(head, promiseKey(hash));
  hearing.note(head, { nextHash: hash });
}

/** A hash that was thought to have been replaced has turned up as a real pair's. */
export async function keepPromise(hearing: Hearing, hash: string): Promise<void> {
  for (const head of await hearing.docket.find(promiseKey(hash))) {
    if (head.broken === hash) hearing.note(head, { promiseKept: true });
  }
}

/** Whether this reply to a rotation retired `old`, rather than a pair that another device had begun. */
function retiredHere(hearing: Hearing, old: Head): boolean {
  const given = hearing.reading.statements.flatMap(({ serverSeed, foreign }) =>
    serverSeed && !foreign ? [serverSeed] : [],
  );
  if (given.length > 0) return given.some((seed) => commitmentsOf(seed).includes(old.commitment?.hash ?? ''));
  const elapsed = hearing.stamp.time - (old.confirmed?.time ?? 0);
  return elapsed >= 0 && elapsed <= CONFIRMED_FOR_MS;
}

/** The pairs that a new one replaces: a site has one in play at a time, or one for each game. */
export async function pairsReplaced(hearing: Hearing, statement: Statement): Promise<Head[]> {
  const { game } = statement;
  const open = hearing.rotating
    ? hearing.pairsBefore.filter((head) => isCompatible(head, { game }))
    : await inPlay(hearing, 'origin', { game });
  const here = hearing.rotating
    ? await inPlay(hearing, 'document', { game: statement.game, gameId: statement.gameId })
    : [];
  return open.filter(
    (head) => head.commitment && (isPair(head) || (head === here[0] && head.status.counter !== undefined)),
  );
}

/** Ends the pairs that `next` replaces, and holds the site to the hash that it promised. */
export function rotate(hearing: Hearing, replaced: Head[], next: Head, hash: string): void {
  for (const old of replaced) {
    const promise = old.promises.findLast(({ seq }) => seq <= hearing.beganFor(old)) ?? old.promises.at(-1);
    const kept = old.promises.some((promise) => promise.hash === hash);
    if (hearing.rotating && (kept || retiredHere(hearing, old))) {
      const brokenPromise = promise && !kept ? { promised: promise.hash, given: hash } : undefined;
      hearing.note(old, { brokenPromise }, { current: true, unanswered: hearing.reading.unanswered });
      if (brokenPromise) {
        old.broken = next.broken = brokenPromise.promised;
        hearing.note(next, { brokenPromise });
        hearing.docket.addKey(next, promiseKey(brokenPromise.promised));
      }
      if (kept) hearing.retired = old;
    }
    if (kept && old.promises.at(-1)?.hash !== hash) hearing.note(next, { ambiguous: true });
    if (old.rounds > 0) hearing.end(old);
    else hearing.retire(old);
  }
}
