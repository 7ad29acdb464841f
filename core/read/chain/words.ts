import { keccak_256 } from '@noble/hashes/sha3.js';
import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import { Recent } from '../recent';

// A word is 32 bytes of ABI data in lower-case hex, without `0x`.

/** The farthest apart that two links may be. It bounds the hashing that a page can ask of its own thread. */
export const MAX_STEPS = 2000;
const MAX_REMEMBERED = 4096;

export const wordsOf = (hex: string): string[] => hex.match(/.{64}/g) ?? [];
export const padWord = (digits: string): string => digits.padStart(64, '0');
export const keccak = (hex: string): string => bytesToHex(keccak_256(hexToBytes(hex)));

/** Numbers, addresses and short strings are padded with zeros; a hash or a random value is not. */
export const isRandom = (word: string): boolean => !/^0{16}|0{16}$/.test(word);
export const isAddress = (word: string): boolean => /^0{24}(?!0{10})/.test(word);
/** NaN for a word that is too large to be a count. */
export const numberOf = (word = ''): number => (/^0{52}/.test(word) ? Number.parseInt(word, 16) : Number.NaN);

const walked = new Recent<string, string>(MAX_REMEMBERED);

/** The word hashed `steps` times, or undefined for a number of steps out of range. */
export function hashTimes(word: string, steps: number): string | undefined {
  if (!(steps > 0 && steps <= MAX_STEPS)) return undefined;
  let end = walked.get(word + steps);
  if (!end) {
    let link: Uint8Array = hexToBytes(word);
    for (let step = 0; step < steps; step++) link = keccak_256(link);
    end = bytesToHex(link);
    walked.set(word + steps, end);
  }
  return end;
}

/** Whether the word hashes to `target` in any number of steps up to `most`. */
export function reaches(word: string, target: string, most: number): boolean {
  for (let link = word, step = 0; step < Math.min(most, MAX_STEPS); step++) {
    link = keccak(link);
    if (link === target) return true;
  }
  return false;
}
