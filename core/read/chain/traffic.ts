import { Recent } from '../recent';
import { cardsIn } from './deck';
import {
  addCall,
  addLog,
  addressOf,
  digitsOf,
  type Entry,
  fieldsOf,
  type Ledger,
  type Sending,
  type Watched,
} from './entries';
import { pythEvent } from './pyth-events';
import { isRandom, wordsOf } from './words';

const MAX_ENTRIES = 1000;
const MAX_WATCHED = 16;
const MAX_CALLS = 200;
/** A deck that was asked for before a reload is among the first that the new page sees. */
const FIRST_DEALS = 6;
const SENDS = /^(?:eth|wallet)_send(?:(?:Raw)?Transaction|(Calls|UserOperation))/;

/** What one document's JSON-RPC has shown. It lives in memory only. */
export class Traffic {
  readonly ledger: Ledger = new Recent(MAX_ENTRIES);
  /** The transactions that this page sent. */
  readonly own = new Recent<string, Watched>(MAX_WATCHED);
  /** Others that have just come into view, of which one may hold a request that was sent before a reload. */
  readonly others = new Recent<string, Watched>(MAX_WATCHED);
  /** Rises whenever something new is learned. */
  at = 0;
  private deals = 0;
  private readonly calls = new Recent<string, unknown>(MAX_CALLS);
  private readonly sendings = new WeakMap<object, Sending>();
  private readonly bundles = new Recent<number, Sending>(MAX_WATCHED);
  private readonly networks = new Recent<string, string>(MAX_CALLS);

  sent(source: string, message: unknown): void {
    const call = fieldsOf(message);
    const first = fieldsOf(call.params)[0];
    const sends = typeof call.method === 'string' && SENDS.exec(call.method);
    this.calls.set(`${source} ${JSON.stringify(call.id)}`, call);
    if (!sends || !first) return;
    const { data, input } = fieldsOf(first);
    const words = wordsOf(digitsOf(data ?? input).slice(8));
    const sending = { at: ++this.at, text: JSON.stringify(first).toLowerCase(), words, bundled: Boolean(sends[1]) };
    this.sendings.set(call, sending);
    if (sending.bundled) this.bundles.set(sending.at, sending);
  }

  /** `asked` is the request's body, where the transport ties a reply to one: two of them may use the same id. */
  received(source: string, message: unknown, asked: unknown): void {
    const { id, params, result = fieldsOf(params).result } = fieldsOf(message);
    const call = fieldsOf(
      [asked].flat().find((each) => fieldsOf(each).id === id) ?? this.calls.get(`${source} ${JSON.stringify(id)}`),
    );
    const first = fieldsOf(call.params)[0];
    const sending = this.sendings.get(call);
    const seen = { at: this.at + 1, network: this.networks.get(source) };
    const { logs, receipts, transactionHash } = fieldsOf(result);

    if (call.method === 'eth_chainId') this.networks.set(source, digitsOf(result));
    if (call.method === 'eth_call' && addCall(this.ledger, first, result, seen)) this.at++;
    if (sending && !sending.bundled) this.watch(digitsOf(transactionHash ?? result), first, sending);
    if (logs) this.watch(digitsOf(transactionHash), result);

    const found = Array.isArray(receipts) ? receipts.map((receipt) => fieldsOf(receipt).logs) : [logs ?? result];
    const added = found
      .flat()
      .slice(-MAX_ENTRIES)
      .flatMap((log) => addLog(this.ledger, log, seen) ?? []);
    for (const entry of added) this.note(entry);
    if (this.deals < FIRST_DEALS && added.slice(-MAX_WATCHED).some(cardsIn)) {
      this.deals++;
      for (const { transaction } of [...this.ledger.values()].slice(-MAX_WATCHED)) this.glance(transaction);
    }
  }

  private note(entry: Entry): void {
    const { transaction, words } = entry;
    this.at++;
    if (pythEvent(entry)?.link) this.glance(transaction);
    // A bundled call has no transaction hash, so its transaction is the first whose log repeats a value that it sent.
    for (const sending of this.bundles.values()) {
      if (!words.some((word) => isRandom(word) && sending.text.includes(word))) continue;
      this.bundles.delete(sending.at);
      this.watch(transaction, {}, sending);
    }
  }

  private glance(transaction: string): void {
    if (transaction && !this.own.has(transaction)) this.others.set(transaction, { transaction, parties: [] });
  }

  private watch(transaction: string, call: unknown, sending?: Sending): void {
    // A transaction that is sent again was first sent earlier.
    const watched = this.own.get(transaction) ?? { transaction, sending, parties: [] };
    const { from, to } = fieldsOf(call);
    if (!transaction || !watched.sending) return;
    if (from) watched.parties = [from, to].map(addressOf);
    this.own.set(transaction, watched);
    this.at++;
  }
}
