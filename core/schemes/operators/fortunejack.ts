import { HMAC_STREAM, operator } from './operator';

/** One counter runs on through all of a pair's draws, and a round's nonce is its first. */
export const FORTUNEJACK = operator(
  'fortunejack',
  {
    ...HMAC_STREAM,
    hash: 'sha512',
    message: '{client}-{counter}',
    block: 'per-draw',
    group: { digits: 16 },
    draw: 'scale-to-top',
    firstNonce: 1,
  },
  {
    keno: {
      view: 'keno',
      arrangement: { kind: 'list', items: { size: 40, from: 1 }, pick: 'shuffle-up', count: 10, anyOrder: true },
    },
  },
);
