import type { ChainRequest } from '../../model/chain-request';
import { sightCardEntropy } from './card-entropy';
import type { Entry, Watched } from './entries';
import { type Sighting, settle } from './links';
import { sightPyth } from './pyth';
import { type PythEvent, pythEvent } from './pyth-events';

/** How many of a transaction's logs are tried: few where each must be searched by hashing. */
const MAX_LOGS = { known: 200, unknown: 16 } as const;

export interface Found {
  /** It starts with the contract's address. */
  id: string;
  chain: ChainRequest;
}

/** One event for each request, though the contract logs it in two versions. */
function pythRequests(events: PythEvent[], { sending }: Watched): PythEvent[] {
  // A reveal alone stands for its request only where it cannot open a series: anyone may submit anyone's.
  const asking = events.filter(({ link }) => !sending || !link);
  return [...new Map(asking.map((event) => [event.entry.address + event.provider + event.sequence, event])).values()];
}

/** The requests that one transaction made, each under an id that is the same wherever it is seen from. */
export function requestsIn(entries: Entry[], watched: Watched): Found[] {
  const logs = entries.filter(({ transaction }) => transaction === watched.transaction);
  const found = ({ address }: Entry, sightings: Sighting[]): Found[] =>
    sightings.map((sighting) => ({
      id: `0x${address.slice(24)}-${sighting.sequence}-${(sighting.name ?? sighting.user.value).slice(-16)}`,
      chain: settle(sighting, watched.sending?.at ?? 0),
    }));
  const events = logs.flatMap((log) => pythEvent(log) ?? []);
  if (events.length === 0)
    return logs.slice(0, MAX_LOGS.unknown).flatMap((log) => found(log, sightCardEntropy(log, entries, watched)));
  return pythRequests(events, watched)
    .slice(0, MAX_LOGS.known)
    .flatMap((event) => found(event.entry, sightPyth(event, entries, watched)));
}
