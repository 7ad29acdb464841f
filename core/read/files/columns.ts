import { allSchemes } from '../../schemes/registry';

/** The fields of a round, each with the other names that people give it. */
const FIELD_NAMES = {
  scheme: [],
  serverSeed: ['revealedseed', 'revealedserverseed', 'unhashedserverseed', 'serverseedunhashed'],
  commitment: ['commitmenthash', 'serverseedhash', 'hashedserverseed', 'serverseedhashed', 'seedhash'],
  clientSeed: [],
  nonce: [],
  params: ['parameters'],
  outcome: ['result'],
  version: ['shuffleversion'],
  partial: [],
  doubt: [],
  exportedBy: [],
} as const;

export type Field = keyof typeof FIELD_NAMES;

const plain = (name: string): string => name.toLowerCase().replace(/[^a-z0-9]/g, '');

/** Parameters that may have a column of their own without the `params.` prefix. */
const PARAMETERS = new Map(allSchemes().flatMap(({ params }) => params.map(({ name }) => [plain(name), name])));

const FIELDS = new Map(
  Object.entries(FIELD_NAMES).flatMap(([field, others]) =>
    [plain(field), ...others].map((name): [string, Field] => [name, field as Field]),
  ),
);

/** The field that a header or key names, in any letter case and with any separators. */
export function fieldOf(name: string): Field | undefined {
  return Object.hasOwn(FIELD_NAMES, name) ? (name as Field) : FIELDS.get(plain(name));
}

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
