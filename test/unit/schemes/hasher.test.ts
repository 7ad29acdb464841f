import { createHmac } from 'node:crypto';
import { expect, test } from 'vitest';
import { textBytes, wordsToHex } from '../../../core/schemes/parts/bytes';
import { SHA2 } from '../../../core/schemes/parts/compressor';
import { Hasher } from '../../../core/schemes/parts/hasher';
import { hash, hmac, times } from './reference';

function digest(hasher, tail) {
  hasher.tail.set(tail, hasher.tailStart);
  return wordsToHex(hasher.digest(hasher.tailStart + tail.length));
}

test.each([
  [
    1,
    Buffer.alloc(20, 0x0b),
    'Hi There',
    'b0344c61d8db38535ca8afceaf0bf12b881dc200c9833da726e9376c2e32cff7',
    '87aa7cdea5ef619d',
  ],
  [
    2,
    Buffer.from('Jefe'),
    'what do ya want for nothing?',
    '5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843',
    '164b7a7bfcf819e2',
  ],
  [
    6,
    Buffer.alloc(131, 0xaa),
    'Test Using Larger Than Block-Size Key - Hash Key First',
    '60e431591ee0b67f0d8a26aacbf5b77f8e0bc6213728c5140546040f0ee37f54',
    '80b24263c7c1a3eb',
  ],
])('RFC 4231, test case %i', (_, key, message, sha256, sha512Start) => {
  const by = (name) => digest(new Hasher(SHA2[name], key, Buffer.alloc(0), 64), Buffer.from(message));
  expect(by('sha256')).toBe(sha256);
  expect(by('sha512').slice(0, 16)).toBe(sha512Start);
});

test.each(['sha256', 'sha512'])('%s agrees with node:crypto across every block boundary', (name) => {
  const some = (length) => Buffer.from(times(length, (index) => index * 7 + length));
  for (const key of [undefined, ...[0, 64, 65, 128, 129].map(some)]) {
    for (let length = 0; length < 270; length++) {
      const hasher = new Hasher(SHA2[name], key, some(length), 140);
      for (const tail of [140, 3, 3, 0, 17].map(some)) {
        const message = Buffer.concat([some(length), tail]);
        expect(digest(hasher, tail)).toBe(key ? hmac(key, message, name) : hash(message, name));
      }
    }
  }
});

test('hashers that take turns keep their own results', () => {
  const [first, second] = ['one', 'twö'].map((key) => new Hasher(SHA2.sha256, textBytes(key), textBytes('c:0'), 0));
  const words = [first.digest(first.tailStart), second.digest(second.tailStart)];
  expect(words.map(wordsToHex)).toEqual(
    ['one', 'twö'].map((key) => createHmac('sha256', key).update('c:0').digest('hex')),
  );
});
