import { LookupError } from '../model/lookup-error';
import { addCall, addLog, addressOf, digitsOf, type Entry, type Ledger, type Watched } from '../read/chain/entries';
import { OPEN_REQUEST, PROVIDER_INFO } from '../read/chain/pyth';
import { isV2, type PythEvent, pythEvent, REGISTERED_V2, REVEALED_V2, REVEALS_V1 } from '../read/chain/pyth-events';
import { type Found, requestsIn } from '../read/chain/requests';
import { numberOf } from '../read/chain/words';
import { logPages, Span } from './pages';
import { Hex, type Log, Quantity, Receipt, type Rpc } from './rpc';

export type { Found };

/** Enough of a contract's logs to hold a reveal, if it deals in them at all. */
const MAX_LOGS = 20_000;
const MAX_RECEIPTS = 8;

const isAnswered = ({ chain }: Found): boolean => chain.reveal !== undefined && !chain.reveal.derived;
const isAnchored = ({ chain }: Found): boolean => chain.anchor !== undefined;

/** The events that may answer these. V1 events name no provider in their topics, so they cannot be narrowed to one. */
function topicsFor(events: PythEvent[], providers: string[]): string[][] | undefined {
  const hex = (words: string[]): string[] => words.map((word) => `0x${word}`);
  if (events.length === 0) return undefined;
  const inV2 = new Set(events.filter(isV2).map(({ sequence }) => sequence));
  return events.every(({ sequence }) => inV2.has(sequence))
    ? [hex([REVEALED_V2, REGISTERED_V2]), hex(providers)]
    : [hex(REVEALS_V1)];
}

/** Gathers what the chain holds about one transaction's requests, for the same reader that capture uses. */
export class Search {
  private readonly ledger: Ledger = new Map();
  private readonly span = new Span();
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
    const own = this.entries().filter(({ address }) => address === addressOf(this.contract));
    const pyth = own.flatMap((entry) => pythEvent(entry) ?? []);
    const providers = [...new Set(pyth.map(({ provider }) => provider))];
    const filter = { address: this.contract, topics: topicsFor(pyth, providers) };
    // Pyth's contract tells which chain a provider is on, and its commitment.
    for (const provider of providers) await this.readProvider(provider);

    const head = Math.max(this.block, await this.rpc('eth_blockNumber', [], Quantity));
    const ahead = await this.scan(filter, this.block, head, isAnswered);
    // A V1 event commits to its own anchor. Elsewhere, earlier reveals may also be what shows how the contract logs one.
    const committed = new Set(pyth.flatMap(({ commitment, sequence }) => (commitment ? sequence : [])));
    const isCommitted = pyth.length > 0 && pyth.every(({ sequence }) => committed.has(sequence));
    if (!isCommitted && this.block > 0) await this.scanBack(filter);
    await this.readDeals();

    const found = this.found();
    if (found.length === 0 || !found.every(isAnswered)) await this.expectOwnLogs();
    if (found.length === 0) throw new LookupError('no-request');
    // Only a search to the newest block, or the contract itself, can say that nobody answered.
    for (const { chain } of ahead.last ? [] : found.filter((each) => !isAnswered(each))) {
      const request = pyth.find(({ sequence }) => numberOf(sequence) === chain.sequence);
      if (!request || !(await this.isOpen(request))) throw new LookupError('search-limit', String(ahead.blocks));
    }
    return found;
  }

  /** A server that has dropped older blocks does no harm once there is an anchor. */
  private async scanBack(filter: object): Promise<void> {
    await this.scan(filter, this.block - 1, 0, isAnchored).catch((error: unknown) => {
      const found = this.found();
      if (!(error instanceof LookupError && error.fault === 'pruned' && found[0] && found.every(isAnchored)))
        throw error;
    });
  }

  /** Some servers answer a query about blocks that they have dropped with an empty list. The request's is not empty. */
  private async expectOwnLogs(): Promise<void> {
    for await (const { logs } of logPages(this.rpc, { address: this.contract }, this.block, this.block, this.span)) {
      if (logs.length === 0) throw new LookupError('pruned');
    }
  }

  private async scan(
    filter: object,
    from: number,
    to: number,
    done: (found: Found) => boolean,
  ): Promise<{ blocks: number; last: boolean }> {
    const [before, size] = [this.searched, this.ledger.size];
    let reached = { blocks: 0, last: false };
    for await (const { logs, ...page } of logPages(this.rpc, filter, from, to, this.span)) {
      reached = page;
      this.searched = before + page.blocks;
      this.onProgress?.(this.searched);
      this.add(logs);
      const found = this.found();
      if ((found[0] && found.every(done)) || this.ledger.size - size > MAX_LOGS) break;
    }
    return reached;
  }

  /** Undefined where a copy of Pyth's contract lacks the function. */
  private call(call: object): Promise<string | undefined> {
    return this.rpc('eth_call', [call, 'latest'], Hex).catch((error: unknown) => {
      if (error instanceof LookupError && error.fault === 'refused') return undefined;
      throw error;
    });
  }

  private async readProvider(provider: string): Promise<void> {
    for (const selector of PROVIDER_INFO) {
      const call = { to: this.contract, data: `0x${selector}${provider}` };
      const result = await this.call(call);
      if (result && addCall(this.ledger, call, result, { at: 1 })) return;
    }
  }

  private async isOpen({ provider, sequence }: PythEvent): Promise<boolean> {
    const held = await this.call({ to: this.contract, data: `0x${OPEN_REQUEST}${provider}${sequence}` });
    return digitsOf(held).startsWith(provider + sequence);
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
