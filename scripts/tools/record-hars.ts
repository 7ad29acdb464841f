// Has Chromium's and Firefox's developer tools, and Playwright, record play on loopback, and writes the fixtures of
// test/unit/recordings: npx tsx scripts/tools/record-hars.ts
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { setTimeout } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { recordWithChromeTools, recordWithFirefoxTools, recordWithPlaywright } from '../../test/harness/devtools';
import { game } from '../../test/unit/play/games';
import { playGame } from '../practice-table/player';
import { startTable } from '../practice-table/server';

const FOLDER = new URL('../../test/fixtures/recordings/', import.meta.url);
const RECORDERS = { chrome: recordWithChromeTools, firefox: recordWithFirefoxTools, playwright: recordWithPlaywright };
const WAYS = {
  chrome: ['fetch', 'websocket', 'eventsource'],
  firefox: ['fetch', 'websocket', 'eventsource'],
  playwright: ['websocket', 'eventsource'],
};
/** The tools fetch a reply's body a moment after the page has had it. */
const SETTLE_MS = 1000;

const WORKER = `
addEventListener('activate', (event) => event.waitUntil(clients.claim()));
addEventListener('fetch', (event) => event.request.url.includes('worker') && event.respondWith(fetch(event.request)));`;

const detours = (otherOrigin) => `(async () => {
  navigator.serviceWorker.register('/sw.js');
  await new Promise((resolve) => navigator.serviceWorker.addEventListener('controllerchange', resolve));
  const post = (url, body) =>
    fetch(url, { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) }).then((reply) => reply.json());
  const { gameId } = await post('/api/new-game', { clientSeed: '${game('detours').clientSeed}' });
  for (const url of ['/api/deal', '/moved/deal', '/api/deal?worker', '${otherOrigin}/api/deal']) await post(url, { gameId });
  await post('/api/finish', { gameId });
})()`;

/** A game whose bets take every detour that a browser lists as a request of its own. */
async function startDetours() {
  const { gameId, hash, seed, clientSeed, deck } = game('detours');
  let nonce = 0;
  const replies = {
    '/api/new-game': () => ({ gameId, commitment: hash, clientSeed }),
    '/api/deal': () => ({ gameId, nonce, deck: deck(nonce++) }),
    '/api/finish': () => ({ gameId, serverSeed: seed }),
  };
  function serve({ method, url }, response) {
    const path = url.split('?')[0];
    const send = (type, body) => response.setHeader('content-type', type).end(body);
    response.setHeader('access-control-allow-origin', '*').setHeader('access-control-allow-headers', '*');
    if (method === 'OPTIONS') response.end();
    else if (path === '/moved/deal') response.writeHead(307, { location: '/api/deal' }).end();
    else if (path === '/sw.js') send('text/javascript', WORKER);
    else if (replies[path]) send('application/json', JSON.stringify(replies[path]()));
    else send('text/html', '<!doctype html><title>Detours</title>');
  }
  const servers = [createServer(serve), createServer(serve)];
  for (const server of servers) await once(server.listen(0, '127.0.0.1'), 'listening');
  return servers;
}

async function save(browser, way, play) {
  const text = await RECORDERS[browser](async (page) => {
    await play(page);
    await setTimeout(SETTLE_MS);
  });
  writeFileSync(new URL(`${browser}-${way}.har.gz`, FOLDER), gzipSync(text));
}

mkdirSync(FOLDER, { recursive: true });
const table = await startTable();
for (const [browser, ways] of Object.entries(WAYS)) {
  for (const via of ways) {
    await save(browser, via, async (page) => {
      await page.goto(table.url({ via }));
      await playGame(page);
      await setTimeout(SETTLE_MS);
      await page.goto(table.url({ via, mode: 'stacked-hand' }));
      await playGame(page);
    });
  }
  const servers = await startDetours();
  const [origin, otherOrigin] = servers.map((server) => `http://127.0.0.1:${server.address().port}`);
  await save(browser, 'detours', async (page) => {
    await page.goto(origin);
    await page.evaluate(detours(otherOrigin));
  });
  for (const server of servers) server.close().closeAllConnections();
}
await table.close();
