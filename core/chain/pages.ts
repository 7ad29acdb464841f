import * as Hex from 'ox/Hex';
import * as z from 'zod/mini';
import { LookupError } from '../model/lookup-error';
import { Log, type Rpc } from './rpc';

export const MAX_QUERIES = 120;
const FIRST_SPAN = 16;
/** Some servers cut a long list short without saying so, and none at fewer logs than this. */
const SUSPECT_LENGTH = 1000;
const PRUNED =
  /prun|archiv|histor|too old|missing trie|lowest height|(?:block|header|logs).{0,20}not (?:found|available)/i;

export interface Page {
  logs: Log[];
  /** How many blocks have been searched, and whether they are all that there are. */
  blocks: number;
  last: boolean;
}

/** Servers limit a query's blocks or results and word the refusal as they please, so the limit is found by trying. */
export class Span {
  private allowed = 0;
  private refused = Infinity;

  get next(): number {
    const { allowed, refused } = this;
    if (refused === Infinity) return Math.max(FIRST_SPAN, allowed * 4);
    const isNear = refused - allowed <= Math.max(1, allowed / 8);
    return Math.max(1, isNear ? allowed : Math.floor((allowed + refused) / 2));
  }

  allow(blocks: number): void {
    this.allowed = Math.max(this.allowed, blocks);
  }

  refuse(blocks: number): void {
    this.refused = blocks;
    // A limit on results is met sooner in busy blocks.
    if (this.allowed >= blocks) this.allowed = 0;
  }
}

/** The logs from block `from` to block `to`, in either direction. */
export async function* logPages(rpc: Rpc, filter: object, from: number, to: number, limit: Span): AsyncGenerator<Page> {
  const total = Math.abs(to - from) + 1;
  const direction = to < from ? -1 : 1;
  let blocks = 0;
  for (let query = 0; query < MAX_QUERIES && blocks < total; query++) {
    const span = Math.min(limit.next, total - blocks);
    const ends = [blocks, blocks + span - 1].map((offset) => from + direction * offset);
    const range = { fromBlock: Hex.fromNumber(Math.min(...ends)), toBlock: Hex.fromNumber(Math.max(...ends)) };
    const logs = await rpc('eth_getLogs', [{ ...filter, ...range }], z.array(Log)).catch((error: unknown) => {
      if (!(error instanceof LookupError && error.fault === 'refused')) throw error;
      if (span > 1) return undefined;
      throw PRUNED.test(error.detail) ? new LookupError('pruned', error.detail) : error;
    });
    if (!logs || (logs.length >= SUSPECT_LENGTH && span > 1)) {
      limit.refuse(span);
      continue;
    }
    limit.allow(span);
    blocks += span;
    yield { logs, blocks, last: blocks === total };
  }
}
