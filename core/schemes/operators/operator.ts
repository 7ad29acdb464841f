import type { Arrangement, Recipe } from '../../model/recipe';

type Shared = Omit<Recipe, 'id' | 'arrangement'>;

/** One recipe for each game: what the operator's games share, and what this one does otherwise. */
export function operator(
  name: string,
  shared: Shared,
  games: Record<string, Partial<Shared> & { arrangement: Arrangement }>,
): Recipe[] {
  return Object.entries(games).map(([game, own]) => ({ id: `${name}/${game}`, ...shared, ...own }));
}

/** The commonest construction, which the operators vary. */
export const HMAC_STREAM = {
  commitment: { hash: 'sha256', seed: 'text' },
  hash: 'sha256',
  key: '{server}',
  message: '{client}:{nonce}:{block}',
  draw: 'scale',
} as const satisfies Shared;

export const ONE_DIGEST = { message: '{client}:{nonce}' } as const;

/** bustabit's construction, which BC.Game took over. */
export const SALTED_CHAIN = {
  commitment: { chain: 'text' },
  hash: 'sha256',
  key: '{salt}',
  message: '{server:hex}',
  draw: 'scale',
} as const satisfies Shared;
