import type { Statement } from '../model/reading';
import type { SeriesState, SpendingBet } from '../model/site-state';
import type { Filing } from './filing';
import { keepLatest, LIMITS } from './limits';
import { isLive } from './series-state';
import { inPlay, nearest } from './which-series';

// Where each bet has a seed of its own: which hash stood for a bet, and what the answers to such bets have been like.

const isOffer = (state: SeriesState): boolean =>
  state.commitment !== undefined && state.rounds === 0 && !state.revealed && isLive(state) && !state.pushed;

export const isSpent = (state: SeriesState): boolean =>
  state.rounds > 0 && state.status.counter === undefined && !state.pushed;

/** What is known of bets like the one that this reading answers. A faucet's roll, or a pushed result, is of another kind. */
export function spendingBet({ site, cause, reading }: Filing): SpendingBet | undefined {
  return site.spendingBets?.find(({ verb, pushed }) => verb === cause?.verb && pushed === reading.pushed);
}

export function noteSpendingBet(filing: Filing, habit: Exclude<keyof SpendingBet, 'verb' | 'pushed'>): void {
  const { site, cause, reading } = filing;
  const known = spendingBet(filing);
  site.spendingBets ??= [];
  if (known) known[habit] = true;
  else if (cause)
    keepLatest(site.spendingBets, { verb: cause.verb, pushed: reading.pushed, [habit]: true }, LIMITS.seeds);
}

/** Whether another bet of this kind is open that was sent since the offer, and may have spent it. */
export function hasRivalBet({ site, cause }: Filing, { commitment }: SeriesState): boolean {
  const since = commitment?.seq ?? 0;
  return site.requests.filter(({ seq, verb, refused }) => seq > since && verb === cause?.verb && !refused).length > 1;
}

/** The commitment that stood for the bet. Another tab may have been given it. */
export async function standingOffer(filing: Filing, statement: Statement): Promise<SeriesState | undefined> {
  const near = (await nearest(filing, statement)).filter(isOffer);
  const isAnywhere = near.length === 0 && filing.site.habits?.seedPerBet;
  const offers = isAnywhere ? (await inPlay(filing, 'origin', statement)).filter(isOffer) : near;
  const isForOtherBet = ({ nextFor }: SeriesState): boolean => nextFor !== undefined && nextFor !== filing.cause?.verb;
  const own = offers.some((state) => !isForOtherBet(state)) ? offers.filter((state) => !isForOtherBet(state)) : offers;
  return own.length === 1 || isAnywhere || own[0]?.nextFor !== undefined ? own[0] : undefined;
}

/**
 * `{nextServerSeedHash}` may be for the next pair, or for the next bet. It was for this bet if no other commitment was
 * free for it, and the answer shows a seed being spent: by revealing one, or by promising another.
 */
export async function takenUp(filing: Filing, statement: Statement): Promise<Statement | undefined> {
  const { promise } = filing.site;
  const { commitment, nextCommitment, serverSeed } = statement;
  if (!promise || (await filing.transaction.find(promise.hash)).length > 0) return undefined;
  const { hash, seq, time } = promise;
  const taken: Statement = { part: 'promised', commitment: hash, seen: { seq, time } };
  if (commitment === hash || filing.isSeedOf(serverSeed, hash)) return taken;
  if (commitment !== undefined && !filing.isSeedOf(serverSeed, commitment)) return undefined;
  const near = (await nearest(filing, statement)).filter((state) => !state.pushed);
  const isRenewed = nextCommitment !== undefined && nextCommitment !== hash;
  return near.every(isSpent) && (isRenewed || (serverSeed !== undefined && near.length === 0)) ? taken : undefined;
}

/** A site that settles a bet under another hash than the one that stood for it has had a choice of results. */
export function holdToOffer(filing: Filing, offer: SeriesState | undefined, used: SeriesState): void {
  const [stood, given] = [offer?.commitment, used.commitment];
  if (!offer || !stood || !given || used === offer || used.chosen !== undefined) return;
  const wasPromised = offer.nextFor !== undefined && offer.nextFor === filing.cause?.verb;
  const isOtherGames = !wasPromised && !used.pushed && used.page === offer.page && given.seq !== stood.seq;
  // Several offers to one page are weighed when the round is added.
  if (isOtherGames) return;
  // A hash that another tab was given later may have replaced ours.
  const isBroken = wasPromised && (used.pushed || given.seq <= stood.seq);
  const brokenPromise = isBroken ? { promised: stood.hash, given: given.hash, unsure: true as const } : undefined;
  filing.note(used, { ambiguous: true }, { brokenPromise });
}
