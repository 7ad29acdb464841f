// What watching costs a page, how soon the toolbar follows a reveal, and whether an auto-bettor loses anything.
import { statSync } from 'node:fs';
import { createServer } from 'node:http';
import { WebSocketServer } from 'ws';
import { until } from '../../../test/harness/wait';
import { RULES } from '../../../test/sites/unpublished-rules';
import { hashOf, newId, newSeed, pocket, shuffleV2 } from '../../practice-table/fairness';
import { figure, median, type Section } from '../section';

const MESSAGES = 20_000;
const GAMES = 15;
const COMMITMENTS = 30;
const BETS_PER_SECOND = 200;
const BETTING_SECONDS = Number(process.env.BETTING_SECONDS ?? 300);

function startSite() {
  const server = createServer((_, response) =>
    response.setHeader('content-type', 'text/html').end('<!doctype html><main></main>'),
  );
  new WebSocketServer({ server }).on('connection', (socket) => {
    const [seed, clientSeed] = [newSeed(), newId('client')];
    let nonce = 0;
    const answers = {
      seeds: () => ({ scheme: 'generic/draw', serverSeedHash: hashOf(seed), clientSeed, nonce: 0 }),
      bet: () => ({ betId: newId('bet'), nonce, outcomes: 37, result: pocket(seed, clientSeed, nonce++) }),
      reveal: () => ({ serverSeed: seed }),
      echo: ({ reply }) => reply,
    };
    socket.on('message', (text) => {
      const message = JSON.parse(String(text));
      if (answers[message.type]) socket.send(JSON.stringify(answers[message.type](message)));
    });
  });
  return new Promise((resolve) => server.listen(0, '127.0.0.1', () => resolve(server)));
}

async function connect(extension, url) {
  const page = await extension.open(url);
  await page.evaluate(async () => {
    window.socket = new WebSocket(`ws://${location.host}`);
    await new Promise((resolve) => socket.addEventListener('open', resolve));
  });
  return page;
}

/** Microseconds in the page's thread for one message that says nothing of fairness. */
function timeMessages(page) {
  return page.evaluate((count) => {
    const start = performance.now();
    for (let at = 0; at < count; at++) {
      socket.send(JSON.stringify({ type: 'presence', online: at, room: 'lobby', text: `good luck all ${at}` }));
    }
    return ((performance.now() - start) * 1000) / count;
  }, MESSAGES);
}

/** The longest task while a page changes 1,000 nodes a second, or 0 when none took 50 ms. */
function longestTask(page) {
  return page.evaluate(async () => {
    let longest = 0;
    new PerformanceObserver((list) => {
      for (const { duration } of list.getEntries()) longest = Math.max(longest, duration);
    }).observe({ type: 'longtask' });
    const feed = document.querySelector('main');
    for (let tick = 0; tick < 250; tick++) {
      for (let node = 0; node < 20; node++) {
        feed.append(Object.assign(document.createElement('p'), { textContent: `player ${tick} won ${Math.random()}` }));
        if (feed.children.length > 2000) feed.firstChild.remove();
      }
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
    return longest;
  });
}

async function timeReveals(extension, page) {
  const tabId = await extension.tabId(page);
  const push = (reply) =>
    page.evaluate((reply) => {
      socket.send(JSON.stringify({ type: 'echo', reply }));
      return Date.now();
    }, reply);
  const times = [];
  for (let game = 0; game < GAMES; game++) {
    const [seed, clientSeed, gameId] = [newSeed(), newId('client'), newId('game')];
    await push({ gameId, scheme: 'suited/shuffle-v2', commitment: hashOf(seed), clientSeed });
    for (const nonce of [0, 1, 2]) await push({ gameId, nonce, deck: shuffleV2(seed, clientSeed, nonce) });
    await until('the game', async () => (await extension.tooltip(page)).startsWith('Waiting'));
    const shown = extension.control.evaluate(async (tabId) => {
      while ((await chrome.action.getTitle({ tabId })).startsWith('Waiting'));
      return Date.now();
    }, tabId);
    const revealed = await push({ gameId, serverSeed: seed });
    times.push((await shown) - revealed);
  }
  return median(times);
}

/** From a commitment's message to its series on disk, on a site at rest and while its rule is searched for in vain. */
async function timeCommitments(extension, url) {
  const page = await connect(extension, url);
  const push = (reply) =>
    page.evaluate((reply) => {
      socket.send(JSON.stringify({ type: 'echo', reply }));
      return performance.timeOrigin + performance.now();
    }, reply);
  const isSearching = () => extension.control.evaluate(async () => 'search' in (await chrome.storage.session.get()));
  async function time(goesOn) {
    const times = [];
    while (times.length < COMMITMENTS && (await goesOn())) {
      await extension.control.evaluate(() => {
        const changes = new BroadcastChannel('fair-witness-store');
        window.stored = new Promise((resolve) => {
          changes.onmessage = () => resolve(performance.timeOrigin + performance.now());
        }).finally(() => changes.close());
      });
      const sent = await push({ gameId: newId('game'), serverSeedHash: hashOf(newSeed()) });
      times.push((await extension.control.evaluate(() => stored)) - sent);
      await new Promise((resolve) => setTimeout(resolve, 60));
    }
    return `${figure(median(times))} ms, at most ${figure(Math.max(...times))} of ${times.length}`;
  }
  const [seeds, gameId] = [{ seed: newSeed(), client: newId('client') }, newId('game')];
  await push({ gameId, serverSeedHash: hashOf(seeds.seed), clientSeed: seeds.client });
  for (let nonce = 0; nonce < 8; nonce++) await push({ gameId, nonce, result: RULES.outOfReach(seeds, nonce) });
  await push({ gameId, serverSeed: seeds.seed });
  await until('the search', isSearching);
  const searching = await time(isSearching);
  await extension.control.evaluate(
    (origin) => chrome.runtime.sendMessage({ type: 'stop-search', origin }),
    url.slice(0, -1),
  );
  await until('the search to stop', async () => !(await isSearching()));
  return `${await time(() => true)}; during a search for a rule, ${searching}`;
}

/** The live heap of the target at this address. Playwright has no session for a service worker, so this relays to it. */
async function heapOf(extension, url) {
  const session = await extension.context.browser().newBrowserCDPSession();
  const { targetId } = (await session.send('Target.getTargets')).targetInfos.find((target) => target.url === url);
  const { sessionId } = await session.send('Target.attachToTarget', { targetId });
  const ask = (id, method) =>
    new Promise((resolve) => {
      session.on('Target.receivedMessageFromTarget', ({ message }) => {
        const reply = JSON.parse(message);
        if (reply.id === id) resolve(reply.result);
      });
      session.send('Target.sendMessageToTarget', { sessionId, message: JSON.stringify({ id, method }) });
    });
  await ask(1, 'HeapProfiler.collectGarbage');
  const { usedSize } = await ask(2, 'Runtime.getHeapUsage');
  await session.detach();
  return `${figure(usedSize / 1e6)} MB`;
}

async function autoBet(extension, url) {
  const page = await connect(extension, url);
  await page.evaluate(() => socket.send('{"type":"seeds"}'));
  await until('the commitment', async () => (await extension.tooltip(page)).startsWith('Waiting'));
  const bet = (seconds) =>
    page.evaluate(
      async ([count, rate]) => {
        const start = performance.now();
        for (let sent = 0; sent < count; await new Promise((resolve) => setTimeout(resolve, 4))) {
          for (; sent < count && sent < ((performance.now() - start) * rate) / 1000; sent++)
            socket.send('{"type":"bet"}');
        }
      },
      [seconds * BETS_PER_SECOND, BETS_PER_SECOND],
    );
  const heaps = [];
  for (const share of [0.2, 0.8]) {
    await bet(BETTING_SECONDS * share);
    heaps.push(
      `page ${await heapOf(extension, url)}, worker ${await heapOf(extension, extension.url('background.js'))}`,
    );
  }
  const start = Date.now();
  await page.evaluate(() => socket.send('{"type":"reveal"}'));
  await until('the verdict', async () => !(await extension.tooltip(page)).startsWith('Waiting'));
  const [{ audit }] = await extension.storedEntries(url);
  const sent = figure(BETTING_SECONDS * BETS_PER_SECOND);
  return `${audit.rounds.matched} of ${sent} matched, ${audit.verdict} ${Date.now() - start} ms after the reveal; heaps: ${heaps.join(', then ')}`;
}

export default {
  title: 'Capture',
  async run(extension) {
    const server = await startSite();
    const urlOf = (host) => `http://${host}.test:${server.address().port}/`;
    for (const host of ['watched', 'bets', 'unknown']) await extension.enable(urlOf(host));
    const [plain, watched] = [await connect(extension, urlOf('plain')), await connect(extension, urlOf('watched'))];
    const tasks = [];
    for (const page of [plain, watched]) {
      await page.bringToFront();
      const longest = await longestTask(page);
      tasks.push(longest ? `${longest} ms` : 'under 50 ms');
    }
    const reveal = await timeReveals(extension, watched);
    const costs = [];
    for (let run = 0; run < 5; run++) costs.push((await timeMessages(watched)) - (await timeMessages(plain)));
    const size = (name) =>
      statSync(new URL(`../../../.output/chrome-mv3/content-scripts/${name}.js`, import.meta.url)).size;
    const rows = [
      ['A message without fairness data', `${figure(median(costs))} µs`],
      ['Longest task at 1,000 node changes a second', `${tasks[1]}; unwatched, ${tasks[0]}`],
      ['Both content scripts', `${figure((size('tap') + size('capture')) / 1000)} kB`],
      ['Reveal to toolbar verdict, three hands', `${reveal} ms`],
      ['A commitment, from message to disk', await timeCommitments(extension, urlOf('unknown'))],
      [`${BETS_PER_SECOND} bets a second for ${BETTING_SECONDS} s`, await autoBet(extension, urlOf('bets'))],
    ];
    server.closeAllConnections();
    server.close().unref();
    return rows.map(([Work, Measured]) => ({ Work, Measured }));
  },
} satisfies Section;
