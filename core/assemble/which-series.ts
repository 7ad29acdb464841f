import type { RoundEvent } from '../model/events';
import type { StatedRound, Statement } from '../model/reading';
import type { SeriesState } from '../model/site-state';
import { sha256Text } from '../schemes/commitments';
import { agree } from './agree';
import { comparable } from './comparable';
import type { Filing } from './filing';
import { idKey, isLive, isPair } from './series-state';

// Every answer to "which series is this about?" is here, surest first: by seed, by hash, by id, and by nearness.

type Scope = 'page' | 'tab' | 'origin';

/** Whether a statement could be about a series, going by the names that both have. */
function isCompatible(state: SeriesState, { gameId, tableId, game, rounds }: Statement): boolean {
  // One pair serves many games, and gives each its own id.
  const served = rounds !== undefined && isPair(state);
  const isItsGame = agree(state.header.gameId, gameId) || state.serves === gameId;
  return isItsGame && agree(state.tableId, tableId) && (served || agree(state.header.game, game));
}

/** The series that may yet get rounds, last mentioned first. */
export async function inPlay(
  { transaction, site, visit }: Filing,
  scope: Scope,
  statement: Statement = {},
): Promise<SeriesState[]> {
  const all = new Set<SeriesState>();
  for (const { id, page, tab } of site.inPlay.toReversed()) {
    if ((scope === 'page' && page !== visit.page) || (scope === 'tab' && tab !== visit.tab)) continue;
    const state = await transaction.get(id);
    if (state && isCompatible(state, statement)) all.add(state);
  }
  return [...all];
}

/** The series that this tab last took out of play, latest first. */
export async function lately({ transaction, site, visit }: Filing): Promise<SeriesState[]> {
  const all = await Promise.all(site.retired.map(({ id }) => transaction.get(id)));
  return all
    .filter(
      (state, at): state is SeriesState =>
        state !== undefined && (site.retired[at]?.tab === visit.tab || isPair(state)),
    )
    .reverse();
}

/** The series whose commitment a seed opens, newest first. */
export async function openedBy(filing: Filing, seed: string, witnessed = true): Promise<SeriesState[]> {
  const all: SeriesState[] = [];
  for (const hash of filing.hashesOf(seed)) all.push(...(await filing.transaction.find(hash, witnessed)));
  return all;
}

export async function byHash(
  { transaction }: Filing,
  { commitment, gameId }: Statement,
): Promise<SeriesState | undefined> {
  const held = commitment === undefined ? [] : await transaction.find(commitment);
  return held.find(({ header }) => gameId !== undefined && header.gameId === gameId) ?? held[0];
}

/** The series that a statement names by its game's id, in itself or in the request that it answers. */
export async function byId(filing: Filing, statement: Statement): Promise<SeriesState | undefined> {
  const { gameId, recap } = statement;
  const { mentions = [] } = filing.reading;
  const [here, everywhere] = [
    await inPlay(filing, 'tab'),
    gameId === undefined ? [] : await filing.transaction.find(idKey(gameId)),
  ];
  // A catalogue number names the games of two tabs at once.
  if (gameId !== undefined)
    return here.find((state) => everywhere.includes(state) || state.serves === gameId) ?? everywhere[0];
  // A short number in a path is as likely to be a page or a hand.
  const isMentioned = ({ header }: SeriesState): boolean =>
    mentions.includes(header.gameId ?? '') && !/^\d{1,3}$/.test(header.gameId ?? '');
  return recap || mentions.length === 0
    ? undefined
    : [...here, ...(await inPlay(filing, 'origin', statement))].find(isMentioned);
}

/** Whether a series is still the player's, although a hash has been pushed since. That may also be its successor's. */
export const mayGoOn = ({ site }: Filing, state: SeriesState, { rounds }: Statement): boolean =>
  state.rounds === 0 ||
  isPair(state) ||
  site.habits?.broadcasts === true ||
  rounds?.[0]?.nonce === (state.highestNonce ?? Number.NaN) + 1;

/** A hash that was given for the next bet, whose result comes as its reply, is not the hash of a result that is pushed. */
function awaitsReply({ site, reading }: Filing, { nextFor }: SeriesState, { rounds }: Statement): boolean {
  const bet = site.spendingBets?.findLast(({ verb }) => verb === nextFor);
  return rounds !== undefined && reading.pushed === true && bet !== undefined && !bet.pushed;
}

/** The open series that a statement without a name of ours may be about, likeliest first. */
export async function nearest(filing: Filing, statement: Statement): Promise<SeriesState[]> {
  const { operator } = filing.reading;
  for (const scope of ['page', 'tab', 'origin'] as const) {
    const open = (await inPlay(filing, scope, statement)).filter((state) => state.commitment || state.seedFirst);
    const near = open.filter(
      (state) => (scope !== 'origin' || isPair(state)) && !awaitsReply(filing, state, statement),
    );
    // A hash that comes between the player's bets, such as a slot's or a lobby's, does not take them from their pair.
    const hasOwn = near.some((state) => isLive(state) && !state.pushed && mayGoOn(filing, state, statement));
    const standing = (state: SeriesState): number =>
      8 * Number(isLive(state)) +
      4 * Number(operator !== undefined && state.header.operator === operator) +
      2 * Number(!(hasOwn && state.pushed)) +
      Number(isPair(state) || !near.some(isPair) || state.openedBy !== undefined);
    const best = Math.max(...near.map(standing));
    if (near.length > 0) return near.filter((state) => standing(state) === best);
  }
  return [];
}

/** The rounds of this tab that came before any commitment could be found for them. */
export async function uncommitted(filing: Filing, statement: Statement): Promise<SeriesState | undefined> {
  return (await inPlay(filing, 'tab', statement)).find((state) => !state.commitment && !state.revealed);
}

/** Known again by this when it is told twice. */
export const digestOfRound = ({ id, nonce, hand, outcome, cards, open, clientSeed }: StatedRound): string =>
  sha256Text(JSON.stringify([id, nonce, hand, outcome, cards, open, clientSeed])).slice(0, 14);

/** A list this long does not come up twice by chance. */
const UNIQUE_ITEMS = 10;

export const isUnique = ({ id, outcome, cards }: StatedRound): boolean =>
  id !== undefined ||
  [outcome, cards?.zones.flatMap(({ piles }) => piles.flat())].some(
    (list) => Array.isArray(list) && list.length >= UNIQUE_ITEMS,
  );

/** Finds a series by its first round, should the site tell of that again without its hash. */
export const roundKey = (clientSeed: string | undefined, outcome: StatedRound['outcome']): string =>
  `round:${sha256Text(JSON.stringify([clientSeed, typeof outcome === 'object' ? outcome : comparable(outcome ?? 0)])).slice(0, 20)}`;

/** A roll such as 73.05 or 7305 seldom comes twice, as a pocket does. */
const isRare = ({ outcome }: StatedRound): boolean => Number(outcome) > (typeof outcome === 'string' ? -1 : 100);

export const roundIdKey = (id: string): string => `bet:${id}`;

/** The unrevealed series of one bet that a request names by the bet's id: `GET /bets/81f3/seed`. */
async function byMention(filing: Filing): Promise<SeriesState | undefined> {
  for (const mention of filing.site.habits?.seedPerBet ? (filing.reading.mentions ?? []) : []) {
    const [state] = mention.length < 4 ? [] : await filing.transaction.find(roundIdKey(mention));
    if (!state?.commitment || state.revealed || state.played !== 1) continue;
    filing.keptMentions.add(mention);
    return state;
  }
  return undefined;
}

/** The unrevealed series that had the very round which a statement tells of. */
export async function byRound(filing: Filing, statement: Statement): Promise<SeriesState | undefined> {
  const [round] = statement.rounds ?? [];
  if (!round) return statement.commitment === undefined ? byMention(filing) : undefined;
  const clientSeed = round.clientSeed ?? statement.clientSeed;
  if (!(isUnique(round) || (isRare(round) && clientSeed !== undefined))) return undefined;
  const near = [...(await inPlay(filing, 'origin')), ...(await lately(filing))];
  const holders = near.filter(
    ({ recent, clientSeeds }) =>
      recent.includes(digestOfRound(round)) && (isUnique(round) || clientSeeds.includes(clientSeed ?? '')),
  );
  if (round.outcome !== undefined)
    holders.push(...(await filing.transaction.find(roundKey(clientSeed, round.outcome))));
  return holders.find((state) => state.commitment && !state.revealed);
}

export interface Placement {
  state: SeriesState;
  tie: RoundEvent['tie'];
}

/** Where a round goes that names no series. Undefined: it must wait for a commitment. */
export async function likeliestFor(
  filing: Filing,
  statement: Statement,
  round: StatedRound,
): Promise<Placement | undefined> {
  const { reading, visit } = filing;
  const mayBeOwn = ({ pushed }: SeriesState): boolean => !(pushed && filing.site.habits?.broadcasts && !reading.pushed);
  const [near, past] = [(await nearest(filing, statement)).filter(mayBeOwn), await lately(filing)];
  const [latest] = near;
  const asked = reading.request?.intent === 'query' ? undefined : reading.request;
  // A small result on the same nonce comes up again by chance, so it is an old one only where nothing asked for it.
  const digest = isUnique(round) || (!filing.cause && round.nonce !== undefined) ? digestOfRound(round) : '';
  const holder = [...near, ...(await inPlay(filing, 'origin')), ...past].find(({ recent }) => recent.includes(digest));
  const replayed = latest?.commitment && holder?.keys.includes(latest.commitment.hash);
  if (holder && !replayed) return { state: holder, tie: 'guess' };
  if (statement.recap) return undefined;

  // A reveal can overtake the last deal, and the screen can lag behind both.
  const closed = past.find((state) => state.revealed && isCompatible(state, statement));
  const overtaken =
    asked &&
    asked.time <= (closed?.revealed?.time ?? 0) &&
    asked.time < (latest?.commitment?.time ?? Number.POSITIVE_INFINITY);
  const goesOn = !latest && (round.nonce ?? 0) === (closed?.highestNonce ?? Number.NaN) + 1 && !asked;
  // A pair that is open in another tab has less claim to this screen than the game that has just ended on it.
  const successor =
    reading.direction !== 'shown' || (await inPlay(filing, 'tab')).some((state) => state === latest)
      ? latest
      : undefined;
  const isBehind = reading.direction === 'shown' && !closed?.seedFirst && closed?.status.revealedIn === visit.page;
  const lagging =
    !round.outcome && !statement.fresh && !filing.cause && (!successor || (successor.rounds === 0 && isBehind));
  // A busy page is looked at less often, so its last deal and its seed may be seen at once.
  const wasOnShow = reading.direction === 'shown' && !successor && reading.time <= (closed?.revealed?.time ?? 0);
  if (closed && (overtaken || goesOn || wasOnShow || (lagging && closed.status.hasDeals)))
    return { state: closed, tie: 'guess' };
  if (!latest) {
    const resumed = (await inPlay(filing, 'origin', statement)).find(
      (state) => state.commitment && isLive(state) && state.highestNonce === (round.nonce ?? 0) - 1,
    );
    return resumed && { state: resumed, tie: 'guess' };
  }

  // After a reload, a count that starts again is of a game whose hash was not seen.
  const restarts = (round.nonce ?? Number.POSITIVE_INFINITY) < (latest.highestNonce ?? -1);
  if (restarts && latest.page !== visit.page && !isPair(latest) && !(await inPlay(filing, 'page')).includes(latest))
    return undefined;
  const offered = near.filter(({ rounds, revealed, page }) => rounds === 0 && !revealed && page === latest.page);
  if (offered.includes(latest) && offered.length > 1 && latest.chosen === undefined) return undefined;

  // A stranger's seed and hash look like a single-player game, but nobody here asked for them.
  const playing =
    latest.seedFirst && latest.rounds === 0 && !latest.openedBy ? near.find(({ revealed }) => !revealed) : undefined;
  const state = playing ?? latest;
  // Where results answer bets, one that comes unasked may be anyone's; so may a deal under an id that ours never had.
  const unasked =
    reading.direction !== 'shown' &&
    !asked &&
    !filing.cause &&
    state.rounds > 0 &&
    (isPair(state) || statement.gameId !== state.header.gameId);
  return { state, tie: near.length === 1 && !unasked && isLive(state) ? 'sole' : 'guess' };
}
