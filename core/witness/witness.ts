import type { Head } from '../model/ledger';
import type { Statement } from '../model/reading';
import { commitmentsOf } from '../schemes/commitments';
import { parseDaily } from '../schemes/daily';
import { placeChainRequest } from './chain-requests';
import { placeClientSeed } from './client-seeds';
import { commit, placeCommitment } from './commitments';
import type { Placement } from './find-series';
import type { Hearing } from './hearing';
import { inPlay, namedById, nearest } from './in-play';
import { beginFromSighting, placeLoose, sight } from './loose';
import { claimedBy, claimStray, completeImported, keepStray, openedBy, reveal } from './reveals';
import { withoutSharedIds } from './rivals';
import { keepPromise } from './rotation';
import { beginPlay, placeRound, seriesForRounds } from './rounds';
import { noteStatus } from './status';

interface SeedOwners {
  opened: Head[];
  claimed?: Head;
}

async function ownersOf(hearing: Hearing, statement: Statement, seed: string): Promise<SeedOwners> {
  const opened = await openedBy(hearing, seed);
  if (statement.foreign || (statement.recap && opened.length > 0)) return { opened };
  const sighted = opened.length === 0 ? beginFromSighting(hearing, seed) : undefined;
  if (sighted) opened.push(sighted);
  return { opened, claimed: await claimedBy(hearing, statement, seed, opened.length > 0) };
}

/** A seed that comes without a hash begins a series only when it is a daily's, or comes with its cards. */
function beginFromSeed(hearing: Hearing, statement: Statement, seed: string): Head | undefined {
  const alone = !statement.recap || hearing.reading.statements.length === 1;
  const head =
    alone && (statement.rounds?.length || (parseDaily(seed) && !statement.recap))
      ? hearing.create(statement)
      : undefined;
  if (head) hearing.docket.addKey(head, commitmentsOf(seed)[0] ?? '');
  if (head && statement.recap) hearing.note(head, { recap: true });
  return head;
}

/** The series that a statement names, by its seed, its hash or its id. */
async function namedIn(
  hearing: Hearing,
  statement: Statement,
  { opened, claimed }: SeedOwners,
): Promise<Head | undefined> {
  const { commitment, serverSeed } = statement;
  if (claimed) {
    if (!claimed.commitment && commitment !== undefined) commit(hearing, claimed, commitment, hearing.stamp);
    return claimed;
  }
  if (commitment !== undefined) return placeCommitment(hearing, statement, commitment);
  const byId = await namedById(hearing, statement);
  if (serverSeed === undefined || byId) return statement.fresh && byId?.rounds ? undefined : byId;
  return opened[0] ?? beginFromSeed(hearing, statement, serverSeed);
}

async function placeSent(hearing: Hearing, statement: Statement): Promise<void> {
  const named = await namedIn(hearing, { ...statement, serverSeed: undefined }, { opened: [] });
  if (named && named.rounds === 0) {
    named.chosen ??= hearing.stamp.seq;
    hearing.docket.touch(named);
  }
  if (statement.clientSeed === undefined) return;
  const { heads } = await nearest(hearing, statement);
  const open = heads.filter(
    ({ commitment, revealed, seedFirst }) => commitment && (revealed === undefined || seedFirst),
  );
  // A seed sent with a rotation is for the pair that the reply will open.
  const head = hearing.rotating ? undefined : (named ?? (open.length === 1 ? open[0] : undefined));
  placeClientSeed(
    hearing,
    statement,
    statement.clientSeed,
    head?.revealed && !head.seedFirst ? undefined : head,
    head === named,
  );
}

async function placeStatement(hearing: Hearing, statement: Statement): Promise<void> {
  const { serverSeed, clientSeed, rounds = [] } = statement;
  const owners = serverSeed === undefined ? { opened: [] } : await ownersOf(hearing, statement, serverSeed);
  const unrevealed = owners.opened.filter(({ seeds }) => !seeds.includes(serverSeed ?? ''));
  // The old seed beside a new hash: the old game closes first, and the rest of the statement is about the new one.
  const isOld = (head: Head): boolean =>
    statement.foreign === true || (statement.commitment !== undefined && !head.keys.includes(statement.commitment));
  for (const head of unrevealed.filter(isOld))
    await reveal(hearing, head, serverSeed ?? '', { recap: statement.recap, foreign: statement.foreign });
  if (serverSeed !== undefined) await completeImported(hearing, serverSeed);
  if (statement.foreign) return;
  if (owners.opened.length > 0 && owners.opened.every(isOld) && !owners.claimed) {
    return placeStatement(hearing, { ...statement, serverSeed: undefined, ended: undefined });
  }

  const named = await namedIn(hearing, statement, owners);
  const [first] = rounds;
  const placement: Placement | undefined = first && (await seriesForRounds(hearing, statement, first, named));
  const anonymous =
    !statement.recap && statement.commitment === undefined && serverSeed === undefined && !statement.fresh;
  const nearby = !placement && !named && anonymous ? (await nearest(hearing, statement)).heads : [];
  const head = placement?.head ?? named ?? nearby[0];
  if (head && head !== named && placement && !statement.recap) hearing.label(head, statement);
  if (head) noteStatus(hearing, head, statement, head === named || nearby.length === 1);
  if (placement) await beginPlay(hearing, placement);

  const past = statement.recap || (head?.revealed !== undefined && !head.seedFirst);
  if (clientSeed !== undefined && (past ? head && !head.statedSeed : head || anonymous)) {
    placeClientSeed(hearing, statement, clientSeed, head, head === named);
  }
  if (placement) for (const round of rounds) placeRound(hearing, statement, round, placement);
  if (placement && !statement.recap) await claimStray(hearing, placement.head);

  if (serverSeed !== undefined) {
    const now = await openedBy(hearing, serverSeed);
    for (const owner of new Set([...now, ...(owners.claimed ? [owners.claimed] : [])]))
      await reveal(hearing, owner, serverSeed, statement);
    if (now.length === 0 && !owners.claimed) hearing.strays.push({ statement, seed: serverSeed });
    for (const hash of commitmentsOf(serverSeed)) await keepPromise(hearing, hash);
  }
  if (head && statement.ended && (head === named || (nearby.length === 1 && head.rounds > 0) || placement))
    hearing.end(head);
}

/** Turns one reading into events of the series that it is about. */
export async function witness(hearing: Hearing): Promise<void> {
  const { reading } = hearing;
  if (reading.loose && !reading.recalled) sight(hearing, reading.loose);
  // What is past goes first: a rotation's reply closes the old pair before it opens the new one.
  const isPast = ({ serverSeed, recap }: Statement): number => Number(serverSeed !== undefined || recap === true);
  hearing.pairsBefore = hearing.rotating ? await inPlay(hearing, 'origin') : [];
  for (const statement of withoutSharedIds(reading.statements).toSorted((a, b) => isPast(b) - isPast(a))) {
    if (statement.chain) await placeChainRequest(hearing, statement, statement.chain);
    else if (reading.direction === 'sent') await placeSent(hearing, statement);
    else await placeStatement(hearing, statement);
  }
  const [stray, ...more] = hearing.strays;
  // The promised hash is now in play, so the one seed that the rotation gave back is the retired pair's.
  if (stray && more.length === 0 && hearing.retired?.revealed === undefined && hearing.retired?.rounds) {
    await reveal(hearing, hearing.retired, stray.seed, stray.statement);
  } else for (const { statement, seed } of hearing.strays) keepStray(hearing, statement, seed);
  if (reading.loose) await placeLoose(hearing, reading.loose);

  if (reading.overflow || hearing.exhausted) {
    for (const head of [...(await inPlay(hearing, 'tab')), ...hearing.concerned])
      hearing.note(head, { overflow: true });
  }
}
