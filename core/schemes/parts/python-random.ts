import { mersenneFromState } from 'pure-rand/generator/mersenne';
import { allocate } from './bytes';
import { hasherFor } from './hashes';

const STATE_WORDS = 624;
const spread = (word: number): number => word ^ (word >>> 30);

/** What `init_by_array` starts from, whatever its key. */
const UNKEYED = [19_650_218];
for (let at = 1; at < STATE_WORDS; at++)
  UNKEYED.push((Math.imul(spread(UNKEYED[at - 1] as number), 1_812_433_253) + at) | 0);

/** The whole number that Python makes of a text seed: its bytes and then their SHA-512, as words with the highest first. */
export function numberOfText(text: Uint8Array): Int32Array {
  const hasher = hasherFor('sha512', undefined, allocate(0), text.length);
  hasher.tail.set(text);
  const textWords = Math.ceil(text.length / 4);
  const words = new Int32Array(textWords + 16);
  words.set(hasher.digest(text.length), textWords);
  for (let at = 0; at < text.length; at++) {
    const word = (at + (-text.length & 3)) >> 2;
    words[word] = ((words[word] as number) << 8) | (text[at] as number);
  }
  return words;
}

/** The 32-bit outputs of `random.Random(number)`, for a number given as words with the highest first. */
export function pythonRandom(number: Int32Array): () => number {
  // The key is the number's words from the lowest up, without leading zeros.
  const highest = number.findIndex((word) => word !== 0);
  const keyLength = highest < 0 ? 1 : number.length - highest;
  const state = UNKEYED.slice();
  const keyedSteps = Math.max(STATE_WORDS, keyLength);
  let [at, inKey, last] = [1, 0, state[0] as number];
  for (let step = 0; step < keyedSteps + STATE_WORDS - 1; step++) {
    if (step < keyedSteps) {
      const key = (number[number.length - 1 - inKey] as number) + inKey;
      last = (((state[at] as number) ^ Math.imul(spread(last), 1_664_525)) + key) | 0;
      if (++inKey === keyLength) inKey = 0;
    } else last = (((state[at] as number) ^ Math.imul(spread(last), 1_566_083_941)) - at) | 0;
    state[at] = last;
    if (++at === STATE_WORDS) at = 1;
  }
  state[0] = 1 << 31;
  const twister = mersenneFromState([0].concat(state));
  // The library stirs each word after giving it and Python before, so one pass is thrown away.
  for (let passed = 0; passed < STATE_WORDS; passed++) twister.next();
  return () => twister.next();
}

/** Whether `random.sample` draws among all and again on a repeat, where otherwise it moves the last into the gap. */
export function sampleRedraws(size: number, count: number): boolean {
  let table = 1;
  while (table < 3 * count) table *= 4;
  return size > 21 + (count > 5 ? table : 0);
}
