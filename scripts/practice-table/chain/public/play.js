import { busy, byId, element, onClick, showFacts } from '/view.js';
import { overFetch, overSocket } from './rpc.js';

const { system, via, rpc: url, contract, game, selector, player } = document.body.dataset;
const RANKS = 'A 2 3 4 5 6 7 8 9 10 J Q K'.split(' ');
const SUITS = Object.entries({ clubs: '♣', diamonds: '♦', hearts: '♥', spades: '♠' });
const pushed = [];
const rpc = {
  fetch: () => overFetch(url),
  socket: () => overSocket(url, (log) => pushed.push(log)),
  wallet: () => (method, params) => window.ethereum.request({ method, params }),
}[via]();
const filter = { address: [contract, game] };
const readLogs = (fromBlock) => rpc('eth_getLogs', [{ ...filter, fromBlock }]);

async function poll(read, tries) {
  for (let left = tries; left > 0; left--) {
    const value = await read();
    if (value) return value;
    await new Promise((resolve) => setTimeout(resolve, 25));
  }
}

function card(id) {
  const [suit, sign] = SUITS[Math.floor(id / 13)];
  return element('span', { class: `card ${suit}` }, element('b', {}, RANKS[id % 13]), element('i', {}, sign));
}

function show(log) {
  const words = log?.data.slice(2).match(/.{64}/g) ?? [];
  const ids = system === 'cards' ? words.slice(0, 5).map((word) => Number(`0x${word}`)) : [];
  byId('player').replaceChildren(...ids.map(card));
  if (!log) byId('status').textContent = 'The dealer did not answer.';
  else
    byId('status').textContent = system === 'cards' ? 'Dealt.' : `You drew ${BigInt(`0x${words[0]}`) % 100n} of 100.`;
}

onClick('deal', async () => {
  const random = crypto.getRandomValues(new Uint8Array(32));
  const data = selector + Array.from(random, (byte) => byte.toString(16).padStart(2, '0')).join('');
  const transaction = await rpc('eth_sendTransaction', [{ from: player, to: game, data }]);
  const receipt = await poll(() => rpc('eth_getTransactionReceipt', [transaction]), 400);
  const sequence = receipt.logs[0].topics.at(-1);
  showFacts([
    ['RPC address', url],
    ['Contract', contract],
    ['Transaction', transaction],
  ]);
  await fetch(`/chain/keeper?contract=${contract}&request=${Number(sequence)}`);
  const isResult = (log) =>
    log.address === game && log.transactionHash !== transaction && log.topics.at(-1) === sequence;
  show(await poll(async () => (via === 'socket' ? pushed : await readLogs(receipt.blockNumber)).find(isResult), 12));
});

// A reload comes back to the same contracts.
history.replaceState(null, '', `?contract=${contract}`);

busy(async () => {
  await readLogs('0x0');
  if (via === 'socket') await rpc('eth_subscribe', ['logs', filter]);
});
