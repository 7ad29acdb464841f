import { randomBytes } from 'node:crypto';
import { expect, test } from '../harness';
import { cardName, deal, sha256 } from '../unit/read/deal';

const SITE = 'https://suitedgames.com';
const hex = (bytes) => randomBytes(bytes).toString('hex');

/** One game of two hands. `swap` reveals another seed with a hash to fit; `stack` exchanges two cards of the second hand. */
function newGame(cheat?: 'swap' | 'stack') {
  const [seed, clientSeed, id] = [hex(32), hex(8), `m${hex(4)}`];
  const decks = [0, 1].map((nonce) => deal(seed, clientSeed, nonce));
  if (cheat === 'stack') [decks[1][0], decks[1][30]] = [decks[1][30], decks[1][0]];
  const revealed = cheat === 'swap' ? hex(32) : seed;
  return { id, clientSeed, decks, hash: sha256(seed), revealed, shownHash: sha256(revealed) };
}

const asObjects = (deck) =>
  deck.map((card) => ({ suit: cardName(card).split(' ')[2].toLowerCase(), rank: card.slice(0, -1) }));
const asElements = (cards) =>
  cards.map((card) => `<div class="card" aria-label="${cardName(card)}">${card}</div>`).join('');
const messagesOf = (game) => [
  {
    type: 'match_created',
    match: { id: game.id, provably_fair: { server_seed_hash: game.hash, shuffle_version: 'v2' } },
  },
  { type: 'seed_set', match_id: game.id, client_seed: game.clientSeed },
  ...game.decks.map((deck, nonce) => ({
    type: 'hand_dealt',
    match_id: game.id,
    hand: nonce + 1,
    deck_order: asObjects(deck),
  })),
  { type: 'match_over', match_id: game.id, server_seed: game.revealed, server_seed_hash: game.shownHash },
];
const requestsOf = (game) => [
  { type: 'join' },
  { type: 'set_seed', client_seed: game.clientSeed },
  { type: 'deal' },
  { type: 'deal' },
  { type: 'leave' },
];

async function open(extension, page, html = '', replies = []) {
  await extension.serve('suitedgames.com', (request) => {
    const { pathname, searchParams } = new URL(request.url());
    if (pathname === '/events')
      return {
        contentType: 'text/event-stream',
        body: replies.map((reply) => `event: update\ndata: ${JSON.stringify(reply)}\n\n`).join(''),
      };
    if (pathname === '/api') return { json: replies[searchParams.get('step')] };
    const csp = "default-src 'none'; connect-src 'self' wss:; frame-src 'self'; require-trusted-types-for 'script'";
    const headers = replies.length ? { 'content-security-policy': csp } : {};
    return {
      contentType: 'text/html; charset=utf-8',
      headers,
      body: `<!doctype html><body>${pathname === '/' ? html : ''}`,
    };
  });
  await page.goto(SITE);
}

const TRANSPORTS = {
  fetch: async (requests) => {
    for (const [step, body] of requests.entries())
      await (await fetch(`/api?step=${step}`, { method: 'POST', body: JSON.stringify(body) })).json();
  },
  XHR: async (requests) => {
    for (const [step, body] of requests.entries()) {
      const xhr = new XMLHttpRequest();
      xhr.open('POST', `/api?step=${step}`);
      xhr.send(new URLSearchParams(body));
      await new Promise((loaded) => xhr.addEventListener('load', loaded));
    }
  },
  EventSource: async () => {
    const source = new EventSource('/events');
    source.addEventListener('update', () => {});
    await new Promise((ended) => source.addEventListener('error', ended));
    source.close();
  },
};

async function expectVerdict(extension, page, verdict, code?) {
  await expect.poll(() => extension.tooltip(page)).toMatch(new RegExp(`^${verdict}`));
  if (code)
    expect((await extension.storedEntries(SITE))[0].audit.findings.map((finding) => finding.code)).toContain(code);
}

const ENDINGS = [
  [undefined, 'Verified'],
  ['swap', 'Mismatch', 'seed-mismatch'],
  ['stack', 'Mismatch', 'outcome-mismatch'],
] as const;

test.beforeEach(({ extension }) => extension.enable(SITE));

const set = (page, id, html) =>
  page.evaluate(
    ([i, h]) => {
      document.getElementById(i).innerHTML = h;
    },
    [id, html],
  );
const PANEL =
  '<dl><dt>Game ID<dd id=game><dt>Commitment<dd id=hash><dt>Client seed<dd id=client><dt>Server seed<dd id=seed>Hidden</dl><div id=deck></div><div id=hand></div>';

for (const [cheat, verdict, code] of ENDINGS) {
  const name = `${cheat ?? 'honest'} game`;
  for (const [transport, play] of Object.entries(TRANSPORTS)) {
    test(`${name} by ${transport}, under a strict policy`, async ({ extension, page }) => {
      const game = newGame(cheat);
      await open(extension, page, '', messagesOf(game));
      await page.evaluate(play, requestsOf(game));
      await expectVerdict(extension, page, verdict, code);
    });
  }

  test(`${name} on the screen alone`, async ({ extension, page }) => {
    const game = newGame(cheat);
    await open(extension, page, PANEL);
    for (const [id, html] of Object.entries({ game: game.id, hash: game.hash, client: game.clientSeed }))
      await set(page, id, html);
    for (const deck of game.decks) await set(page, 'deck', asElements(deck));
    await expectVerdict(extension, page, 'Waiting');
    await page.evaluate(({ revealed, shownHash }) => {
      document.getElementById('seed').textContent = revealed;
      document.getElementById('hash').textContent = shownHash;
    }, game);
    await expectVerdict(extension, page, verdict, code);
  });
}

test('the hash and seed on screen, the deck on the network, and the hand on both', async ({ extension, page }) => {
  const game = newGame();
  await open(extension, page, PANEL);
  await page.route('**/deal', (route) => route.fulfill({ json: { nonce: 0, deck: game.decks[0] } }));
  await set(page, 'hash', game.hash);
  await page.evaluate(
    async (clientSeed) => (await fetch('/deal', { method: 'POST', body: JSON.stringify({ clientSeed }) })).json(),
    game.clientSeed,
  );
  await set(page, 'hand', asElements(game.decks[0].slice(0, 5)));
  await set(page, 'seed', game.revealed);
  await expectVerdict(extension, page, 'Verified');
});

test('a game in a frame', async ({ extension, page }) => {
  const game = newGame();
  await open(extension, page, '<iframe src="/table"></iframe>', messagesOf(game));
  await page.frames()[1].evaluate(TRANSPORTS.fetch, requestsOf(game));
  await expectVerdict(extension, page, 'Verified');
});

test('cards shown before the hash are not witnessed', async ({ extension, page }) => {
  const game = newGame();
  await open(extension, page, PANEL);
  await set(page, 'client', game.clientSeed);
  await set(page, 'deck', asElements(game.decks[0]));
  await set(page, 'hash', game.hash);
  await set(page, 'seed', game.revealed);
  await expectVerdict(extension, page, 'Reproduced', 'commitment-not-witnessed');
});

test('forged tap messages cannot put a hash before the cards', async ({ extension, page }) => {
  const game = newGame();
  const [created, seeded, dealt, , over] = messagesOf(game);
  await open(extension, page);
  await page.evaluate(
    (messages) => {
      const forge = (detail) => dispatchEvent(new CustomEvent('fair-witness:tap', { detail }));
      for (const junk of [null, {}, 'reply\n1\n\n\n{}', 'x'.repeat(1e5)]) forge(junk);
      forge('request\n1\nGET\nhttps://other.test/start\n');
      for (const message of messages.slice(0, 2)) forge(`frame\n0\n\nwss://other.test\n${JSON.stringify(message)}`);
      forge(`reply\n1\n\n\n${JSON.stringify({ ...messages[2], tick: 0, time: 0 })}`);
      forge(`frame\n0\n\nwss://other.test\n${JSON.stringify(messages[3])}`);
    },
    [seeded, dealt, created, over],
  );
  await expectVerdict(extension, page, 'Reproduced', 'commitment-not-witnessed');
  expect(await extension.storedEntries('https://other.test')).toEqual([]);
});

test('a message too large to read leaves the game incomplete', async ({ extension, page }) => {
  const game = newGame();
  const messages = messagesOf(game);
  messages[3].padding = 'x'.repeat(3e6);
  await open(extension, page, '', messages);
  await page.evaluate(TRANSPORTS.fetch, requestsOf(game));
  await expectVerdict(extension, page, 'Incomplete');
});

test('a site in another language is learned by hashing', async ({ extension, page }) => {
  for (const verdict of ['Reproduced|Verified', 'Verified']) {
    const game = newGame();
    const replies = [
      { prüfsumme: game.hash },
      { zufall: game.clientSeed },
      { karten: game.decks[0] },
      { startwert: game.revealed },
    ];
    await open(extension, page, '', replies);
    await page.evaluate(TRANSPORTS.fetch, [{}, { zufall: game.clientSeed }, {}, {}]);
    await expect
      .poll(async () => (await extension.storedSeries(SITE))[0]?.events?.find(({ kind }) => kind === 'reveal')?.seed)
      .toBe(game.revealed);
    await expectVerdict(extension, page, `(${verdict})`);
  }
});

test('a hash shown as the tab closes is kept', async ({ extension, page }) => {
  const game = newGame();
  await open(extension, page, PANEL);
  await extension.stopWorker();
  await page.evaluate((hash) => {
    document.getElementById('hash').textContent = hash;
    location.href = 'about:blank';
  }, game.hash);
  await expect
    .poll(async () => (await extension.storedSeries(SITE)).map(({ events }) => events[0].hash))
    .toContain(game.hash);
  await expect
    .poll(() => extension.control.evaluate(async () => Object.keys(await chrome.storage.local.get()).join()))
    .not.toContain('parcel');
});

test('a fresh seed goes into the site’s field, and the page notices', async ({ extension, page }) => {
  await open(
    extension,
    page,
    '<label>Client seed <input value=old readonly></label><label>New client seed <input id=field></label>',
  );
  await page.evaluate(() =>
    addEventListener('input', ({ target }) => {
      document.title = `${target.id} ${target.value}`;
    }),
  );
  const tell = async (message) =>
    extension.control.evaluate(([tab, m]) => chrome.tabs.sendMessage(tab, m), [await extension.tabId(page), message]);
  expect(await tell({ type: 'ping' })).toBe(true);
  expect(await tell({ type: 'fill-seed', seed: 'fresh-1' })).toBe(true);
  await expect(page).toHaveTitle('field fresh-1');
});
