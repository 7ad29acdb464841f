import type { Draws } from '../parts/draws';
import type { Drawing } from '../parts/shuffles';

/** Shuffle v1 takes this many draws from its one HMAC. The rest come from a string hash that is not published. */
export const PUBLISHED_DRAWS = 8;

interface StringHash {
  readonly text: 'digest' | 'seeds' | 'message';
  readonly counter: 'place' | 'step';
  readonly joint: '' | ':';
  readonly sign: 'unsigned' | 'absolute';
}

/** The forms that give the two statistics which the site publishes about v1, by name, likeliest first. */
export const STRING_HASHES: ReadonlyMap<string, StringHash> = new Map(
  (['digest', 'seeds', 'message'] as const).flatMap((text) =>
    (['place', 'step'] as const).flatMap((counter) =>
      (['', ':'] as const).flatMap((joint) =>
        (['unsigned', 'absolute'] as const).map((sign): [string, StringHash] => [
          `${text}${joint && '-colon'}-${counter}-${sign}`,
          { text, counter, joint, sign },
        ]),
      ),
    ),
  ),
);

function extend(hash: number, text: string): number {
  let result = hash;
  for (let index = 0; index < text.length; index++) result = (Math.imul(31, result) + text.charCodeAt(index)) | 0;
  return result;
}

/** The draws of one v1 shuffle of `size` cards, for a round that `draws` has begun. */
export function v1Drawing(draws: Draws, size: number, { text, counter, joint, sign }: StringHash): Drawing {
  const message = `${draws.clientSeed}:${draws.nonce}`;
  const texts = { digest: draws.digestHex(), seeds: `${draws.serverSeed}:${message}`, message };
  const stem = extend(0, texts[text] + joint);
  return {
    below(range, place) {
      const step = size - 1 - place;
      if (step < PUBLISHED_DRAWS) return draws.below(range);
      const hash = extend(stem, String(counter === 'place' ? place : step));
      return (sign === 'unsigned' ? hash >>> 0 : Math.abs(hash)) % range;
    },
  };
}
