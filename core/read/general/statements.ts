import { toHash } from '../../model/plain';
import type { Statement } from '../../model/reading';
import { closeRound, type Draft } from './draft';

/** A copy without the keys whose value is undefined. */
export function compact<T extends object>(object: T): T {
  const copy = {} as T;
  for (const key in object) if (object[key] !== undefined) copy[key] = object[key];
  return copy;
}

function toStatement(draft: Draft, outcomes: number | undefined): Statement | undefined {
  closeRound(draft, draft.outcomes ?? outcomes);
  const { gameId, tableId, game, commitment, nextCommitment, clientSeed, scheme } = draft;
  const version = draft.version ?? draft.bareVersion;
  const { ended, fresh, recap, foreign, shared, challenge, reshuffled } = draft;
  const serverSeed = commitment && toHash(draft.serverSeed ?? '') === commitment ? undefined : draft.serverSeed;
  if (foreign) return serverSeed === undefined ? undefined : { serverSeed, foreign };

  const rounds = draft.rounds?.map(compact);
  const [{ algorithm }, announced] = [draft, rounds ? undefined : draft.outcomes];
  const vagueSeed = serverSeed === undefined ? undefined : draft.vagueSeed;
  const seeded = [commitment, nextCommitment, clientSeed, serverSeed].some((value) => value !== undefined);
  const named = gameId !== undefined || tableId !== undefined;
  const noted = reshuffled || scheme || announced || draft.version || draft.gameOver || (named && (ended || shared));
  if (!seeded && !rounds && !noted) return undefined;
  const counter = draft.counter ?? (rounds ? undefined : draft.nonce);
  return compact({
    gameId,
    tableId,
    game,
    commitment,
    nextCommitment,
    counter,
    clientSeed,
    serverSeed,
    scheme,
    version,
    rounds,
    salt: draft.salt,
    beside: draft.beside,
    vagueSeed,
    algorithm,
    outcomes: announced,
    ended,
    fresh,
    recap,
    shared,
    challenge,
    reshuffled,
  });
}

function flatten(draft: Draft, into: Draft[]): Draft[] {
  into.push(draft);
  for (const other of draft.apart ?? []) flatten(other, into);
  return into;
}

/** A retired pair is stated before the one that replaced it, as it happened. */
export function pastFirst(statements: Statement[]): Statement[] {
  const past = (statement: Statement): number => Number(Boolean(statement.recap && statement.ended));
  return statements.sort((a, b) => past(b) - past(a));
}

export function toStatements(root: Draft, outcomes?: number): Statement[] {
  return pastFirst(flatten(root, []).flatMap((draft) => toStatement(draft, root.outcomes ?? outcomes) ?? []));
}
