import type { Arrangement, Items } from '../../model/recipe';
import { HMAC_STREAM, operator } from './operator';

const deck: Items = { deck: 'by-rank', suits: 'DHSC' };
const cards: Arrangement<'list'> = { kind: 'list', items: deck, pick: 'independent', count: 'endless' };
const limbo = { kind: 'multiplier', payout: 0.99, orOneLess: true } as const;
const independent = { kind: 'list', pick: 'independent' } as const;
const takeOut = { kind: 'list', pick: 'take-out' } as const;
const chain = { commitment: { chain: 'text' }, message: '{salt}', firstNonce: undefined } as const;

/** The one real pair that we know of starts at nonce 1. */
const shared = { ...HMAC_STREAM, firstNonce: 1 } as const;

export const STAKE = operator('stake', shared, {
  dice: { arrangement: { kind: 'number', range: 10_001, decimals: 2 } },
  limbo: { arrangement: { ...limbo, range: 2 ** 24 } },
  'limbo-2020': { arrangement: { ...limbo, range: 10 ** 8 } },
  roulette: { arrangement: { kind: 'number', range: 37 } },
  wheel: { arrangement: { kind: 'number', range: { param: 'segments' } } },
  plinko: { view: 'plinko', arrangement: { kind: 'sum', range: 2, count: { param: 'rows' } } },
  mines: { view: 'mines', arrangement: { ...takeOut, items: { size: 25 }, count: { param: 'mines' }, anyOrder: true } },
  keno: { view: 'keno', arrangement: { ...takeOut, items: { size: 40, from: 1 }, count: 10, anyOrder: true } },
  videopoker: { arrangement: { ...takeOut, items: deck, count: 10, seats: 'video-poker' } },
  blackjack: { arrangement: { ...cards, seats: 'blackjack' } },
  hilo: { arrangement: cards },
  baccarat: { arrangement: { ...cards, seats: 'baccarat' } },
  diamonds: {
    arrangement: {
      ...independent,
      items: { names: ['green', 'purple', 'yellow', 'red', 'cyan', 'pink', 'blue'] },
      count: 5,
    },
  },
  dragontower: {
    arrangement: {
      ...takeOut,
      items: { size: { param: 'difficulty', values: { easy: 4, medium: 3, hard: 2, expert: 3, master: 4 } } },
      count: { param: 'difficulty', values: { easy: 3, medium: 2, hard: 1, expert: 1, master: 1 } },
      rows: 9,
    },
  },
  flip: { draw: 'scale-inclusive', arrangement: { ...independent, items: { names: ['tails', 'heads'] }, count: 20 } },
  rockpaperscissors: {
    arrangement: { ...independent, items: { names: ['rock', 'paper', 'scissors'] }, count: 'endless' },
  },
  snakes: { arrangement: { kind: 'sum', range: 6, from: 1, count: 2, rows: 5 } },
  moles: {
    arrangement: {
      ...takeOut,
      items: { size: 7 },
      count: { param: 'moles' },
      rows: { param: 'moles', values: { 1: 8, 2: 9, 3: 9, 4: 9, 5: 9, 6: 9 } },
    },
  },
  crash: {
    ...chain,
    arrangement: { ...limbo, range: 2 ** 32 },
    published: {
      end: '78a9757d3be42b74a3f70239078ad9317125fe9ee630d5bdada46de963e56752',
      salt: '0000000000000000001b34dc6a1e86083f95500b096231436e9b25cbdd0075c4',
    },
  },
  slide: { ...chain, arrangement: { ...limbo, payout: 0.98, range: 2 ** 32 } },
});
