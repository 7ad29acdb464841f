import { parseQuery } from '../../../decode/body';
import type { OpenedSpan } from './opened';
import { isWords, type Meaning, meaningOf } from './vocabulary';

/** A label, a value that hashing has proved, or other text. */
export interface Piece {
  readonly text: string;
  readonly label?: Meaning;
  /** A colon follows the label. */
  readonly marked?: boolean;
  readonly opened?: OpenedSpan;
  /** It is on the line of the piece before it, in the same cell. */
  readonly beside?: boolean;
}

const MARK = /^\s*[:=：] ?/;
const MOST_LABEL_WORDS = 8;
const LONGEST_CELL = 20_000;
/** A label that a value is glued to ends in one of these. */
const GLUED = /^[\p{L} ()-]*?(?:[Ss]eed(?: [Hh]ash| \(\w+\))?|[Hh]ash|Nonce|Result|Roll|Deck)(?=[^\s:=：])/u;
const SEEDS: readonly unknown[] = ['serverSeed', 'clientSeed'];

/** The longest label at the start of the text. */
function labelAtStart(text: string): string | undefined {
  const ends = [...text.slice(0, 80).matchAll(/(?<=\S)(?:[\s:=：#]|$)|(?<=[^\p{ASCII}\p{sc=Latn}])(?=\w)/gu)];
  const labels = ends.slice(0, MOST_LABEL_WORDS).map(({ index }) => text.slice(0, index));
  return [GLUED.exec(text)?.[0] ?? '', ...labels]
    .filter((label) => !/[^\p{L}\d)）]$/u.test(label) && meaningOf(label))
    .sort((a, b) => b.length - a.length)[0];
}

/** Whether a label that starts after `before` is one, and not words of a value or a sentence. */
function standsAsLabel(before: string, label: string, after: string, awaitsValue: boolean): boolean {
  const lead = before.trim();
  // "Password hash" is not "hash", and `nonce:0` may be a client seed.
  if (MARK.test(after))
    return lead
      ? !isWords(lead) || /\s/.test(label) || /^\p{Lu}/u.test(label)
      : !awaitsValue || /^\S(?:\s|$)/.test(after);
  const isCapital = !/^\p{Ll}/u.test(label);
  if (lead) return isCapital && !isWords(lead) && !isWords(after.trim().split(/\s/)[0] || '0');
  if (!after.trim()) return isCapital || !awaitsValue;
  if (awaitsValue && !(isCapital && /\s/.test(label + after))) return false;
  // "Roll Over 50.50" is a target.
  return SEEDS.includes(meaningOf(label)?.field) || !isWords(after.trim().split(/\s/)[0] ?? '');
}

/** Splits one cell into labels and values. `awaitsValue`: the piece before it is a label. */
function splitCell(cell: string, awaitsValue: boolean): Piece[] {
  const query = /^\s*(?:https?:\/\/\S*?)?[?#](\S*=\S*)\s*$/.exec(cell)?.[1];
  if (query)
    return Object.entries(parseQuery(query.replace(/^[^=]*\?/, ''))).flatMap(([key, text]) => [
      { text: key, label: meaningOf(key) ?? {}, marked: true },
      { text, beside: true },
    ]);
  const pieces: Piece[] = [];
  const addText = (text: string): unknown => text.trim() && pieces.push({ text, beside: pieces.length > 0 });
  let from = 0;
  for (const { index } of cell.length > LONGEST_CELL ? [] : cell.matchAll(/(?<![^\s,;])\p{L}/gu)) {
    if (index < from) continue;
    const rest = cell.slice(index);
    // In one paragraph, a label that is not known starts with a capital, after a value that is no word.
    const lead = cell.slice(from, index).trim();
    const mayStart = lead ? from > 0 && !isWords(lead) && !/^\p{Ll}/u.test(rest) : from === 0;
    const unknown = mayStart ? /^[^\d:=：]{2,40}(?=:\s|:$|：)/u.exec(rest)?.[0] : undefined;
    const known = labelAtStart(rest);
    const isKnown =
      known !== undefined &&
      standsAsLabel(cell.slice(from, index), known, rest.slice(known.length), from > 0 || awaitsValue);
    const label = isKnown ? known : unknown;
    if (label === undefined) continue;
    addText(cell.slice(from, index).replace(/[\s,;—–]+$|\s-\s+$|\.\s+$/, ''));
    const mark = MARK.exec(rest.slice(label.length))?.[0];
    pieces.push({ text: label, label: (isKnown && meaningOf(label)) || {}, marked: mark !== undefined });
    from = index + label.length + (mark?.length ?? 0);
  }
  addText(cell.slice(from).trimStart());
  return pieces;
}

/** A bar or a dot parts cells, unless what follows can only be more of a seed. */
const SEPARATOR = /\t|\s[|·•]\s(?=[^|·•]{0,60}(?:[:：\d]|\p{Lu}))/u;
const PROVED = /\0(\d+)\0/;

/** The cells of each line. A row under a header gets the header's labels. */
function cellsOf(text: string): string[] {
  let header: string[] | undefined;
  return text.split(/\r\n?|\n/).flatMap((line) => {
    const cells = line.split(SEPARATOR).filter((cell) => cell.trim());
    const labels = cells.filter((cell) => meaningOf(cell.trim()));
    if (labels.length >= 2 && cells.every(isWords) && !cells.some((cell) => /^\s*\p{Ll}.*\s/u.test(cell))) {
      header = cells;
      return [];
    }
    if (cells.length > 0 && (labels.length > 0 || cells.length < (header?.length ?? 0))) header = undefined;
    return cells.flatMap((cell, column) => (header?.[column] ? [`${header[column].trim()}:`, cell] : cell));
  });
}

/** The text as labels and values, in order. */
export function piecesOf(
  text: string,
  opened: readonly OpenedSpan[],
  withoutCaptions: (text: string) => string,
): Piece[] {
  const marked = opened.reduceRight(
    (all, { start, end }, at) => `${all.slice(0, start)}\0${at}\0${all.slice(end)}`,
    text,
  );
  const pieces: Piece[] = [];
  for (const cell of cellsOf(marked)) {
    for (const [at, part] of cell.split(PROVED).entries()) {
      const span = at % 2 === 1 ? opened[Number(part)] : undefined;
      const bare = withoutCaptions(part);
      if (span) pieces.push({ text: span.field === 'serverSeed' ? span.seed : span.hash, opened: span });
      else if (/[\p{L}\d]/u.test(bare) || (bare && at === 0 && part === cell)) {
        const last = pieces.at(-1);
        // "Change client seed" is a button, and `Client seed Copy` a label beside one.
        const isButton = !part.trim().startsWith(bare) && isWords(bare) && /^\p{Ll}/u.test(bare) && meaningOf(bare);
        const parts = isButton ? [] : splitCell(meaningOf(bare) ? bare : part, last?.label !== undefined);
        pieces.push(...parts.filter((piece) => piece.label || withoutCaptions(piece.text)));
      }
    }
  }
  return pieces;
}
