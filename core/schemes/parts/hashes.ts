import { hmac } from '@noble/hashes/hmac.js';
import { md5, sha1 } from '@noble/hashes/legacy.js';
import { sha256, sha384, sha512 } from '@noble/hashes/sha2.js';
import { keccak_256, sha3_256, sha3_512 } from '@noble/hashes/sha3.js';
import type { CHash } from '@noble/hashes/utils.js';
import type { HashName } from '../../model/mixing';
import { allocate, readWords } from './bytes';
import { SHA2 } from './compressor';
import { Hasher } from './hasher';

export const HASHES: Record<HashName, { name: string; hmacName: string; hash: CHash }> = {
  sha256: { name: 'SHA-256', hmacName: 'HMAC-SHA256', hash: sha256 },
  sha512: { name: 'SHA-512', hmacName: 'HMAC-SHA512', hash: sha512 },
  sha384: { name: 'SHA-384', hmacName: 'HMAC-SHA384', hash: sha384 },
  'sha3-256': { name: 'SHA3-256', hmacName: 'HMAC-SHA3-256', hash: sha3_256 },
  'sha3-512': { name: 'SHA3-512', hmacName: 'HMAC-SHA3-512', hash: sha3_512 },
  keccak256: { name: 'keccak256', hmacName: 'HMAC-keccak256', hash: keccak_256 },
  sha1: { name: 'SHA-1', hmacName: 'HMAC-SHA1', hash: sha1 },
  md5: { name: 'MD5', hmacName: 'HMAC-MD5', hash: md5 },
};

export type MessageHasher = Pick<Hasher, 'tail' | 'tailStart' | 'digest'>;

/** Hashes messages that share a key and a beginning. Only SHA-256 and SHA-512 are common enough for {@link Hasher}. */
export function hasherFor(
  name: HashName,
  key: Uint8Array | undefined,
  head: Uint8Array,
  longestTail: number,
): MessageHasher {
  if (name === 'sha256' || name === 'sha512') return new Hasher(SHA2[name], key, head, longestTail);
  const { hash } = HASHES[name];
  const [tail, words] = [allocate(head.length + longestTail), new Int32Array(hash.outputLen / 4)];
  tail.set(head);
  return {
    tail,
    tailStart: head.length,
    digest(end) {
      const message = tail.subarray(0, end);
      readWords(key ? hmac(hash, key, message) : hash(message), words);
      return words;
    },
  };
}
