import { encode } from '@msgpack/msgpack';
import { describe, expect, test } from 'vitest';
import { DECODERS } from '../../../core/decode/formats';
import { Posted } from '../../../entrypoints/tap.content/posted';
import { pocket, swap } from '../../../scripts/practice-table/fairness';
import { Browser } from '../../harness/background';
import { game } from './games';

const SITE = 'https://cards.test';
const PASSES = [expect.stringMatching(/^(?:reproduced|verified)$/), 'verified'];
const verdicts = async (browser) => (await browser.audits()).map(({ verdict }) => verdict);
const bytesOf = (message) => new TextEncoder().encode(JSON.stringify(message));
const raw = (value) => ({ type: 'RAW', value });

function workerIn(page, id = 7) {
  const tap = (kind) => (message) => page.tap(kind, id, new Posted(1e5).toJson(message), '', '');
  return { post: tap('posted'), deliver: tap('delivered') };
}

const wrapped = (out, back = out) => ({
  setUp: [{ type: 'init', url: 'wss://cards.test/play' }],
  out: (message) => out(message),
  back: (message) => back(message),
});

/** How a page and its worker pass a socket's messages to each other. */
const STYLES = {
  objects: wrapped((message) => message),
  'JSON text': wrapped(JSON.stringify),
  'a buffer': wrapped((message) => bytesOf(message).buffer),
  'MessagePack in an envelope': wrapped((message) => ({ kind: 'frame', buffer: encode(message) })),
  'objects in an envelope': wrapped(
    (payload) => ({ cmd: 'send', payload }),
    (data) => ({ type: 'ws:message', data }),
  ),
  'socket.io frames in an envelope': wrapped(({ type, ...rest }) => ({
    type: 'message',
    data: `42${JSON.stringify([type, rest])}`,
  })),
  'text beside a direction': wrapped(
    (message) => ({ action: 'sendMessage', channel: 'game', message }),
    (message) => ({ dir: 'in', receivedAt: 5, frame: JSON.stringify(message) }),
  ),
  'HTTP requests': {
    setUp: [],
    out: ({ type, ...body }, id) => ({ id, url: `/api/${type}`, method: 'POST', body: JSON.stringify(body) }),
    back: ({ type: _, ...body }, id) => ({ id, status: 200, body: JSON.stringify(body) }),
  },
  'Comlink calls': {
    setUp: [{ id: 'a', type: 'APPLY', path: ['subscribe'], argumentList: [{ type: 'HANDLER', name: 'proxy' }] }],
    out: ({ type, ...rest }, id) => ({
      id,
      type: 'APPLY',
      path: [type.replace(/_(.)/g, (_, letter) => letter.toUpperCase())],
      argumentList: [raw(rest.clientSeed ?? rest)],
    }),
    back: ({ type: _, ...rest }, id) => ({ id, ...raw(rest) }),
  },
  'Comlink with a callback': {
    setUp: [],
    out: (message, id) => ({ id, type: 'APPLY', path: ['send'], argumentList: [raw(message)] }),
    back: (message, id) => ({ id: `${id}b`, type: 'APPLY', path: [], argumentList: [raw(message)] }),
  },
};

/** A two-hand game, as each request with its reply. */
function exchanges({ gameId, hash, seed, clientSeed, deck }, { stacked = false, late = false } = {}) {
  const hand = (nonce) => (stacked && nonce ? swap(deck(nonce), 3, 40) : deck(nonce)).slice(0, 13);
  const deal = (nonce) => [
    { type: 'deal', gameId },
    { type: 'dealt', gameId, nonce, hand: hand(nonce), serverSeedHash: late ? hash : undefined },
  ];
  return [
    [{ type: 'new_game' }, { type: 'game_created', gameId, serverSeedHash: late ? undefined : hash }],
    [
      { type: 'set_client_seed', clientSeed },
      { type: 'seed_set', gameId, clientSeed },
    ],
    deal(0),
    deal(1),
    [
      { type: 'finish', gameId },
      { type: 'game_over', gameId, serverSeed: seed },
    ],
  ];
}

let calls = 0;
function play(worker, style, played, options?) {
  for (const [request, reply] of exchanges(played, options)) {
    const id = `call-${++calls}`;
    worker.post(style.out(request, id));
    worker.deliver(style.back(reply, id));
  }
}

function sit(style = STYLES.objects) {
  const browser = new Browser(SITE);
  const page = browser.open();
  const worker = workerIn(page);
  for (const message of style.setUp) worker.post(message);
  return { browser, page, worker };
}

test.each(Object.entries(STYLES))('a socket in a worker that relays %s', async (_, style) => {
  const { browser, worker } = sit(style);
  for (const [name, options] of Object.entries({ a: {}, b: {}, c: { late: true }, d: { stacked: true } })) {
    play(worker, style, game(name), options);
    await browser.audits();
  }
  expect(await verdicts(browser)).toEqual([...PASSES, 'reproduced', 'mismatch']);
  expect((await browser.audits())[1].rounds).toEqual({ matched: 2, mismatched: 0, unchecked: 0 });
});

describe('once the site’s rule is known', () => {
  async function learned() {
    const table = sit();
    for (const name of 'ab') play(table.worker, STYLES.objects, game(name));
    await table.browser.audits();
    return table;
  }

  test('a worker that deals unasked may have put a late hash first', async () => {
    const { browser, worker } = await learned();
    const [[start, created], [, confirmed], ...rest] = exchanges(game('c'));
    worker.post(start);
    for (const reply of [created, confirmed, ...rest.map(([, reply]) => reply)]) worker.deliver(reply);
    expect(await browser.shown()).toMatchObject({
      verdict: 'reproduced',
      codes: expect.arrayContaining(['commitment-not-witnessed']),
    });
  });

  test.each([
    ['before', 'reproduced'],
    ['after', 'verified'],
  ])('a bet that is posted %s the page fetches the hash', async (when, verdict) => {
    const { browser } = await learned();
    const page = browser.open();
    const worker = workerIn(page);
    const { gameId, hash, clientSeed } = game('c');
    const [, , [ask, dealt], second, finish] = exchanges(game('c'));
    if (when === 'before') worker.post(ask);
    page.http('/api/fairness', undefined, { gameId, serverSeedHash: hash, clientSeed });
    if (when === 'after') worker.post(ask);
    worker.deliver(dealt);
    for (const [request, reply] of [second, finish]) {
      worker.post(request);
      worker.deliver(reply);
    }
    expect(await browser.shown()).toMatchObject({ verdict, rounds: { matched: 2 } });
  });

  test('a message that was too much to pass on leaves no pass', async () => {
    const { browser, page, worker } = await learned();
    for (const [request, reply] of exchanges(game('c'))) {
      worker.post(request);
      if (request.type === 'finish') page.tap('delivered', 7, '', 'cut', '');
      worker.deliver(reply);
    }
    expect(await browser.shown()).toMatchObject({
      verdict: 'incomplete',
      codes: expect.arrayContaining(['capture-limit']),
    });
  });
});

/** What a page that has the socket itself does with a worker, around each exchange. */
const HELPERS = {
  'parses frames': (worker, _, reply) => {
    worker.post(JSON.stringify(reply));
    worker.deliver(reply);
  },
  'encodes requests': (worker, request) => {
    worker.post(request);
    worker.deliver(JSON.stringify(request));
  },
  'imagines other hands': (worker, _, { hand, gameId }) => {
    worker.post({ type: 'play', gameId, hand, seed: 'c0ffee0123456789' });
    worker.deliver({ type: 'dealt', gameId, nonce: 0, hand: game('other').deck(0).slice(0, 13) });
  },
  chatters: (worker) => {
    worker.post({ op: 'step', bodies: [1, 2, 3] });
    worker.deliver({ op: 'stepped', result: 3 });
  },
};

test.each(Object.entries(HELPERS))('a worker that only %s changes nothing', async (_, help) => {
  const { browser, page, worker } = sit();
  for (const name of 'ab') {
    for (const [request, reply] of exchanges(game(name))) {
      page.send(request);
      page.push(reply);
      if (help !== HELPERS['imagines other hands'] || reply.hand) help(worker, request, reply);
    }
    await browser.audits();
  }
  expect(await verdicts(browser)).toEqual(PASSES);
  expect((await browser.audits()).map(({ rounds }) => rounds.matched)).toEqual([2, 2]);
  expect([...browser.accusations, ...browser.alerts].map(({ code }) => code)).toEqual([]);
});

test('a worker that decrypts the page’s frames is read, and the frames are no bets', async () => {
  const { browser, page, worker } = sit();
  for (const name of 'ab') {
    for (const [request, reply] of exchanges(game(name))) {
      const frame = bytesOf(reply).map((byte) => byte ^ 0xa5);
      page.send(request);
      page.push(frame);
      worker.post({ type: 'decrypt', data: frame });
      worker.deliver(reply);
    }
    await browser.audits();
  }
  expect(await verdicts(browser)).toEqual(PASSES);
});

test('copies that come while the page’s own frames wait for the decoders count for nothing', async () => {
  const browser = new Browser(SITE);
  browser.decoders = { load: async () => DECODERS };
  const page = browser.open();
  const worker = workerIn(page);
  for (const [request, reply] of exchanges(game('a'))) {
    page.send(encode(request));
    page.push(encode(reply));
    worker.post(encode(reply));
    const copy = { ...reply, serverSeedHash: game('a').hash, nonce: 5 };
    worker.deliver(copy);
    page.store({ game: JSON.stringify(copy) });
  }
  await new Promise(setImmediate);
  expect(await browser.audits()).toMatchObject([{ verdict: PASSES[0], rounds: { matched: 2, unchecked: 0 } }]);
});

describe('after the page has had rounds', () => {
  /** Three games of twelve spins. The very last four go to `later`, and one of them may be rigged. */
  async function spins(later, { rigged = false, each = () => {} } = {}) {
    const { browser, page, worker } = sit();
    for (const name of 'abc') {
      const { hash, seed, clientSeed } = game(name);
      page.send({ type: 'set_client_seed', clientSeed });
      page.push({ type: 'seeds', serverSeedHash: hash, clientSeed, outcomes: 37 });
      for (let nonce = 0; nonce < 12; nonce++) {
        const shift = rigged && name === 'c' && nonce === 11 ? 9 : 0;
        const result = { nonce, pocket: (pocket(seed, clientSeed, nonce) + shift) % 37 };
        if (name === 'c' && nonce >= 8 && later) later(worker, result);
        else {
          page.send({ type: 'bet', amount: 1 });
          page.push({ type: 'spun', ...result });
          each(worker, result);
        }
      }
      page.send({ type: 'reveal' });
      page.push({ type: 'revealed', serverSeed: seed });
      await browser.audits();
    }
    return { browser, last: (await browser.audits()).at(-1) };
  }
  const bet = (worker, result) => {
    worker.post({ type: 'bet', amount: 1 });
    worker.deliver({ type: 'spun', ...result });
  };
  const COPIES = {
    echoes: (worker, result) => {
      worker.post({ type: 'chart', ...result });
      worker.deliver({ type: 'charted', ...result });
    },
    'counts from 1': (worker, result) => {
      worker.post({ type: 'chart', ...result });
      worker.deliver({ type: 'charted', ...result, nonce: result.nonce + 1 });
    },
    averages: (worker, result) => {
      worker.post({ type: 'chart', ...result });
      worker.deliver({ type: 'mean', pocket: 18 });
    },
    'hears them by itself': (worker, result) => worker.deliver({ type: 'spun', ...result }),
  };

  test.each([
    ['is new', undefined],
    ['has echoed the earlier ones', COPIES.echoes],
  ])('bets through a worker that %s are judged', async (_, each) => {
    const [honest, rigged] = [await spins(bet, { each }), await spins(bet, { each, rigged: true })];
    expect(honest.last).toMatchObject({ verdict: PASSES[0], rounds: { matched: 12, unchecked: 0 } });
    expect(rigged.last).toMatchObject({ verdict: 'mismatch', rounds: { matched: 11, mismatched: 1 } });
  });

  test('a rigged bet that a worker makes by HTTP leaves no pass', async () => {
    const { out, back } = STYLES['HTTP requests'];
    const autobet = (worker, result) => {
      worker.post(out({ type: 'bet', amount: 1 }, result.nonce));
      worker.deliver(back(result, result.nonce));
    };
    const { last } = await spins(autobet, { rigged: true });
    expect(last.verdict).toMatch(/mismatch|incomplete/);
    expect(last.rounds.matched + last.rounds.mismatched + last.rounds.unchecked).toBe(12);
  });

  test('a stacked hand from a worker that was started again is a mismatch', async () => {
    const { browser, page, worker } = sit();
    for (const name of 'ab') play(worker, STYLES.objects, game(name));
    await browser.audits();
    for (const [at, [request, reply]] of exchanges(game('c'), { stacked: true }).entries()) {
      const current = at < 3 ? worker : workerIn(page, 8);
      current.post(request);
      current.deliver(reply);
    }
    expect(await verdicts(browser)).toEqual([...PASSES, 'mismatch']);
  });

  test.each(Object.entries(COPIES))('a worker that only %s adds nothing', async (_, each) => {
    const { browser, last } = await spins(undefined, { each });
    expect(last).toEqual((await spins(undefined)).last);
    expect([...browser.accusations, ...browser.alerts]).toEqual([]);
  });
});
