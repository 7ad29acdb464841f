import {
  type GeneratorName,
  type HashName,
  type INTEGER_ENCODINGS,
  type Mixing,
  PLACEHOLDER,
  type Source,
  type Stage,
  uses,
} from '../../model/mixing';
import type { Arrangement } from '../../model/recipe';
import { allSaid, drawsOnce } from './rule-words';
import { quote, sentences } from './words';

export const HASH_NAMES: Readonly<Record<HashName, string>> = {
  sha256: 'SHA-256',
  sha512: 'SHA-512',
  sha384: 'SHA-384',
  'sha3-256': 'SHA3-256',
  'sha3-512': 'SHA3-512',
  keccak256: 'keccak256',
  sha1: 'SHA-1',
  md5: 'MD5',
};

type Input = Parameters<typeof uses>[1];

/** Each input as a sentence names it, and as a site's code would. */
const INPUTS: Readonly<Record<Input, { phrase: string; name: string }>> = {
  server: { phrase: 'the server seed', name: 'serverSeed' },
  client: { phrase: 'the client seed', name: 'clientSeed' },
  nonce: { phrase: 'the nonce', name: 'nonce' },
  block: { phrase: 'the cursor', name: 'cursor' },
  counter: { phrase: 'the counter', name: 'counter' },
  first: { phrase: 'the first hash', name: 'firstHash' },
  salt: { phrase: 'the salt', name: 'salt' },
  drand: { phrase: 'the drand signature, its bytes read as text', name: 'drandSignature' },
};

type Encoding = 'hex' | (typeof INTEGER_ENCODINGS)[number];

const ENCODINGS: Readonly<Record<Encoding, string>> = {
  hex: 'decoded from hex',
  u8: 'as one byte',
  u32be: 'as 4 bytes, highest first',
  u32le: 'as 4 bytes, lowest first',
  u64be: 'as 8 bytes, highest first',
  u64le: 'as 8 bytes, lowest first',
};

function inputInWords(placeholder: string, form: 'phrase' | 'name'): string {
  const [input, encoding] = placeholder.split(':') as [Input, Encoding?];
  return INPUTS[input][form] + (encoding ? ` (${ENCODINGS[encoding]})` : '');
}

/** Marks that cannot be taken for a part of a name, or for the sentence's own. */
const SEPARATOR = /^[:|_/-]$/;

/** "the server seed", "clientSeed:nonce", or with anything less plain between the inputs, "“dice,” + clientSeed". */
function templateInWords(template: string): string {
  const pieces = template.split(PLACEHOLDER).map((text, index) => ({ text, isInput: index % 2 === 1 }));
  const parts = pieces.filter(({ text }) => text !== '');
  const [only, second] = parts;
  if (!only) return 'an empty message';
  if (!second) return only.isInput ? inputInWords(only.text, 'phrase') : `the text ${quote(only.text)}`;
  const isPlain = pieces.every(({ text, isInput }, index) => {
    if (isInput) return !text.includes(':');
    return index === 0 || index === pieces.length - 1 ? text === '' : SEPARATOR.test(text);
  });
  const literal = isPlain ? String : quote;
  return parts
    .map(({ text, isInput }) => (isInput ? inputInWords(text, 'name') : literal(text)))
    .join(isPlain ? '' : ' + ');
}

function stageInWords({ hash, key, message, ...rest }: Stage): string {
  allSaid(rest);
  if (key === undefined) return `the ${HASH_NAMES[hash]} of ${templateInWords(message)}`;
  return `the HMAC-${HASH_NAMES[hash].replace('SHA-', 'SHA')} of ${templateInWords(message)}, keyed with ${templateInWords(key)}`;
}

const FIRST_WORD = 'the hash’s first 4 bytes';

export const GENERATORS: Readonly<Record<GeneratorName, { name: string; seed: string }>> = {
  mt19937: { name: 'the Mersenne Twister (MT19937)', seed: FIRST_WORD },
  'mt19937-53': { name: 'the Mersenne Twister (MT19937), for fractions of 53 bits,', seed: FIRST_WORD },
  mulberry32: { name: 'mulberry32', seed: FIRST_WORD },
  xorshift32: { name: 'xorshift32', seed: FIRST_WORD },
  lcg: { name: 'the linear congruential generator of Numerical Recipes', seed: FIRST_WORD },
  sfc32: { name: 'sfc32', seed: 'the hash’s first 16 bytes, as four words' },
  seedrandom: { name: 'seedrandom (ARC4)', seed: 'the hash’s hex text' },
  alea: { name: 'Alea', seed: 'the hash’s hex text' },
  python: { name: 'Python’s random.Random', seed: 'the hash’s hex text' },
  'python-53': { name: 'Python’s random.Random, whose every random() fills two outputs,', seed: 'the hash’s hex text' },
};

const AS_NUMBER = {
  number: 'the hash',
  'number-8': 'the hash’s first 8 hex digits',
  'number-16': 'the hash’s first 16 hex digits',
};

/** The step that hashes, and the one that seeds a generator with the hash. */
function mainSteps(stage: Stage, generator: Source['generator']): string[] {
  const hashing = `Take ${stageInWords(stage)}.`;
  if (!generator) return [hashing];
  const { name, seed, ...rest } = generator;
  allSaid(rest);
  const seeding = `Seed ${GENERATORS[name].name} with`;
  const isPython = name.startsWith('python');
  const takesText = isPython || name === 'seedrandom' || name === 'alea';
  switch (seed) {
    case undefined:
      return [hashing, `${seeding} ${GENERATORS[name].seed}.`];
    case 'little-endian':
      return [hashing, `${seeding} ${GENERATORS[name].seed}${takesText ? '' : ', lowest byte first'}.`];
    case 'message':
      return takesText ? [`${seeding} ${templateInWords(stage.message)}.`] : mainSteps(stage, { name });
    case 'number':
    case 'number-8':
    case 'number-16':
      return isPython ? [hashing, `${seeding} ${AS_NUMBER[seed]}, as a number.`] : mainSteps(stage, { name });
  }
}

const WHEN: Readonly<Record<NonNullable<Mixing['block']>, string>> = {
  stream: 'when a hash is used up',
  'per-draw': 'for each number after the first',
  'per-place': 'for each place in turn',
  'per-row': 'for each row after the first',
  'group-at-place': 'for the places past the end of a hash',
};

const NEXT: Readonly<Record<NonNullable<Source['next']>, string>> = {
  'rehash-text': 'Hash the last hash again, as hex text,',
  'rehash-bytes': 'Hash the last hash again, as bytes,',
  same: 'Read the same hash again from its start',
};

/** How the seeds become the hashes, or the generator, that a round's numbers are read from. */
export function digestSteps(source: Source, block: Mixing['block'], arrangement: Arrangement): string[] {
  const { first, firstBlock = 0, next, generator, ...stage } = source;
  const when = WHEN[block ?? 'stream'];
  const counts = !generator && !next;
  const moves = counts && !drawsOnce(arrangement);
  const movement = (name: string, start: string): string => {
    if (moves && block === 'per-place')
      return `The ${name} is ${start} plus the place that is drawn for, counted from 0.`;
    return moves ? `The ${name} starts at ${start}, and goes up by 1 ${when}.` : `The ${name} is ${start}.`;
  };
  const names = (input: Input): boolean => JSON.stringify([stage, first]).includes(`{${input}`);
  const steps = [
    ...(first && uses(source, 'first') ? [`Take ${stageInWords(first)}. Its hex text is the first hash.`] : []),
    ...mainSteps(stage, generator),
  ];
  const counting = sentences(
    names('block') && movement('cursor', String(firstBlock)),
    names('counter') && movement('counter', firstBlock === 0 ? 'the nonce' : `the nonce + ${firstBlock}`),
    !generator && next && `${NEXT[next]} ${when}.`,
    block === 'group-at-place' && 'The draw for place i, counted from 0, reads group i of the digits.',
  );
  return steps.with(-1, sentences(steps.at(-1), counting));
}
