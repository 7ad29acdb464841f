import type { ChainRequest } from '../../model/chain-request';
import type { Statement } from '../../model/reading';
import type { Observation, Profile, ProfileReader } from '../profile';
import { Recent } from '../recent';
import { fieldsOf } from './entries';
import { requestsIn } from './requests';
import { Traffic } from './traffic';
import { hashTimes } from './words';

const MAX_TOLD = 500;
/** The latest transactions are read again even when they are settled, or seem to hold no request. */
const KEPT_OPEN = 4;

const isRpc = ({ body, transport }: Observation): boolean =>
  transport === 'wallet' || fieldsOf([body].flat()[0]).jsonrpc === '2.0';

function open(): ProfileReader {
  const traffic = new Traffic();
  const told = new Recent<string, true>(MAX_TOLD);
  /** Requests whose anchor is on record and whose answer is not. */
  const waiting = new Recent<string, ChainRequest['anchor']>(MAX_TOLD);
  const moved = new Recent<string, true>(MAX_TOLD);

  /** A series keeps its first anchor. Where that proves to be of another chain, the request starts a new series. */
  function seriesOf(id: string, { anchor, reveal }: ChainRequest): string {
    const first = waiting.get(id);
    if (!reveal && !first) waiting.set(id, anchor);
    if (reveal && !reveal.derived) waiting.delete(id);
    if (reveal && first && first.hash !== anchor?.hash && hashTimes(reveal.value, first.links) !== first.hash)
      moved.set(id, true);
    return moved.has(id) ? `${id}-2` : id;
  }

  function news(): Statement[] {
    const { ledger, own, others } = traffic;
    const entries = [...ledger.values()];
    const unowned = [...others.values()];
    const newest = [...own.keys()].slice(-KEPT_OPEN);
    others.clear();
    return [...unowned, ...own.values()].flatMap((watched) => {
      const requests = requestsIn(entries, watched);
      const foreign = !watched.sending || undefined;
      const { transaction } = watched;
      const isOver =
        requests.every(({ chain }) => chain.result) && entries.some((entry) => entry.transaction === transaction);
      if (isOver && !newest.includes(transaction)) own.delete(transaction);
      return requests.flatMap(({ id, chain }): Statement[] => {
        const key = JSON.stringify([id, chain.reveal, chain.anchor && !foreign, chain.result]);
        if (told.has(key) || (foreign && (!chain.reveal || told.has(id)))) return [];
        told.set(key, true);
        if (!foreign) told.set(id, true);
        return [{ gameId: seriesOf(id, chain), chain, foreign }];
      });
    });
  }

  return {
    intent: (observation) => (isRpc(observation) ? 'query' : undefined),
    read(observation) {
      if (!isRpc(observation)) return undefined;
      const { direction, transport, url, body, request } = observation;
      const at = traffic.at;
      for (const message of [body].flat()) traffic[direction](transport + url, message, request?.body);
      return direction === 'received' && traffic.at > at ? news() : [];
    },
  };
}

/** JSON-RPC with a chain, over any transport. Its hashes are never left to the general reader. */
export const CHAIN_PROFILES: readonly Profile[] = [{ operator: 'chain', filter: /"jsonrpc"|"eth_/, open }];
