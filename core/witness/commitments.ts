import type { CommitmentEvent } from '../model/events';
import type { Head, Stamp } from '../model/ledger';
import type { Statement } from '../model/reading';
import { commitmentsOf } from '../schemes/commitments';
import { promiseKey } from './docket';
import type { Hearing } from './hearing';
import { inPlay, isPair, namedById } from './in-play';
import { keepPromise, pairsReplaced, rotate } from './rotation';

export function commit(
  hearing: Hearing,
  head: Head,
  hash: string,
  stamp: Stamp,
  extra: Partial<CommitmentEvent> = {},
): void {
  const { seq, time } = stamp;
  hearing.docket.append(head, { kind: 'commitment', seq, time, hash, via: hearing.via, ...extra });
}

/** A new series under a hash whose seed is public already. */
export async function beginEncore(
  hearing: Hearing,
  statement: Statement,
  hash: string,
  { seq, time }: Stamp,
): Promise<Head | undefined> {
  const [before] = await hearing.docket.find(hash);
  const head = hearing.create(statement);
  hearing.visit.encore = undefined;
  if (!head) return undefined;
  commit(hearing, head, hash, { seq, time }, { spent: true });
  // A challenge is replayed with both of its seeds.
  if (before?.status.challenge && before.statedSeed) {
    hearing.docket.append(head, { kind: 'client-seed', ...before.statedSeed, seq, time, by: 'site' });
    hearing.note(head, { challenge: true });
  }
  hearing.bringIntoPlay(head);
  return head;
}

/** Remembers that the site offered this commitment by itself, as long as it cannot yet know the client seed. */
function singleOut(hearing: Hearing, head: Head): void {
  const offered = new Set(
    hearing.reading.statements.flatMap(({ commitment, recap }) => (commitment && !recap ? [commitment] : [])),
  );
  if (offered.size === 1 && !head.sentSeed && head.rounds === 0 && hearing.reading.direction !== 'sent')
    head.singled = hearing.stamp.seq;
}

async function mentionAgain(
  hearing: Hearing,
  statement: Statement,
  head: Head,
  hash: string,
): Promise<Head | undefined> {
  const live = !statement.recap && !statement.ended && hearing.reading.direction !== 'sent';
  const { gameId } = head.header;
  if (live && head.revealed !== undefined) {
    const otherGame = gameId !== undefined && statement.gameId !== undefined && statement.gameId !== gameId;
    if (otherGame) return beginEncore(hearing, statement, hash, hearing.stamp);
    if (!head.seedFirst && hearing.visit.encore?.hash !== hash) hearing.visit.encore = { hash, ...hearing.stamp };
  }
  hearing.label(head, statement.recap ? {} : statement);
  if (live && !head.status.ended && (head.revealed === undefined || head.seedFirst)) {
    singleOut(hearing, head);
    hearing.bringIntoPlay(head);
  }
  return head;
}

/** Whether a second hash under one game id takes the place of the first, rather than following it. */
function replaces(hearing: Hearing, statement: Statement, game: Head): boolean {
  if (game.revealed !== undefined || game.status.ended || statement.fresh || statement.gameId === undefined)
    return false;
  if (hearing.rotating || isPair(game)) return false;
  // A site that we know nothing of may commit to each hand of a match by itself.
  const known = game.header.operator !== undefined || game.status.scheme !== undefined;
  return known || game.rounds === 0 || statement.counter === undefined || statement.rounds !== undefined;
}

async function begin(hearing: Hearing, statement: Statement, hash: string): Promise<Head | undefined> {
  const { docket, visit } = hearing;
  const withSeed = statement.serverSeed !== undefined && commitmentsOf(statement.serverSeed).includes(hash);
  const replaced = withSeed ? [] : await pairsReplaced(hearing, statement);
  const head = hearing.create(statement);
  if (!head) return undefined;
  const promisers = await docket.find(promiseKey(hash));
  const promise = promisers.flatMap(({ promises }) => promises).findLast((promise) => promise.hash === hash);
  const spent = !withSeed && docket.site.spent.some((seed) => seed.hash === hash);
  const stray = visit.strays.find(({ seed, beside }) => !beside && commitmentsOf(seed).includes(hash));
  commit(hearing, head, hash, promise ?? hearing.stamp, spent && !stray ? { spent } : {});
  await keepPromise(hearing, hash);
  if (statement.recap || statement.ended) hearing.note(head, { recap: statement.recap ?? statement.ended });
  else {
    rotate(hearing, replaced, head, hash);
    // A game whose seed came with its hash has no reveal to end it.
    for (const other of await inPlay(hearing, 'tab')) if (other.seedFirst) hearing.retire(other);
    if (statement.gameId !== undefined) singleOut(hearing, head);
  }
  hearing.bringIntoPlay(head);
  if (stray) {
    docket.append(head, { kind: 'reveal', ...hearing.stamp, seed: stray.seed, via: hearing.via });
    head.seedFirst = true;
  }
  return head;
}

/** The series under a stated commitment, begun now if need be. */
export async function placeCommitment(hearing: Hearing, statement: Statement, hash: string): Promise<Head | undefined> {
  const held = await hearing.docket.find(hash);
  const known =
    held.find(({ header }) => statement.gameId !== undefined && header.gameId === statement.gameId) ?? held[0];
  if (known) return mentionAgain(hearing, statement, known, hash);
  if (hearing.reading.direction === 'sent') return undefined;

  const game = await namedById(hearing, statement);
  if (game && !game.commitment && !statement.fresh && game.revealed === undefined) {
    commit(hearing, game, hash, hearing.stamp);
    return game;
  }
  if (statement.recap) {
    const whole = hearing.reading.statements.length === 1 && statement.serverSeed !== undefined && statement.rounds;
    return whole ? begin(hearing, statement, hash) : undefined;
  }
  if (game && replaces(hearing, statement, game)) {
    if (!hearing.isFlooded(game)) commit(hearing, game, hash, hearing.stamp);
    return game;
  }
  const sameTable = statement.tableId === undefined ? [] : await inPlay(hearing, 'origin', statement);
  const before = [
    game ?? [],
    sameTable.filter(({ tableId, commitment }) => commitment && tableId === statement.tableId),
  ].flat();
  for (const head of before) {
    if (head.commitment && head.rounds > 0 && !isPair(head) && statement.gameId === head.header.gameId)
      hearing.end(head);
  }
  return begin(hearing, statement, hash);
}

/** A hash that seemed to replace a game's was the rematch's, sent early: it gets a series of its own. */
export function splitRematch(hearing: Hearing, game: Head): Head | undefined {
  const { replacement } = game;
  if (!replacement || (game.lastRound ?? replacement.seq) >= replacement.seq) return undefined;
  const rematch = hearing.create({ gameId: game.header.gameId, game: game.header.game, tableId: game.tableId });
  if (!rematch) return undefined;
  game.keys = game.keys.filter((key) => key !== replacement.hash);
  game.replacement = undefined;
  commit(hearing, rematch, replacement.hash, replacement);
  hearing.retire(game);
  hearing.bringIntoPlay(rematch);
  return rematch;
}
