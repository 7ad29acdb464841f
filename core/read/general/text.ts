import { parseQuery } from '../../decode/body';
import { cuesOf } from './cues';
import { type Field, labelOf } from './labels';

export type Pair = readonly [label: string, value: string];

const UNSHOWN: readonly (Field | undefined)[] = [undefined, 'type', 'status', 'person', 'value', 'id'];
const LISTS: readonly (Field | undefined)[] = ['deck', 'cards', 'hand'];
const LONGEST_LINE = 20_000;

/** Whether the text, as people see it, names a fairness value. */
export const isLabel = (text: string): boolean => text.length <= 80 && !UNSHOWN.includes(labelOf(text).field);

/** The longest run of words at the end of the text that is a label. */
function labelAtEnd(text: string): string | undefined {
  const tail = text.slice(-80).replace(/.*[|·•;]/, '');
  for (const { index } of tail.matchAll(/(?<![^\s|·•,;])\p{L}/gu)) {
    const label = tail.slice(index);
    // "Password hash" is not "hash": a bare word counts only where no other word leads up to it.
    const qualified = /(?:^|\s)\p{L}+ $/u.test(tail.slice(0, index)) && !/\s/.test(label.trim());
    if (isLabel(label) && !(qualified && /^(?:hash|seed|commit|version|result|number)$/i.test(label.trim())))
      return label;
  }
  return undefined;
}

/** `Server seed abc123` or `Hand 2`: with no colon, only a value that holds a digit is taken for one. */
function pairsWithoutColon(line: string): Pair[] {
  const pairs: Pair[] = [];
  let from = 0;
  for (const { 0: value, index } of line.matchAll(/(?<=\s)(?!sha-?\d)#?[\w-]*\d(?:[\w-]|\.(?=\w)|…|\.{3})*/gi)) {
    const label = labelAtEnd(line.slice(from, index));
    // In a sentence, "shuffle v1" or "hand 2" states nothing about this game.
    const before = line.slice(from, index - (label?.length ?? 0));
    const alone =
      /(?:^|[|·•,;—–(-])\s*$/.test(before) && /^(?:\s*(?:$|[|·•—–)/-])| of \d)/.test(line.slice(index + value.length));
    const stated = label && cuesOf(label).fair ? value.length > (alone ? 7 : 31) : alone || value.length > 31;
    if (label && stated) pairs.push([label.trim(), value]);
    from = index + value.length;
  }
  return pairs;
}

/** The labelled values in one run of text, such as `Client seed: abc · Nonce: 3`. */
export function pairsInLine(line: string): Pair[] {
  if (line.length > LONGEST_LINE) return [];
  const marks: { label: string; start: number; end: number }[] = [];
  let from = 0;
  for (const { 0: mark, index } of line.matchAll(/[:=：\t] ?/g)) {
    const label = labelAtEnd(line.slice(from, index));
    // A label in the middle of a word is part of a value, as in `client:nonce:0`.
    if (label && (marks.length === 0 || index - label.length > from)) {
      marks.push({ label, start: index - label.length, end: index + mark.length });
    }
    from = index + mark.length;
  }
  if (marks.length === 0) return pairsWithoutColon(line);
  const pairs = marks.map(({ label, end }, place): Pair => {
    const next = marks[place + 1];
    // What follows a long hex value is a full stop, a tick or a button's caption.
    const value = line
      .slice(end, next?.start)
      .trimStart()
      .replace(/^((?:0x)?[\da-f]{32,})(?:[.,;)]$|[.,;]?\s+(?![\da-f]{8})\S.*)/i, '$1');
    return [label.trim(), next ? value.replace(/[\s|·•,;—–]+$|\s-\s+$|\.\s+$/, '') : value];
  });
  return [...pairsWithoutColon(line.slice(0, marks[0]?.start)), ...pairs];
}

/** Whether text that follows a label is the next label. A player's seed may well be `my-client-seed`. */
export const beginsLabel = (text: string): boolean =>
  (isLabel(text) && /^\s*[A-Z]|:$/.test(text)) || pairsInLine(text).length > 0;

function pairsInLines(lines: readonly string[]): Pair[] {
  return lines.flatMap((line, place): Pair[] => {
    const query = /^\s*(?:https?:\/\/\S*?)?[?#](\S*=\S*)\s*$/.exec(line)?.[1];
    if (query) return Object.entries(parseQuery(query.replace(/^[^=]*\?/, '')));
    const pairs = pairsInLine(line);
    const isValue = isLabel(lines[place - 1] ?? '') && !beginsLabel(line);
    const label = pairs.at(-1)?.[1] === '' ? pairs.pop()?.[0] : pairs.length === 0 && isLabel(line) && !isValue && line;
    if (!label) return pairs.length || line.length > 40 ? pairs : [[line, '']];
    // The label stands alone, so its value is on the lines below.
    const rest = lines.slice(place + 1, place + (LISTS.includes(labelOf(label).field) ? 433 : 2));
    const end = rest.findIndex(beginsLabel);
    return [...pairs, [label, rest.slice(0, end < 0 ? undefined : end).join('\n')]];
  });
}

/** Labelled values in order as objects: a label that comes again, or a heading such as "Previous", starts another. */
export function groupPairs(pairs: readonly Pair[]): Record<string, unknown>[] {
  const groups: Record<string, unknown>[] = [];
  let group: Record<string, string> | undefined;
  let [heading, seen] = ['', new Set<string>()];
  for (const [label, value] of pairs) {
    const { field, tense, cues } = labelOf(label);
    if (value === '') {
      const startsSection = cues.previous || cues.next || cues.past || /^\W*(?:active|current)\b/i.test(label);
      if (startsSection && !field) [heading, group] = [label, undefined];
      continue;
    }
    const name = field ? `${tense === 'active' ? undefined : tense} ${field}` : label;
    if (!group || seen.has(name)) {
      [group, seen] = [{}, new Set()];
      groups.push(heading ? { [heading]: group } : group);
    }
    seen.add(name);
    group[label] = value;
  }
  return groups;
}

/** Labelled values as a value that reads like JSON. */
export function valueOfPairs(pairs: readonly Pair[]): unknown {
  const [first, ...rest] = groupPairs(pairs);
  return rest.length ? { ...first, '': rest } : first;
}

/** The same for labelled lines and links. */
export const parseText = (text: string): unknown =>
  valueOfPairs(pairsInLines(text.split(/\r\n?|\n/).filter((line) => line.trim())));
