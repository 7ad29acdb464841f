import type { Statement } from '../model/reading';
import type { SeriesState } from '../model/site-state';
import { commitmentsOf } from '../schemes/commitments';
import { agree } from './agree';
import { spend } from './commitments';
import type { Filing } from './filing';
import { LIMITS } from './limits';
import { markOtherSeed } from './reveals';
import { isLive } from './series-state';
import { inPlay, nearest, openedBy } from './which-series';

// Some sites spend a seed on each bet. The answer to a bet then tells of two series: its own, and the next bet's.

const isOffer = (state: SeriesState): boolean =>
  state.commitment !== undefined && state.rounds === 0 && !state.revealed && isLive(state) && !state.pushed;

const isSpent = (state: SeriesState): boolean =>
  state.rounds > 0 && state.status.counter === undefined && !state.pushed;

/** Whether a statement gives one round in answer to something that the player did. */
function answersPlay({ reading, cause }: Filing, { rounds, recap, foreign, fresh }: Statement): boolean {
  const isPlay = cause !== undefined && cause.intent !== 'join' && cause.intent !== 'rotate';
  const isGeneral = reading.direction === 'received' && reading.operator === undefined;
  return (
    isGeneral && isPlay && reading.request?.intent !== 'query' && rounds?.length === 1 && !recap && !foreign && !fresh
  );
}

/** The commitment that stood for the next bet. Where each bet has its own, another tab may have been given it. */
async function standingOffer(filing: Filing, statement: Statement): Promise<SeriesState | undefined> {
  const offers = (await nearest(filing, statement)).filter(isOffer);
  if (offers.length > 0 || !filing.site.habits?.seedPerBet) return offers.length === 1 ? offers[0] : undefined;
  return (await inPlay(filing, 'origin', statement)).find(isOffer);
}

/**
 * `{nextServerSeedHash}` may be for the next pair, or for the next bet. It was for this bet if no other commitment was
 * free for it, and the answer shows a seed being spent: by revealing one, or by promising another.
 */
async function takenUp(filing: Filing, statement: Statement): Promise<Statement | undefined> {
  const { promise } = filing.site;
  const { commitment, nextCommitment, serverSeed } = statement;
  if (!promise || (await filing.transaction.find(promise.hash)).length > 0) return undefined;
  const taken: Statement = {
    part: 'promised',
    commitment: promise.hash,
    seen: { seq: promise.seq, time: promise.time },
  };
  if (commitment === promise.hash || commitmentsOf(serverSeed ?? '').includes(promise.hash)) return taken;
  const near = (await nearest(filing, statement)).filter((state) => !state.pushed);
  const isRenewed = nextCommitment !== undefined && nextCommitment !== promise.hash;
  if (commitment !== undefined && !commitmentsOf(serverSeed ?? '').includes(commitment)) return undefined;
  return near.every(isSpent) && (isRenewed || (serverSeed !== undefined && near.length === 0)) ? taken : undefined;
}

/** The site has given a seed with the result, as it always does, and that seed does not open the hash on offer. */
function withOtherSeed(filing: Filing, statement: Statement, offer: SeriesState): Statement {
  const isOfOwnHash = commitmentsOf(statement.serverSeed ?? '').includes(statement.commitment ?? '');
  const waited = (filing.cause?.time ?? 0) - (offer.commitment?.time ?? 0);
  // A bet on another device may have spent our hash, and this one been played under a hash that we never saw.
  return isOfOwnHash || waited > LIMITS.freshOfferMs
    ? { ...statement, part: 'other-seed', commitment: undefined }
    : { ...statement, part: 'result', commitment: offer.commitment?.hash };
}

/** A seed that only hashing has found, or that lies apart from the result, is this bet's if it opens the hash on offer. */
export async function withSeedBesideResult(filing: Filing, statements: Statement[]): Promise<Statement[]> {
  const answer = statements.find((statement) => answersPlay(filing, statement) && statement.serverSeed === undefined);
  for (const apart of answer ? statements : []) {
    const { serverSeed, rounds, commitment, foreign, recap } = apart;
    if (serverSeed === undefined || rounds || foreign || recap || commitment !== undefined) continue;
    const [opened] = await openedBy(filing, serverSeed);
    const isOnOffer = opened
      ? opened.rounds === 0 && !opened.revealed
      : commitmentsOf(serverSeed).includes(filing.site.promise?.hash ?? '');
    if (isOnOffer)
      return statements.flatMap((each) => (each === apart ? [] : each === answer ? { ...each, serverSeed } : each));
  }
  return statements;
}

/** `{roll, previous: {seed}}` must open the last bet's hash, unless another device has placed a bet since. */
async function holdToLastBet(filing: Filing, { serverSeed: seed, recap, vagueSeed, rounds }: Statement): Promise<void> {
  const { habits, lastPlayed } = filing.site;
  if (seed === undefined || !recap || rounds || vagueSeed !== undefined || !habits?.seedPerBet || !filing.givesRound)
    return;
  const last = await filing.transaction.get(lastPlayed ?? '');
  if (last?.commitment && !last.revealed && (await openedBy(filing, seed)).length === 0)
    markOtherSeed(filing, last, seed);
}

/** Cuts the answer to a bet into what it says of that bet, and then of the next. Each is filed before the next is made. */
export async function* apartFromNextBet(filing: Filing, statement: Statement): AsyncGenerator<Statement> {
  await holdToLastBet(filing, statement);
  if (statement.part || !answersPlay(filing, statement)) return yield statement;
  const promised = await takenUp(filing, statement);
  if (promised) yield promised;

  const { commitment, nextCommitment, serverSeed: seed, rounds = [], gameId, clientSeed } = statement;
  const { habits = {} } = filing.site;
  const isNew = commitment !== undefined && (await filing.transaction.find(commitment)).length === 0;
  const [opened] = seed === undefined ? [] : await openedBy(filing, seed);
  const isLastMove = opened?.status.hasDeals === true && isLive(opened) && filing.cause?.intent !== 'bet';
  const spends = opened?.rounds === 0 && !opened.revealed;
  const unheld = isNew && !commitmentsOf(seed ?? '').includes(commitment) ? commitment : undefined;
  const next = (hash = unheld): Statement[] =>
    hash === undefined ? [] : [{ part: 'next', commitment: hash, clientSeed }];
  if (commitment !== undefined && !isNew) filing.noteHabit('namesItsHash');

  if ((spends || isLastMove) && (isNew || agree(commitment, opened.commitment?.hash))) {
    if (spends) filing.noteHabit('revealsWithResult');
    yield { ...statement, part: 'result', commitment: opened.commitment?.hash };
    return yield* next(unheld ?? nextCommitment);
  }
  const offer = commitment === undefined || isNew ? await standingOffer(filing, statement) : undefined;
  if (offer && seed !== undefined && !opened && statement.vagueSeed === undefined && habits.revealsWithResult) {
    yield withOtherSeed(filing, statement, offer);
    return yield* next(unheld ?? nextCommitment);
  }
  // A hash that first comes with a result was not there for it. Unless the site's results name their own, it is the next.
  const isOtherGame = gameId !== undefined && offer?.header.gameId !== undefined;
  const isNext = unheld && !habits.namesItsHash && !isOtherGame && rounds[0]?.outcome !== undefined;
  // Where the first hash was missed, a seed beside the result that does not open the new hash is sign enough.
  const hasOwnSeed = seed !== undefined && !opened && statement.vagueSeed === undefined && !offer;
  if (isNext && hasOwnSeed) return yield* [{ ...statement, part: 'result', commitment: undefined }, ...next()];
  if (!isNext || !(offer ?? habits.givesNextHash)) return yield statement;
  filing.noteHabit('givesNextHash');
  if (seed !== undefined) yield { serverSeed: seed, vagueSeed: statement.vagueSeed, recap: true };
  yield { ...statement, part: 'result', commitment: undefined, serverSeed: undefined };
  yield* next();
}

/** Files a statement with `file`, and if it is a part of such an answer, takes the seed that was spent out of play. */
export async function filePart(
  filing: Filing,
  statement: Statement,
  file: (statement: Statement) => Promise<void>,
): Promise<void> {
  const { part, commitment, serverSeed } = statement;
  if (part === 'promised') for (const state of (await nearest(filing, {})).filter(isSpent)) spend(filing, state);
  if (part !== 'result' && part !== 'other-seed') return file(statement);
  if (statement.rounds?.[0]?.cards === undefined) filing.noteHabit('seedPerBet');
  const offer = commitment === undefined ? await standingOffer(filing, statement) : undefined;
  if (offer) filing.bringIntoPlay(offer);
  await file(part === 'result' ? statement : { ...statement, serverSeed: undefined });
  if (offer && part === 'other-seed' && serverSeed !== undefined) markOtherSeed(filing, offer, serverSeed);
  for (const state of filing.played) spend(filing, state);
}
