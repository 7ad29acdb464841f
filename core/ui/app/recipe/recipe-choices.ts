import type { CommitmentForm } from '../../../model/commitment-form';
import type { GeneratorName, Mixing } from '../../../model/mixing';
import type { Arrangement, Deck } from '../../../model/recipe';

/** A name for each word of the grammar, so that a new word does not compile until it can be chosen. */
type Names<Word extends string | undefined> = Readonly<Record<NonNullable<Word>, string>>;

export const SEED_FORMS: Names<CommitmentForm['seed']> = {
  text: 'Its text',
  hex: 'Decoded from hex',
  base64: 'Decoded from base64',
  base64url: 'Decoded from base64url',
  uint64le: 'A number of 8 bytes, lowest first',
};

export const CHAINS: Names<'text' | 'hex'> = { text: 'SHA-256 over hex text', hex: 'SHA-256 over bytes' };

export const TWICE: Names<CommitmentForm['twice']> = { bytes: 'As bytes', hex: 'As hex text' };

export const DRAWS: Names<Mixing['draw']> = {
  scale: 'Scale to the range',
  'scale-inclusive': 'Scale, boundaries go down',
  'scale-to-top': 'Scale by the highest value',
  round: 'Scale to the nearest',
  mod: 'Remainder',
  reject: 'Remainder, skipping the top',
  'mod-float': 'Remainder after parseInt',
  divide: 'Remainder, then the quotient',
  'high-bits': 'Highest bits, or skip',
  'low-bits': 'Lowest bits, or skip',
};

export const BLOCKS: Names<Mixing['block']> = {
  stream: 'When one is used up',
  'per-draw': 'For each draw',
  'per-place': 'By the place drawn for',
  'per-row': 'For each row',
  'group-at-place': 'The place picks the digits',
};

export const NEXTS: Names<Mixing['next']> = {
  'rehash-text': 'Hashing the last as text',
  'rehash-bytes': 'Hashing the last as bytes',
  same: 'Reading the same again',
};

export const GENERATORS: Names<GeneratorName> = {
  mt19937: 'Mersenne Twister',
  'mt19937-53': 'Mersenne Twister, 53 bits',
  mulberry32: 'mulberry32',
  xorshift32: 'xorshift32',
  lcg: 'Linear congruential',
  sfc32: 'sfc32',
  seedrandom: 'seedrandom',
  alea: 'Alea',
  python: 'Python’s random, whole numbers',
  'python-53': 'Python’s random, fractions',
};

export const GENERATOR_SEEDS: Names<NonNullable<Mixing['generator']>['seed']> = {
  'little-endian': 'The hash, lowest byte first',
  message: 'The message, unhashed',
  number: 'The hash as a number (Python)',
  'number-8': 'Its first 8 digits as a number (Python)',
  'number-16': 'Its first 16 digits as a number (Python)',
};

export const PICKS: Names<Arrangement<'list'>['pick']> = {
  'shuffle-down': 'Fisher–Yates from the back',
  'shuffle-down-short': 'Shuffle from the last place down, stopping a step early',
  'shuffle-up': 'Fisher–Yates from the front',
  'shuffle-forward': 'Inside out, from the second',
  'shuffle-forward-all': 'Inside out, from the first',
  'swap-any-up': 'Swap with any, upwards',
  'swap-any-down': 'Swap with any, downwards',
  'swap-any-first': 'Swap the first with any',
  'python-sample': 'Python’s random.sample',
  'take-out': 'Take out one by one',
  'swap-last': 'Take, and move the last in',
  redraw: 'Draw again on a repeat',
  'next-free': 'Next free on a repeat',
  independent: 'Draw each anew, with repeats',
  sort: 'Sort by a number for each',
  'rotate-sha256': 'Sort by a rotated SHA-256',
  'rotate-sha512': 'Sort by a rotated SHA-512',
};

export const ORDERS: Names<Deck['deck']> = { 'by-suit': 'By suit', 'by-rank': 'By rank' };

export const RANKS: Names<Deck['ranks']> = {
  'ace-to-king': 'Ace to king',
  'two-to-ace': 'Two to ace',
  'king-to-ace': 'King to ace',
  'ace-to-two': 'Ace to two',
};

export const BUSTS_OF: Names<'digest' | 'group'> = { digest: 'The whole hash', group: 'The number read' };

const CARDS = { items: { deck: 'by-suit', suits: 'CDHS' }, pick: 'shuffle-down' } as const;

/** A list is offered in two forms, as its fields differ. */
export type ResultKind = Arrangement['kind'] | 'deck';

export const RESULTS: Readonly<Record<ResultKind, { name: string; start: Arrangement }>> = {
  number: { name: 'One number', start: { kind: 'number', range: 10_000, decimals: 2 } },
  curve: { name: 'A crash or limbo curve', start: { kind: 'curve', payout: 0.99 } },
  multiplier: { name: 'A multiplier from a draw', start: { kind: 'multiplier', payout: 0.99, range: 2 ** 32 } },
  bust: { name: 'A crash point from 52 bits', start: { kind: 'bust' } },
  sum: { name: 'A sum of draws, as in plinko', start: { kind: 'sum', range: 2, count: 16 } },
  list: { name: 'A list, as in mines', start: { kind: 'list', items: { size: 25 }, pick: 'take-out', count: 3 } },
  deck: { name: 'A deck of cards', start: { kind: 'list', ...CARDS } },
  baccarat: { name: 'Baccarat', start: { kind: 'baccarat', ...CARDS } },
  blackjack: { name: 'Blackjack', start: { kind: 'blackjack', ...CARDS } },
  'video-poker': { name: 'Video poker', start: { kind: 'video-poker', ...CARDS } },
};

type Labels = Readonly<Record<string, string>>;

const SHOE = { numbers: { copies: 'Decks' }, flags: { fromBack: 'Dealt from the back' } };
const LIST_FLAGS = { ...SHOE.flags, anyOrder: 'In any order', reversed: 'Written last first' };

/** The numbers and the switches of each kind of result: a path into the arrangement, and its label. */
export const RESULT_FIELDS: Readonly<Record<ResultKind, { numbers: Labels; flags?: Labels }>> = {
  number: { numbers: { range: 'Range', from: 'Lowest', decimals: 'Decimal places' } },
  curve: {
    numbers: {
      payout: 'Payout',
      slope: 'Slope',
      offset: 'Added to the number',
      decimals: 'Decimal places',
      least: 'At least',
      most: 'At most',
      'bust.when.every': 'Instant loss, one in',
      'bust.when.under': 'Instant loss below',
      'bust.shows': 'An instant loss shows',
    },
    flags: { inverse: 'A low number wins much', rounded: 'Rounded, not cut', inSteps: 'Written without its point' },
  },
  multiplier: {
    numbers: {
      payout: 'Payout',
      range: 'Range',
      offset: 'Added to the draw',
      decimals: 'Decimal places',
      most: 'At most',
    },
    flags: { orOneLess: 'May be one step lower' },
  },
  bust: { numbers: { significantDigits: 'Significant digits' } },
  sum: { numbers: { range: 'Range', count: 'Draws', from: 'Lowest', rows: 'Rows' } },
  list: {
    numbers: { 'items.size': 'Items', 'items.from': 'Lowest', count: 'How many', rows: 'Rows' },
    flags: LIST_FLAGS,
  },
  deck: { numbers: { ...SHOE.numbers, count: 'How many' }, flags: LIST_FLAGS },
  baccarat: SHOE,
  blackjack: SHOE,
  'video-poker': SHOE,
};
