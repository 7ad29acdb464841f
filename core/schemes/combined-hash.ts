import { Draws } from './parts/draws';
import { SUITED_MIXING } from './suited/shuffle';

/** What SuitedGames' "combined hash", which it does not define, may be: the first digest of either shuffle. */
export function combinedHashes(serverSeed: string, clientSeed: string, nonce: number): string[] {
  return Object.values(SUITED_MIXING).flatMap((mixing) => {
    const draws = new Draws(mixing, serverSeed);
    return draws.begin(clientSeed, nonce, undefined) ? [draws.digestHex()] : [];
  });
}
