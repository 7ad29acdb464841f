import type { LooseString } from '../../model/reading';
import { cuesOf } from '../general/cues';
import { looksRandom } from '../general/scalars';
import { runsOf } from './labelled';
import { ancestorsOf, isField, namesOf } from './nodes';
import { completed } from './values';

const LONG_HEX = /[\da-f]{32}/i;
const DECK_SHAPE = /^\[?(?:\S{1,5}[ ,;|]\s*){23}/;

/** Whether text may be, or end in, a seed, a hash or a deck that no known word labels. */
export function mayBeValue(text: string): boolean {
  const value = text.slice(text.lastIndexOf(': ') + 1).trim();
  return (
    LONG_HEX.test(text) || DECK_SHAPE.test(value) || (value.length >= 8 && value.length <= 256 && looksRandom(value))
  );
}

/** A term that names the element, else its id, else its place. Any other text nearby might be a person's name. */
function placeOf(element: Element): string {
  const lineage = [element, ...ancestorsOf(element, 2)];
  const term = lineage
    .map((each) => (isField(each) && each.labels?.[0]) || each.previousElementSibling)
    .find((before) => before && (before.matches('dt,th,label') || /^.{1,40}[:：]\s*$/.test(before.textContent)));
  // A table's rows are all of one kind, and move down as it grows.
  const position = (each: Element): string =>
    (each.localName === 'tr' && 'tr') ||
    each.id ||
    `${each.localName}${[...(each.parentElement?.children ?? [])].slice(0, 20).indexOf(each)}`;
  return term?.textContent.trim() || element.id || lineage.map(position).join('<');
}

/** The element's unexplained values, each with a name for its place that stays the same from game to game. */
export function readUnlabelled(element: Element): LooseString[] {
  if ([element, ...ancestorsOf(element, 1)].some((each) => cuesOf(namesOf(each).join(' ')).private)) return [];
  const texts = isField(element) ? [element.value] : runsOf(element).map(({ text }) => text.trim());
  const found = texts.flatMap((text, at): [string, string][] => {
    const inline = [
      ...text
        .slice(0, 2000)
        .matchAll(/([^:：·|,\n]{1,40})[:：]\s*([^\s·|,]{4,256})(?=$|\s*[·|,\n]|\s+\S+[:：]|\s\p{L})/gu),
    ];
    if (DECK_SHAPE.test(text.slice(text.lastIndexOf(': ') + 1).trim()))
      return [['deck', text.slice(text.lastIndexOf(': ') + 1).trim()]];
    if (inline.length) return inline.map(([, label = '', value = '']) => [label.trim(), value]);
    const label = /^([^:：]{1,40})[:：]$/.exec(texts[at - 1] ?? '')?.[1];
    if (label && !/\s/.test(text)) return [[label.trim(), text]];
    const words = /\s/.test(text) ? text.split(/\s+/).filter((word) => LONG_HEX.test(word)) : [text];
    return words
      .slice(0, 4)
      .map((word, place) => [placeOf(element) + "'".repeat(place), completed('hash', word, element).text]);
  });
  return found
    .filter(
      ([where, text]) =>
        text && !cuesOf(where).private && !/@|\/\//.test(text) && (where === 'deck' || text.length <= 256),
    )
    .map(([where, text]) => ({
      text,
      where: where === 'deck' ? where : `screen/${where.replace(/\d{2,}/g, '*').slice(0, 100)}`,
    }));
}
