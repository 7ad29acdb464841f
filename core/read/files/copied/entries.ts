import type { Field, Tense } from '../../general/labels';
import type { Opened } from './opened';
import type { Piece } from './pieces';
import { isCards, isWords, tenseOfHeading } from './vocabulary';

/** A value with the label that stands before it, if one does. */
export interface Entry {
  readonly label: string;
  readonly field?: Field;
  readonly tense?: Tense;
  /** As it was written, and without captions. */
  readonly written: string;
  readonly value: string;
  /** The values that follow it with no label, and may be more of it. */
  readonly more: string[];
  readonly opened?: Opened;
  /** A colon ties it to its label. */
  readonly isMarked?: boolean;
  /** That the label is this value's is only likely. */
  readonly isLoose?: boolean;
}

/** `A number from 0.00 to 100.00` describes a value, and is none. */
function isSentence(text: string): boolean {
  const words = text.split(/\s+/);
  return (
    words.length > 4 &&
    isWords(words[0] ?? '') &&
    words.filter(isWords).length > 3 &&
    words.every(({ length }) => length < 24)
  );
}
const LISTS: readonly unknown[] = ['deck', 'cards'];

/** Labels that were laid out in one column or row, and their values in the next, are put in pairs. */
function interleaved(pieces: readonly Piece[]): { pieces: Piece[]; moved: Set<Piece> } {
  const [result, moved] = [[...pieces], new Set<Piece>()];
  const isNamed = (piece: Piece | undefined): boolean => Boolean(piece?.label?.field && piece.label.field !== 'seed');
  for (let at = 1; at < pieces.length; at++) {
    if (!isNamed(pieces[at - 1]) || pieces[at]?.label || LISTS.includes(pieces[at - 1]?.label?.field)) continue;
    let count = 0;
    while (isNamed(pieces[at - 1 - count]) && pieces[at + count] && !pieces[at + count]?.label) count++;
    const values = pieces.slice(at, at + count);
    if (count < 2 || values.some(({ beside }) => beside)) continue;
    result.splice(
      at - count,
      2 * count,
      ...values.flatMap((value, place) => [pieces[at - count + place] as Piece, value]),
    );
    for (const value of values) moved.add(value);
  }
  return { pieces: result, moved };
}

/** `Panos 0.10`: in words that are not known, the label is all that comes before the value. */
function withOwnLabel(value: string): [label: string, value: string] {
  const words = value.split(/(?<=\s)/);
  const at = isCards(value) ? 0 : words.findIndex((word) => !isWords(word));
  return at < 0 ? [value, ''] : [words.slice(0, at).join('').trim(), words.slice(at).join('')];
}

/** `… 4C 6S 4D Sulje`: what follows a row of cards in any language is a caption. */
function withoutWordsAfterCards(value: string): string {
  if (isCards(value)) return value;
  const cards = value.replace(/(?:\s\p{L}[\p{L}\p{M}]{2,30}){1,4}$/u, '');
  return /\s/.test(cards) && isCards(cards) ? cards : value;
}

/** Ties each value to its label. */
export function entriesOf(given: readonly Piece[], withoutCaptions: (text: string) => string): Entry[] {
  const { pieces, moved } = interleaved(given);
  const entries: Entry[] = [];
  let [waiting, heading]: [Piece | undefined, Tense | undefined] = [undefined, undefined];
  const add = (entry: Omit<Entry, 'more'>): void => {
    entries.push({ ...entry, tense: entry.tense ?? heading, more: [] });
    waiting = undefined;
  };
  const passOver = (): void => {
    if (!waiting) return;
    heading = tenseOfHeading(waiting.text) ?? heading;
    // It may be a client seed, under a label that is not known.
    if (!waiting.label && !isSentence(waiting.text)) add({ label: '', written: waiting.text, value: waiting.text });
    waiting = undefined;
  };
  for (const piece of pieces) {
    const { text: written, opened } = piece;
    const value = opened ? written : withoutWordsAfterCards(withoutCaptions(written));
    // "Seeds" above other words is a tab's caption.
    if (waiting?.label?.field === 'seed' && !waiting.marked && !opened && withOwnLabel(value)[0]) passOver();
    const [label, meaning] = [waiting?.text ?? '', waiting?.label];
    if (piece.label) {
      passOver();
      waiting = piece;
    } else if (opened) add({ label, tense: meaning?.tense, field: opened.field, written, value, opened });
    else if (meaning?.field && isSentence(value) && !piece.beside) continue;
    else if (meaning?.field || waiting?.marked) {
      const isLoose = moved.has(piece) || (piece.beside && !waiting?.marked && isWords(value));
      add({ label, field: meaning?.field, tense: meaning?.tense, written, value, isLoose, isMarked: waiting?.marked });
    } else {
      const [own, rest] = withOwnLabel(value);
      if (own) {
        passOver();
        waiting = { text: own };
      }
      const last = entries.at(-1);
      if (rest && !waiting && last && !last.opened && (last.label || isCards(rest))) last.more.push(rest);
      else if (rest) add({ label: waiting?.text ?? '', written: rest, value: rest });
    }
  }
  passOver();
  return entries;
}
