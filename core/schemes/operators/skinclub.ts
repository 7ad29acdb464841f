import { HMAC_STREAM, operator } from './operator';

export const SKINCLUB = operator(
  'skinclub',
  { ...HMAC_STREAM, hash: 'sha512', key: '{client}-{nonce}', message: '{server}', group: { digits: 15 }, draw: 'mod' },
  { roll: { arrangement: { kind: 'number', range: 10 ** 5, from: 1 } } },
);
