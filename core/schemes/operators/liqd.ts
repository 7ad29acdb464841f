import { HMAC_STREAM, operator } from './operator';

export const LIQD = operator(
  'liqd',
  { ...HMAC_STREAM, key: '{server:hex}', block: 'per-place', draw: 'reject', firstNonce: 0 },
  {
    blackjack: {
      arrangement: {
        kind: 'blackjack',
        items: { deck: 'by-suit', suits: 'CHSD' },
        copies: 8,
        pick: 'shuffle-down',
        secondHandFirst: true,
        decidesOnSplit21: true,
        dealerDrawsAfterBust: true,
      },
    },
    mines: {
      view: 'mines',
      arrangement: { kind: 'list', items: { size: 25, from: 1 }, pick: 'shuffle-up', count: { param: 'mines' } },
    },
    plinko: {
      view: 'plinko',
      firstBlock: 1,
      draw: 'mod',
      arrangement: { kind: 'list', items: { size: 2 }, pick: 'independent', count: { param: 'rows' } },
    },
    dice: { arrangement: { kind: 'number', range: 10_000, decimals: 2 } },
    limbo: { arrangement: { kind: 'multiplier', payout: 0.99, range: 10 ** 8 } },
  },
);
