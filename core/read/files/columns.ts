import { allSchemes } from '../../schemes/registry';
import { labelOf } from '../general/labels';
import { remembered } from '../recent';

/** The fields that a rounds file calls what the vocabulary of sites does. */
const LABELLED = [
  'scheme',
  'serverSeed',
  'commitment',
  'salt',
  'clientSeed',
  'nonce',
  'version',
  'cards',
  'game',
] as const;
/** The fields that only a rounds file has. */
const OWN = ['params', 'partial', 'doubt', 'exportedBy'] as const;

export type Field = (typeof LABELLED)[number] | (typeof OWN)[number] | 'outcome';

const plain = (name: string): string => name.toLowerCase().replace(/[^a-z0-9]/g, '');

/** Parameters that may have a column of their own without the `params.` prefix. */
const PARAMETERS = new Map(allSchemes().flatMap(({ params }) => params.map(({ name }) => [plain(name), name])));

/** The field that a header or key names, or null. A previous or next pair's values are not this round's. */
export const fieldOf = remembered((name): Field | null => {
  const { field, tense } = labelOf(name);
  if (tense === 'previous' || tense === 'next') return null;
  if (field === 'result' || field === 'draw') return 'outcome';
  // An `algorithm` is as often a name as a version.
  if (field === 'version' && !/version/i.test(name)) return null;
  const known = field === 'bareVersion' ? 'version' : field;
  const own = plain(name).replace('parameters', 'params');
  return LABELLED.find((each) => each === known) ?? OWN.find((each) => plain(each) === own) ?? null;
});

/** Whether a header or key holds cards, as a site's export has and a rounds file has not. */
export function namesCards(name: string): boolean {
  return /deck|cards|hands/i.test(name) && parameterOf(name) === undefined;
}

/** The parameter that a header such as `rows` or `params.deck` names. */
export function parameterOf(name: string): string | undefined {
  const prefixed = /^\s*params?[._ ](\S+)\s*$/i.exec(name)?.[1];
  const known = PARAMETERS.get(plain(prefixed ?? name));
  // A column called `deck` holds the deal, not the unshuffled cards.
  return known === 'deck' && !prefixed ? undefined : (known ?? prefixed);
}
