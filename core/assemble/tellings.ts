import type { RoundEvent } from '../model/events';
import type { StatedRound, Statement } from '../model/reading';
import type { OpenRequest, SeriesState } from '../model/site-state';
import { carrySeeds } from './client-seeds';
import { beginReplay, wasAmbiguous } from './commitments';
import { comparable } from './comparable';
import type { Filing } from './filing';
import { keepLatest, LIMITS } from './limits';
import { requestFor, settleRequest, startOfGame, unrequested } from './requests';
import { SCREEN_LAG } from './rounds';
import { addKey, isLive, isPair } from './series-state';
import { placeShownResult } from './shown-results';
import {
  digestOfRound,
  isUnique,
  likeliestFor,
  type Placement,
  roundIdKey,
  roundKey,
  uncommitted,
} from './which-series';

/** The series for a statement's rounds, given the one that it names, if any. */
export async function placeRounds(
  filing: Filing,
  statement: Statement,
  round: StatedRound,
  named: SeriesState | undefined,
): Promise<Placement | undefined> {
  // A hash that is not ours, and that begins no series, is a stranger's or long past.
  if (!named && statement.commitment !== undefined) return undefined;
  if (statement.found && named && named.rounds > 0) return undefined;
  const earlier = await placeShownResult(filing, statement, round);
  if (earlier) return earlier === 'told' ? undefined : earlier;
  // A list of past results may stand under the hash that is on offer for the next bet.
  if (statement.recap && filing.site.habits?.seedPerBet && named?.rounds === 0 && statement.serverSeed === undefined)
    return undefined;
  let placement = named ? { state: named, tie: undefined } : await likeliestFor(filing, statement, round);
  if (!placement && !statement.recap) {
    const state = (await uncommitted(filing, statement)) ?? filing.create(statement);
    placement = state && { state, tie: 'sole' };
  }
  if (!placement) return undefined;
  const { state } = placement;
  const request = requestFor(filing, state);
  // A bet that is sent once the seed is out, under the same hash, is a new game on an old seed.
  const bet =
    request &&
    (request.intent === 'bet' || state.betVerbs.includes(request.verb)) &&
    !statement.recap &&
    !statement.ended;
  const again =
    bet && state.revealed && !state.seedFirst && request.time > state.revealed.time && request.seq > state.revealed.seq;
  const replay = again && filing.reading.direction === 'received' ? beginReplay(filing, statement, state) : undefined;
  return replay ? { ...placement, state: replay } : placement;
}

/** Whether the site tells of a round that was played earlier, rather than giving it now. */
function isAccount(
  { reading, stamp }: Filing,
  state: SeriesState,
  statement: Statement,
  round: StatedRound,
  request?: OpenRequest,
): boolean {
  if (statement.recap) return true;
  // A game that is taken up again tells of what was played while nobody watched.
  if (reading.request?.intent === 'join' && state.rounds > 0 && !state.revealed) return true;
  // What comes with the seed was witnessed only if it answers a request for that very round.
  if (
    (statement.serverSeed !== undefined || state.revealed?.seq === stamp.seq) &&
    !state.seedFirst &&
    (state.commitment?.seq ?? stamp.seq) !== stamp.seq
  ) {
    const asksForIt =
      request &&
      (request.intent === 'bet' ||
        (request.intent === 'seed' && reading.request) ||
        state.betVerbs.includes(request.verb));
    const isMove = request && (round.cards ? state.rounds > 0 : !Array.isArray(round.outcome));
    return reading.statements.flatMap(({ rounds = [] }) => rounds).length !== 1 || !(asksForIt || isMove);
  }
  // A move in a round whose bet we never saw.
  return (
    reading.operator !== undefined &&
    request?.intent === 'play' &&
    round.id !== undefined &&
    !state.recent.includes(round.id)
  );
}

/** `POST /mines/bet {minesCount: 1}` must not be answered with 20 mines, nor a bet on dice with a spin. */
function hasOtherTerms({ scheme, params }: StatedRound, terms: OpenRequest['terms']): boolean {
  if (scheme !== undefined && (terms?.scheme ?? scheme) !== scheme) return true;
  return Object.entries(terms?.params ?? {}).some(([name, value]) => String(params?.[name] ?? value) !== String(value));
}

/** The tiles of a board, as against a deck. A profile knows its own moves. */
const isBoard = ({ reading }: Filing, { outcome, params }: StatedRound): boolean =>
  reading.operator === undefined && Array.isArray(outcome) && typeof outcome[0] === 'number' && !params?.deckSize;

type Counting = Pick<RoundEvent, 'ranOn' | 'nonceFixed'>;

/** Some sites count all of a player's bets, or everyone's, so that a new seed does not start from 0 or 1. */
function countedOn(filing: Filing, state: SeriesState, { nonce, nonceFixed, params }: StatedRound): Counting {
  const { site } = filing;
  const last = site.lastNonce;
  if (nonceFixed) filing.noteHabit('takesNonce');
  else if (params?.nonce !== undefined) filing.noteHabit('ownNonces');
  if (nonce === undefined || state.rounds > 0) {
    site.lastNonce = nonce === undefined ? last : { ...last, nonce };
    return {};
  }
  const ranOn = nonce > (site.habits?.seedPerBet ? 1 : Math.max(1, last?.nonce ?? nonce)) || undefined;
  if (ranOn && last?.ranOn && !nonceFixed) filing.noteHabit('ownNonces');
  site.lastNonce = { nonce, ranOn };
  const isFixed = nonce > 1 && (state.status.counter === nonce || (last?.ranOn && nonce === last.nonce + 1));
  // Such a site has chosen its nonce even where that is 0.
  return { ranOn: ranOn ?? site.habits?.ownNonces, nonceFixed: isFixed || undefined };
}

/** Adds what a statement tells of one round. Whether it is a new round is decided later, from all of the events. */
export async function addTelling(
  filing: Filing,
  statement: Statement,
  round: StatedRound,
  { state, tie }: Placement,
): Promise<void> {
  const { reading, visit } = filing;
  const shown = reading.direction === 'shown';
  const digest = digestOfRound(round);
  // A feed may tell of a bet before its own reply comes, and the reply is still news.
  // The same move may be made in two deals, so a few cards are a repeat only of the telling just before.
  const isMoveAlone =
    round.cards !== undefined && !isUnique({ ...round, id: undefined }) && (round.nonce ?? round.hand) === undefined;
  const told =
    (isMoveAlone ? state.recent.at(-1) === digest : state.recent.includes(digest)) ||
    (statement.recap === true && state.recent.includes(`${digest}'`));
  const found = requestFor(filing, state);
  const recap = isAccount(filing, state, statement, round, found);
  // A reply that is pushed a second time answers no later bet. Nor does the screen, where it repeats the network.
  const isEcho =
    told &&
    (!reading.request || statement.rounds?.length !== 1) &&
    (isUnique(round) || (round.nonce ?? round.hand) !== undefined) &&
    !shown;
  const own = recap || isEcho || (shown && state.status.networked) ? undefined : found;
  const request = own && isBoard(filing, round) ? startOfGame(filing, state, own) : own;
  // Told again beside its seed or its hash, a series' only round is surely its own.
  const confirms = !tie && state.rounds === 1 && state.unconfirmed;
  if (told && !request && (!shown || recap) && !confirms) return;
  if (state.rounds >= LIMITS.rounds) return filing.note(state, { overflow: true });

  const isMove = reading.operator !== undefined && request?.intent === 'play';
  // In a card game, only the request that gave the first cards is known to ask for a deal.
  const again =
    told || shown || state.recent.includes(round.id ?? '') || (round.outcome === undefined && state.rounds > 0);
  if (
    request &&
    !isMove &&
    !again &&
    !state.betVerbs.includes(request.verb) &&
    request.intent !== 'seed' &&
    request.intent !== 'join'
  )
    keepLatest(state.betVerbs, request.verb, LIMITS.seeds);
  const answered = request ? settleRequest(filing, state, request, isMove) : unrequested(filing);
  if (filing.posted)
    Object.assign(answered, { began: filing.posted.seq, asked: filing.posted.time, request: filing.posted.seq });
  if (statement.unasked && state.rounds === 0) answered.maybeBegan = 0;
  if (state.rounds === 0) {
    filing.countAsPlayed();
    // Games of one size may be dealt in different ways, and often only the page's address says which this is.
    if (!isPair(state)) state.header.game ??= reading.game;
    if (state.commitment && !recap && (await wasAmbiguous(filing, state, answered.began)))
      filing.note(state, { ambiguous: true });
    carrySeeds(filing, state);
    if (!recap && round.id !== undefined) addKey(state, roundIdKey(round.id));
    if (!recap && round.outcome !== undefined) addKey(state, roundKey(state.clientSeeds.at(-1), round.outcome));
  }
  if (tie && state.pushed && !state.statedSeed) filing.note(state, { pushed: true });
  if (request) state.pushed = undefined;
  // The nonce of a seed's only bet may have been announced with its hash.
  const announced = statement.part === 'result' ? (state.status.counter as number | undefined) : undefined;
  const counting = recap || told ? {} : countedOn(filing, state, { ...round, nonce: round.nonce ?? announced });
  for (const each of [recap ? undefined : round.id, recap ? `${digest}'` : digest]) {
    if (each !== undefined && (!state.recent.includes(each) || (isMoveAlone && each === digest)))
      keepLatest(state.recent, each, LIMITS.recentRounds);
  }
  const clientSeed = round.clientSeed ?? (recap ? statement.clientSeed : undefined);
  filing.append(state, {
    ...{ kind: 'round', ...filing.stamp, ...answered, ...counting, ...round, tie, page: visit.page },
    clientSeed: clientSeed === state.statedSeed?.seed ? undefined : clientSeed,
    label: statement.game === state.header.game ? undefined : statement.game,
    otherTerms:
      hasOtherTerms(round, request?.terms) || (statement.otherNonce && filing.site.habits?.takesNonce) || undefined,
    recap: recap || undefined,
    shown: shown || undefined,
  });
  if (round.cards && round.outcome === undefined) state.status.hasDeals = true;
  if (recap) return;
  if (!shown || !state.status.networked) filing.site.lastPlayed = state.header.id;
  filing.site.lastBet = undefined;
  if ((!shown || filing.posted) && typeof round.outcome !== 'object' && round.outcome !== undefined)
    filing.site.lastResults = [...(filing.site.lastResults ?? []), comparable(round.outcome)].slice(-SCREEN_LAG);
  if (request && (state.played ?? 0) > 1 && round.outcome !== undefined && !again) filing.dropHabit('seedPerBet');
  if (!shown) state.status.networked = true;
  if (reading.request && !reading.pushed && !round.cards) state.status.answeredDirectly = true;
  // The page that answers a form says for itself which hash is now in play.
  if (isLive(state) && !filing.posted) filing.bringIntoPlay(state);
  else filing.concerned.add(state);
}
