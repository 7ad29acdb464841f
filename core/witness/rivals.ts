import type { Head } from '../model/ledger';
import type { Statement } from '../model/reading';
import type { Hearing } from './hearing';
import { inPlay } from './in-play';

/** Where one message offers several hashes, a game's id ties one only if each has an id of its own. */
export function withoutSharedIds(statements: Statement[]): Statement[] {
  const isOffer = ({ commitment, serverSeed, recap, foreign, rounds }: Statement): boolean =>
    commitment !== undefined && serverSeed === undefined && !recap && !foreign && !rounds;
  const offers = new Map(statements.filter(isOffer).map(({ commitment, gameId }) => [commitment, gameId]));
  const ids = new Set(offers.values());
  if (offers.size < 2 || (ids.size === offers.size && !ids.has(undefined))) return statements;
  return statements.map((statement) => (isOffer(statement) ? { ...statement, gameId: undefined } : statement));
}

/** The other unplayed commitments that this document had on offer beside this one. */
export async function rivalsOf(hearing: Hearing, head: Head): Promise<Head[]> {
  const lastReveal = hearing.visit.revealed?.seq ?? 0;
  const offeredAfresh = (head.commitment?.seq ?? 0) >= lastReveal;
  return (await inPlay(hearing, 'document', { game: head.header.game })).filter((other) => {
    if (other === head || !other.commitment || other.rounds > 0 || other.revealed !== undefined) return false;
    // A hash left over from before the last game is no rival of a new one, though the new one is a rival of it.
    return !offeredAfresh || other.commitment.seq >= lastReveal;
  });
}

/** Whether the site was bound to this commitment before it learned the client seed, or else before play began. */
export function isTied(hearing: Hearing, head: Head, rivals: Head[]): boolean {
  if (rivals.length === 0) return true;
  const firstOffer = Math.min(...[head, ...rivals].map(({ commitment }) => commitment?.seq ?? 0));
  // A seed is another offer's only if the player's side named that offer.
  const candidates = [head, ...rivals.filter(({ chosen }) => chosen === undefined)].map(({ header }) => header.id);
  const sent = hearing.docket.site.clientSeeds.findLast(
    ({ event, tab, series }) =>
      event.by === 'player' &&
      tab === hearing.visit.tab &&
      event.seq > firstOffer &&
      candidates.includes(series ?? head.header.id),
  );
  const deadline = sent?.event.seq ?? hearing.began;
  if (head.chosen !== undefined && head.chosen <= deadline) return true;
  const askedFor = hearing.reading.mentions?.includes(head.header.gameId ?? '') && (head.named ?? 0) <= deadline;
  if (head.chosen === undefined && !sent && askedFor) return true;
  const { singled } = head;
  if (singled === undefined || singled > deadline) return false;
  return !rivals.some((rival) =>
    [rival.singled, rival.commitment?.seq].some((seq) => seq && seq >= singled && seq <= deadline),
  );
}
