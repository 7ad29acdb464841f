import { RANKS } from '../../model/cards';
import type { StatedRound, Statement } from '../../model/reading';
import type { Params } from '../../model/values';
import { readBetRecord } from './bcgame';
import { gameName, STAKE_GAMES, stakeCrash, stakeRound } from './stake-games';
import { at, count, type Fields, fields, hash, revealed, text, unwrap } from './wire';

export interface OperatorImport {
  operator: string;
  statements: Statement[];
}

/** Games of Stake's calculator whose bets we cannot read. */
const CALCULATOR_ONLY = ['flip', 'rockpaperscissors', 'snakes', 'moles'];

/** A link's name for each setting of a game, and the scheme's. */
const LINK_SETTINGS = { minesCount: 'mines', mines: 'mines', rows: 'rows', segments: 'segments', moles: 'moles' };

const CARD_FIELD = /^(?:card|cards|\w+Cards?|\w+Hand|remaining|hole)$/;

/** Since 2024, an entry of the archive has its bet under `data`. */
const betIn = (entry: unknown): Fields => fields(at(entry, 'data') ?? entry);

const gameOf = (bet: Fields): unknown => bet.gameName ?? bet.gameType;
const stateOf = (bet: Fields): unknown =>
  Object.entries(bet).find(([key, value]) => /^state[A-Z]/.test(key) && value)?.[1];

/** Other sites' exports also have a game's name beside a hash, so a bet with no state needs more of Stake's fields. */
function isArchived(entry: unknown): boolean {
  const bet = betIn(entry);
  const isStakes = stateOf(bet) !== undefined || 'serverSeedId' in bet || (bet !== entry && 'gameType' in bet);
  return isStakes && typeof gameOf(bet) === 'string' && Boolean(bet.serverSeedHash);
}

/** The archive also lists bets on sports and on other makers' games, which have no seeds. */
export function isOtherMakersBet(entry: unknown): boolean {
  const bet = betIn(entry);
  if (bet.serverSeedHash || bet.clientSeed || stateOf(bet) !== undefined) return false;
  const isBet = bet !== entry || 'amount' in bet || 'payout' in bet;
  return isBet && bet.type !== 'casino' && typeof (bet.type ?? bet.gameType) === 'string';
}

/** The archive numbers cards from the two of diamonds: 0 is 2D, 1 is 2H and 51 is AC. */
function withCardsNamed(value: unknown, key = ''): unknown {
  if (Array.isArray(value)) return value.map((item) => withCardsNamed(item, key));
  if (typeof value === 'number' && CARD_FIELD.test(key)) {
    return Number.isInteger(value) && value >= 0 && value < 52
      ? `${RANKS[((value >> 2) + 1) % 13]}${'DHSC'[value % 4]}`
      : null;
  }
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([inner, item]) => [inner, withCardsNamed(item, inner)]));
}

/**
 * The archive keeps a bet's state under `stateMines` or the like, and marks what was secret during play with `_`. That
 * takes the place of what the player was shown, which stays under `shown`.
 */
function archivedRound(bet: Fields): StatedRound {
  const entries = Object.entries(fields(stateOf(bet)));
  const secrets = entries.filter(([key]) => key.startsWith('_')).map(([key, value]) => [key.slice(1), value]);
  const state = withCardsNamed(Object.fromEntries([...entries, ...secrets, ['shown', stateOf(bet)]]));
  const round = stakeRound(gameOf(bet), { ...bet, state });
  // Real archives show where hilo's cards are. That they follow the scheme is left for the other bets to confirm.
  return round.scheme === 'stake/hilo' ? { ...round, doubt: 'scheme' } : round;
}

/** One statement for each seed pair. */
function readArchive(entries: readonly unknown[]): Statement[] {
  if (!entries.some(isArchived)) return [];
  const pairs = new Map<string | undefined, Statement & { rounds: StatedRound[] }>();
  for (const bet of entries.filter((entry) => !isOtherMakersBet(entry)).map(betIn)) {
    const [commitment, clientSeed] = [hash(bet.serverSeedHash), text(bet.clientSeed)];
    const pair = pairs.get(commitment) ?? { commitment, clientSeed, rounds: [], recap: true };
    pairs.set(commitment, pair);
    pair.serverSeed ??= revealed(bet.serverSeed);
    pair.rounds.push({ ...archivedRound(bet), ...(clientSeed !== pair.clientSeed && { clientSeed }) });
  }
  return [...pairs.values()];
}

/** Stake's bet archive or record of a crash round, or BC.Game's bet records, alone or in a list. */
export function readOperatorFile(value: unknown): OperatorImport | undefined {
  const entries: readonly unknown[] = Array.isArray(value) ? value : [value];
  const archive = readArchive(entries);
  if (archive.length > 0) return { operator: 'stake', statements: archive };
  const readers = { bcgame: readBetRecord, stake: (entry: unknown) => stakeCrash(unwrap(entry).crashGame) };
  for (const [operator, read] of Object.entries(readers)) {
    const statements = entries.map((entry) => read(entry));
    // A list with an entry of another kind is not passed as if it were whole.
    if (statements.length > 0 && statements.every((each) => each !== undefined)) return { operator, statements };
  }
  return undefined;
}

function linkSettings(query: URLSearchParams): Params | undefined {
  const params: Params = {};
  for (const [name, setting] of Object.entries(LINK_SETTINGS)) {
    const value = count(query.get(name));
    if (value !== undefined) params[setting] = value;
  }
  const difficulty = query.get('difficulty');
  if (difficulty) params.difficulty = difficulty;
  return Object.keys(params).length > 0 ? params : undefined;
}

/** A link to Stake's calculator, on any mirror. It holds a round's inputs but neither a hash nor a result. */
export function readCalculatorLink(url: string): OperatorImport | undefined {
  if (!URL.canParse(url)) return undefined;
  const { hostname, pathname, searchParams: query } = new URL(url);
  const isStake = /\/provably-fair\/calculation\/?$/.test(pathname) || /(?:^|\.)stake\.[a-z]+$/.test(hostname);
  const [game, serverSeed] = [gameName(query.get('game')), revealed(query.get('serverSeed'))];
  if (!isStake || !game || !serverSeed) return undefined;
  const scheme = Object.hasOwn(STAKE_GAMES, game) || CALCULATOR_ONLY.includes(game) ? `stake/${game}` : undefined;
  const round = { scheme, nonce: count(query.get('nonce')), params: linkSettings(query) };
  const clientSeed = text(query.get('clientSeed'));
  return { operator: 'stake', statements: [{ game, scheme, serverSeed, clientSeed, rounds: [round], recap: true }] };
}
