import { type ChainRequest, chainEvents } from '../model/chain-request';
import type { Statement } from '../model/reading';
import type { SeriesState } from '../model/site-state';
import { dropBroadcasts, mayBeBroadcast } from './broadcasts';
import { placeClientSeed } from './client-seeds';
import { end, keepPromise, placeCommitment } from './commitments';
import type { Filing } from './filing';
import { keepLatest, LIMITS } from './limits';
import { noteRefusal, noteRequest, unrequested } from './requests';
import {
  beginFromSeed,
  claimedBy,
  completeImported,
  keepAsItsSeed,
  keepStray,
  retoldWithOtherSeed,
  reveal,
} from './reveals';
import { apartFromNextBet, filePart, withSeedBesideResult } from './seed-per-bet';
import { isLive, isPair } from './series-state';
import { addTelling, placeRounds } from './tellings';
import { byHash, byId, inPlay, nearest, openedBy } from './which-series';

/** Each request to a hash chain is a series of its own, and never the likeliest one for anything else. */
async function fileChainRequest(filing: Filing, statement: Statement, request: ChainRequest): Promise<void> {
  const held = statement.gameId === undefined ? undefined : await byId(filing, statement);
  const state = held ?? (statement.foreign ? undefined : filing.create(statement));
  if (!state || filing.isFlooded(state)) return;
  const anchor = (request.anchor?.links ?? 0) <= LIMITS.links ? request.anchor : undefined;
  const events = chainEvents({ ...request, anchor }, await filing.transaction.events(state), {
    ...filing.stamp,
    via: 'network',
  });
  if (state.rounds === 0 && events.some(({ kind }) => kind === 'round')) filing.countAsPlayed();
  for (const event of events) filing.append(state, event);
  if (!held) filing.concerned.add(state);
}

async function fileSent(filing: Filing, statement: Statement): Promise<void> {
  const named = (await byHash(filing, statement)) ?? (await byId(filing, statement));
  const near = await nearest(filing, statement);
  const state = named ?? (near.length === 1 ? near[0] : undefined);
  const isOthers = state?.pushed && state !== named && filing.site.habits?.broadcasts;
  const betOn = state?.rounds === 0 && !state.betOn && !isOthers && filing.reading.request?.intent === 'bet';
  if (betOn) state.betOn = true;
  if (state && (betOn || (state === named && state.chosen === undefined))) {
    if (state === named) [state.chosen, state.pushed] = [state.chosen ?? filing.stamp.seq, undefined];
    filing.name(state, {});
    filing.concerned.add(state);
  }
  const request = filing.site.requests.at(-1);
  if (state && request?.seq === filing.stamp.seq) {
    const { page, tab } = request;
    if (state === named) request.series = state.header.id;
    if (request.intent === 'bet' || (!request.intent && !request.bare))
      filing.site.lastBet = { series: state.header.id, page, tab, ...filing.stamp };
  }
  // A seed that is sent with a rotation is for the pair that the reply will open.
  placeClientSeed(filing, statement, state && isLive(state) && !filing.rotating ? state : undefined, state === named);
}

/** Records what a statement says of a series besides its seeds and rounds. `named`: it is surely about this one. */
function noteStatus(filing: Filing, state: SeriesState, statement: Statement, named: boolean): void {
  const { scheme, version, algorithm, outcomes, shared, challenge, reshuffled, nextCommitment, recap, rounds } =
    statement;
  const counter =
    named && (statement.counter ?? -1) > Number(state.status.counter ?? -1) ? statement.counter : undefined;
  // A reply that was sent again, or that a later round overtook, does not show that the pair lived through that round.
  const isNews =
    (statement.counter === undefined
      ? rounds !== undefined && filing.reading.request?.intent !== 'query'
      : counter !== undefined) && unrequested(filing).began >= (state.lastRound ?? 0);
  const inForce =
    statement.commitment !== undefined &&
    statement.commitment === state.commitment?.hash &&
    !recap &&
    statement.serverSeed === undefined &&
    isLive(state);
  const current = (inForce && isNews && state.unconfirmed && filing.via === 'network') || undefined;
  const isNext =
    !recap && nextCommitment !== state.commitment?.hash && !state.promises.some(({ hash }) => hash === nextCommitment);
  filing.note(
    state,
    { scheme, version, algorithm, outcomes, shared, challenge, counter },
    { current, reshuffled, nextHash: isNext ? nextCommitment : undefined },
  );
}

async function fileStatement(filing: Filing, statement: Statement): Promise<void> {
  const { commitment, serverSeed: seed, rounds = [], recap, foreign } = statement;
  const opened = seed === undefined ? [] : await openedBy(filing, seed);
  if (seed !== undefined) await completeImported(filing, seed);
  const isOthers = (state: SeriesState): boolean =>
    foreign || (commitment !== undefined && !state.keys.includes(commitment));
  if (seed !== undefined && opened.length > 0 && opened.every(isOthers)) {
    // The old seed beside a new hash: the old game closes first, and the rest of the statement is about the new one.
    for (const state of opened) await reveal(filing, state, seed, { recap: true, foreign });
    return foreign ? undefined : fileStatement(filing, { ...statement, serverSeed: undefined, ended: undefined });
  }
  if (foreign) return seed === undefined ? undefined : keepStray(filing, statement, seed, undefined);

  const retold = seed === undefined || opened.length > 0 ? undefined : await retoldWithOtherSeed(filing, statement);
  if (retold && seed !== undefined) return keepAsItsSeed(filing, retold, statement, seed);

  const claimed = seed === undefined || opened.length > 0 ? undefined : await claimedBy(filing, statement, seed);
  // `{serverSeed, serverSeedHash}` at a game's end is that game's account, right or wrong, and no new game.
  const isEnd = seed !== undefined && opened.length === 0 && statement.ended && !statement.seen;
  const playing = isEnd ? (await nearest(filing, statement)).filter((state) => state.rounds > 0) : [];
  const closes = playing.length > 0;
  if (closes && !claimed && mayBeBroadcast(filing, statement, playing))
    return fileStatement(filing, { ...statement, ended: undefined });
  let named = claimed;
  if (commitment !== undefined) named ??= closes ? undefined : await placeCommitment(filing, statement, commitment);
  else named ??= opened[0] ?? (statement.fresh ? undefined : await byId(filing, statement));
  const seedAlone =
    seed !== undefined &&
    commitment === undefined &&
    (statement.part === 'apart' || (await nearest(filing, statement)).every((state) => state.seedFirst));
  named ??= seedAlone ? beginFromSeed(filing, statement, seed) : undefined;

  const placement = rounds[0] && (await placeRounds(filing, statement, rounds[0], named));
  const anonymous = !recap && !statement.fresh && commitment === undefined && seed === undefined;
  const near = !placement && !named && anonymous ? await nearest(filing, statement) : [];
  const state = placement?.state ?? named ?? near[0];
  if (state && placement?.tie === 'sole' && state.rounds === 0)
    filing.name(state, isPair(state) ? { ...statement, gameId: undefined } : statement);
  if (state) noteStatus(filing, state, statement, state === named || near.length === 1);
  if (state || anonymous)
    placeClientSeed(
      filing,
      statement.commitment ? { clientSeed: statement.clientSeed } : statement,
      state,
      state === named,
    );
  if (placement) for (const round of rounds) await addTelling(filing, statement, round, placement);

  if (seed !== undefined) {
    const owners = new Set([
      ...(await openedBy(filing, seed)),
      ...(claimed ? [claimed] : []),
      ...(named && !named.commitment ? [named] : []),
    ]);
    for (const owner of owners) await reveal(filing, owner, seed, statement);
    for (const hash of filing.hashesOf(seed)) await keepPromise(filing, hash);
    if (
      opened.length === 0 &&
      !claimed &&
      (owners.size === 0 || filing.before.some((other) => other.rounds > 0 && !other.revealed))
    )
      await keepStray(filing, statement, seed, named);
  }
  // The end of one of the games that a pair serves is not the pair's.
  const isOneOfMany =
    state &&
    isPair(state) &&
    seed === undefined &&
    !recap &&
    (state.serves !== undefined || (statement.gameId ?? state.header.gameId) !== state.header.gameId);
  if (
    state &&
    statement.ended &&
    !isOneOfMany &&
    (state === named || placement || (near.length === 1 && (state.rounds > 0 || state.betOn)))
  )
    end(filing, state);
}

/** Where one message offers several hashes, a game's id ties one only if each has an id of its own. */
function withoutSharedIds(statements: Statement[]): Statement[] {
  const isOffer = ({ commitment, serverSeed, recap, rounds }: Statement): boolean =>
    commitment !== undefined && serverSeed === undefined && !recap && !rounds;
  const offers = new Map(statements.filter(isOffer).map(({ commitment, gameId }) => [commitment, gameId]));
  const ids = new Set(offers.values());
  if (offers.size < 2 || (ids.size === offers.size && !ids.has(undefined))) return statements;
  return statements.map((statement) => (isOffer(statement) ? { ...statement, gameId: undefined } : statement));
}

/** What is past goes first: a rotation's reply closes the old pair before it opens the new one. */
async function inFilingOrder(filing: Filing): Promise<Statement[]> {
  const { statements } = filing.reading;
  if (statements.some(({ part }) => part)) return statements;
  const isPast = ({ serverSeed, recap }: Statement): number => Number(serverSeed !== undefined || recap === true);
  return withoutSharedIds(await withSeedBesideResult(filing, statements)).toSorted((a, b) => isPast(b) - isPast(a));
}

async function* eachStatement(filing: Filing, statements: readonly Statement[]): AsyncGenerator<Statement> {
  if (filing.reading.direction === 'sent' && statements.length === 0) yield {};
  for (const statement of statements) yield* apartFromNextBet(filing, statement);
}

/** Turns one reading into events of the series that it is about, and logs as much of it as bears on them. */
export async function fileReading(filing: Filing): Promise<void> {
  const { reading, site, visit, stamp, transaction } = filing;
  const { direction, tick, time, operator, game, request, overflow, pushed } = reading;
  if (direction === 'sent') noteRequest(filing);
  else if (reading.refused) noteRefusal(filing);
  const requests = site.requests.filter(({ logged, seq }) => !logged && seq < stamp.seq);
  filing.before = await inPlay(filing, 'origin');

  const all = await inFilingOrder(filing);
  const [statements, series]: [Statement[], string[][]] = [[], []];
  for await (const statement of eachStatement(filing, all)) {
    if (statement.chain) await fileChainRequest(filing, statement, statement.chain);
    else if (direction === 'sent') await fileSent(filing, statement);
    else await filePart(filing, statement, (whole) => fileStatement(filing, whole));
    await dropBroadcasts(filing);
    const touched = [...filing.touched];
    filing.touched.clear();
    const { nextCommitment, recap } = statement;
    if (nextCommitment && !recap && nextCommitment !== site.promise?.hash)
      site.promise = { hash: nextCommitment, ...stamp };
    const isEarly = statement.serverSeed !== undefined && filing.keptSeeds.has(statement.serverSeed);
    const isForLater = (statement.clientSeed ?? nextCommitment) !== undefined && !recap;
    if (touched.length === 0 && !isEarly && !isForLater) continue;
    // A seed that no series kept may be a secret of another kind, and its digest is among those spent.
    const seeds = isEarly ? { ...filing.statementOf(statement.serverSeed ?? '') } : {};
    const serverSeed = isEarly ? statement.serverSeed : undefined;
    statements.push({ ...statement, serverSeed, salt: seeds.salt, opens: seeds.opens });
    series.push(touched);
  }
  if (overflow || filing.exhausted) {
    for (const state of [...(await inPlay(filing, 'tab')), ...filing.concerned]) filing.note(state, { overflow: true });
  }
  // Whatever asked for a commitment or a seed has had its answer.
  if (direction !== 'sent' && all.some(({ commitment, recap }) => commitment && !recap)) {
    site.requests = site.requests.filter(
      ({ intent, page }) => page !== visit.page || (intent !== 'rotate' && intent !== 'join'),
    );
  }
  if (tick > (visit.marks.at(-1)?.[0] ?? 0)) keepLatest(visit.marks, [tick, stamp.seq], LIMITS.marks);

  const spent = site.spent.filter(({ seq }) => seq === stamp.seq).map(({ hash }) => hash);
  if (statements.length + spent.length === 0 && !overflow) return;
  const ids = (await Promise.all(series.flat().map((id) => transaction.get(id)))).map((state) => state?.header.gameId);
  const mentions = reading.mentions?.filter((mention) => ids.includes(mention) || filing.keptMentions.has(mention));
  transaction.log.push({
    ...{
      seq: stamp.seq,
      page: visit.page,
      tab: visit.tab,
      via: filing.via === 'user' ? filing.via : undefined,
      series,
    },
    reading: { direction, tick, time, operator, game, request, overflow, pushed, mentions, statements },
    requests: requests.length > 0 ? requests.map((each) => ({ ...each })) : undefined,
    spent: spent.length > 0 ? spent : undefined,
  });
  for (const each of site.requests) each.logged = true;
}
