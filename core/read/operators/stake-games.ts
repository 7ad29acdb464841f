import profile from '../../model/profiles/stake.json' with { type: 'json' };
import type { StatedRound, Statement } from '../../model/reading';
import type { Traffic } from '../../model/traffic-rules';
import { gameOf, readResult } from './games';
import { OperatorReader } from './reader';
import { count, type Fields, id } from './wire';

const STAKE = profile.traffic as Traffic;

export { gameName } from './games';

/** The games of a seed pair, by the name in a scheme's id. */
export const STAKE_GAMES = Object.fromEntries(Object.entries(STAKE.games).filter(([name]) => name !== 'crash'));

/** A bet from a file. One of a game that we cannot read is still a round, for it uses up a nonce. */
export function stakeRound(name: unknown, bet: Fields, held?: unknown): StatedRound {
  const [game, inPlay] = [gameOf({ ...STAKE, games: STAKE_GAMES }, name), bet.active === true];
  const result = game && readResult(game, bet.state, { request: { held } }, { inPlay });
  return { id: id(bet.id), nonce: count(bet.nonce), open: inPlay || undefined, ...result };
}

/** A past round of crash. It names no commitment: the round's hash leads to the chain's published end. */
export const stakeCrash = (crashGame: unknown): Statement | undefined =>
  new OperatorReader(STAKE).readReply({ crashGame })?.[0];
