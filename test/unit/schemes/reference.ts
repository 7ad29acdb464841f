// The rules again, the slow and obvious way on node:crypto and BigInt. Nothing here comes from core/.
import { createHash, createHmac } from 'node:crypto';

export const hash = (data, name = 'sha256') => createHash(name).update(data).digest('hex');
export const hmac = (key, message, name = 'sha256') => createHmac(name, key).update(message).digest('hex');
export const bytes = (hex) => Buffer.from(hex, 'hex');
export const wordsOf = (hex) => hex.match(/.{8}/g).map((word) => Number.parseInt(word, 16));
export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
export const upTo = (count, from = 0) => times(count, (index) => from + index);

const RANKS = 'A 2 3 4 5 6 7 8 9 10 J Q K'.split(' ');
export const bySuit = (suits) => [...suits].flatMap((suit) => RANKS.map((rank) => rank + suit));
export const byRank = (suits) => [...RANKS.slice(1), 'A'].flatMap((rank) => [...suits].map((suit) => rank + suit));
export const DECK = bySuit('CDHS');

export function* stream(key, client, nonce) {
  for (let block = 0; ; block++) yield* wordsOf(hmac(key, `${client}:${nonce}:${block}`));
}

export const scale = (words, range) => Number((BigInt(words.next().value) * BigInt(range)) >> 32n);

export function reject(words, range) {
  for (let word = words.next().value; word !== undefined; word = words.next().value) {
    if (word < 2 ** 32 - (2 ** 32 % range)) return word % range;
  }
}

export function down(items, draw) {
  const list = [...items];
  for (let place = list.length - 1; place > 0; place--) {
    const other = draw(place + 1, place);
    [list[place], list[other]] = [list[other], list[place]];
  }
  return list;
}

export function up(items, count, draw) {
  const list = [...items];
  for (let place = 0; place < count; place++) {
    const other = place + draw(list.length - place, place);
    [list[place], list[other]] = [list[other], list[place]];
  }
  return list.slice(0, count);
}

export function takeOut(words, items, count) {
  const list = [...items];
  return times(count, () => list.splice(scale(words, list.length), 1)[0]);
}

/** numerator / denominator, cut to some places, and at least 1. */
export function cut(numerator, denominator, places = 2) {
  const unit = 10n ** BigInt(places);
  const steps = (BigInt(numerator) * unit) / BigInt(denominator);
  const held = steps < unit ? unit : steps;
  return `${held / unit}.${String(held % unit).padStart(places, '0')}`;
}

export function shuffleV2(server, client, nonce, deck = DECK) {
  const words = stream(server, client, nonce);
  return down(deck, (range) => reject(words, range));
}

export const stringHash = (text) => [...text].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 2 ** 32, 0);

export function shuffleV1(server, client, nonce, deck = DECK, weak = (digest, place) => stringHash(digest + place)) {
  const digest = hmac(server, `${client}:${nonce}`);
  const words = wordsOf(digest);
  return down(deck, (range, place) => (words.shift() ?? weak(digest, place)) % range);
}

export const swapped = (list, a, b) => list.with(a, list[b]).with(b, list[a]);
