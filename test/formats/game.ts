// One card game of two hands, for every wire format to tell.
import { createHash } from 'node:crypto';
import { shuffle } from '../sites/arithmetic';

const sha256 = (text) => createHash('sha256').update(text).digest('hex');
const SEATS = 4;

/** The steps of a game: what the player asks for by name, with what, and the site's answer. */
export function gameOf(name, { shows = 'deck', stacked = false } = {}) {
  const [seed, clientSeed] = [sha256(`seed of ${name}`), sha256(`client of ${name}`).slice(0, 20)];
  const gameId = `g${sha256(name).slice(0, 8)}7`;
  const deal = (nonce) => {
    const deck = shuffle({ seed, client: clientSeed }, nonce);
    // The player's first card changes places with another seat's.
    if (stacked && nonce === 1) [deck[0], deck[1]] = [deck[1], deck[0]];
    const cards = shows === 'deck' ? { deck } : { hand: deck.filter((_, place) => place % SEATS === 0) };
    return { name: 'deal', input: { gameId }, answer: { gameId, nonce, ...cards } };
  };
  return [
    { name: 'newGame', input: {}, answer: { gameId, serverSeedHash: sha256(seed) } },
    { name: 'setSeed', input: { gameId, clientSeed }, answer: { gameId, clientSeed } },
    deal(0),
    deal(1),
    { name: 'finish', input: { gameId }, answer: { gameId, serverSeed: seed } },
  ];
}
