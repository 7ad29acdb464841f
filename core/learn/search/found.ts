import { type Draft, FOUND, type Recipe } from '../../model/recipe';
import { sha256Text } from '../../schemes/commitments';

/** The rule under an id that is its digest, so that finding it again gives the same one. */
export function foundRecipe(
  { searchBits, ...rule }: Draft,
  commitment: Recipe['commitment'] = { hash: 'sha256', seed: 'text' },
): Recipe {
  const text = JSON.stringify(rule);
  // Parsed back, it has no member that is undefined, and so is what the store and a proof will hold.
  return { id: FOUND + sha256Text(text).slice(0, 12), commitment, ...(JSON.parse(text) as Draft), searchBits };
}
