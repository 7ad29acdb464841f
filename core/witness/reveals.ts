import { agreementOf } from '../audit/agreement';
import type { Via } from '../model/events';
import type { Head } from '../model/ledger';
import type { Statement } from '../model/reading';
import { PIN_BITS } from '../model/series';
import { commitmentsOf } from '../schemes/commitments';
import { absorbWaiting } from './absorb';
import { carrySeeds } from './client-seeds';
import { splitRematch } from './commitments';
import type { Docket } from './docket';
import type { Hearing } from './hearing';
import { inPlay, isPair, namedById } from './in-play';
import { keepLatest, LIMITS } from './limits';

const MAX_WRONG_SEEDS = 8;
const MAX_STRAYS = 4;
const MAX_PROBES = 4;
/** One hand of ten cards, less the search for its layout: a stranger's seed deals it about once in ten million. */
const HAND_BITS = 23;

/** The series whose commitment a seed opens, newest first. */
export async function openedBy({ docket }: Hearing, seed: string): Promise<Head[]> {
  const heads: Head[] = [];
  for (const hash of commitmentsOf(seed)) heads.push(...(await docket.find(hash)));
  return heads;
}

/** A restored or imported game of this site that was waiting for the seed gets it too. */
export async function completeImported({ docket, stamp, via }: Hearing, seed: string): Promise<void> {
  for (const hash of commitmentsOf(seed)) {
    for (const head of await docket.find(hash, false)) addSeed(docket, head, seed, stamp.time, via);
  }
}

/** Puts a seed after all that a series holds, for a series whose order is not this browser's. */
export function addSeed(docket: Docket, head: Head, seed: string, time: number, via: Via): void {
  const seq = head.header.source === 'file' ? 0 : Math.max(head.lastRound ?? 0, head.commitment?.seq ?? 0) + 1;
  if (!head.seeds.includes(seed)) docket.append(head, { kind: 'reveal', seq, time, seed, via });
}

/** Whether the seed comes as the series closes here, which shows that no other device had moved on from it. */
async function closes(hearing: Hearing, head: Head, statement: Statement): Promise<boolean> {
  if (head.status.ended || statement.foreign) return false;
  const renewed = hearing.reading.statements.some((other) => other.commitment && !other.recap && other !== statement);
  if (renewed) return hearing.rotating;
  if (statement.recap || isPair(head) || !head.unconfirmed) return false;
  return (await inPlay(hearing, 'document'))[0] === head;
}

/** Adds a seed to a series, and closes it unless the seed came before play. */
export async function reveal(hearing: Hearing, head: Head, seed: string, statement: Statement): Promise<void> {
  const { docket, visit, reading } = hearing;
  const opens = commitmentsOf(seed).includes(head.commitment?.hash ?? '');
  if (head.seeds.includes(seed) || (!opens && head.seeds.length >= MAX_WRONG_SEEDS)) return;
  if (opens) await absorbWaiting(hearing, head, seed, statement.gameId);

  const over = statement.ended || statement.recap || head.status.ended;
  const acted = head.sentSeed !== undefined && head.sentSeed.seq > (head.commitment?.seq ?? 0);
  const unplayed =
    (head.firstRound ?? hearing.stamp.seq) === hearing.stamp.seq &&
    (head.rounds === 0 || (head.commitment?.seq ?? hearing.stamp.seq) === hearing.stamp.seq);
  if (unplayed && !over && !acted && head.revealed === undefined) head.seedFirst = true;
  if (head.rounds === 0 && !statement.recap) carrySeeds(hearing, head);
  if (await closes(hearing, head, statement)) {
    hearing.note(head, {}, { current: true, unanswered: reading.unanswered });
  }
  const shownHash = statement.commitment === head.commitment?.hash ? undefined : statement.commitment;
  docket.append(head, { kind: 'reveal', ...hearing.stamp, seed, via: hearing.via, shownHash });

  if (head.seedFirst && !over) hearing.bringIntoPlay(head);
  else {
    const wasHere = docket.site.inPlay.some(({ id, tab }) => id === head.header.id && tab === visit.tab);
    if (wasHere || !statement.recap || reading.statements.length === 1) hearing.concerned.push(head);
    hearing.retire(head);
    visit.revealed = { id: head.header.id, seq: hearing.stamp.seq };
  }
  if (opens) splitRematch(hearing, head);
  if (head.rounds > 0 && !head.statedSeed && !head.sentSeed) hearing.recall = true;
}

/** Whether the statement gives this seed as the series' own, rather than merely beside it. */
function isGivenFor(hearing: Hearing, head: Head, statement: Statement, seed: string): boolean {
  const began = head.firstRound ?? (statement.rounds?.length ? hearing.stamp.seq : head.sentSeed?.seq);
  const committedEarlier = (head.commitment?.seq ?? 0) < hearing.stamp.seq;
  // A seed and a hash that come together are a pair only where nothing else can be meant: a game played in the browser.
  if (began === undefined || !committedEarlier) {
    if (!committedEarlier || statement.ended) return committedEarlier;
    if (statement.gameId === undefined || statement.gameId !== head.header.gameId) return false;
  }
  const hashes = commitmentsOf(seed);
  // The previous game's seed is often shown beside the new hash.
  if (hearing.docket.site.spent.some(({ hash, seq }) => hashes.includes(hash) && seq <= (began ?? hearing.began)))
    return false;
  const hash = head.commitment?.hash;
  const stillInPlay = hearing.reading.statements.some(
    (other) =>
      other !== statement &&
      hash &&
      other.commitment === hash &&
      !other.recap &&
      !other.ended &&
      other.serverSeed === undefined,
  );
  return !statement.fresh && !(stillInPlay && statement.commitment !== hash);
}

async function explainsRounds({ docket }: Hearing, head: Head, seed: string): Promise<boolean> {
  const events = await docket.events(head);
  const handsOnly = events.every((event) => event.kind !== 'round' || event.partial);
  return agreementOf(head.header, events, seed, true).bits >= (handsOnly ? HAND_BITS : PIN_BITS);
}

/** The series that a seed is for although it does not open it. Nearness alone ties nothing. */
export async function claimedBy(
  hearing: Hearing,
  statement: Statement,
  seed: string,
  opensAnother: boolean,
): Promise<Head | undefined> {
  const { docket } = hearing;
  const [byHash] = statement.commitment === undefined ? [] : await docket.find(statement.commitment);
  const byId = await namedById(hearing, statement);
  const unopened = (head: Head | undefined): head is Head =>
    head !== undefined && !head.seeds.some((given) => commitmentsOf(given).includes(head.commitment?.hash ?? ''));
  if (!opensAnother) {
    const named = [byHash, byId].filter(unopened).find((head) => isGivenFor(hearing, head, statement, seed));
    if (named) return named;
  }
  const hashes = commitmentsOf(seed);
  if (docket.site.spent.some(({ hash }) => hashes.includes(hash)) && !statement.ended) return undefined;
  const here = [...(await inPlay(hearing, 'tab')), await docket.head(hearing.visit.ended ?? '')];
  const near = [byHash, byId, ...here, ...(await inPlay(hearing, 'origin'))];
  const played = [...new Set(near)].filter(unopened).filter((head) => head.rounds > 0 && !head.seeds.includes(seed));
  for (const head of played.slice(0, MAX_PROBES)) {
    if (hashes.includes(head.commitment?.hash ?? '') || (opensAnother && !head.commitment)) continue;
    if (await explainsRounds(hearing, head, seed)) return head;
  }
  return undefined;
}

/** Remembers a seed that is for no series of ours, in case its hash is offered later. */
export function keepStray(hearing: Hearing, statement: Statement, seed: string): void {
  const { spent } = hearing.docket.site;
  for (const hash of commitmentsOf(seed).slice(0, 2)) {
    if (!spent.some((other) => other.hash === hash))
      keepLatest(spent, { hash, seq: hearing.stamp.seq }, LIMITS.spentSeeds);
  }
  if (statement.recap || statement.ended || statement.foreign) return;
  const beside = statement.commitment === undefined ? undefined : true;
  keepLatest(hearing.visit.strays, { seed, beside, ...hearing.stamp }, MAX_STRAYS);
}

/** A seed that came after the hash and did not open it is the game's own after all if the first deal follows from it. */
export async function claimStray(hearing: Hearing, head: Head): Promise<void> {
  if (!head.commitment || head.revealed !== undefined || head.firstRound !== hearing.stamp.seq) return;
  for (const { seed, seq } of hearing.visit.strays) {
    if (seq < head.commitment.seq || !(await explainsRounds(hearing, head, seed))) continue;
    head.seedFirst = true;
    return reveal(hearing, head, seed, {});
  }
}
