// The sites' own arithmetic, from the published rules. It shares nothing with the product.
import { createHmac } from 'node:crypto';
import { upTo } from './random';

export const RANKS = 'A 2 3 4 5 6 7 8 9 10 J Q K'.split(' ');
export const bySuit = (suits, ranks = RANKS) => [...suits].flatMap((suit) => ranks.map((rank) => rank + suit));
export const copies = (count, cards) => upTo(count).flatMap(() => cards);
export const STANDARD = bySuit('CDHS');

const hmac = (key, message) => createHmac('sha256', key).update(message).digest();
const scale = (digest, range) => Number((BigInt(digest.readUInt32BE(0)) * BigInt(range)) >> 32n);

function* words({ seed, client }, nonce) {
  for (let block = 0; ; block++) {
    const digest = hmac(seed, `${client}:${nonce}:${block}`);
    for (const index of upTo(8)) yield digest.readUInt32BE(4 * index);
  }
}

/** `suited/shuffle-v2`. */
export function shuffle(seeds, nonce, cards = STANDARD) {
  const [deck, stream] = [[...cards], words(seeds, nonce)];
  for (let place = deck.length - 1; place > 0; place--) {
    const range = place + 1;
    let word = stream.next().value;
    while (word >= 2 ** 32 - (2 ** 32 % range)) word = stream.next().value;
    [deck[place], deck[word % range]] = [deck[word % range], deck[place]];
  }
  return deck;
}

/** `generic/draw`. */
export const draw = ({ seed, client }, nonce, range) => scale(hmac(seed, `${client}:${nonce}`), range);

/** `stake/dice` in hundredths, or its sister over another range. */
export const roll = ({ seed, client }, nonce, range = 10001) => scale(hmac(seed, `${client}:${nonce}:0`), range);
