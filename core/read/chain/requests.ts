import type { ChainRequest } from '../../model/chain-request';
import { sightCardEntropy } from './card-entropy';
import type { Entry, Watched } from './entries';
import { type Sighting, settle } from './links';
import { isPythRequest, REQUESTED, sightPyth } from './pyth';

/** How many of a transaction's logs are tried: few where each must be searched by hashing. */
const MAX_LOGS = { known: 200, unknown: 16 } as const;

export interface Found {
  /** It starts with the contract's address. */
  id: string;
  chain: ChainRequest;
}

/** The requests that one transaction made, each under an id that is the same wherever it is seen from. */
export function requestsIn(entries: Entry[], watched: Watched): Found[] {
  const logs = entries.filter(({ transaction }) => transaction === watched.transaction);
  const isPyth = logs.some(isPythRequest);
  // A reveal alone stands for its request only where it cannot open a series: anyone may submit anyone's.
  const candidates = logs.filter((log) => !isPyth || (watched.sending ? log.kind === REQUESTED : isPythRequest(log)));
  return candidates.slice(0, isPyth ? MAX_LOGS.known : MAX_LOGS.unknown).flatMap((log) => {
    const sightings: Sighting[] = (isPyth ? sightPyth : sightCardEntropy)(log, entries, watched);
    return sightings.map((sighting) => ({
      id: `0x${log.address.slice(24)}-${sighting.sequence}-${sighting.user.value.slice(-16)}`,
      chain: settle(sighting, watched.sending?.at ?? 0),
    }));
  });
}
