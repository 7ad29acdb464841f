import type { Recipe } from '../../model/recipe';
import { operator } from './operator';

const commitment = { hash: 'sha256', seed: 'text' } as const;

/** The classic roll: the first group of five hex digits that is below a million. */
const ROLL = { commitment, hash: 'sha512', group: { digits: 5, below: 10 ** 6 }, draw: 'mod' } as const;
const KEYED_ROLL = { ...ROLL, key: '{server}' } as const;
const hundredths = { kind: 'number', range: 10_000, decimals: 2 } as const;

export const DICE_SITES: Recipe[] = [
  ...operator(
    'primedice',
    { ...KEYED_ROLL, message: '{client}-{nonce}', firstNonce: 0 },
    { dice: { arrangement: hundredths } },
  ),
  ...operator(
    'just-dice',
    { ...KEYED_ROLL, message: '{client}:{nonce}' },
    { dice: { arrangement: { kind: 'number', range: 10 ** 6, decimals: 4 } } },
  ),
  ...operator(
    'duckdice',
    { ...ROLL, message: '{server}{client}{nonce}' },
    { dice: { arrangement: hundredths }, 'dice-whole': { arrangement: { kind: 'number', range: 10_000 } } },
  ),
  ...operator(
    'bitsler',
    { ...KEYED_ROLL, message: '{client},{nonce}' },
    {
      dice: { arrangement: hundredths },
      limbo: { group: { digits: 13 }, draw: 'scale', arrangement: { kind: 'curve', payout: 0.98, most: 10 ** 6 } },
    },
  ),
  ...operator(
    'wolfbet',
    { ...ROLL, hash: 'sha256', key: '{client}_{nonce}', message: '{server}' },
    {
      dice: { arrangement: hundredths },
      limbo: {
        key: '{client}_{nonce}_0',
        group: undefined,
        draw: 'scale',
        arrangement: { kind: 'multiplier', payout: 0.99, range: 2 ** 32, offset: 0, orOneLess: true },
      },
    },
  ),
  ...operator(
    'cryptogames',
    { ...ROLL, message: '{server}{client}' },
    { dice: { arrangement: { kind: 'number', range: 10 ** 5, decimals: 3 } } },
  ),
];
