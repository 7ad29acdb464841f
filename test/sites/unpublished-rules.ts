import { createHash, createHmac } from 'node:crypto';
import { sha256 } from './random';

const hmac = (hash, key, text) => createHmac(hash, key).update(text).digest('hex');
const first = (digest, digits) => Number.parseInt(digest.slice(0, digits), 16);

/** Rules that no built-in scheme has, written apart from the product's code. */
export const RULES = {
  dice: ({ seed, client }, nonce) => (first(hmac('sha512', seed, `${client}|${nonce}`), 8) % 10_000) / 100,
  otherDice: ({ seed, client }, nonce) => (first(sha256(`${seed}-${client}-${nonce}`), 8) % 10_000) / 100,
  coin: ({ seed, client }, nonce) => first(hmac('sha512', seed, `${client}-${nonce}`), 8) % 2,
  named: ({ seed, client }, nonce) => (first(hmac('sha256', seed, `${client}:${nonce}:zephyr`), 8) % 10_000) / 100,
  seedAlone: ({ seed }) => (first(createHash('sha512').update(seed).digest('hex'), 8) % 10_000) / 100,
  /** It has a secret of the site's own in it. */
  outOfReach: ({ seed, client }, nonce) => (first(sha256(`${seed} pepper-71 ${client} ${nonce}`), 8) % 10_000) / 100,
  limbo: ({ seed, client }, nonce) =>
    Math.max(1, Math.floor(99 / (1 - first(hmac('sha256', seed, `${client}-${nonce}`), 13) / 2 ** 52)) / 100),
  crash: (seeds, nonce) =>
    BigInt(`0x${hmac('sha256', seeds.seed, `${seeds.client}-${nonce}`)}`) % 33n === 0n ? 1 : RULES.limbo(seeds, nonce),
};

export const shifted = (roll) => ((Math.round(roll * 100) + 3700) % 10_000) / 100;
