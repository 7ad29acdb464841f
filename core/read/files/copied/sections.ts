import type { Field, Tense } from '../../general/labels';
import type { Entry } from './entries';
import { isDeck } from './values';
import { isCards, isWords } from './vocabulary';

/** The entries about one seed pair. */
export interface Section {
  readonly entries: Entry[];
  tense?: Tense;
}

const OF_PAIR: readonly unknown[] = ['commitment', 'serverSeed', 'clientSeed'];
export const RESULTS: readonly unknown[] = ['draw', 'result', 'deck', 'cards'];

export const entryFor = ({ entries }: Section, field: Field): Entry | undefined =>
  entries.find((entry) => entry.field === field);
export const hasResults = ({ entries }: Section): boolean => entries.some(({ field }) => RESULTS.includes(field));

/** Settles what a bare "Hash" or "Seed" is, and takes the field from what only looks like a label. */
function explained(entries: readonly Entry[]): Entry[] {
  const plain = new Set(entries.flatMap(({ field, isLoose }) => (isLoose ? [] : field)));
  const fieldOf = (entry: Entry): Field | undefined => {
    const { field, tense, value, opened, isLoose } = entry;
    if (opened) return field;
    if (tense === 'next' && field !== 'serverSeed') return undefined;
    // No check uses these, so they are values like any other. `Roll: > 50.50` is a target.
    if (field === 'number' || field === 'value' || (RESULTS.includes(field) && /^[<>≤≥]/.test(value))) return undefined;
    if (isLoose && isWords(value) && plain.has(field)) return undefined;
    // Beside a result, a bare hash is as likely to be that round's HMAC.
    if (field === 'hash')
      return plain.has('commitment') || plain.has('draw') || (plain.has('result') && plain.has('nonce'))
        ? undefined
        : 'commitment';
    if (field === 'seed') return plain.has('serverSeed') || isWords(value) ? undefined : 'serverSeed';
    if (field === 'result' && isCards(value) && isDeck(entry)) return 'deck';
    return field === 'commit' ? 'commitment' : field;
  };
  return entries.map((entry) => ({ ...entry, field: fieldOf(entry) }));
}

function startsSection(entry: Entry, section: Section): boolean {
  if (!OF_PAIR.includes(entry.field)) return false;
  const held = section.entries.filter(({ field }) => OF_PAIR.includes(field));
  if (held.some(({ field }) => field === entry.field)) return true;
  if (entry.opened && held.some(({ opened }) => opened?.hash === entry.opened?.hash)) return false;
  // The seed of the pair in play is secret, so one that follows its hash is the previous pair's.
  if (section.tense === 'active' && entry.field === 'serverSeed' && !entry.tense) return true;
  const isPrevious = (tense: Tense | undefined): boolean => tense === 'previous';
  const hasHash = held.some(({ field }) => field !== 'clientSeed');
  return (
    entry.tense !== undefined &&
    (hasHash || section.tense !== undefined) &&
    isPrevious(entry.tense) !== isPrevious(section.tense)
  );
}

/** Parts the entries by seed pair. A nonce or a result belongs to the pair that was named last. */
export function sectionsOf(entries: readonly Entry[]): Section[] {
  const sections: Section[] = [];
  for (const entry of explained(entries)) {
    let section = sections.at(-1);
    if (!section || startsSection(entry, section)) {
      section = { entries: [] };
      sections.push(section);
    }
    section.entries.push(entry);
    if (OF_PAIR.includes(entry.field)) section.tense ??= entry.tense;
  }
  return withInherited(sections);
}

/** Rounds that name only another client seed are under the server seed before them. */
function withInherited(sections: readonly Section[]): Section[] {
  let seeds: Entry[] = [];
  return sections.map((section) => {
    const own = section.entries.filter(({ field }) => field === 'serverSeed' || field === 'commitment');
    if (own.length > 0) seeds = own;
    const inherits = own.length === 0 && hasResults(section) && section.tense === undefined;
    return inherits ? { ...section, entries: [...seeds, ...section.entries] } : section;
  });
}

/** Beside a second pair, a bet may be that one's, unless its own label or heading says whose it is. */
export function withLooseBets({ entries, tense }: Section): Section {
  const isBet = ({ field, tense }: Entry): boolean => !tense && (field === 'nonce' || RESULTS.includes(field));
  return { tense, entries: entries.map((entry) => (isBet(entry) ? { ...entry, isLoose: true } : entry)) };
}
