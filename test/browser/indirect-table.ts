// A two-hand card game whose page has no socket: a worker has it, or there is none and the page deals.
import { createServer } from 'node:http';
import { WebSocketServer } from 'ws';
import { hashOf, newId, newSeed, shuffleV2, swap } from '../../scripts/practice-table/fairness';

/** `stacked`: the second hand is changed. `late`: the hash comes with the first deal. */
export function newGame(mode: string) {
  const [gameId, serverSeed, clientSeed] = [newId('game'), newSeed(), newSeed().slice(0, 16)];
  const deck = (nonce, seed = clientSeed) => shuffleV2(serverSeed, seed, nonce);
  const hand = (nonce, seed?) => swap(deck(nonce, seed), 3, mode === 'stacked' && nonce ? 40 : 3).slice(0, 13);
  return { gameId, serverSeed, clientSeed, hash: hashOf(serverSeed), deck, hand, late: mode === 'late' };
}

function serveGame(socket) {
  let [game, clientSeed, nonce] = [newGame(''), '', 0];
  socket.on('message', (data) => {
    const request = JSON.parse(String(data));
    const reply = (type, rest) => socket.send(JSON.stringify({ type, gameId: game.gameId, ...rest }));
    if (request.type === 'new_game') {
      [game, nonce] = [newGame(request.house), 0];
      reply('game_created', game.late ? {} : { serverSeedHash: game.hash });
    } else if (request.type === 'set_seed') {
      clientSeed = request.clientSeed;
      reply('seed_set', { clientSeed });
    } else if (request.type === 'deal')
      reply('dealt', { nonce, hand: game.hand(nonce++, clientSeed), ...(game.late && { serverSeedHash: game.hash }) });
    else reply('game_over', { serverSeed: game.serverSeed });
  });
}

const WORKER = `
  const socket = new WebSocket(location.origin.replace('http', 'ws'));
  const opened = new Promise((resolve) => (socket.onopen = resolve));
  function serve(port) {
    port.onmessage = async ({ data, ports }) => {
      if (ports.length) return serve(ports[0]);
      await opened;
      const isBytes = data.bytes !== undefined;
      socket.onmessage = (event) => {
        const bytes = new TextEncoder().encode(event.data);
        if (isBytes) port.postMessage({ type: 'message', bytes }, [bytes.buffer]);
        else port.postMessage(JSON.parse(event.data));
      };
      socket.send(isBytes ? new TextDecoder().decode(data.bytes) : JSON.stringify(data));
    };
  }
  if ('onconnect' in self) onconnect = ({ ports }) => serve(ports[0]);
  else serve(self);`;

const SHOW = `
  const show = (cards = []) => {
    document.getElementById('hand').innerHTML = cards.map((card) => '<span class="card" data-card="' + card + '">' + card + '</span> ').join('');
  };`;

const WITH_WORKER = `${SHOW}
  const via = location.pathname.slice(1);
  let port = via === 'shared' ? new SharedWorker('/worker.js').port : new Worker('/worker.js');
  if (via === 'port') {
    const { port1, port2 } = new MessageChannel();
    port.postMessage('init', [port2]);
    port = port1;
  }
  const ask = (message) => new Promise((resolve) => {
    port.onmessage = ({ data }) => resolve(data.bytes ? JSON.parse(new TextDecoder().decode(data.bytes)) : data);
    // A view into a larger buffer, as encoders return.
    const bytes = new TextEncoder().encode('....' + JSON.stringify(message)).subarray(4);
    if (via === 'port') port.postMessage({ type: 'send', bytes }, { transfer: [bytes.buffer] });
    else port.postMessage(message);
  });
  window.steps = ({ mode, clientSeed }) => [
    () => ask({ type: 'new_game', house: mode }).then(() => show()),
    () => ask({ type: 'set_seed', clientSeed }),
    ...[0, 1].map(() => () => ask({ type: 'deal' }).then(({ hand }) => show(hand))),
    () => ask({ type: 'finish' }),
  ];`;

const WITH_STORAGE = `${SHOW}
  const state = {};
  const set = (change) => {
    Object.assign(state, change);
    if (location.pathname === '/assigned') sessionStorage.table = JSON.stringify(state);
    else localStorage.setItem('table', JSON.stringify({ state, version: 0 }));
    show(state.hand);
  };
  window.steps = ({ gameId, serverSeed, clientSeed, hash, late, deals }) => [
    () => set({ gameId, serverSeed, clientSeed, serverSeedHash: late ? null : hash, deck: [], hand: [], phase: 'ready' }),
    ...deals.map((deal) => () => {
      set({ serverSeedHash: hash });
      set({ ...deal, phase: 'playing' });
    }),
    () => set({ phase: 'over' }),
  ];`;

const pageWith = (script) =>
  `<!doctype html><button onclick="window.done = window.due.shift()()">Go on</button><section id="hand" aria-label="Your hand"></section><script>${script}</script>`;

export async function startIndirectTable() {
  const server = createServer(({ url }, response) => {
    response.setHeader('content-type', url === '/worker.js' ? 'text/javascript' : 'text/html');
    response.end(url === '/worker.js' ? WORKER : pageWith(/stored|assigned/.test(url) ? WITH_STORAGE : WITH_WORKER));
  });
  const sockets = new WebSocketServer({ server }).on('connection', serveGame);
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  return {
    url: (via: string, host = `${via}.test`) => `http://${host}:${server.address().port}/${via}`,
    close(): void {
      for (const socket of sockets.clients) socket.terminate();
      server.closeAllConnections();
      server.close();
    },
  };
}

/** Plays a game with a click for each step. `beforeTheEnd` runs ahead of the last. */
export async function playIndirect(page, mode: string, beforeTheEnd?) {
  const { deck, hand, ...game } = newGame(mode);
  const deals = [0, 1].map((nonce) => ({ nonce, deck: deck(nonce), hand: hand(nonce) }));
  const steps = await page.evaluate(
    (played) => {
      window.due = window.steps(played);
      return window.due.length;
    },
    { ...game, mode, deals },
  );
  for (let step = 1; step <= steps; step++) {
    if (step === steps) await beforeTheEnd?.({ ...game, deals });
    await page.click('button');
    await page.evaluate(() => window.done);
  }
}
