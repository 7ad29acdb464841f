import { chainEvents } from '../model/chain-request';
import type { SeriesEvent } from '../model/events';
import { LookupError } from '../model/lookup-error';
import type { Series } from '../model/series';
import { toHash } from '../model/values';
import { type Connection, connect } from './rpc';
import { type Found, Search } from './search';

export interface LookupQuery {
  rpcUrl: string;
  /** The randomness contract. */
  contract: string;
  /** The transaction that made the request. */
  transaction: string;
}

function seriesOf(found: Found[]): Series[] {
  const events = new Map<string, SeriesEvent[]>();
  for (const { id, chain } of found) {
    const held = events.get(id) ?? [];
    events.set(id, [...held, ...chainEvents(chain, held, { seq: 0, time: 0, via: 'file' })]);
  }
  return Array.from(events, ([gameId, held]) => ({ id: `chain-${gameId}`, source: 'file', gameId, events: held }));
}

/** One series for each request that the transaction made, from the user's own server alone. Throws a LookupError. */
export async function lookUpRequest(
  query: LookupQuery,
  options: Connection & { onProgress?: (blocksSearched: number) => void },
): Promise<Series[]> {
  const url = query.rpcUrl.trim();
  const contract = query.contract.trim().toLowerCase();
  const transaction = toHash(query.transaction);
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) throw new LookupError('bad-url');
  if (!/^0x[\da-f]{40}$/.test(contract)) throw new LookupError('bad-contract');
  if (transaction?.length !== 64) throw new LookupError('bad-transaction');

  const search = await Search.begin(connect(url, options), contract, transaction, options.onProgress);
  return seriesOf(await search.run());
}
