import * as Hex from 'ox/Hex';
import * as z from 'zod/mini';
import { LookupError } from '../model/lookup-error';
import { Log, type Rpc } from './rpc';

export const MAX_QUERIES = 120;
const FIRST_SPAN = 16;
/** Some servers cut a long list short without saying so, and none at fewer logs than this. */
const SUSPECT_LENGTH = 1000;

export interface Page {
  logs: Log[];
  /** How many blocks have been searched, and whether they are all that there are. */
  blocks: number;
  last: boolean;
}

/**
 * The logs from block `from` to block `to`, in either direction. Servers limit a query's blocks or results and word
 * the refusal as they please, so the span grows until any refusal and then stays below it.
 */
export async function* logPages(rpc: Rpc, filter: object, from: number, to: number): AsyncGenerator<Page> {
  const total = Math.abs(to - from) + 1;
  const direction = to < from ? -1 : 1;
  let [blocks, span, widest] = [0, FIRST_SPAN, Infinity];
  for (let query = 0; query < MAX_QUERIES && blocks < total; query++) {
    span = Math.min(span, widest, total - blocks);
    const ends = [blocks, blocks + span - 1].map((offset) => from + direction * offset);
    const range = { fromBlock: Hex.fromNumber(Math.min(...ends)), toBlock: Hex.fromNumber(Math.max(...ends)) };
    const logs = await rpc('eth_getLogs', [{ ...filter, ...range }], z.array(Log)).catch((error: unknown) => {
      if (span > 1 && error instanceof LookupError && error.fault === 'refused') return undefined;
      throw error;
    });
    if (!logs || (logs.length >= SUSPECT_LENGTH && span > 1)) {
      widest = Math.ceil(span / 2);
      continue;
    }
    blocks += span;
    span *= 4;
    yield { logs, blocks, last: blocks === total };
  }
}
