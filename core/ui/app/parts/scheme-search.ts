import { siteAndGame } from '../../sentences/scheme-names';

export interface SchemeChoice {
  /** Empty for no scheme. */
  id: string;
  label: string;
}

export function choiceOf(id: string): SchemeChoice {
  const { site, game } = siteAndGame(id);
  return { id, label: `${site} · ${game}` };
}

/** The user's own first, and then by site. A site's games keep their order. */
export function choicesOf(ids: readonly string[]): SchemeChoice[] {
  const placeOf = (id: string): string => (id.startsWith('own/') ? '' : siteAndGame(id).site);
  return ids.toSorted((a, b) => placeOf(a).localeCompare(placeOf(b), 'en')).map(choiceOf);
}

const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** The choices that hold every word, however it is spelled: "wolfbet limbo" finds "Wolf.bet · Limbo". */
export function matching(choices: readonly SchemeChoice[], query: string): SchemeChoice[] {
  // A site is often given by its address.
  const words = query.split(/\s+/).map((word) => lettersOf(word.replace(/\.(?:com|io|net|org)$/i, '')));
  return choices.filter(({ label }) => words.every((word) => lettersOf(label).includes(word)));
}
