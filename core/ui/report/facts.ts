import type { Audit } from '../../model/audit';
import type { SeriesHeader } from '../../model/series';
import { hasOwnName, schemeName } from '../sentences/scheme-names';

/** The values that name a series and that anyone needs to check it, each with its label. */
export function factsOf(series: Pick<SeriesHeader, 'origin' | 'game' | 'gameId'>, audit: Audit): [string, string][] {
  const facts = {
    Site: series.origin,
    Game: series.game,
    'Game id': series.gameId,
    Scheme: audit.scheme && (hasOwnName(audit.scheme) ? audit.scheme : schemeName(audit.scheme)),
    Commitment: audit.commitment,
    'Server seed': audit.serverSeed,
    'Client seed': audit.clientSeed,
  };
  return Object.entries(facts).filter((fact): fact is [string, string] => fact[1] !== undefined);
}
