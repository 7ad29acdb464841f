import type { Statement } from '../model/reading';
import type { SeriesState } from '../model/site-state';
import { toHash } from '../model/values';
import { parseDaily } from '../schemes/daily';
import { carrySeeds } from './client-seeds';
import { absorb, end, keepPromise, wasAmbiguous } from './commitments';
import type { Filing } from './filing';
import { keepLatest, LIMITS } from './limits';
import { closeAccount } from './requests';
import { isOpened, isPair } from './series-state';
import { byHash, byId, byRound, inPlay, lately, openedBy, uncommitted } from './which-series';

const SHORTEST_VAGUE_SEED = 16;

/** The site has revealed a seed after a single bet, without being asked to rotate. */
function noteOneBet(filing: Filing, state: SeriesState): void {
  const isHabit = filing.site.habits?.seedPerBet;
  filing.noteHabit('seedPerBet');
  if (!isHabit) return;
  // If it comes with the answer to the next bet, no other device has placed one in between.
  const isNextAnswer = filing.givesRound && filing.site.lastPlayed === state.header.id;
  filing.note(state, { oneBet: true }, { current: (isNextAnswer && state.unconfirmed) || undefined });
}

/** Adds a seed to a series, and closes it unless the seed came before play. */
export async function reveal(filing: Filing, state: SeriesState, seed: string, statement: Statement): Promise<void> {
  const { stamp, reading, site } = filing;
  const opens = filing.isSeedOf(seed, state.commitment?.hash);
  if (state.revealed && (state.seeds.includes(seed) || (!opens && state.seeds.length >= LIMITS.seeds))) return;
  const over = statement.ended || statement.recap || statement.foreign || state.status.ended;
  // Rounds that could be of any commitment on offer go to the one that is opened, so that it cannot pass without them.
  const waiting =
    opens && !statement.foreign && state.rounds === 0
      ? await uncommitted(filing, { gameId: state.header.gameId })
      : undefined;
  if (waiting && (waiting.lastRound ?? 0) > (state.commitment?.seq ?? 0)) {
    if (await wasAmbiguous(filing, state, waiting.lastRound ?? 0)) filing.note(state, { ambiguous: true });
    await absorb(filing, waiting, state);
  }
  const acted = state.betOn || (state.sentSeed?.seq ?? 0) > (state.commitment?.seq ?? stamp.seq);
  const withHash = (state.commitment?.seq ?? stamp.seq) === stamp.seq && (state.lastRound ?? stamp.seq) === stamp.seq;
  if ((withHash || (state.rounds === 0 && !acted)) && !over && !state.revealed && !filing.rotating)
    state.seedFirst = statement.part !== 'apart' || undefined;
  if (state.rounds === 0 && !statement.recap && !state.pushed) carrySeeds(filing, state);

  // A seed that comes as the series closes here shows that no other device had moved on from it.
  const wasHere = site.inPlay.some(({ id, tab }) => id === state.header.id && tab === filing.visit.tab);
  if (
    wasHere &&
    state.unconfirmed &&
    !statement.foreign &&
    (filing.rotating || !(statement.recap || isPair(state) || reading.request?.intent === 'query'))
  )
    filing.note(state, {}, { current: true });
  if (opens && state.played === 1 && !state.status.hasDeals && state.status.counter === undefined && !filing.rotating)
    noteOneBet(filing, state);
  // The screen may still be catching up with a reveal that came over the network, but not with its own.
  if (filing.via === 'network') state.status.revealedIn = filing.visit.page;
  const shownHash = statement.commitment === state.commitment?.hash ? undefined : statement.commitment;
  const { salt, opens: rarer } = filing.statementOf(seed) ?? {};
  filing.append(state, { kind: 'reveal', ...stamp, seed, salt, via: filing.via, shownHash });
  if (opens && rarer) state.opened = true;
  if (opens && state.commitment) await keepPromise(filing, state.commitment.hash);
  if (state.seedFirst && !over) return filing.bringIntoPlay(state);
  if (wasHere || !statement.recap || reading.statements.length === 1) filing.concerned.add(state);
  if (state.rounds === 0) filing.note(state, { ended: true });
  closeAccount(filing, state);
  filing.retire(state);
}

/** A restored or imported game of this site that was waiting for the seed gets it too, after all that it holds. */
export async function completeImported(filing: Filing, seed: string): Promise<void> {
  for (const state of await openedBy(filing, seed, false)) {
    const seq = state.header.source === 'file' ? 0 : Math.max(state.lastRound ?? 0, state.commitment?.seq ?? 0) + 1;
    const salt = filing.statementOf(seed)?.salt;
    if (!state.seeds.includes(seed))
      filing.transaction.append(state, { kind: 'reveal', seq, time: filing.stamp.time, seed, salt, via: filing.via });
  }
}

/** The series that the site gives a seed for, by its hash or its id, although the seed does not open it. */
export async function claimedBy(filing: Filing, statement: Statement, seed: string): Promise<SeriesState | undefined> {
  const { reading, site, stamp } = filing;
  const hashes = filing.hashesOf(seed);
  // The previous game's seed is often shown beside the new hash.
  if (statement.fresh || statement.foreign || statement.found || site.spent.some(({ hash }) => hashes.includes(hash)))
    return undefined;
  const named = await byHash(filing, statement);
  const state = named ?? (await byId(filing, statement));
  // `{gameId, revealed: 'row3'}` tells of something else.
  if (statement.vagueSeed !== undefined && seed.length < SHORTEST_VAGUE_SEED && !named) return undefined;
  if (!state?.commitment || isOpened(state) || state.commitment.seq === stamp.seq) return undefined;
  const played = state.rounds > 0 || state.sentSeed !== undefined || statement.ended || statement.rounds !== undefined;
  if (named) return played || statement.gameId !== undefined ? state : undefined;
  // Under one id, each hand may have a hash of its own, and a catalogue number names every game.
  const stillShown = reading.statements.some(
    (other) => other !== statement && other.commitment === state.commitment?.hash,
  );
  const sameGame = state.page === filing.visit.page || statement.commitment === undefined;
  const newGame =
    statement.commitment !== undefined &&
    !statement.ended &&
    (filing.cause?.intent === 'join' || !hashes.includes(statement.commitment));
  return stillShown || !sameGame || newGame || (statement.recap && statement.commitment !== undefined)
    ? undefined
    : state;
}

/** The series whose round the site now tells of with a seed, and perhaps a hash, that are not that series'. */
export async function retoldWithOtherSeed(filing: Filing, statement: Statement): Promise<SeriesState | undefined> {
  const isSeed = statement.vagueSeed === undefined || statement.commitment !== undefined;
  // The answer to a bet is a new round, even if it has the result of an old one.
  if (!isSeed || filing.reading.request?.intent === 'bet') return undefined;
  const named = (await byHash(filing, statement)) ?? (await byId(filing, statement));
  return named ? undefined : byRound(filing, statement);
}

/**
 * A client seed that the player made for one bet, just after its hash was shown, names that bet as surely as the hash
 * does. Any other round may have been played under a seed that another device had brought in.
 */
export async function keepAsItsSeed(
  filing: Filing,
  state: SeriesState,
  statement: Statement,
  seed: string,
): Promise<void> {
  const waited = (state.sentSeed?.time ?? -1) - (state.commitment?.time ?? 0);
  const isSure = filing.site.habits?.seedPerBet && statement.commitment === undefined;
  if (isSure && waited >= 0 && waited <= LIMITS.freshOfferMs) return reveal(filing, state, seed, { recap: true });
  markOtherSeed(filing, state, seed);
}

function addStray(filing: Filing, state: SeriesState, seed: string): void {
  if (!state.seeds.includes(seed) && state.seeds.length < LIMITS.seeds)
    filing.append(state, { kind: 'stray-seed', ...filing.stamp, seed });
}

/** The site gave this seed for the series' play, and it does not open the commitment. */
export function markOtherSeed(filing: Filing, state: SeriesState, seed: string): void {
  addStray(filing, state, seed);
  filing.note(state, { otherSeed: true });
  filing.concerned.add(state);
}

/**
 * Keeps a seed that opens nothing of ours with each game nearby that it might explain. One that was called only `seed`
 * or `secret` may be a wallet's, so no more than its digest is kept.
 */
export async function keepStray(
  filing: Filing,
  statement: Statement,
  seed: string,
  begun: SeriesState | undefined,
): Promise<void> {
  const { site, stamp, reading, visit } = filing;
  const hashes = filing.hashesOf(seed);
  const known = site.spent.some(({ hash }) => hashes.includes(hash));
  // The digest of a stranger's seed is the hash on that player's bets, so it is not kept either.
  for (const hash of known || statement.foreign ? [] : hashes.slice(0, 2))
    keepLatest(site.spent, { hash, seq: stamp.seq }, LIMITS.spentSeeds);
  const closing = filing.rotating || (statement.ended === true && !statement.recap);
  if (statement.foreign || ((statement.recap || known) && !closing)) return;
  const withItsHash = hashes.includes(statement.commitment ?? '');
  const isSeed = withItsHash || statement.vagueSeed === undefined || site.places[statement.vagueSeed] === 'serverSeed';
  if (isSeed && !closing && statement.commitment === undefined) {
    site.earlySeed = { seed, page: visit.page };
    filing.keptSeeds.add(seed);
  }

  const here = [...(await inPlay(filing, 'tab')), ...(await lately(filing))];
  const near = [...new Set([...here, ...filing.before])].filter(
    (state) => !state.revealed && (state.rounds > 0 || state === begun || (closing && state.betOn)),
  );
  // A seed that answers the page with no new hash beside it ends a game, and retires no other device's pair.
  const isAlone =
    reading.statements.length === 1 &&
    statement.commitment === undefined &&
    !reading.loose?.some(({ text, label }) => !label && toHash(text));
  const endsGame = isAlone && filing.cause !== undefined && reading.request?.intent !== 'query' && !filing.rotating;
  for (const state of isSeed ? near.slice(0, LIMITS.retired) : []) {
    if (endsGame && state === here[0] && state.unconfirmed && !isPair(state)) filing.note(state, {}, { current: true });
    if (state.commitment) addStray(filing, state, seed);
  }
  const ended = near.find(
    (state) =>
      state !== begun &&
      (filing.before.includes(state) || state === here[0]) &&
      (here.includes(state) || isPair(state)),
  );
  const renewed = reading.statements.flatMap(({ commitment, recap, serverSeed }) =>
    commitment && !recap && serverSeed === undefined ? [commitment] : [],
  );
  if (!ended || !closing || !(isSeed || statement.ended || renewed.length > 0)) return;
  if (statement.gameId !== undefined && (ended.header.gameId ?? statement.gameId) !== statement.gameId) return;
  if (reading.statements.some(({ serverSeed }) => serverSeed && filing.isSeedOf(serverSeed, ended.commitment?.hash)))
    return;
  // The hash that it promised is now in play, so no other pair came between, and this seed is given as its own.
  if (!ended.commitment || ended.promises.some(({ hash }) => renewed.includes(hash)))
    return isSeed ? reveal(filing, ended, seed, statement) : end(filing, ended);
  filing.note(ended, { otherSeed: true });
  filing.concerned.add(ended);
  end(filing, ended);
}

/** A seed that comes without a hash begins a series only when it is a daily's, or comes with its cards. */
export function beginFromSeed(filing: Filing, statement: Statement, seed: string): SeriesState | undefined {
  const alone = !statement.recap || filing.reading.statements.length === 1;
  const state =
    alone && (statement.rounds || (parseDaily(seed) && !statement.recap)) ? filing.create(statement) : undefined;
  state?.keys.push(filing.hashesOf(seed)[0] ?? '');
  if (state && statement.recap) filing.note(state, { recap: true });
  return state;
}
