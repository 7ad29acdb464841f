/** What is known of a site that publishes its rule, and whose traffic is left to the general reader. */
export interface KnownSite {
  /** Its hosts, with their subdomains. */
  readonly host: string;
  /** The scheme of a game that names none, then any older one that it may still be dealt by. */
  readonly schemes: readonly string[];
  /** It deals dailies from public seeds, which need no commitment. */
  readonly dailies?: true;
}

export const KNOWN_SITES: Readonly<Record<string, KnownSite>> = {
  suited: { host: 'suitedgames.com', schemes: ['suited/shuffle-v2', 'suited/shuffle-v1'], dailies: true },
};

/** The entry for a series, by the operator that its file names or else by its origin. */
export function knownSite({ operator, origin }: { operator?: string; origin?: string }): KnownSite | undefined {
  if (operator !== undefined) return Object.hasOwn(KNOWN_SITES, operator) ? KNOWN_SITES[operator] : undefined;
  const host = origin === undefined ? '' : `.${URL.parse(origin)?.hostname}`;
  return Object.values(KNOWN_SITES).find((site) => host.endsWith(`.${site.host}`));
}
