import type { Statement } from '../model/reading';
import type { SeriesState } from '../model/site-state';
import { agree } from './agree';
import { spend } from './commitments';
import type { Filing } from './filing';
import { LIMITS } from './limits';
import { hasRivalBet, holdToOffer, isSpent, noteSpendingBet, spendingBet, standingOffer, takenUp } from './offers';
import { getsOwnReply } from './requests';
import { markOtherSeed } from './reveals';
import { isLive } from './series-state';
import { markShownSeed, showsOtherSeed } from './shown-results';
import { byHash, digestOfRound, nearest, openedBy } from './which-series';

// Some sites spend a seed on each bet. The answer to a bet then tells of two series: its own, and the next bet's.

/** Whether a statement gives one round in answer to something that the player did. */
function answersPlay({ reading, cause }: Filing, { rounds, recap, foreign, fresh }: Statement): boolean {
  const isPlay = cause !== undefined && cause.intent !== 'join' && reading.request?.intent !== 'query';
  const isGeneral = reading.direction === 'received' && reading.operator === undefined;
  return isGeneral && isPlay && cause.intent !== 'rotate' && rounds?.length === 1 && !recap && !foreign && !fresh;
}

const isOfOwnHash = (filing: Filing, { serverSeed, commitment }: Statement): boolean =>
  filing.isSeedOf(serverSeed, commitment);

/** A seed that lies apart from the result, even under `previous`, is this bet's if it opens the hash on offer. */
export async function withSeedBesideResult(filing: Filing, statements: Statement[]): Promise<Statement[]> {
  const answer = statements.find((statement) => answersPlay(filing, statement) && statement.serverSeed === undefined);
  if (!answer || spendingBet(filing)?.revealsLastSeed) return statements;
  const offer = await standingOffer(filing, answer);
  const onOffer = [offer?.commitment?.hash, filing.site.promise?.hash];
  for (const apart of statements) {
    const { serverSeed, rounds, foreign, recap, vagueSeed } = apart;
    if (serverSeed === undefined || rounds || foreign) continue;
    const [opened] = await openedBy(filing, serverSeed);
    const isOwn = opened
      ? (opened === offer && !hasRivalBet(filing, opened)) || (!recap && opened.rounds === 0 && !opened.revealed)
      : onOffer.some((hash) => filing.isSeedOf(serverSeed, hash)) ||
        (spendingBet(filing)?.revealsSeed && vagueSeed === undefined && !isOfOwnHash(filing, apart));
    if (isOwn)
      return statements.flatMap((each) => (each === apart ? [] : each === answer ? { ...each, serverSeed } : each));
  }
  return statements;
}

/** `{roll, previous: {seed}}` must open the last bet's hash, unless another device has placed a bet since. */
async function holdToLastBet(filing: Filing, { serverSeed: seed, recap, vagueSeed, rounds }: Statement): Promise<void> {
  const { habits, lastPlayed } = filing.site;
  if (seed === undefined || !recap || rounds || vagueSeed !== undefined || !habits?.seedPerBet || !filing.givesRound)
    return;
  // Some sites give this bet's seed as the previous one.
  const isOwn = spendingBet(filing)?.revealsSeed;
  const last = isOwn ? await standingOffer(filing, {}) : await filing.transaction.get(lastPlayed ?? '');
  if (!last?.commitment || last.revealed) return;
  const [opened] = await openedBy(filing, seed);
  if (opened === last && !isOwn) noteSpendingBet(filing, 'revealsLastSeed');
  else if (!opened) markOtherSeed(filing, last, seed);
}

/**
 * The site has given a seed with the result, as it always does, and that seed does not open the hash on offer. That is
 * its word for the hash, unless a bet from another device, or one whose answer was lost, may have spent it.
 */
function withOtherSeed(filing: Filing, statement: Statement, offer: SeriesState, isOldSeed: boolean): Statement {
  const { hash, time = 0 } = offer.commitment ?? {};
  const isStale = (filing.cause?.time ?? 0) - time > LIMITS.freshOfferMs;
  return isOfOwnHash(filing, statement) || isOldSeed || isStale || hasRivalBet(filing, offer)
    ? { ...statement, part: 'other-seed', commitment: undefined }
    : { ...statement, part: 'result', commitment: hash };
}

/** What an answer says of its own bet, where that has spent a seed. `newHash`: a hash in it that is not its seed's. */
async function ownPart(
  filing: Filing,
  statement: Statement,
  newHash: string | undefined,
): Promise<Statement[] | undefined> {
  const { commitment, serverSeed: seed, vagueSeed, rounds: [round] = [], gameId } = statement;
  const [opened] = seed === undefined ? [] : await openedBy(filing, seed);
  if (opened?.pushed && getsOwnReply(filing, filing.cause)) return undefined;
  const isLastMove = opened?.status.hasDeals === true && isLive(opened) && filing.cause?.intent !== 'bet';
  const spends = opened?.rounds === 0 && !opened.revealed && !spendingBet(filing)?.revealsLastSeed;
  if ((spends || isLastMove) && (newHash || agree(commitment, opened.commitment?.hash))) {
    if (spends) noteSpendingBet(filing, 'revealsSeed');
    return [{ ...statement, part: 'result', commitment: opened.commitment?.hash }];
  }
  if (await byHash(filing, statement)) return undefined;

  const [offer, usual] = [await standingOffer(filing, statement), spendingBet(filing)];
  const isRepeat = round !== undefined && opened?.recent.includes(digestOfRound(round));
  const hasSeed = seed !== undefined && vagueSeed === undefined && !isRepeat;
  if (offer && hasSeed && usual?.revealsSeed) return [withOtherSeed(filing, statement, offer, opened !== undefined)];
  // A seed of its own, in answer to another kind of request, is of another game. So is one whose hash was missed.
  const isApart = offer ? filing.site.spendingBets?.some(({ revealsSeed }) => revealsSeed) : newHash !== undefined;
  if (hasSeed && !opened && isApart && round?.outcome !== undefined && (newHash || commitment === undefined))
    return [{ ...statement, part: 'apart', commitment: undefined }];

  // A hash that first comes with a result was not there for it. Unless the site's results name their own, it is the next.
  const isOtherGame = gameId !== undefined && offer?.header.gameId !== undefined;
  const isNext = newHash && !filing.site.habits?.namesItsHash && !isOtherGame && round?.outcome !== undefined;
  if (!isNext || !(offer ?? usual?.givesNextHash)) return undefined;
  noteSpendingBet(filing, 'givesNextHash');
  const result: Statement = { ...statement, part: 'result', commitment: undefined, serverSeed: undefined };
  return seed === undefined ? [result] : [{ serverSeed: seed, vagueSeed, recap: true }, result];
}

/** Whether a result with a seed that we know nothing of was pushed, and is not how the player's bets are answered. */
async function isSharedResult(filing: Filing, { rounds, serverSeed, commitment }: Statement): Promise<boolean> {
  const { reading, site } = filing;
  if (!reading.pushed || !rounds || serverSeed === undefined || commitment !== undefined) return false;
  return site.spendingBets !== undefined && !spendingBet(filing) && (await openedBy(filing, serverSeed)).length === 0;
}

/** `{zorp: 51.2, serverSeed, nextServerSeedHash}` has spent the promised seed on a round, although its result is not read. */
async function withUnreadResult(filing: Filing, statement: Statement): Promise<Statement> {
  const { site, cause, reading, transaction } = filing;
  const played = { ...statement, counter: undefined, rounds: [{ nonce: statement.counter }] };
  const isUnread = !statement.part && !reading.statements.some(({ rounds }) => rounds);
  if (!isUnread || cause?.bare || cause?.intent === 'seed' || !answersPlay(filing, played)) return statement;
  const hash = site.promise?.hash ?? '';
  return filing.isSeedOf(statement.serverSeed, hash) && (await transaction.find(hash)).length === 0
    ? played
    : statement;
}

/** Cuts the answer to a bet into what it says of that bet, and then of the next. Each is filed before the next is made. */
export async function* apartFromNextBet(filing: Filing, given: Statement): AsyncGenerator<Statement> {
  const statement = await withUnreadResult(filing, given);
  await holdToLastBet(filing, statement);
  if (!statement.part && (await showsOtherSeed(filing, statement))) {
    yield { part: 'other-seed', serverSeed: statement.serverSeed };
    return yield { ...statement, serverSeed: undefined, clientSeed: undefined };
  }
  if (await isSharedResult(filing, statement)) return yield { serverSeed: statement.serverSeed, foreign: true };
  if (!answersPlay(filing, statement) && statement.part !== 'promised') return yield statement;
  filing.offer ??= await standingOffer(filing, statement.part === 'promised' ? {} : statement);
  if (statement.part) return yield statement;
  const promised = await takenUp(filing, statement);
  if (promised) yield promised;

  const { commitment, nextCommitment, clientSeed } = statement;
  const isHeld = (await byHash(filing, statement)) !== undefined;
  if (isHeld) filing.noteHabit('namesItsHash');
  const newHash = isHeld || isOfOwnHash(filing, statement) ? undefined : commitment;
  const own = await ownPart(filing, statement, newHash);
  yield* own ?? [statement];
  const next = newHash ?? nextCommitment;
  if (own && next) yield { part: 'next', commitment: next, clientSeed };
}

/** Files a statement with `file`. If it is a part of such an answer, the seed that was spent is taken out of play. */
export async function filePart(
  filing: Filing,
  statement: Statement,
  file: (statement: Statement) => Promise<void>,
): Promise<void> {
  const { part, commitment, serverSeed, rounds } = statement;
  if (part === 'other-seed' && !rounds) return markShownSeed(filing, serverSeed ?? '');
  const named =
    rounds && filing.offer && !getsOwnReply(filing, filing.cause) ? await byHash(filing, statement) : undefined;
  if (named?.rounds === 0 && filing.site.habits?.seedPerBet) holdToOffer(filing, filing.offer, named);
  if (part === 'promised') for (const state of (await nearest(filing, {})).filter(isSpent)) spend(filing, state);
  if (part !== 'result' && part !== 'other-seed') {
    await file(statement);
    const next = part === 'next' ? await byHash(filing, statement) : undefined;
    if (next) [next.nextFor, filing.site.pushedAnswer] = [filing.cause?.verb, undefined];
    return;
  }
  if (rounds?.[0]?.cards === undefined) filing.noteHabit('seedPerBet');
  const offer = commitment === undefined ? await standingOffer(filing, statement) : undefined;
  if (offer) filing.bringIntoPlay(offer);
  await file(part === 'result' ? statement : { ...statement, serverSeed: undefined });
  if (offer && serverSeed !== undefined) markOtherSeed(filing, offer, serverSeed);
  for (const state of filing.played) spend(filing, state);
  if (filing.reading.pushed) filing.site.pushedAnswer = filing.stamp.seq;
}
