import type { StatedRound, Statement } from '../../model/reading';
import { compact } from '../general/statements';

/** What is known of one stored hash. */
export interface Game {
  readonly hash: string;
  readonly gameId?: string;
  /** Every seed that has lain beside it, and those not reported yet: a game may keep its secret there all along. */
  readonly seeds: Set<string>;
  readonly held: Set<string>;
  /** What was last reported of it besides rounds and seeds. */
  told?: string;
  /** Rounds that this page did not see being stored. They are reported if it takes the game up. */
  found: StatedRound[];
  isDealt: boolean;
  /** Cards had been stored with no hash before this one came. */
  mayBeLate: boolean;
  /** How it stood when its seed was shown or it ended. */
  end?: Pick<Statement, 'ended' | 'serverSeed'>;
}

/** One look at all that is stored. */
export interface Look {
  readonly text: string;
  readonly statements: readonly Statement[];
}

/** A status or a flag that says that play is over. */
const OVER =
  /"(?:game_?)?(?:status|state|phase|stage)":"(?:game.?)?(?:over|ended|finished|completed?|done|revealed)"|"(?:is_?)?(?:game_?)?(?:over|ended|finished|completed?|revealed)":true/gi;

export const endings = ({ text }: Look): number => text.match(OVER)?.length ?? 0;
export const copies = ({ text }: Look, seed: string): number => text.split(seed).length - 1;
export const hashesInPlay = ({ statements }: Look): string[] =>
  statements.flatMap(({ commitment, recap }) => (commitment && !recap ? commitment : []));
/** It counts only if it opens a hash that is held. Otherwise not even its digest is kept. */
export const unclaimed = (serverSeed: string): Statement => ({ serverSeed, foreign: true });

/** What describes a game, as against what happens in it. */
export function factsOf(statement: Statement): Statement {
  const { commitment, nextCommitment, clientSeed, gameId, game, scheme, version, algorithm, outcomes, challenge } =
    statement;
  return compact({
    commitment,
    nextCommitment,
    clientSeed,
    gameId,
    game,
    scheme,
    version,
    algorithm,
    outcomes,
    challenge,
  });
}

/** The next game has begun, and the last one's hash has yet to be replaced. */
export function isLeftOver({ gameId, serverSeed, ended }: Statement, game: Game): boolean {
  if (!game.end) return false;
  const isSeedGone = game.end.serverSeed !== undefined && serverSeed === undefined;
  return isSeedGone || (game.end.ended === true && !ended) || (gameId ?? game.gameId) !== (game.gameId ?? gameId);
}

/** With a seed for each bet, a result is stored together with the hash for the next. */
export const besideNewHash = (round: StatedRound): StatedRound =>
  typeof round.outcome === 'object' || round.cards ? round : { ...round, doubt: 'reading' };

/** A deck that was not seen being stored may have been cycled in play since its shuffle. */
export const unwitnessed = (round: StatedRound): StatedRound =>
  Array.isArray(round.outcome) ? { ...round, doubt: 'reading' } : round;
