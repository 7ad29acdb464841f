import { LookupError } from '../model/lookup-error';
import { addCall, addLog, addressOf, type Entry, type Ledger, type Watched } from '../read/chain/entries';
import { isPythRequest, PROVIDER_INFO, REGISTERED, REVEALED } from '../read/chain/pyth';
import { type Found, requestsIn } from '../read/chain/requests';
import { logPages } from './pages';
import { Hex, type Log, Quantity, Receipt, type Rpc } from './rpc';

export type { Found };

/** Enough of a contract's logs to hold a reveal, if it deals in them at all. */
const MAX_LOGS = 20_000;
const MAX_RECEIPTS = 8;

/** Gathers what the chain holds about one transaction's requests, for the same reader that capture uses. */
export class Search {
  private readonly ledger: Ledger = new Map();
  private searched = 0;

  private constructor(
    private readonly rpc: Rpc,
    private readonly contract: string,
    private readonly watched: Watched,
    private readonly block: number,
    private readonly onProgress?: (blocksSearched: number) => void,
  ) {}

  static async begin(
    rpc: Rpc,
    contract: string,
    transaction: string,
    onProgress?: (blocks: number) => void,
  ): Promise<Search> {
    const receipt = await rpc('eth_getTransactionReceipt', [`0x${transaction}`], Receipt);
    if (!receipt) throw new LookupError('not-found');
    if (Number(receipt.status) === 0) throw new LookupError('reverted');
    const loggers = new Set(receipt.logs.map(({ address }) => address.toLowerCase()));
    if (!loggers.has(contract)) throw new LookupError('other-contract', [...loggers].slice(0, 5).join(', '));
    const watched = { transaction, parties: [receipt.from, receipt.to].map(addressOf) };
    const search = new Search(rpc, contract, watched, receipt.blockNumber, onProgress);
    search.add(receipt.logs);
    return search;
  }

  async run(): Promise<Found[]> {
    const pyth = this.entries().filter((entry) => isPythRequest(entry) && entry.address === addressOf(this.contract));
    const providers = [...new Set(pyth.map(({ words }) => `0x${words[0]}`))];
    const filter = { address: this.contract, topics: pyth[0] && [[`0x${REVEALED}`, `0x${REGISTERED}`], providers] };
    for (const provider of providers) await this.readProvider(provider);

    const head = Math.max(this.block, await this.rpc('eth_blockNumber', [], Quantity));
    const isAnswered = ({ chain }: Found): boolean => chain.reveal !== undefined && !chain.reveal.derived;
    const ahead = await this.scan(filter, this.block, head, isAnswered);
    // Earlier reveals may be what shows how this contract logs one, so they are read before giving up.
    const behind = (found: Found): boolean => found.chain.anchor !== undefined;
    if (this.block > 0) await this.scan(filter, this.block - 1, 0, behind);
    await this.readDeals();

    const found = this.found();
    if (found.length === 0) throw new LookupError('no-request');
    // Only a search to the newest block can say that nobody answered.
    if (!found.every(isAnswered) && !ahead.last) throw new LookupError('search-limit', String(ahead.blocks));
    return found;
  }

  private async scan(
    filter: object,
    from: number,
    to: number,
    done: (found: Found) => boolean,
  ): Promise<{ blocks: number; last: boolean }> {
    const [before, size] = [this.searched, this.ledger.size];
    let reached = { blocks: 0, last: false };
    for await (const { logs, ...page } of logPages(this.rpc, filter, from, to)) {
      reached = page;
      this.searched = before + page.blocks;
      this.onProgress?.(this.searched);
      this.add(logs);
      const found = this.found();
      if ((found[0] && found.every(done)) || this.ledger.size - size > MAX_LOGS) break;
    }
    return reached;
  }

  /** Pyth's contract tells which chain a provider is on, and its commitment. A copy of it may lack the function. */
  private async readProvider(provider: string): Promise<void> {
    const call = { to: this.contract, data: `0x${PROVIDER_INFO[0]}${provider.slice(2)}` };
    const result = await this.rpc('eth_call', [call, 'latest'], Hex).catch((error: unknown) => {
      if (error instanceof LookupError && error.fault === 'refused') return undefined;
      throw error;
    });
    addCall(this.ledger, call, result, { at: 1 });
  }

  /** The cards are logged by the game, not by the contract that was searched, in the transaction of the reveal. */
  private async readDeals(): Promise<void> {
    const found = this.found();
    const reveals = found.flatMap(({ chain }) => (chain.reveal && !chain.result ? chain.reveal.value : []));
    const next = this.entries().filter(({ block, transaction }) => transaction && block >= this.block);
    const logs = found[0] ? next.filter(({ words }) => words.some((word) => reveals.includes(word))) : next;
    for (const transaction of [...new Set(logs.map((log) => log.transaction))].slice(0, MAX_RECEIPTS)) {
      this.add((await this.rpc('eth_getTransactionReceipt', [`0x${transaction}`], Receipt))?.logs ?? []);
    }
  }

  private add(logs: Log[]): void {
    for (const log of logs) addLog(this.ledger, log, { at: 1 });
  }

  /** In the chain's order, though they were read outward from the request. */
  private entries(): Entry[] {
    return [...this.ledger.values()].sort((a, b) => a.block - b.block || 0);
  }

  private found(): Found[] {
    return requestsIn(this.entries(), this.watched).filter(({ id }) => id.startsWith(this.contract));
  }
}
