import type { Recipe } from '../../core/model/recipe';
import { BUILT_IN_RECIPES } from '../../core/schemes/operators';
import { allSchemes, findScheme } from '../../core/schemes/registry';
import type { Scheme } from '../../core/schemes/scheme';
import { describeSchemes } from '../../core/ui/cli/deals';
import { USAGE_ERRORS } from '../../core/ui/cli/help';
import { quote } from '../../core/ui/sentences/words';
import { jsonLine, UsageError, write } from './output';

/** The settings that a round of this scheme must give, as its recipe names them. */
export function parametersOf(id: string, own: readonly Recipe[] = []): string[] {
  const recipe = [...BUILT_IN_RECIPES, ...own].find((each) => each.id === id);
  const text = JSON.stringify(recipe ?? {});
  const named = [...text.matchAll(/"param":"(\w+)"/g)].flatMap(([, name]) => name ?? []);
  const implied = { '{drand}': 'drandSignature', '"video-poker"': 'held', '"kind":"blackjack"': 'actions' };
  return [...new Set(named), ...Object.entries(implied).flatMap(([sign, name]) => (text.includes(sign) ? name : []))];
}

export function schemeNamed(id: string, recipes: readonly Recipe[]): Scheme {
  const scheme = findScheme(id, recipes);
  if (!scheme) throw new UsageError(USAGE_ERRORS.scheme(quote(id)));
  return scheme;
}

export async function listSchemes(options: { json?: boolean }): Promise<void> {
  const lines = allSchemes().map(({ id, view, commitment: { algorithm, encoding, chained } }) => ({
    id,
    view,
    commitment: `${algorithm}, ${encoding}${chained ? ', chain' : ''}`,
    params: parametersOf(id),
  }));
  await write(options.json ? jsonLine(lines) : describeSchemes(lines));
}
