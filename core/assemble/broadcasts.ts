import type { Statement } from '../model/reading';
import type { SeriesState } from '../model/site-state';
import type { Filing } from './filing';
import { keepLatest, LIMITS } from './limits';
import { isLive, isOpened } from './series-state';
import { inPlay } from './which-series';

// A site may tell every page of a shared game's hashes and seeds, `['crash:next', {hash}]`, between the player's bets.

/** Whether a hash was pushed with nothing to show that it is the player's. */
export function isUnasked(filing: Filing, { clientSeed, counter, nextCommitment, seen }: Statement): boolean {
  const { reading, cause, site, stamp } = filing;
  if (site.pushedAnswer === stamp.seq - 1 && !site.habits?.broadcasts) return false;
  const isAsked = cause?.intent === 'join' || cause?.intent === 'rotate' || (cause !== undefined && filing.givesRound);
  return reading.pushed === true && !isAsked && (clientSeed ?? counter ?? nextCommitment ?? seen) === undefined;
}

/** Whether a pushed end, with a seed and its hash, may be of a shared game that began before the page did. */
export function mayBeBroadcast(filing: Filing, statement: Statement, playing: readonly SeriesState[]): boolean {
  const { serverSeed, commitment, gameId } = statement;
  const isNamed = gameId !== undefined && playing.some(({ header }) => header.gameId === gameId);
  const isElsewhere = filing.site.habits?.broadcasts || playing.every(({ status }) => status.answeredDirectly);
  return isElsewhere && !isNamed && isUnasked(filing, statement) && filing.isSeedOf(serverSeed, commitment);
}

/** Forgets the pushed games that have just been revealed, if the player had no part in them. */
export async function dropBroadcasts(filing: Filing): Promise<void> {
  const { site, stamp, transaction, visit } = filing;
  for (const id of filing.touched) {
    const state = await transaction.get(id);
    if (!state?.pushed || !state.commitment || state.revealed?.seq !== stamp.seq || !isOpened(state)) continue;
    const since = state.commitment.seq;
    const asked = site.requests.filter(({ tab, seq }) => tab === visit.tab && seq > since);
    const isOwn = (other: SeriesState): boolean => !other.pushed && isLive(other) && !other.revealed;
    const playsElsewhere = (await inPlay(filing, 'tab')).some(isOwn);
    const wasIdle = asked.length === 0 && state.rounds === 0 && !state.seedFirst && !state.sentSeed;
    if (state.betOn || !(playsElsewhere || wasIdle)) continue;
    if (playsElsewhere) filing.noteHabit('broadcasts');
    if (state.rounds === 0) filing.countAsPlayed();
    keepLatest(site.spent, { hash: state.commitment.hash, seq: stamp.seq }, LIMITS.spentSeeds);
    filing.concerned.delete(state);
    transaction.drop(state);
  }
}
