import type { Items } from '../../model/recipe';
import { HMAC_STREAM, ONE_DIGEST, operator } from './operator';

const deck: Items = { deck: 'by-rank', suits: 'DHSC' };
const board = { kind: 'list', pick: 'shuffle-down', anyOrder: true } as const;
const beacon = { message: '{drand}:0', draw: 'mod', firstNonce: undefined } as const;

export const DUEL = operator(
  'duel',
  {
    ...HMAC_STREAM,
    commitment: { hash: 'sha256', seed: 'hex' },
    key: '{server:hex}',
    block: 'per-draw',
    draw: 'reject',
    firstNonce: 0,
  },
  {
    blackjack: { arrangement: { kind: 'blackjack', items: deck, pick: 'independent' } },
    videopoker: { arrangement: { kind: 'video-poker', items: deck, pick: 'shuffle-down' } },
    mines: { view: 'mines', arrangement: { ...board, items: { size: 25 }, count: { param: 'mines' } } },
    keno: { view: 'keno', arrangement: { ...board, items: { size: 40, from: 1 }, count: 10 } },
    plinko: { view: 'plinko', draw: 'mod', arrangement: { kind: 'sum', range: 2, count: { param: 'rows' } } },
    dice: { ...ONE_DIGEST, arrangement: { kind: 'number', range: 10_001, decimals: 2 } },
    limbo: { ...ONE_DIGEST, arrangement: { kind: 'multiplier', payout: 1, range: 2 ** 32, decimals: 6 } },
    crash: { ...beacon, arrangement: { kind: 'multiplier', payout: 0.999, range: 2 ** 32 } },
    roulette: { ...beacon, arrangement: { kind: 'number', range: 48 } },
  },
);
