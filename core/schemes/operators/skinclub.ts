import { operator } from './operator';

export const SKINCLUB = operator(
  'skinclub',
  {
    commitment: { hash: 'sha256', seed: 'text', salted: 'salt-as-key' },
    hash: 'sha512',
    key: '{client}-{nonce}',
    message: '{server}',
    group: { digits: 15 },
    draw: 'mod',
  },
  { roll: { arrangement: { kind: 'number', range: 10 ** 5, from: 1 } } },
);
