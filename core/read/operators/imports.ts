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

const isArchived = (bet: Fields): boolean => typeof bet.gameType === 'string' && 'serverSeedHash' in bet;

/** The archive keeps a bet's state under `stateMines` or the like, and marks what was secret during play with `_`. */
function archivedRound(bet: Fields): StatedRound {
  const [, kept] = Object.entries(bet).find(([key, value]) => /^state[A-Z]/.test(key) && value) ?? [];
  const entries = Object.entries(fields(kept));
  const secrets = entries.filter(([key]) => key.startsWith('_')).map(([key, value]) => [key.slice(1), value]);
  return stakeRound(bet.gameType, { ...bet, state: Object.fromEntries([...entries, ...secrets]) });
}

/** One statement for each seed pair. Bets on sports and on other makers' games have no pair, and are passed over. */
function readArchive(entries: readonly unknown[]): Statement[] {
  const bets = entries.map((entry) => fields(at(entry, 'data')));
  if (!bets.some(isArchived)) return [];
  const pairs = new Map<string | undefined, Statement & { rounds: StatedRound[] }>();
  for (const bet of bets) {
    if (!bet.serverSeedHash && !bet.clientSeed) continue;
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
