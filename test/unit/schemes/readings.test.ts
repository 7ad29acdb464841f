import { expect, test } from 'vitest';
import { Recipe } from '../../../core/model/recipe';
import { schemeOf } from '../../../core/schemes/registry';
import { bytes, down, hmac, stream, times, upTo, wordsOf } from './reference';

const NONCES = upTo(20);
const digestOf = (nonce, block = 0) => hmac('s', `c:${nonce}:${block}`);
const dice = (size, count) => ({ kind: 'list', items: { size }, pick: 'independent', count });
const shuffled = (size) => ({ kind: 'list', items: { size }, pick: 'shuffle-down' });

function dealt(changes) {
  const commitment = { hash: 'sha256', seed: 'text' };
  const usual = { id: 'own/test', commitment, hash: 'sha256', key: '{server}', message: '{client}:{nonce}:{block}' };
  const dealer = schemeOf(Recipe.parse({ ...usual, ...changes })).dealer('s');
  return NONCES.map((nonce) => dealer.deal('c', nonce, {}));
}

test('`divide` gives a word’s digits from the lowest, and then the next word’s', () => {
  // 32 bits hold nine whole decimal digits.
  const digitsOf = (word) => [...String(word).padStart(10, '0')].reverse().slice(0, 9).map(Number);
  expect(dealt({ draw: 'divide', arrangement: dice(10, 20) })).toEqual(
    NONCES.map((nonce) => wordsOf(digestOf(nonce)).flatMap(digitsOf).slice(0, 20)),
  );
});

test.each([
  ['high-bits', 37, (word) => word >>> 26],
  ['high-bits', 32, (word) => word >>> 26],
  ['low-bits', 37, (word) => word & 63],
  ['low-bits', 32, (word) => word & 31],
])('`%s` skips what is not below %i', (draw, size, bitsOf) => {
  function expected(nonce) {
    const words = stream('s', 'c', nonce);
    const all = times(64, () => bitsOf(words.next().value));
    return all.filter((bits) => bits < size).slice(0, 10);
  }
  expect(dealt({ draw, arrangement: dice(size, 10) })).toEqual(NONCES.map(expected));
});

test('`per-row` starts each row on a digest of its own', () => {
  const rowOf = (digest) => wordsOf(digest).map((word) => word % 6);
  expect(dealt({ draw: 'mod', block: 'per-row', arrangement: { ...dice(6, 3), rows: 4 } })).toEqual(
    NONCES.map((nonce) => times(4, (row) => rowOf(digestOf(nonce, row)).slice(0, 3))),
  );
});

const BY_BYTE = { block: 'group-at-place', group: { digits: 2 }, draw: 'mod' };
const ONE_DIGEST = { ...BY_BYTE, message: '{client}:{nonce}:0' };

test.each([
  ['one digest', ONE_DIGEST, 25, 1],
  ['one digest, round and round', { ...ONE_DIGEST, next: 'same' }, 52, 1],
  ['digests end to end', BY_BYTE, 80, 3],
])('`group-at-place` reads the byte at the place, in %s', (_, mixing, size, digests) => {
  function expected(nonce) {
    const all = bytes(times(digests, (block) => digestOf(nonce, block)).join(''));
    return down(upTo(size), (range, place) => all[place % all.length] % range);
  }
  expect(dealt({ ...mixing, arrangement: shuffled(size) })).toEqual(NONCES.map(expected));
});

test('a place past the end of the only digest gives no result', () => {
  expect(dealt({ ...ONE_DIGEST, arrangement: shuffled(33) })).toEqual(NONCES.map(() => undefined));
});
