import { Hash, Hex } from 'ox';
import { study } from '../../../core/examine';
import { settle } from '../../../core/learn/settle';
import { chainEvents } from '../../../core/model/chain-request';
import { Statement } from '../../../core/model/reading';
import { CHAIN_PROFILES } from '../../../core/read/chain';

export const word = (value) =>
  typeof value === 'string' ? Hex.padLeft(value, 32) : Hex.fromNumber(value, { size: 32 });
export const hashOf = (text) => Hash.keccak256(Hex.fromString(text));
export const addressOf = (name) => Hex.slice(hashOf(name), 0, 20);
export const [CONTRACT, GAME, DEALER, PLAYER, STRANGER] = ['contract', 'game', 'dealer', 'player', 'stranger'].map(
  addressOf,
);

export function log(event, indexed, data, address = CONTRACT) {
  return { address, topics: [hashOf(event), ...indexed.map(word)], data: Hex.concat(...data.map(word)) };
}

/** A page that talks to a chain. What its reader states is kept by series, as the background keeps it. */
export class Page {
  series = new Map();
  statements = [];
  private seq = 0;
  private block = 100;
  private reader = CHAIN_PROFILES[0].open('https://game.test/');

  reload() {
    this.reader = CHAIN_PROFILES[0].open('https://game.test/');
  }

  observe(direction, body, more = {}) {
    const observation = { direction, transport: 'http', url: 'https://rpc.test/', method: 'POST', body, ...more };
    const statements = this.reader.read(observation);
    for (const statement of statements ?? []) {
      const { gameId, chain, foreign } = Statement.parse(statement);
      this.statements.push(statement);
      if (foreign && !this.series.has(gameId)) continue;
      const held = this.series.get(gameId) ?? [];
      this.seq += 2;
      this.series.set(gameId, [...held, ...chainEvents(chain, held, { seq: this.seq, time: 0, via: 'network' })]);
    }
    return { ...observation, statements };
  }

  /** Sends a call, and returns the function that answers it. */
  ask(method, params, more = {}) {
    const request = this.observe('sent', { jsonrpc: '2.0', id: 1, method, params }, more);
    return (result) => this.observe('received', { jsonrpc: '2.0', id: 1, result }, { request, ...more });
  }

  /** Puts the logs in a new block, unseen by the page. */
  mine(logs) {
    const blockNumber = Hex.fromNumber(++this.block);
    return logs.map((each) => ({ ...each, blockNumber, transactionHash: hashOf(blockNumber) }));
  }

  see(logs, more = {}) {
    this.ask('eth_getLogs', [{}], more)(logs[0].blockNumber ? logs : this.mine(logs));
  }

  /** Each log in a message of its own. */
  push(logs) {
    for (const result of this.mine(logs)) {
      const body = { jsonrpc: '2.0', method: 'eth_subscription', params: { subscription: '0x1', result } };
      this.observe('received', body, { transport: 'socket' });
    }
  }

  call(selector, args, result) {
    this.ask('eth_call', [{ to: CONTRACT, data: Hex.concat(selector, ...args.map(word)) }, 'latest'])(
      Hex.concat(...result.map(word)),
    );
  }

  /** Sends a transaction with these arguments, and reads its receipt. */
  send(args, logs, meanwhile = () => {}) {
    const answer = this.ask('eth_sendTransaction', [
      { from: PLAYER, to: GAME, data: Hex.concat('0x12345678', ...args.map(word)) },
    ]);
    meanwhile();
    const mined = this.mine(logs);
    const { transactionHash } = mined[0];
    answer(transactionHash);
    this.ask('eth_getTransactionReceipt', [transactionHash])({ transactionHash, from: PLAYER, to: GAME, logs: mined });
    return mined;
  }

  /** Each series' verdict and finding codes, judged with what the series before it had settled. An alert ends in `!`. */
  results() {
    let knowledge = { origin: 'https://game.test', known: [], samples: [] };
    return Array.from(this.series, ([id, events]) => {
      const series = { id, source: 'captured', operator: 'chain', known: knowledge.known, events };
      const { examination, proposal, opening } = study(series);
      knowledge = settle(knowledge, proposal, opening, examination.statuses);
      const { verdict, findings } = examination.audit;
      return [verdict, ...findings.map(({ code, alert }) => (alert ? `${code}!` : code))].join(' ');
    });
  }
}
