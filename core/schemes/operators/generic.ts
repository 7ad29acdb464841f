import type { Arrangement } from '../../model/recipe';
import { HMAC_STREAM, ONE_DIGEST, operator } from './operator';

const arrangement: Arrangement = {
  kind: 'number',
  range: { param: 'outcomes' },
  usualRanges: [37, 38, 6, 2, 100, 10_000, 10_001, 101, 52, 15, 1000, 1_000_000],
};

export const GENERIC = operator(
  'generic',
  { ...HMAC_STREAM, ...ONE_DIGEST },
  { draw: { arrangement }, 'draw-mod': { draw: 'mod', arrangement } },
);
