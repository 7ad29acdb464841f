import suited from './profiles/suited.json' with { type: 'json' };
import type { SiteProfile } from './site-profile';

/** The sites that publish their rule, and whose traffic is left to the general reader. */
const KNOWN_SITES = [suited] as SiteProfile[];

/** What is published for a series, by the operator that its file names or else by its origin. */
export function knownSite({ operator, origin }: { operator?: string; origin?: string }): SiteProfile['published'] {
  if (operator !== undefined) return KNOWN_SITES.find(({ name }) => name === operator)?.published;
  const host = origin === undefined ? '' : `.${URL.parse(origin)?.hostname}`;
  return KNOWN_SITES.find(({ published }) => host.endsWith(`.${published?.host}`))?.published;
}
