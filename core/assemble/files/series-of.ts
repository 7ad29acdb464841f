import type { RoundEvent, SeriesEvent } from '../../model/events';
import { knownSite } from '../../model/known-sites';
import type { Statement } from '../../model/reading';
import type { Recipe } from '../../model/recipe';
import type { Series } from '../../model/series';

/** What the input says of a series, apart from its rounds. */
export interface Stated
  extends Pick<
    Statement,
    | 'game'
    | 'gameId'
    | 'commitment'
    | 'salt'
    | 'serverSeed'
    | 'clientSeed'
    | 'scheme'
    | 'version'
    | 'challenge'
    | 'reshuffled'
    | 'exportedFaults'
  > {
  operator?: string;
  links?: number;
}

/** Named one by one: with a seed for every line, a spread here would cost more than the hashing. */
export function statedIn(statement: Statement, clientSeed?: string, operator?: string, links?: number): Stated {
  const { game, gameId, commitment, salt, serverSeed, scheme, version, challenge, reshuffled } = statement;
  return {
    game,
    gameId,
    commitment,
    salt,
    serverSeed,
    clientSeed,
    scheme,
    version,
    challenge,
    reshuffled,
    exportedFaults: statement.exportedFaults,
    operator,
    links,
  };
}

/** The series that a file describes. Nothing in a file was witnessed, so its events have no order or time. */
export function seriesOf(stated: Stated, rounds: readonly RoundEvent[], recipes: readonly Recipe[]): Series {
  const { operator, game, gameId, commitment, salt, links, clientSeed, serverSeed } = stated;
  const { scheme, version, challenge, reshuffled, exportedFaults } = stated;
  const before: SeriesEvent[] = [];
  if (commitment !== undefined) {
    before.push({ kind: 'commitment', seq: 0, time: 0, hash: commitment, via: 'file', links, salt });
  }
  if (scheme !== undefined || version !== undefined || challenge || reshuffled) {
    before.push({ kind: 'status', seq: 0, time: 0, scheme, version, challenge, reshuffled });
  }
  if (exportedFaults) before.push({ kind: 'status', seq: 0, time: 0, exportedFaults });
  if (clientSeed !== undefined) before.push({ kind: 'client-seed', seq: 0, time: 0, seed: clientSeed, by: 'site' });
  // An operator's seed pair has one client seed. Lines of a rounds file, and hands at a table, may each have their own.
  const hasPair = operator !== undefined && !knownSite({ operator });
  const otherClientSeed = hasPair
    ? rounds.find((round) => round.outcome !== undefined && (round.clientSeed ?? clientSeed) !== clientSeed)?.clientSeed
    : undefined;
  if (otherClientSeed !== undefined) before.push({ kind: 'status', seq: 0, time: 0, otherClientSeed });
  const events = before.concat(rounds);
  if (serverSeed !== undefined) events.push({ kind: 'reveal', seq: 0, time: 0, seed: serverSeed, via: 'file' });

  const series: Series = { id: 'file', source: 'file', operator, game, gameId, events };
  const applying = recipes.filter((recipe) => {
    if (scheme !== undefined) return recipe.id === scheme;
    return rounds.some((round) => round.scheme === recipe.id || (!round.scheme && !operator));
  });
  if (applying.length > 0) series.recipes = applying;
  return series;
}
