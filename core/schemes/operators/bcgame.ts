import { HMAC_STREAM, ONE_DIGEST, operator, SALTED_CHAIN } from './operator';

const items = {
  names: `AS 4H 7C 10D 2S KC 5H 8C JD 3S 6H QD 9C AH 4C 7D 10S 2H KD 5C 8D JS 3H 6C QS 9D
    AC 4D 7S 10H 2C KS 5D 8S JH 3C 6D QH 9S AD 4S 7H 10C 2D KH 5S 8H JC 3D 6S QC 9H`.split(/\s+/),
};

export const BCGAME = operator(
  'bcgame',
  { ...HMAC_STREAM, ...ONE_DIGEST, firstNonce: 0 },
  {
    videopoker: { biased: true, arrangement: { kind: 'video-poker', items, pick: 'rotate-sha512' } },
    baccarat: { biased: true, arrangement: { kind: 'baccarat', items, copies: 2, pick: 'rotate-sha256' } },
    crash: {
      ...SALTED_CHAIN,
      firstNonce: undefined,
      arrangement: { kind: 'bust', significantDigits: 9 },
      published: { salt: '0000000000000000000301e2801a9a9598bfb114e574a91a887f2132f33047e6' },
    },
  },
);
