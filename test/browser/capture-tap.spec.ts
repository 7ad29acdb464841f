import { createServer, type Server } from 'node:http';
import { WebSocketServer } from 'ws';
import { expect, test } from '../harness';
import { sha256 } from '../unit/read/deal';
import { watch } from './capture-page';

const H = sha256('seed');
const BODY = JSON.stringify({ commitment: H });
let server: Server;
let url: string;
let cancelled = 0;

test.beforeAll(async () => {
  server = createServer((request, response) => {
    const type =
      {
        '/hash.js': 'text/javascript',
        '/real.js': 'text/javascript',
        '/': 'text/html',
        '/events': 'text/event-stream',
        '/endless': 'text/plain',
      }[request.url] ?? 'application/json';
    response.writeHead(request.url === '/missing' ? 404 : 200, {
      'content-type': type,
      'x-content-type-options': 'nosniff',
    });
    if (request.url === '/events') response.write(`event: fair\ndata: ${BODY}\n\n`);
    else if (request.url === '/endless') response.on('close', () => cancelled++).write('x');
    else
      response.end(
        {
          '/': '<body>',
          '/hash': BODY,
          '/hash.js': BODY,
          '/real.js': `// Server seed hash: ${sha256('example')}`,
          '/bad': '{oops',
        }[request.url] ?? '{}',
      );
  });
  new WebSocketServer({ server }).on('connection', (socket) =>
    socket.on('message', (data, binary) => socket.send(data, { binary })),
  );
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  url = `http://tap.test:${server.address().port}/`;
});
test.afterAll(() => {
  server.closeAllConnections();
  server.close();
});

const xhr = (
  type,
) => `new Promise((done) => { const x = new XMLHttpRequest(); x.onreadystatechange = () => x.readyState === 4 && done(x.response.text?.());
  x.open('GET', '/hash'); x.responseType = '${type}'; x.send(); })`;
const socket = (
  type,
  data,
) => `new Promise((done) => { const s = new (class extends WebSocket {})(location.href.replace('http', 'ws'));
  s.binaryType = '${type}'; s.onopen = () => s.send(${data}); s.onmessage = (event) => done(event.data.text?.()); })`;
const body = `(await fetch('/hash')).body`;

const READS = {
  ...Object.fromEntries(
    ['json', 'text', 'arrayBuffer'].map((how) => [`fetch ${how}`, `(await fetch('/hash'))['${how}']()`]),
  ),
  'fetch blob': `(await (await fetch(new Request('/hash'))).blob()).text()`,
  'a clone': `(await fetch('/hash')).clone().json()`,
  'a reader': `${body}.getReader().read()`,
  'a decoded stream': `${body}.pipeThrough(new TextDecoderStream()).getReader().read()`,
  'a teed stream': `Promise.all(${body}.tee().map((branch) => new Response(branch).text()))`,
  'an iterator': `${body}[Symbol.asyncIterator]().next()`,
  'a pipe': `${body}.pipeTo(new WritableStream())`,
  ...Object.fromEntries(['', 'json', 'arraybuffer', 'blob'].map((type) => [`XHR ${type}`, xhr(type)])),
  'JSON with a script’s type, after a real script': `await (await fetch('/real.js')).text(), await (await fetch('/hash.js')).json()`,
  'XHR of JSON with a script’s type': xhr('').replace('/hash', '/hash.js'),
  'a text frame': socket('blob', `'${BODY}'`),
  'a blob frame': socket('blob', `new TextEncoder().encode('${BODY}')`),
  'a buffer frame': socket('arraybuffer', `new TextEncoder().encode('${BODY}')`),
  'a named event': `new Promise((done) => new EventSource('/events').addEventListener('fair', done))`,
  'a data link': `Object.assign(document.createElement('a'), { download: 'x', onclick: () => false, href: 'data:application/json;base64,${btoa(BODY)}' }).click()`,
  'a blob link': `(async (blob) => { URL.createObjectURL(blob); await blob.text(); })(new Blob(['${BODY}']))`,
};

for (const [how, read] of Object.entries(READS)) {
  test(`${how} is reported once, before the page acts on it`, async ({ page }) => {
    const { readings } = await watch(page, url);
    await page.evaluate(
      `(async () => { await ${read}; await fetch(new Request('/deal', { method: 'POST', body: 'clientSeed=c' })); })()`,
    );
    // The socket echoes, so the page has sent the hash too.
    const said = (await readings()).flatMap(({ direction, statements }) =>
      statements.flatMap(({ commitment, clientSeed }) => (direction === 'sent' ? clientSeed : commitment) ?? []),
    );
    expect(said).toEqual([H, 'c']);
  });
}

test('a reply that the page never reads is read for it', async ({ page }) => {
  const { statements } = await watch(page, url);
  await page.evaluate(async () => {
    window.kept = await fetch('/hash');
  });
  await expect.poll(statements).toEqual([{ commitment: H }]);
  expect(await page.evaluate(() => window.kept.text())).toBe(BODY);
});

const LATE_READS = {
  'a reader': 'stream.getReader().read().then(({ value }) => new TextDecoder().decode(value))',
  'a new response': 'new Response(stream).text()',
  'a pipe': 'stream.pipeThrough(new TextDecoderStream()).getReader().read().then(({ value }) => value)',
  'the response itself': 'response.text()',
};

for (const [how, read] of Object.entries(LATE_READS)) {
  test(`a stream that the page takes at once can be read later through ${how}`, async ({ page }) => {
    const { statements } = await watch(page, url);
    const text = await page.evaluate(`(async () => {
      const response = await fetch('/hash');
      const stream = response.body;
      await new Promise((later) => setTimeout(later, 600));
      if (stream.locked || response.body !== stream) throw new Error('The stream was taken away.');
      return ${read};
    })()`);
    expect(text).toBe(BODY);
    expect(await statements()).toEqual([{ commitment: H }]);
  });
}

/** Makes requests from objects that run code when they are read, and lists each time that they did. */
async function codeRunByRequests() {
  const runs = [];
  const run = (name, value) => runs.push(name) && value;
  const text = (value) => ({ toString: () => run(`text ${value}`, value) });
  const getters = (fields) =>
    Object.defineProperties(
      {},
      Object.fromEntries(
        Object.entries(fields).map(([key, value]) => [key, { enumerable: true, get: () => run(key, value) }]),
      ),
    );
  const post = (seed) => ({ method: 'POST', body: `clientSeed=${seed}` });
  class OwnRequest extends Request {
    get url() {
      return run('own url', super.url);
    }
    get method() {
      return run('own method', super.method);
    }
  }
  await fetch(text('/deal'), getters(post('getters')));
  await fetch('/deal', new Proxy(post('proxy'), { get: (target, key) => run(String(key), true) && target[key] }));
  await fetch(new OwnRequest(text('/deal'), getters(post('subclass'))));
  await fetch(new URL('/deal', location.href), Object.freeze(post('frozen')));
  await fetch('/deal', Object.freeze({ ...post('method'), method: text('POST') }));
  const query = Object.assign(new URLSearchParams('clientSeed=query'), text('unused'));
  await fetch('/deal', { method: 'POST', body: query });
  await fetch({ toString: () => run('throws', null).x }).catch(({ name }) => runs.push(name));
  const xhr = new XMLHttpRequest();
  xhr.open(text('POST'), text('/deal'), false);
  xhr.send('clientSeed=xhr');
  navigator.sendBeacon(text('/deal'), 'clientSeed=beacon');
  const provider = { request: async ({ method, params }) => JSON.stringify([method, params]) };
  dispatchEvent(new CustomEvent('eip6963:announceProvider', { detail: { provider } }));
  await provider.request(getters({ method: 'eth_call' }));
  await provider.request({ method: 'eth_call', params: [getters({ to: '0x' }), { toJSON: () => run('toJSON', 1) }] });
  return runs;
}

test('a request runs the page’s code as often with the tap as without, and is still seen', async ({
  context,
  page,
}) => {
  const plain = await context.newPage();
  await plain.goto(url);
  const { statements } = await watch(page, url);
  expect(await page.evaluate(codeRunByRequests)).toEqual(await plain.evaluate(codeRunByRequests));
  const seeds = (await statements()).flatMap(({ clientSeed }) => clientSeed ?? []);
  expect(seeds).toEqual(['getters', 'proxy', 'subclass', 'frozen', 'method', 'query', 'xhr', 'beacon']);
});

async function behaviour() {
  const outcome = (work) =>
    Promise.resolve()
      .then(work)
      .then(String, (error) => `${error.name}: ${error.message}`);
  const shape = (f) => [f.name, f.length, /native code/.test(Function.prototype.toString.call(f))];
  class Mine extends XMLHttpRequest {}
  const rejections = [];
  addEventListener('unhandledrejection', (event) => rejections.push(event.reason.name));
  fetch('/x', { signal: AbortSignal.abort() });
  const native = window.fetch;
  window.fetch = (...args) => native(...args);
  const reader = (await fetch('/endless')).body.getReader();
  await reader.read();
  await reader.cancel();
  const used = await fetch('/hash');
  await used.json();
  return {
    shapes: [native, WebSocket, EventSource, Request, XMLHttpRequest.prototype.open, Response.prototype.json].map(
      shape,
    ),
    classes: [
      new Mine() instanceof Mine,
      new XMLHttpRequest().constructor === XMLHttpRequest,
      WebSocket.OPEN,
      new Request('/') instanceof Request,
    ],
    errors: await Promise.all(
      [
        () => native(),
        () => native('http://['),
        () => native.call({}, '/'),
        () => WebSocket('ws://x'),
        () => new WebSocket('ftp://x'),
        () => new XMLHttpRequest().send(),
        () => used.text(),
        () => Response.prototype.json.call({}),
        async () => (await fetch('/bad')).json(),
        async () => (await fetch('/missing')).status,
      ].map(outcome),
    ),
    rejections,
    globals: Object.keys(window).filter((key) => !['readings', 'places', 'tell'].includes(key)),
    wallet: 'ethereum' in window,
  };
}

test('a page behaves the same with the tap as without', async ({ context, page }) => {
  const plain = await context.newPage();
  await plain.goto(url);
  await watch(page, url);
  expect(await page.evaluate(behaviour)).toEqual(await plain.evaluate(behaviour));
  await expect.poll(() => cancelled).toBe(2);
});

test('the wallet’s reads are seen, and its signatures are not', async ({ page }) => {
  await watch(page, url);
  const seen = await page.evaluate(async () => {
    const seen = [];
    addEventListener('fair-witness:tap', ({ detail }) => seen.push(detail.split('\n').at(-1)));
    const provider = { request: async ({ method }) => `${method} done` };
    dispatchEvent(new CustomEvent('eip6963:announceProvider', { detail: { provider } }));
    for (const method of ['personal_sign', 'eth_accounts', 'eth_call']) await provider.request({ method, params: [] });
    return seen.map((text) => JSON.parse(text));
  });
  expect(seen).toMatchObject([{ method: 'eth_call' }, { result: 'eth_call done' }]);
});
