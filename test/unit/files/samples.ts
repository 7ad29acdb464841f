// Honest rounds and games from node:crypto, by way of the practice table, and the shortest ways to judge them.
import { createHmac } from 'node:crypto';
import { Verifier } from '../../../core/exports/verifier';
import { hashOf, pocket, shuffleV2 } from '../../../scripts/practice-table/fairness';

export const SEED = hashOf('a server seed');
export const HASH = hashOf(SEED);
export const CLIENT = 'lucky-7';

const row = (scheme, serverSeed, clientSeed, nonce) => ({
  scheme,
  serverSeed,
  commitment: hashOf(serverSeed),
  clientSeed,
  nonce,
});

export const deckRow = (nonce = 0, serverSeed = SEED, clientSeed = CLIENT) => ({
  ...row('suited/shuffle-v2', serverSeed, clientSeed, nonce),
  outcome: shuffleV2(serverSeed, clientSeed, nonce),
});

export const drawRow = (nonce = 0, serverSeed = SEED, clientSeed = CLIENT) => ({
  ...row('generic/draw', serverSeed, clientSeed, nonce),
  params: { outcomes: 37 },
  outcome: pocket(serverSeed, clientSeed, nonce),
});

export function diceRow(nonce = 0, serverSeed = SEED, clientSeed = CLIENT) {
  const word = createHmac('sha256', serverSeed).update(`${clientSeed}:${nonce}:0`).digest().readUInt32BE();
  const outcome = (Math.floor((word * 10001) / 2 ** 32) / 100).toFixed(2);
  return { ...row('stake/dice', serverSeed, clientSeed, nonce), outcome };
}

export const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
export const jsonLines = (rows) => rows.map((each) => `${JSON.stringify(each)}\n`).join('');
export const swapped = (deck, a = 0, b = 1) => deck.with(a, deck[b]).with(b, deck[a]);

export const RECIPE = {
  id: 'own/wheel',
  commitment: { hash: 'sha256', seed: 'text' },
  hash: 'sha512',
  key: '{server}',
  message: '{client}-{nonce}',
  draw: 'mod',
  arrangement: { kind: 'number', range: 1000 },
};

export const recipeRow = (nonce = 0) => ({
  ...row(RECIPE.id, SEED, CLIENT, nonce),
  outcome: createHmac('sha512', SEED).update(`${CLIENT}-${nonce}`).digest().readUInt32BE() % 1000,
});

/** A game of SuitedGames' as the extension records it. `extra` events go in before the client seed is sent. */
export function capturedGame({ serverSeed = SEED, clientSeed = CLIENT, hands = 3, stacked = -1, extra = [] } = {}) {
  const events = [
    { kind: 'commitment', hash: hashOf(serverSeed), via: 'network' },
    ...extra,
    { kind: 'client-seed', seed: clientSeed, by: 'player' },
    { kind: 'client-seed', seed: clientSeed, by: 'site' },
    ...many(hands, (nonce) => {
      const deck = shuffleV2(serverSeed, clientSeed, nonce);
      return { kind: 'round', nonce, outcome: nonce === stacked ? swapped(deck, 2, 40) : deck };
    }),
    { kind: 'reveal', seed: serverSeed, via: 'network' },
    { kind: 'status', ended: true },
  ];
  return stamped(events);
}

/** Rummy for two where the player sees only its hand and draws. In hand `rigged`, the second draw is another card. */
export function partlySeenGame({ rigged = -1 } = {}) {
  const showing = (nonce, cards) => ({
    kind: 'round',
    nonce,
    cards: { zones: [{ name: 'hand', role: 'own', piles: [cards] }] },
  });
  const deals = many(4, (nonce) => {
    const deck = shuffleV2(SEED, CLIENT, nonce);
    const hand = many(10, (card) => deck[2 * card]);
    const drawn = [deck[20], deck[nonce === rigged ? 45 : 21]];
    return many(3, (draws) => showing(nonce, [...hand, ...drawn.slice(0, draws)]));
  });
  return stamped([
    { kind: 'commitment', hash: HASH, via: 'network' },
    { kind: 'client-seed', seed: CLIENT, by: 'player' },
    { kind: 'client-seed', seed: CLIENT, by: 'site' },
    ...deals.flat(),
    { kind: 'reveal', seed: SEED, via: 'network' },
    { kind: 'status', ended: true },
  ]);
}

/** A captured series of these events, one message each. */
export function stamped(events) {
  return {
    id: 'stored-id',
    source: 'captured',
    origin: 'https://cards.test',
    operator: 'suited',
    game: 'rummy',
    gameId: 'g-41',
    events: events.map((event, index) => ({
      ...event,
      seq: index + 1,
      time: Date.UTC(2026, 9, 5, 12) + index * 9000,
      ...(event.kind === 'round' && { began: index }),
    })),
  };
}

/** What the command makes of these files, fed to it in pieces. */
export function verify(texts, { recipes = [], roots = [], piece = 50_000, ...search } = {}) {
  const verifier = new Verifier(recipes, { rarest: 2, ...search });
  for (const [index, text] of [texts].flat().entries()) {
    const reader = verifier.open(`file${index}`);
    for (let at = 0; at < text.length; at += piece) reader.push(text.slice(at, at + piece));
    reader.end();
  }
  return verifier.finish(roots);
}

export const tally = (matched, mismatched = 0, unchecked = 0) => ({ matched, mismatched, unchecked });
export const codes = (list) => list.map(({ code }) => code);
