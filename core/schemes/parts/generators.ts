import { mersenne } from 'pure-rand/generator/mersenne';
import seedrandom from 'seedrandom';
import type { GeneratorName, Source } from '../../model/mixing';
import { textBytes, wordsToHex } from './bytes';
import { numberOfText, pythonRandom } from './python-random';

/** Gives 32 bits at each call. Of a generator of fractions, these are the fraction's highest. */
type Output = () => number;

/** The forms in which a generator may take its seed. */
interface Seed {
  words: Int32Array;
  text(): string;
  /** For Python, which takes a whole number of any length in place of the text: its words, highest first. */
  number: Int32Array | undefined;
}

const ofFractions =
  (fraction: () => number): Output =>
  () =>
    Math.floor(fraction() * 2 ** 32);

const python = ({ number, text }: Seed): Output => pythonRandom(number ?? numberOfText(textBytes(text())));

const GENERATORS: Record<GeneratorName, (seed: Seed) => Output> = {
  mt19937({ words: [seed = 0] }) {
    const twister = mersenne(seed);
    return () => twister.next();
  },
  // A fraction of 53 bits takes two outputs.
  'mt19937-53'({ words: [seed = 0] }) {
    const twister = mersenne(seed);
    return () => (twister.next() & ~31) | (twister.next() >>> 27);
  },
  mulberry32({ words: [seed = 0] }) {
    let state = seed;
    return () => {
      state = (state + 0x6d2b79f5) | 0;
      let mixed = Math.imul(state ^ (state >>> 15), state | 1);
      mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
      return mixed ^ (mixed >>> 14);
    };
  },
  xorshift32({ words: [seed = 0] }) {
    let state = seed;
    return () => {
      state ^= state << 13;
      state ^= state >>> 17;
      state ^= state << 5;
      return state;
    };
  },
  // The constants of Numerical Recipes.
  lcg({ words: [seed = 0] }) {
    let state = seed;
    return () => {
      state = (Math.imul(state, 1_664_525) + 1_013_904_223) | 0;
      return state;
    };
  },
  sfc32({ words }) {
    let [a = 0, b = 0, c = 0, count = 0] = words;
    return () => {
      const output = (a + b + count) | 0;
      count = (count + 1) | 0;
      a = b ^ (b >>> 9);
      b = (c + (c << 3)) | 0;
      c = (((c << 21) | (c >>> 11)) + output) | 0;
      return output;
    };
  },
  seedrandom: ({ text }) => ofFractions(seedrandom(text())),
  alea: ({ text }) => ofFractions(seedrandom.alea(text())),
  python,
  // Each `random()` is handed on whole, as the highest 53 bits of two words.
  'python-53'(seed) {
    const next = python(seed);
    let low: number | undefined;
    return () => {
      const waiting = low;
      low = undefined;
      if (waiting !== undefined) return waiting;
      const [first, second] = [next(), next()];
      low = (second >>> 6) << 11;
      return (first & ~31) | (second >>> 27);
    };
  },
};

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
const reversed = (word: number): number =>
  (word << 24) | ((word & 0xff00) << 8) | ((word >>> 8) & 0xff00) | (word >>> 24);

type Generator = NonNullable<Source['generator']>;

const NUMBER_WORDS: Record<string, number> = { number: Number.POSITIVE_INFINITY, 'number-8': 1, 'number-16': 2 };

/** The digest's first words or its hex text, or the message that would have been hashed. */
const seedOf = ({ seed }: Generator, digest: Int32Array, message: () => Uint8Array): Seed => ({
  words: seed === 'little-endian' ? digest.map(reversed) : digest,
  text: () => (seed === 'message' ? decoder.decode(message()) : wordsToHex(digest)),
  number: seed?.startsWith('number') ? digest.subarray(0, NUMBER_WORDS[seed]) : undefined,
});

export function generatorOf(generator: Generator, digest: Int32Array, message: () => Uint8Array): Output {
  return GENERATORS[generator.name](seedOf(generator, digest, message));
}

/** The seed as the generator's own code takes it, for the working. */
export function seedShown(generator: Generator, digest: Int32Array, message: () => Uint8Array): string {
  const { words, text, number } = seedOf(generator, digest, message);
  if (generator.name.startsWith('python')) return number ? String(BigInt(`0x${wordsToHex(number)}`)) : text();
  if (generator.name === 'seedrandom' || generator.name === 'alea') return text();
  return Array.from(words.subarray(0, generator.name === 'sfc32' ? 4 : 1), (word) => word >>> 0).join(', ');
}
