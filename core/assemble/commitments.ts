import type { Stamp } from '../model/events';
import type { Statement } from '../model/reading';
import type { SeriesState } from '../model/site-state';
import { commitmentsOf } from '../schemes/commitments';
import { isUnasked } from './broadcasts';
import type { Filing } from './filing';
import { keepLatest, LIMITS } from './limits';
import { closeAccount } from './requests';
import { noteRetold } from './retold';
import { isLive, isOpened, isPair, promiseKey } from './series-state';
import { byHash, byId, inPlay, mayGoOn, openedBy, uncommitted } from './which-series';

export function commit(filing: Filing, state: SeriesState, hash: string, { seq, time }: Stamp, spent?: true): void {
  filing.append(state, { kind: 'commitment', seq, time, hash, via: filing.via, spent });
}

/** Takes a series out of play that has had its only bet. Its seed may be long in coming. */
export function spend(filing: Filing, state: SeriesState): void {
  closeAccount(filing, state);
  filing.retire(state);
}

export function end(filing: Filing, state: SeriesState): void {
  closeAccount(filing, state);
  filing.note(state, { ended: true });
  filing.retire(state);
}

/** Moves rounds that were waiting for a commitment into its series, with the order that they had. */
export async function absorb(filing: Filing, from: SeriesState, to: SeriesState): Promise<void> {
  const events = await filing.transaction.events(from);
  // What was taken for their seed was its hash.
  for (const event of events) if (event.kind !== 'reveal') filing.append(to, event);
  to.header.damaged ??= from.header.damaged;
  to.header.game ??= from.header.game;
  to.status.hasDeals ??= from.status.hasDeals;
  [to.recent, to.betVerbs] = [
    [...from.recent, ...to.recent],
    [...from.betVerbs, ...to.betVerbs],
  ];
  filing.name(to, { gameId: from.header.gameId, tableId: from.tableId });
  filing.transaction.drop(from);
}

/** A new series under a hash whose seed is public already. A challenge is replayed with both of its seeds. */
export function beginReplay(filing: Filing, statement: Statement, before: SeriesState): SeriesState | undefined {
  const state = before.commitment && filing.create(statement);
  if (!state || !before.commitment) return undefined;
  commit(filing, state, before.commitment.hash, before.commitment, true);
  const { challenge, scheme } = before.status;
  if (typeof scheme === 'string')
    filing.append(state, { kind: 'status', seq: before.commitment.seq, time: before.commitment.time, scheme });
  if (challenge && before.statedSeed) {
    filing.append(state, { kind: 'client-seed', ...before.statedSeed, by: 'site' });
    filing.append(state, { kind: 'status', seq: before.commitment.seq, time: before.commitment.time, challenge: true });
  }
  filing.retire(before);
  filing.bringIntoPlay(state);
  return state;
}

/** A hash that was thought to have been replaced has turned up as a real pair's, or has been opened. */
export async function keepPromise(filing: Filing, hash: string): Promise<void> {
  for (const state of await filing.transaction.find(promiseKey(hash))) {
    if (state.status.awaited === hash) filing.note(state, { promiseKept: true });
  }
}

/** Ends the pair that a rotation replaces, and holds the site to the hash that it had promised. */
async function rotate(filing: Filing, old: SeriesState, next: SeriesState, hash: string): Promise<void> {
  const promised =
    old.promises.findLast(({ time }) => time <= (filing.cause?.time ?? 0))?.hash ?? old.promises.at(-1)?.hash;
  const kept = old.promises.some((promise) => promise.hash === hash);
  // Unless the reply opens our pair, another device may have rotated first, and this retired its pair instead.
  const unsure = kept || (old.revealed?.seq === filing.stamp.seq && isOpened(old)) ? undefined : true;
  if (filing.rotating && !unsure) filing.note(old, {}, { current: true });
  if (filing.rotating && promised && !kept && (await filing.transaction.find(promised)).length === 0) {
    for (const state of [old, next]) filing.note(state, {}, { brokenPromise: { promised, given: hash, unsure } });
  }
  // Of several hashes promised in turn, the site could have gone back to one after it saw the client seed.
  if (kept && promised !== hash) filing.note(next, { ambiguous: true });
  if (old.rounds > 0 || old.betOn) end(filing, old);
  else filing.retire(old);
}

/** Takes out of play what a new commitment follows. */
async function follow(filing: Filing, statement: Statement, state: SeriesState, hash: string): Promise<void> {
  const { cause, reading } = filing;
  const anew = statement.fresh === true || cause?.intent === 'join' || filing.rotating;
  const here = await inPlay(filing, 'tab', { tableId: statement.tableId });
  const onPage = await inPlay(filing, 'page');
  // A site has one pair in play, or one for each game.
  const isPairToo =
    filing.rotating || (statement.nextCommitment ?? statement.counter ?? reading.operator) !== undefined;
  const sameKind = ({ header }: SeriesState): boolean =>
    header.operator === reading.operator && [undefined, statement.game ?? header.game].includes(header.game);
  for (const old of filing.before) {
    if (!old.commitment || old === state) continue;
    if (state.pushed && !old.pushed && statement.gameId === undefined && mayGoOn(filing, old, statement)) continue;
    const sameId = old.header.gameId === statement.gameId;
    const serves =
      old.header.operator !== undefined ||
      old.promises.length > 0 ||
      (sameId && (here.includes(old) || filing.rotating));
    if (isPairToo && isPair(old) && sameKind(old) && serves) await rotate(filing, old, state, hash);
    else if (!here.includes(old)) continue;
    else if (!isLive(old) || old.seedFirst) filing.retire(old);
    else if (filing.site.habits?.seedPerBet && old.played === 1) spend(filing, old);
    else if (sameId && statement.gameId !== undefined) {
      // `POST /start` twice is two games under a catalogue number, and so is a reload. Anything else took the game over.
      const askedAgain =
        anew || !onPage.includes(old) || (old.openedBy !== undefined && old.openedBy === state.openedBy);
      const replaced = { hash: old.commitment.hash, played: old.rounds > 0, nonce: old.highestNonce };
      if (!askedAgain && (old.rounds > 0 || old.sentSeed)) filing.note(state, {}, { replaced });
      filing.retire(old);
    } else if (sameId && state.openedBy !== undefined && (anew || !isPair(old))) {
      if (old.rounds > 0 && anew) end(filing, old);
      else filing.retire(old);
    }
  }
}

async function begin(filing: Filing, statement: Statement, hash: string): Promise<SeriesState | undefined> {
  const { site, visit, reading, cause, transaction } = filing;
  const state = filing.create(statement);
  if (!state) return undefined;
  const promise = (await transaction.find(promiseKey(hash)))
    .flatMap(({ promises }) => promises)
    .find((each) => each.hash === hash);
  const early =
    site.earlySeed?.page === visit.page && commitmentsOf(site.earlySeed.seed).includes(hash)
      ? site.earlySeed
      : undefined;
  const spent = !early && site.spent.some((seed) => seed.hash === hash && seed.seq < filing.stamp.seq);
  commit(filing, state, hash, statement.seen ?? promise ?? filing.stamp, spent || undefined);
  await keepPromise(filing, hash);
  const past = statement.recap ?? statement.ended ?? (filing.rotating && statement.serverSeed !== undefined);
  if (past && !statement.seen && !promise) filing.note(state, { recap: true });
  if (reading.request?.intent !== 'query' && reading.direction === 'received') state.openedBy = cause?.verb;
  if (isUnasked(filing, statement)) state.pushed = true;
  if (!past && !statement.seen) await follow(filing, statement, state, hash);

  // Cards that came first are this game's, unless the page has asked for another since.
  const misread = statement.seen ? await openedBy(filing, hash) : [];
  const waiting = misread.find(({ commitment }) => !commitment) ?? (await uncommitted(filing, statement));
  const isNamed = statement.gameId !== undefined && statement.gameId === waiting?.header.gameId;
  const another =
    statement.fresh || (!past && !isNamed && !statement.seen && (cause?.intent === 'join' || filing.rotating));
  if (waiting && another) filing.retire(waiting);
  else if (waiting && (!statement.recap || filing.rotating)) await absorb(filing, waiting, state);
  filing.bringIntoPlay(state);
  if (early) {
    filing.append(state, { kind: 'reveal', ...filing.stamp, seed: early.seed, via: filing.via });
    state.seedFirst = true;
  }
  return state;
}

/** The series under a stated commitment, begun now if need be. */
export async function placeCommitment(
  filing: Filing,
  statement: Statement,
  hash: string,
): Promise<SeriesState | undefined> {
  const { gameId, recap, ended, serverSeed, rounds } = statement;
  let state = await byHash(filing, statement);
  const live = !recap && !ended;
  if (!state) {
    // Of the past, only a record that was opened by itself is the player's for sure, or what a rotation here retired.
    const whole = serverSeed !== undefined && rounds !== undefined && filing.reading.statements.length === 1;
    const awaited =
      (await byId(filing, statement)) ?? (filing.rotating ? await uncommitted(filing, statement) : undefined);
    if (recap && !whole && (!awaited || awaited.commitment)) return undefined;
    state = await begin(filing, statement, hash);
    if (state && awaited) await noteRetold(filing, statement, awaited, state);
  } else if (
    live &&
    state.revealed &&
    gameId !== undefined &&
    (state.header.gameId ?? gameId) !== gameId &&
    !isPair(state)
  ) {
    return beginReplay(filing, statement, state);
  } else {
    if (!state.commitment) commit(filing, state, hash, filing.stamp);
    if (filing.via === 'network' && serverSeed === undefined && !rounds && !isUnasked(filing, statement))
      state.pushed = undefined;
    const isNextGame =
      live && gameId !== undefined && (state.serves ?? state.header.gameId ?? gameId) !== gameId && !state.revealed;
    // `start` gives `{gameId, hash}` again and again, and each game's moves are answered with its id alone.
    const beginsGame = isNextGame && !rounds && !state.status.hasDeals && (isPair(state) || state.rounds > 0);
    if (beginsGame || (isNextGame && rounds && state.status.ended)) {
      filing.note(state, { lasting: true });
      state.header.gameId = undefined;
    }
    if (beginsGame) state.serves = gameId;
    if (!recap) filing.name(state, isPair(state) && rounds ? {} : statement);
    if (live && (isLive(state) || (state.revealed && serverSeed === undefined))) filing.bringIntoPlay(state);
  }
  if (state && live && state.rounds === 0) {
    keepLatest(
      filing.site.offers,
      {
        id: state.header.id,
        page: filing.visit.page,
        seq: statement.seen?.seq ?? filing.stamp.seq,
        pushed: state.pushed,
      },
      LIMITS.inPlay,
    );
  }
  return state;
}

/**
 * Whether the site could still choose among commitments when it learned the client seed, or else when play began. It
 * could not if the player's side had named this one, or if this was the last on offer and stood alone.
 */
export async function wasAmbiguous(filing: Filing, state: SeriesState, began: number): Promise<boolean> {
  const { site, transaction } = filing;
  const committed = state.commitment?.seq ?? began;
  const isOurSeed = ({ event, tab, series }: (typeof site.clientSeeds)[number]): boolean =>
    event.by === 'player' &&
    tab === filing.visit.tab &&
    event.seq > committed &&
    (series ?? state.header.id) === state.header.id;
  const deadline = Math.min(began, site.clientSeeds.findLast(isOurSeed)?.event.seq ?? began);
  if ((state.chosen ?? Number.POSITIVE_INFINITY) <= deadline) return false;
  const offers = site.offers.filter(({ page, seq }) => page === state.page && seq <= deadline);
  const ours = offers.findLast(({ id }) => id === state.header.id) ?? {
    seq: Number.POSITIVE_INFINITY,
    pushed: state.pushed,
  };
  for (const { id, seq, pushed } of offers) {
    const other = id === state.header.id ? undefined : await transaction.get(id);
    // A hash that was given to the player stands ahead of one that was only pushed, whichever came last.
    const isAhead = pushed === ours.pushed || seq === ours.seq ? seq >= ours.seq : ours.pushed;
    if (
      isAhead &&
      other?.rounds === 0 &&
      !other.revealed &&
      other.chosen === undefined &&
      isPair(other) === isPair(state) &&
      (other.header.game ?? state.header.game) === (state.header.game ?? other.header.game)
    )
      return true;
  }
  return false;
}
