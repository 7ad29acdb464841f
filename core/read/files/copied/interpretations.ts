import type { Field } from '../../general/labels';
import type { Entry } from './entries';
import { entryFor, hasResults, type Section } from './sections';
import { cardsIn, countsIn, isDeck, resultsIn, seedsIn, type Value } from './values';
import { isCards, isWords, meaningOf, namesBet, namesResult } from './vocabulary';

/** What an entry is taken for. */
export interface Taken extends Value {
  readonly field: Field;
}

/** One way to read a section. An entry that is not in it is not used. */
export type Interpretation = ReadonlyMap<Entry, Taken>;

/** One answer to a question about the section, such as where its client seed ends. */
export type Option = (readonly [Entry, Taken])[];

const MOST_INTERPRETATIONS = 200;
const MOST_OPTIONS = 12;

function grouped<Key>(entries: readonly Entry[], keyOf: (entry: Entry) => Key): Map<Key, Entry[]> {
  const groups = new Map<Key, Entry[]>();
  for (const entry of entries) groups.get(keyOf(entry))?.push(entry) ?? groups.set(keyOf(entry), [entry]);
  return groups;
}

function valuesOf(entry: Entry, field: Field): Value[] {
  if (field === 'clientSeed') return seedsIn(entry);
  if (field === 'draw' || field === 'result') return resultsIn(entry);
  if (field === 'deck' || field === 'cards')
    return [{ text: cardsIn(entry), isGuess: entry.isLoose }].filter(({ text }) => text);
  if (field === 'nonce' || field === 'hand' || field === 'round' || field === 'outcomes') return countsIn(entry);
  return field === 'salt' ? seedsIn(entry).slice(0, 1) : [{ text: entry.value }];
}

/** Entries under one label are read alike: all by their first value, or all by their second. */
function optionsFor(entries: readonly Entry[], field: Field, isGuess = false): Option[] {
  const values = entries.map((entry) => valuesOf(entry, field));
  const most = values.reduce((count, { length }) => Math.max(count, length), 0);
  return Array.from({ length: Math.min(most, MOST_OPTIONS) }, (_, choice) =>
    entries.flatMap((entry, at): Option => {
      const value = values[at]?.[choice] ?? values[at]?.[0];
      return value ? [[entry, { ...value, field, isGuess: isGuess || value.isGuess }]] : [];
    }),
  );
}

/** For a field that no label names: each label that could, in the order in which dialogs usually have them. */
function guessesFor(field: Field, unnamed: readonly Entry[][]): Option[] {
  const fitting = (pattern: RegExp): Entry[][] =>
    unnamed.filter((alike) => alike.every(({ value }) => pattern.test(value)));
  if (field === 'nonce') return fitting(/^#?\d[\d\s]*$/).flatMap((alike) => optionsFor(alike, field, true).slice(0, 1));
  const cards = unnamed.filter((alike) => alike.every(({ value }) => isCards(value)));
  if (field === 'draw') {
    const mayBeResult = (option: Option): boolean => !option.some(([{ label }]) => namesBet(label));
    const [whole, hands] = [
      cards.filter((alike) => alike.every(isDeck)),
      cards.filter((alike) => !alike.every(isDeck)),
    ];
    const decks = [
      ...whole.flatMap((alike) => optionsFor(alike, 'deck', true)),
      ...hands.flatMap((alike) => optionsFor(alike, 'cards', true)),
    ];
    return [
      ...decks,
      ...fitting(/^[x×]?\d[\d\s.,]*[x×%]?$/)
        .reverse()
        .flatMap((alike) => optionsFor(alike, field, true)),
    ].filter(mayBeResult);
  }
  const singles = unnamed.flatMap((alike) => (alike.length === 1 && !cards.includes(alike) ? alike : []));
  const rank = ({ value }: Entry): number =>
    /^[\d\s.,x×%#]+$/.test(value) && value.length < 6 ? 2 : Number(isWords(value));
  return singles.sort((a, b) => rank(a) - rank(b)).flatMap((entry) => optionsFor([entry], field, true).slice(0, 4));
}

/** Every way to take one option for each question with no entry used twice, those nearest the first options first. */
function combinations(questions: readonly Option[][]): Interpretation[] {
  let all = [{ option: [] as Option, distance: 0 }];
  for (const options of questions.filter(({ length }) => length > 0)) {
    const next = all.flatMap(({ option, distance }) => {
      const used = new Set(option.map(([entry]) => entry));
      const free = options.filter((other) => !other.some(([entry]) => used.has(entry)));
      return (free.length > 0 ? free : [[]]).map((other, at) => ({
        option: option.concat(other),
        distance: distance + at,
      }));
    });
    const most = Math.max(4, Math.min(MOST_INTERPRETATIONS, 4000 / (next[0]?.option.length || 1)));
    all = next.sort((a, b) => a.distance - b.distance).slice(0, most);
  }
  return all.map(({ option }) => new Map(option));
}

/**
 * The ways to read a section whose server seed is settled, the likeliest first. `seeds`: the ways to read that seed and its
 * hash. `spare`: the entries of other pairs, which lend what the section lacks.
 */
export function interpretationsOf(section: Section, seeds: Option[], spare: readonly Entry[]): Interpretation[] {
  const isPair = ({ field }: Entry): boolean => field === 'serverSeed' || field === 'commitment';
  const byField = grouped(
    section.entries.filter((entry) => !isPair(entry)),
    ({ field }) => field,
  );
  const named = [...byField].flatMap(([field, entries]) => (field ? [optionsFor(entries, field)] : []));
  if (!entryFor(section, 'serverSeed')) return combinations([seeds, ...named]).slice(0, 1);

  const others = [...(byField.get(undefined) ?? []), ...spare.filter((entry) => !isPair(entry))].slice(0, 200);
  const unnamed = [...grouped(others, (entry) => entry.label || entry).values()];
  const lacksSeed = !byField.has('clientSeed');
  const guesses = (field: Field, orNone: boolean): Option[] => {
    const options = guessesFor(field, unnamed).slice(0, MOST_OPTIONS);
    return orNone ? [[], ...options] : [...options, []];
  };
  // Where the client seed has a label that is known here, so would the others have.
  const isForeign = lacksSeed && !byField.has('nonce') && !hasResults(section);
  const hintsAtResult = others.some(({ label }) => namesResult(label) || meaningOf(label)?.field === 'number');
  return combinations([
    seeds,
    ...named,
    lacksSeed ? guesses('clientSeed', !isForeign) : [],
    byField.has('nonce') ? [] : guesses('nonce', !isForeign),
    hasResults(section) ? [] : guesses('draw', !isForeign && !hintsAtResult),
  ]);
}

/**
 * The interpretation with its nonce or its result exchanged for another number of the text. If one of these holds, a label may
 * have been tied to the wrong value, as where values stand above their labels.
 */
export function exchangesOf(interpretation: Interpretation, entries: readonly Entry[]): Interpretation[] {
  const spareFor = (own: Entry, field: Field): string[] =>
    entries.flatMap((entry, at) => {
      const standsAbove = entries[at + 1] === own && !entry.isMarked;
      const isFree = !interpretation.has(entry) && (field === 'nonce' || standsAbove || !namesBet(entry.label));
      return [...(isFree ? [entry.value] : []), ...entry.more].filter((text) => /^[x×#]?[\d.,]+[x×]?$/.test(text));
    });
  const firsts = ['nonce', 'draw', 'result'].flatMap((name) =>
    [...interpretation].filter(([, { field }]) => field === name).slice(0, 1),
  );
  return firsts.flatMap(([entry, { field }]) =>
    [...new Set(spareFor(entry, field))]
      .slice(0, MOST_OPTIONS)
      .filter((value) => field !== 'nonce' || /^#?\d+$/.test(value))
      .flatMap((value) => valuesOf({ ...entry, value, more: [] }, field).slice(0, 1))
      .map((value) => new Map(interpretation).set(entry, { ...value, field })),
  );
}
