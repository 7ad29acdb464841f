import type { Hint, Slip } from '../../model/findings';
import { number } from './words';

const SLIPS: Readonly<Record<Slip, string>> = {
  'key-and-message-swapped': 'with the HMAC’s key and message swapped',
  'nonce-off-by-one': 'with the nonce one higher or lower',
  'space-on-server-seed': 'with a space or line break added to or taken off the server seed',
  'space-on-client-seed': 'with a space or line break added to or taken off the client seed',
  'space-on-message': 'with a space or line break on the HMAC’s message',
  'key-encoding': 'with the server seed read the other way, as hex bytes or as text',
  accents: 'with the accents in a seed written the other way, composed or decomposed',
  'remainder-or-scaling': 'with the number drawn the other way, by remainder or by scaling',
  'seeds-exchanged': 'with the server seed and the client seed exchanged',
  'hash-as-seed': 'if the site had dealt from the seed’s hash, and not from the seed',
  'neighbouring-seed': 'with the seed of the next or the previous pair',
  'other-version': 'under the other shuffle version',
  'deck-reversed': 'with the deck read from the other end',
  'letter-case': 'with a seed in the other letter case',
  'spreadsheet-number': 'if a spreadsheet turned a seed into a number',
  'counted-from-other-start': 'with the result’s numbers counted from 0 instead of 1, or from 1 instead of 0',
  'multiplier-rounded': 'with the multiplier rounded to the nearest value instead of down',
};

const STRONG = 1e-4;
const MODERATE = 0.02;

export function hintStrength({ chance }: Hint): 'strong' | 'moderate' | 'weak' {
  if (chance <= STRONG) return 'strong';
  return chance <= MODERATE ? 'moderate' : 'weak';
}

function odds(chance: number): string {
  if (chance < 1e-6) return 'less than once in a million';
  return chance > 2 / 3
    ? 'more often than not'
    : `about once in ${number(Math.round(Number((1 / chance).toPrecision(2))))}`;
}

export function describeHint(hint: Hint): string {
  const strength = `A ${hintStrength(hint)} hint: luck alone gives such a fit ${odds(hint.chance)}.`;
  // These two are told from the look of the seed. Nothing was recomputed that fitted.
  if (hint.slip === 'spreadsheet-number' && !hint.corrected) {
    return 'A seed looks like a number that a spreadsheet has rounded or reformatted. Take it from the original, as text.';
  }
  if (hint.slip === 'hash-as-seed' && hint.chance === 0) {
    return hint.corrected
      ? 'The seed and its hash are in each other’s places.'
      : 'The seed given is the hash again, not the seed itself. The site shows the seed only after the reveal.';
  }
  return `It would fit ${SLIPS[hint.slip]}. ${strength}`;
}
