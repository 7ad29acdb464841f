// The table's own arithmetic. It shares no code with the extension, so each is a check on the other.
import { createHash, createHmac, randomBytes } from 'node:crypto';

export const RANKS = ['A', '2', '3', '4', '5', '6', '7', '8', '9', '10', 'J', 'Q', 'K'];
export const POCKETS = 37;

export const newSeed = () => randomBytes(32).toString('hex');
export const newId = (prefix: string) => `${prefix}-${randomBytes(5).toString('hex')}`;
export const hashOf = (seed: string) => createHash('sha256').update(seed).digest('hex');

const hmac = (key: string, message: string) => createHmac('sha256', key).update(message).digest();

function* words(serverSeed: string, prefix: string) {
  for (let block = 0; ; block++) {
    const digest = hmac(serverSeed, `${prefix}:${block}`);
    for (let at = 0; at < 32; at += 4) yield digest.readUInt32BE(at);
  }
}

/** Fisher-Yates from the back. `pick(place)` gives the place to swap with. */
function shuffled(pick) {
  const deck = [...'CDHS'].flatMap((suit) => RANKS.map((rank) => rank + suit));
  for (let place = deck.length - 1; place > 0; place--) swap(deck, place, pick(place));
  return deck;
}

export function swap(deck: string[], a: number, b: number) {
  [deck[a], deck[b]] = [deck[b], deck[a]];
  return deck;
}

export function shuffleV2(serverSeed: string, clientSeed: string, nonce: number) {
  const stream = words(serverSeed, `${clientSeed}:${nonce}`);
  return shuffled((place) => {
    const range = place + 1;
    for (;;) {
      const word = stream.next().value;
      if (word < 2 ** 32 - (2 ** 32 % range)) return word % range;
    }
  });
}

/** The eight published swaps, then the likeliest form of the unpublished string hash. */
export function shuffleV1(serverSeed: string, clientSeed: string, nonce: number) {
  const digest = hmac(serverSeed, `${clientSeed}:${nonce}`);
  const stringHash = (text) => [...text].reduce((hash, letter) => (31 * hash + letter.charCodeAt(0)) % 2 ** 32, 0);
  return shuffled((place) => {
    const word = place >= 44 ? digest.readUInt32BE(4 * (51 - place)) : stringHash(digest.toString('hex') + place);
    return word % (place + 1);
  });
}

export function pocket(serverSeed: string, clientSeed: string, nonce: number) {
  return Math.floor((hmac(serverSeed, `${clientSeed}:${nonce}`).readUInt32BE(0) * POCKETS) / 2 ** 32);
}
