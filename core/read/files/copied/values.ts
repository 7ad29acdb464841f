import { InputError } from '../../../model/input-problem';
import { toHash } from '../../../model/plain';
import { readCard, splitList } from '../../cards';
import { looksRandom, toDraw, toNonceText, toSeed } from '../../general/scalars';
import { SMALLEST_DECK } from '../damaged-decks';
import { decimalFromText, withoutGrouping } from '../text-values';
import { isResult } from '../unread';
import type { Entry } from './entries';
import { isCards, isWords } from './vocabulary';

/** One way to read an entry. `isGuess`: if it fails, the text may still mean something that was not tried. */
export interface Value {
  readonly text: string;
  readonly isGuess?: boolean;
}

const MOST_WORDS = 6;
const SHORTENED = /…|\.{3}/;
/** Masked, a word for none, or with spaces, of which a browser shows one where there were several. */
const NOT_EXACT = /[*•]{2}|^[([].*[)\]]$|^(?:-|–|—|n\/a|none)$|\S \S/i;
const HEX = /^(?:0x)?(?:[\da-f]{32,}|[\dA-F]{32,}(?![a-z]))/;
const NUMBER = /\d+(?:[.,’'\u00a0\u202f]\d+)*/g;

/** The numbers of a text, but for the target in `31.62 (target 50.50)`. */
export const numbersIn = (text: string): string[] =>
  text.replace(/(?:\b(?:target|over|under|above|below):?|[<>≤≥]) *[\d.,]*\d/gi, '').match(NUMBER) ?? [];

const distinct = (texts: readonly string[], isGuess?: boolean): Value[] =>
  [...new Set(texts)].filter(Boolean).map((text) => ({ text, isGuess }));

/** The value with what follows it, one piece after another, as where a line was broken. */
const joins = ({ value, more }: Entry): string[] =>
  more.slice(0, MOST_WORDS).map((_, last) => value + more.slice(0, last + 1).join(''));

export function hashIn(entry: Entry): string | undefined {
  const texts = [entry.value, ...joins(entry)].flatMap((text) => [text, text.replace(/\s/g, '')]);
  return texts.map((text) => toHash(text) ?? toHash(HEX.exec(text)?.[0] ?? '')).findLast(Boolean);
}

/** Every place where a seed could start and end, the likeliest first. */
export function seedsIn(entry: Entry): Value[] {
  const { value, written, more } = entry;
  const words = value.split(/(?<=\s)/).slice(0, MOST_WORDS);
  const runs = words.flatMap((_, first) => words.slice(first).map((_, count) => words.slice(first, first + count + 1)));
  const unglued = [/^(.+[\da-z])\p{Lu}\p{Ll}{2,}$/u, /^([!-~]+?)[^!-~]+$/, /^["'“‘«]?(.+?)["'”’».,;]$/].map(
    (pattern) => pattern.exec(value)?.[1] ?? '',
  );
  const isBroken = /^[\da-f]+$/i.test(value + (more[0] ?? ' ')) && value.length >= 16;
  const whole = isBroken ? (joins(entry).findLast((text) => /^[\da-f]+$/i.test(text)) ?? '') : '';
  const texts = [
    whole,
    /^[\da-f]{4,}(?: [\da-f]{4,}){3,}$/i.test(value) ? value.replaceAll(' ', '') : '',
    HEX.exec(value)?.[0] ?? '',
    value,
    written,
    written.trim(),
    ...joins(entry),
    ...more.slice(0, 2),
  ];
  return distinct(
    [...texts, ...runs.map((run) => run.join('').trim()), ...unglued],
    entry.isLoose || SHORTENED.test(value) || NOT_EXACT.test(value),
  );
}

/** The server seed in an entry that hashing has not proved. Words, such as "Not revealed yet", are none. */
export function unprovedSeedIn(entry: Entry): string | undefined {
  const texts = toSeed(entry.value) === undefined ? [] : seedsIn(entry).map(({ text }) => text);
  return SHORTENED.test(entry.value) ? undefined : texts.find((text) => looksRandom(text) && !isWords(text));
}

/** A hex seed of an unusual length may have been selected only in part. */
export const looksCut = (seed: string): boolean => /^[\da-f]{33,63}$/i.test(seed) && seed.length % 8 !== 0;

export function countsIn({ value, more, isLoose }: Entry): Value[] {
  const [word = ''] = value.split(' ');
  if (toNonceText(word)) return [{ text: word, isGuess: isLoose }];
  const numbers = [value.replace(/ (?:of|\/) \d+/, ''), ...more.slice(0, 1)].flatMap(
    (text) => text.match(NUMBER) ?? [],
  );
  const counts = [withoutGrouping(value), ...numbers.map(withoutGrouping)].filter((text) => /^\d+$/.test(text));
  return distinct(counts, isLoose || !/^#?\d/.test(value) || (numbers.length > 1 && more.length === 0));
}

/** `1,234` is read both ways. */
function decimalsOf(text: string): string[] {
  if (text === '00') return ['"00"'];
  if (/^[1-9]\d{0,2},\d{3}$/.test(text)) return [text.replace(',', ''), text.replace(',', '.')];
  try {
    return [String(decimalFromText(text))];
  } catch (error) {
    if (error instanceof InputError) return [text];
    throw error;
  }
}

/** The cards at the start of the entry and of the lines below it. A card after something else is not passed over. */
export function cardsIn({ value, more }: Entry): string {
  const items = splitList([value, ...more].join('\n').replace(/(10|[2-9AJQK])\s+(?=[♣♦♥♠])/g, '$1'));
  const isItem = (item: string): boolean => (readCard(items[0]) ? Boolean(readCard(item)) : /^\d+$/.test(item));
  return items.slice(0, items.findLastIndex(isItem) + 1).join(', ');
}

export function resultsIn(entry: Entry): Value[] {
  const { value, more, isLoose } = entry;
  if (!isResult(value)) return [];
  if (isCards(value)) return [{ text: cardsIn(entry), isGuess: isLoose }];
  if (/^[[{]/.test(value) || /^\p{L}+$/u.test(value))
    return [{ text: value.toLowerCase(), isGuess: isLoose || !/^[[{]/.test(value) }];
  const numbers = numbersIn(value);
  // A list may have a line to each number, and a footer below it. A counter may show its decimals apart.
  const end = more.findIndex((text) => !/^[\d\s,;]+$/.test(text));
  const whole = [value, ...(end < 0 ? more : more.slice(0, end))].join(' ');
  if (/^\d+$/.test(value) && /^[.,]\d+$/.test(more[0] ?? '')) return distinct(decimalsOf(value + more[0]), isLoose);
  const isList = /^\d+(?:(?:[,;]? +|,(?=\d+,))\d+(?:,\d+)*)+$/.test(whole);
  const isPlain = toDraw(value.replace(/^[x×]|\s*[x×%]$/i, '').replace(NUMBER, '1')) !== undefined;
  const texts = [...(isList ? [whole] : []), ...numbers.slice(0, MOST_WORDS).flatMap(decimalsOf)];
  if (isList && whole === value && end !== 0) return distinct([whole], isLoose);
  return distinct(texts, isLoose || !isPlain || texts.length > 1);
}

export const isDeck = (entry: Entry): boolean => cardsIn(entry).split(',').length >= SMALLEST_DECK;
