import type { Recipe } from '../../model/recipe';
import { digestSteps } from './rule-digests';
import { drawSteps } from './rule-draws';
import { resultSteps } from './rule-results';
import { allSaid } from './rule-words';

/** A recipe as steps, from the seeds to the result, that a player can hold against the site's own description. */
export function ruleInWords(recipe: Recipe): string[] {
  const { hash, key, message, first, firstBlock, next, generator, block, group, draw, arrangement, ...rest } = recipe;
  // These do not change what the seeds give.
  const { id, commitment, firstNonce, view, biased, searchBits, published, ...unsaid } = rest;
  allSaid(unsaid);
  return [
    ...digestSteps({ hash, key, message, first, firstBlock, next, generator }, block, arrangement),
    ...drawSteps({ group, draw, generator }, arrangement),
    ...resultSteps(arrangement, { draw, group }),
  ];
}
