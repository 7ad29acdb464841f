import type { Items } from '../../model/recipe';
import { HMAC_STREAM, operator } from './operator';

const deck: Items = { deck: 'by-suit', suits: 'SHDC' };
const endless = { kind: 'list', pick: 'independent', count: 'endless' } as const;
const takeOut = { kind: 'list', pick: 'take-out' } as const;

export const HOUSEBETS = operator(
  'housebets',
  { ...HMAC_STREAM, firstNonce: 1 },
  {
    baccarat: { draw: 'reject', arrangement: { kind: 'baccarat', items: deck, copies: 8, pick: 'shuffle-up' } },
    hilo: { draw: 'reject', arrangement: { ...endless, items: deck } },
    keno: { view: 'keno', arrangement: { ...takeOut, items: { size: 40 }, count: 10 } },
    mines: {
      view: 'mines',
      arrangement: { ...takeOut, items: { size: { param: 'tiles' } }, count: { param: 'mines' } },
    },
    coinflip: { arrangement: { ...endless, items: { names: ['heads', 'tails'] } } },
    limbo: {
      arrangement: { kind: 'multiplier', payout: 0.99, range: 2 ** 32, offset: 0, most: 10 ** 6, orOneLess: true },
    },
  },
);
