import { randomBytes } from 'node:crypto';
import { expect, test } from '../harness';
import { cardName, deal, sha256 } from '../unit/read/deal';

const SITE = 'https://play.suitedgames.com';
const hex = (bytes) => randomBytes(bytes).toString('hex');
const cards = (list) => list.map((card) => `<img class="playing-card" alt="${cardName(card)}">`).join('');

function newGame() {
  const [seed, client] = [hex(32), hex(8)];
  return { id: hex(4), seed, client, hash: sha256(seed), deck: (nonce) => deal(seed, client, nonce) };
}

/** Each step is a message that the page sends or gets over its socket, or what it then shows. */
const SCRIPTS = {
  'socket.io with bare keys': (g) => [
    'Verified',
    [
      { send: '42["join",{"room":"r1"}]' },
      { get: `42["commit",{"hash":"${g.hash}"}]` },
      { send: `42["seed",{"seed":"${g.client}"}]` },
      { get: `42["deal",{"n":0,"cards":${JSON.stringify(g.deck(0))}}]` },
      { get: `42["deal",{"n":1,"cards":${JSON.stringify(g.deck(1))}}]` },
      { get: `42["reveal",{"secret":"${g.seed}"}]` },
    ],
  ],
  // `start` may have been the bet, and the site had the player's seed before it committed.
  'a game started with the client seed': (g) => [
    'Reproduced',
    [
      { send: { action: 'start', clientSeed: g.client } },
      { get: { event: 'started', commitmentHash: g.hash, clientSeed: g.client } },
      { get: { event: 'hand', nonce: 0, deck: g.deck(0) } },
      { get: { event: 'end', revealedSeed: g.seed } },
    ],
  ],
  'whole states, sent again and again': (g) => {
    const state = (extra) => ({
      get: {
        type: 'state',
        game: {
          id: g.id,
          fairness: { commitment: g.hash, clientSeed: g.client, serverSeed: null, ...extra.fairness },
          ...extra.game,
        },
      },
    });
    return [
      'Verified',
      [
        state({}),
        state({ game: { handNumber: 1, deck: g.deck(0), hand: g.deck(0).slice(0, 5) } }),
        state({ game: { handNumber: 1, deck: g.deck(0).slice(10), hand: g.deck(0).slice(1, 5) } }),
        state({ game: { handNumber: 2, deck: g.deck(1), hand: g.deck(1).slice(0, 5) } }),
        state({ game: { handNumber: 2, deck: g.deck(1), status: 'finished' }, fairness: { serverSeed: g.seed } }),
      ],
    ];
  },
  'a rematch with the old seed beside the new hash': (g, h) => [
    'Verified',
    [
      { get: { tableId: 't1', serverSeedHash: g.hash, clientSeed: g.client } },
      { get: { tableId: 't1', nonce: 0, deck: g.deck(0) } },
      { get: { tableId: 't1', serverSeed: g.seed, serverSeedHash: h.hash, clientSeed: h.client } },
      { get: { tableId: 't1', nonce: 0, deck: h.deck(0) } },
      { get: { tableId: 't1', serverSeed: h.seed } },
    ],
  ],
  'a single-player game on the screen': (g) => [
    'Verified|Reproduced',
    [
      { get: { seed: g.seed, hash: g.hash, clientSeed: g.client, nonce: 0 } },
      { show: `<div aria-label="Your hand">${cards(g.deck(0).slice(0, 13))}</div>` },
    ],
  ],
  'own hands on the screen, hand after hand': (g) => [
    'Verified|Reproduced',
    [
      { get: { gameId: g.id, commitment: g.hash, clientSeed: g.client } },
      { show: `<h2>Hand 1</h2><div class="hand">${cards(g.deck(0).slice(0, 7))}</div>` },
      { show: `<h2>Hand 2</h2><div class="hand">${cards(g.deck(1).slice(0, 7))}</div>` },
      { get: { gameId: g.id, serverSeed: g.seed } },
    ],
  ],
  'a panel drawn afresh each time': (g) => {
    const panel = (seed, deck) => ({
      show: `<table><tr><td>Commitment<td>${g.hash}<tr><td>Client seed<td>${g.client}<tr><td>Nonce<td>0<tr><td>Shuffle version<td>v2<tr><td>Server seed<td>${seed}</table><ol aria-label="Deck order">${deck.map((card) => `<li>${card}`).join('')}</ol>`,
    });
    return ['Verified', [panel('—', []), panel('—', g.deck(0)), panel(g.seed, g.deck(0))]];
  },
  'a swapped seed on a screen without ids': (g, h) => {
    const panel = (hash, seed, deck) => ({
      show: `<p>Server seed hash: <code>${hash}</code><p>Client seed: <code>${g.client}</code><p>Server seed: <code>${seed}</code><p>Deck: ${deck.join(', ')}`,
    });
    const dealt = deal(h.seed, g.client, 0);
    return ['Mismatch', [panel(g.hash, '', []), panel(g.hash, '', dealt), panel(h.hash, h.seed, dealt)]];
  },
  'a hash on the screen and a swapped seed on the network': (g, h) => [
    'Mismatch',
    [
      { show: `<p>Game ID: ${g.id}<p>Commitment: ${g.hash}` },
      { get: { gameId: g.id, clientSeed: g.client, nonce: 0, deck: g.deck(0) } },
      { get: { gameId: g.id, serverSeed: h.seed, commitment: h.hash } },
    ],
  ],
  'each deck left on the page, and the last one stacked': (g) => {
    const [top, next, ...rest] = g.deck(2);
    const rows = [g.deck(0), g.deck(1), [next, top, ...rest]].map((deck) => `<div>${cards(deck)}</div>`);
    const page = (hands) => `<p>Commitment: ${g.hash}<p>Client seed: ${g.client}</p>${rows.slice(0, hands).join('')}`;
    return ['Mismatch', [...[0, 1, 2, 3].map(page), `${page(3)}<p>Server seed: ${g.seed}`].map((show) => ({ show }))];
  },
  'a stacked deck that appears together with the seed': (g) => {
    const [top, next, ...rest] = g.deck(2);
    const rows = [g.deck(0), g.deck(1), [next, top, ...rest]].map((deck) => `<div>${cards(deck)}</div>`);
    const page = (hands) => `<p>Commitment: ${g.hash}<p>Client seed: ${g.client}</p>${rows.slice(0, hands).join('')}`;
    return ['Mismatch', [...[0, 1, 2].map(page), `${page(3)}<p>Server seed: ${g.seed}`].map((show) => ({ show }))];
  },
  'each hand left on the page, and the last one from elsewhere': (g, h) => {
    const rows = [g, g, h].map(({ deck }, n) => `<h3>Hand ${n + 1}</h3><div>${cards(deck(n).slice(0, 12))}</div>`);
    const page = (hands) => `<p>Commitment: ${g.hash}<p>Client seed: ${g.client}</p>${rows.slice(0, hands).join('')}`;
    return ['Incomplete', [...[0, 1, 2, 3].map(page), `${page(3)}<p>Server seed: ${g.seed}`].map((show) => ({ show }))];
  },
  'a last hand from elsewhere that appears together with the seed': (g, h) => {
    const rows = [g, g, h].map(({ deck }, n) => `<h3>Hand ${n + 1}</h3><div>${cards(deck(n).slice(0, 12))}</div>`);
    const page = (hands) => `<p>Commitment: ${g.hash}<p>Client seed: ${g.client}</p>${rows.slice(0, hands).join('')}`;
    return ['Incomplete', [...[0, 1, 2].map(page), `${page(3)}<p>Server seed: ${g.seed}`].map((show) => ({ show }))];
  },
  'another deck altogether, written out': (g, h) => [
    'Mismatch',
    [
      { show: `<p>Commitment: ${g.hash}<p>Client seed: ${g.client}` },
      { show: `<p>Deck order: ${h.deck(0).join(' ')}` },
      { show: `<p>Server seed: ${g.seed}` },
    ],
  ],
  // Seven cards cannot pay for the search, so it takes two games.
  'a tableau of numbered piles': (...games) => [
    'Reproduced',
    games.flatMap((g) => [
      { get: { game: 'klondike', serverSeed: g.seed, commitment: g.hash, clientSeed: g.client } },
      {
        show: [0, 2, 5, 9, 14, 20, 27]
          .map((place, pile) => `<div aria-label="Pile ${pile + 1}">${cards([g.deck(0)[place]])}</div>`)
          .join(''),
      },
    ]),
  ],
  'a deck known only after the reveal': (g) => [
    'Reproduced',
    [
      { show: `<p>Commitment: ${g.hash}<p>Client seed: ${g.client}` },
      { show: `<p>Commitment: ${g.hash}<p>Client seed: ${g.client}<p>Server seed: ${g.seed}` },
      {
        download: {
          serverSeed: g.seed,
          clientSeed: g.client,
          commitmentHash: g.hash,
          nonce: 0,
          shuffleVersion: 2,
          deckOrder: g.deck(0),
        },
      },
    ],
  ],
};

for (const [name, script] of Object.entries(SCRIPTS)) {
  test(name, async ({ extension, page }) => {
    const [verdict, steps] = script(newGame(), newGame());
    const text = (message) => (typeof message === 'string' ? message : JSON.stringify(message));
    await extension.enable(SITE);
    await extension.serve(new URL(SITE).hostname, () => '<!doctype html><body>');
    await page.goto(SITE);
    for (const step of steps) {
      const [[kind, content]] = Object.entries(step);
      await page.evaluate(
        ([kind, text]) => {
          const detail = `${kind === 'get' ? 'frame' : 'send'}\n0\n\nwss://${location.host}/\n${text}`;
          if (kind === 'show') document.body.innerHTML = text;
          else if (kind === 'download') URL.createObjectURL(new Blob([text]));
          else dispatchEvent(new CustomEvent('fair-witness:tap', { detail }));
        },
        [kind, text(content)],
      );
    }
    await expect.poll(() => extension.tooltip(page)).toMatch(new RegExp(`^(${verdict})`));
  });
}
