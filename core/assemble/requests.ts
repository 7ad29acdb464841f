import type { RoundEvent } from '../model/events';
import type { Request } from '../model/reading';
import type { OpenRequest, SeriesState } from '../model/site-state';
import { agree } from './agree';
import type { Filing } from './filing';
import { LIMITS } from './limits';
import { isPair } from './series-state';

/** Requests that are not called bets are kept only while they are among the latest. */
const OTHER_REQUESTS = 64;

export function noteRequest({ site, visit, reading: { request }, stamp }: Filing): void {
  if (!request || request.intent === 'query') return;
  site.requests.push({ ...request, seq: stamp.seq, page: visit.page, tab: visit.tab });
  const others = site.requests.filter(({ intent }) => intent !== 'bet');
  // The oldest stays: it may be the message that was really the bet.
  const extra = others.length > OTHER_REQUESTS ? others[1] : site.requests.length > LIMITS.requests && site.requests[1];
  if (extra) site.requests = site.requests.filter((other) => other !== extra);
}

export function noteRefusal({ site, visit, reading }: Filing): void {
  const request = site.requests.find(({ page, tick }) => page === visit.page && tick === reading.request?.tick);
  if (request) Object.assign(request, { refused: true, logged: undefined });
}

/** A request like one that has given a round is a bet, whatever it is called. In a card game, a "bet" may be a raise. */
const isBet = (state: SeriesState, { intent, verb }: OpenRequest): boolean =>
  state.betVerbs.includes(verb) || (intent === 'bet' && state.status.hasDeals !== true);

/** Whether this reading was pushed while a bet is on its way that gets a reply of its own, and so does not answer it. */
export const getsOwnReply = ({ site, reading }: Filing, request: Request | undefined): boolean =>
  reading.pushed === true && site.spendingBets?.some(({ verb, pushed }) => verb === request?.verb && !pushed) === true;

/** The request that a result answers: its own, or for a pushed one the oldest bet, else the latest message. */
export function requestFor(filing: Filing, state: SeriesState): OpenRequest | undefined {
  const { site, visit, reading } = filing;
  const open = site.requests.filter(({ page, tick }) => page === visit.page && tick < reading.tick);
  if (reading.request && reading.request.intent !== 'query') {
    const { tick, intent, verb, terms } = reading.request;
    // A page reports only the first few of many like moves, so the tenth tile of a game is known by an earlier one.
    const isLike = (request: OpenRequest): boolean =>
      request.verb === verb && request.tick < tick && !request.refused && !isBet(state, request);
    const own = open.find((request) => request.tick === tick) ?? open.findLast(isLike);
    // A document's first request is sent before its operator is recognised, so only the reply says what it was.
    return own && reading.operator !== undefined ? Object.assign(own, { intent }, terms && { terms }) : own;
  }
  const waiting = open
    .filter(({ refused, overtaken, intent }) => !refused && !overtaken && intent !== 'join' && intent !== 'rotate')
    .filter((request) => !getsOwnReply(filing, request));
  const mayBeOwn = waiting.filter((request) => agree(request.series, state.header.id));
  // A request that named the last game may have begun this one.
  const pending = waiting.some(({ series }) => series === state.header.id) ? mayBeOwn : waiting;
  const bets = pending.filter((request) => isBet(state, request));
  // Spins may be asked for faster than they come. Deals are played one at a time.
  return bets.at(state.status.hasDeals ? -1 : 0) ?? pending.at(-1);
}

/**
 * `start {mines: 3}`, `pick`, `pick`, and the last pick's answer shows the board. The start was the bet, and the moves
 * since are taken off the account.
 */
export function startOfGame({ site }: Filing, state: SeriesState, last: OpenRequest): OpenRequest {
  if (isBet(state, last)) return last;
  const since = Math.max(state.lastRound ?? 0, state.commitment?.seq ?? 0);
  const earlier = site.requests.filter(({ page, seq, refused }) => page === last.page && seq < last.seq && !refused);
  const mayStart = ({ seq, verb, intent, bare }: OpenRequest): boolean =>
    seq >= since - 1 && verb !== last.verb && !bare && (intent === undefined || intent === 'play');
  const start = earlier.findLast((request) => isBet(state, request)) ?? earlier.find(mayStart);
  if (!start) return last;
  site.requests = site.requests.filter(({ page, seq }) => page !== last.page || seq <= start.seq || seq > last.seq);
  return start;
}

type Answered = Pick<
  RoundEvent,
  'began' | 'asked' | 'request' | 'verb' | 'form' | 'family' | 'settings' | 'bet' | 'maybeBegan'
>;

/** When a result was asked for, if that is known only by the browser's order. */
export function unrequested({ visit, reading, stamp }: Filing): Answered {
  const { tick, time } = reading.request ?? reading;
  const mark = visit.marks.findLast(([other]) => other <= tick)?.[1] ?? visit.page;
  return { began: reading.request || reading.direction === 'shown' ? mark : stamp.seq - 1, asked: time };
}

/** Takes a request, and what led up to it, off the account. `isMove`: it only went on with a round. */
export function settleRequest(filing: Filing, state: SeriesState, request: OpenRequest, isMove: boolean): Answered {
  const { site, reading } = filing;
  // Where one endpoint takes every message, what sets a game up differs from its first bet only in form.
  const setsUp = ({ intent, form }: OpenRequest): boolean =>
    state.rounds === 0 && intent !== 'bet' && intent !== 'play' && form !== request.form;
  // Chips that are placed one by one, `bet` then `bet` then `spin`, are one round, which began with the first.
  const leadsUp = (other: OpenRequest): boolean =>
    other.page === request.page &&
    other.seq < request.seq &&
    (other.verb === request.verb ? setsUp(other) : !state.betVerbs.includes(other.verb));
  const earlier = site.requests.filter(leadsUp);
  // A bet that was refused, and sent again at once, was known to the site from the first time.
  const before = site.requests.findLast((other) => other.page === request.page && other.seq < request.seq);
  const retried = before?.refused && before.form === request.form ? before : undefined;
  site.requests = site.requests.filter((other) => other !== request && !earlier.includes(other));
  for (const other of state.status.hasDeals ? site.requests : []) {
    if (other.page === request.page && other.seq < request.seq && !other.overtaken)
      Object.assign(other, { overtaken: true, logged: undefined });
  }
  const first = earlier.find(({ intent, refused }) => intent === 'bet' && !refused) ?? request;
  // A bare `POST /start` that a plain bet follows was not that bet.
  const unclear =
    retried ??
    earlier.find(
      ({ intent, bare }) => (intent === undefined || intent === 'play') && !(bare && first.intent === 'bet'),
    );
  const bet = !isMove && !request.numbered && (request.intent === 'bet' || isBet(state, request));
  return {
    ...{ began: first.seq, asked: first.time, request: request.seq, verb: request.verb, form: request.form },
    family: request.family,
    settings: request.settings,
    bet: (bet && reading.direction === 'received') || undefined,
    maybeBegan: state.rounds === 0 && unclear && unclear.seq < first.seq ? unclear.seq : undefined,
  };
}

/** As a series ends, puts on its record each bet that was sent under it and never gave a round. */
export function closeAccount(filing: Filing, state: SeriesState): void {
  const { site, stamp, reading, visit } = filing;
  const tabs = site.inPlay.filter(({ id }) => id === state.header.id).map(({ tab }) => tab);
  if (tabs.length === 0) return;
  // Another game that is open in the tab may own the request.
  // The answer to one bet may reveal the seed of the bet before.
  const answered = filing.givesRound && !filing.played.has(state) ? filing.cause : undefined;
  const isOurs = (request: OpenRequest): boolean =>
    !(request.page === visit.page && request.tick === answered?.tick) &&
    agree(request.series, state.header.id) &&
    (isPair(state) || tabs.includes(request.tab)) &&
    request.seq > (state.commitment?.seq ?? 0);
  const closing = (request: OpenRequest): boolean =>
    request.page === visit.page && request.tick === reading.request?.tick;
  for (const request of site.requests.filter(isOurs)) {
    if (!isBet(state, request) || (closing(request) && request.intent !== 'bet') || filing.isFlooded(state)) continue;
    filing.append(state, { kind: 'status', ...stamp, unanswered: 1, request: request.seq, refused: request.refused });
  }
  // A rotation that is answered in two messages is still the cause of the second.
  site.requests = site.requests.filter(
    (request) => !isOurs(request) || request.intent === 'rotate' || request.intent === 'join',
  );
}
