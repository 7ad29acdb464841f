import { hashOf, shuffleV2 } from '../../../scripts/practice-table/fairness';

/** A card game with seeds made from its name. */
export function game(name, seed = hashOf(`seed of ${name}`)) {
  const clientSeed = hashOf(`client of ${name}`).slice(0, 20);
  return {
    gameId: `game-${name}`,
    seed,
    hash: hashOf(seed),
    clientSeed,
    deck: (nonce) => shuffleV2(seed, clientSeed, nonce),
  };
}

export function begin(page, { gameId, hash, clientSeed }, extra = {}) {
  page.http('/api/new-game', {}, { gameId, commitment: hash, ...extra });
  page.http('/api/client-seed', { gameId, clientSeed }, { gameId, clientSeed });
}

export const deal = (page, { gameId, deck }, nonce, cards = deck(nonce)) =>
  page.http('/api/deal', { gameId }, { gameId, nonce, deck: cards });

export const finish = (page, { gameId, seed }, extra = {}) =>
  page.http('/api/finish', { gameId }, { gameId, serverSeed: seed, ...extra });

export function play(page, played, { hands = 2, extra = {} } = {}) {
  begin(page, played, extra);
  for (let nonce = 0; nonce < hands; nonce++) deal(page, played, nonce);
  finish(page, played);
}
