// Rules as operators describe them, written with node:crypto alone, and files of their rounds that name none.
import { createHash, createHmac } from 'node:crypto';

export const digest = (hash, message) => createHash(hash).update(message).digest('hex');
export const hmac = (hash, key, message) => createHmac(hash, key).update(message).digest('hex');
export const hex = (text, digits, from = 0) => Number.parseInt(text.slice(from, from + digits), 16);
const hundredths = (value) => (value / 100).toFixed(2);

function firstBelow(text, digits, limit) {
  for (let at = 0; ; at += digits) if (hex(text, digits, at) < limit) return hex(text, digits, at);
}
const lucky = (text) => firstBelow(text, 5, 1e6);
const limbo = (payout, text) =>
  hundredths(Math.min(1e8, Math.max(100, Math.floor(payout / (1 - hex(text, 13) / 2 ** 52)))));

export function crashPoint(text, every) {
  if (BigInt(`0x${text}`) % BigInt(every) === 0n) return '0.00';
  const [h, e] = [BigInt(hex(text, 13)), 2n ** 52n];
  return hundredths(Number((100n * e - h) / (e - h)));
}

function bytesDice(server, client, nonce) {
  const numbers = Buffer.alloc(8);
  numbers.writeUInt32BE(Number(client));
  numbers.writeUInt32BE(nonce, 4);
  const once = createHash('sha512').update(Buffer.from(server, 'hex')).update(numbers).digest();
  return ((firstBelow(digest('sha512', once), 6, 16e6) % 1e6) / 1e4).toFixed(4);
}

function twoStageDeck(server, client, nonce) {
  const key = Buffer.from(hmac('sha256', server, `${client}${nonce}`), 'hex');
  const deck = [...'CDHS'].flatMap((suit) => 'A 2 3 4 5 6 7 8 9 10 J Q K'.split(' ').map((rank) => rank + suit));
  for (let last = 51, draw = 0n; last > 0; last--, draw++) {
    const counter = Buffer.alloc(8);
    counter.writeBigUInt64BE(draw);
    const other = Number(BigInt(`0x${hmac('sha256', key, counter)}`) % BigInt(last + 1));
    [deck[last], deck[other]] = [deck[other], deck[last]];
  }
  return deck;
}

/** Each gives the outcome for a server seed, a client seed and a nonce. */
export const PUBLISHED = {
  primedice: (s, c, n) => hundredths(lucky(hmac('sha512', s, `${c}-${n}`)) % 1e4),
  'just-dice': (s, c, n) => (lucky(hmac('sha512', s, `${c}:${n}`)) / 1e4).toFixed(4),
  duckdice: (s, c, n) => hundredths(lucky(digest('sha512', `${s}${c}${n}`)) % 1e4),
  bitsler: (s, c, n) => hundredths(lucky(hmac('sha512', s, `${c},${n}`)) % 1e4),
  'bitsler-limbo': (s, c, n) => limbo(98, hmac('sha512', s, `${c},${n}`)),
  wolfbet: (s, c, n) => hundredths(lucky(hmac('sha256', `${c}_${n}`, s)) % 1e4),
  'wolfbet-limbo': (s, c, n) =>
    hundredths(Math.max(100, Math.floor((99 * 2 ** 32) / hex(hmac('sha256', `${c}_${n}_0`, s), 8)))),
  cryptogames: (s, c) => ((lucky(digest('sha512', `${s}${c}`)) % 1e5) / 1e3).toFixed(3),
  freebitcoin: (s, c, n) => Math.round(hex(hmac('sha512', `${n}:${c}:${n}`, `${n}:${s}:${n}`), 8) / 429496.7295),
  '999dice': bytesDice,
  skinclub: (s, c, n) => Number(BigInt(`0x${hmac('sha512', `${c}-${n}`, s).slice(0, 15)}`) % 100_000n) + 1,
  'bcgame-dice': (s, c, n) => hundredths(Math.floor((hex(digest('sha256', `${s}:${c}:${n}`), 8) * 10001) / 2 ** 32)),
  'bcgame-limbo': (s, c, n) => limbo(99, hmac('sha256', s, `${c}:${n}`)),
  csgoempire: (s, c, n) => hex(digest('sha256', `${s}-${c}-${n}`), 8) % 15,
  'classic-crash': (s, c) => crashPoint(hmac('sha256', s, c), 101),
  faro: twoStageDeck,
};

/** Rules that no operator of ours has, so that only a search can find them. */
export const dice = (s, c, n) => hundredths(hex(hmac('sha256', s, `${c}-${n}`), 8) % 1e4);
export const otherDice = (s, c, n) => hundredths(hex(hmac('sha512', s, `${c}:${n}`), 8) % 1e4);
export const diceWithoutNonce = (s, c) => hundredths(hex(hmac('sha256', s, c), 8) % 1e4);
export const wheel = (s, c, n) => hex(hmac('sha512', s, `${c}:${n}`), 8) % 37;
export const coin = (s, c, n) => ['heads', 'tails'][hex(hmac('sha256', s, `${c}-${n}`), 8) % 2];
export const rocket = (s, c, n) => limbo(97, hmac('sha256', s, `${c}-${n}`));

/** `each` rounds under each of so many seeds. */
export function roundsOf(rule, { series = 1, each = 12, name = 'seed', more = {} } = {}) {
  return Array.from({ length: series * each }, (_, index) => {
    const serverSeed = digest('sha256', `${name} ${Math.floor(index / each)}`);
    const [clientSeed, nonce] = [String(hex(serverSeed, 7, 20)), (index % each) + 1];
    const commitment = digest('sha256', serverSeed);
    return { ...more, serverSeed, commitment, clientSeed, nonce, outcome: rule(serverSeed, clientSeed, nonce) };
  });
}

function otherOutcome(outcome) {
  if (Array.isArray(outcome)) return outcome.with(1, outcome[7]).with(7, outcome[1]);
  if (typeof outcome === 'number') return outcome > 6 ? outcome - 5 : outcome + 5;
  if (!outcome.includes('.')) return outcome === 'heads' ? 'tails' : 'heads';
  return (Number(outcome) + (Number(outcome) > 50 ? -7.31 : 7.31)).toFixed(outcome.split('.')[1].length);
}

/** The rounds with another outcome on these lines, which count from 1. */
export const altered = (rows, ...lines) =>
  rows.map((row, at) => (lines.includes(at + 1) ? { ...row, outcome: otherOutcome(row.outcome) } : row));

export const without = (rows, ...keys) =>
  rows.map((row) => Object.fromEntries(Object.entries(row).filter(([key]) => !keys.includes(key))));
