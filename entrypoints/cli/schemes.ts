import type { Recipe } from '../../core/model/recipe';
import { allSchemes, findScheme } from '../../core/schemes/registry';
import type { Scheme } from '../../core/schemes/scheme';
import { describeSchemes } from '../../core/ui/cli/deals';
import { USAGE_ERRORS } from '../../core/ui/cli/help';
import { siteAndGame } from '../../core/ui/sentences/scheme-names';
import { quote } from '../../core/ui/sentences/words';
import { jsonLine, UsageError, write } from './output';

export function schemeNamed(id: string, recipes: readonly Recipe[]): Scheme {
  const scheme = findScheme(id, recipes);
  if (!scheme) throw new UsageError(USAGE_ERRORS.scheme(quote(id)));
  return scheme;
}

export async function listSchemes(options: { json?: boolean }): Promise<void> {
  const lines = allSchemes().map(({ id, view, params, commitment: { algorithm, encoding, chained, form } }) => ({
    id,
    ...siteAndGame(id),
    view,
    commitment: `${algorithm}, ${encoding}${chained ? ', chain' : ''}${form?.salted ? ', salted' : ''}`,
    params: params.map(({ name }) => name),
  }));
  await write(options.json ? jsonLine(lines) : describeSchemes(lines));
}
