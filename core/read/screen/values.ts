import { toHash } from '../../model/plain';
import { labelOf } from '../general/labels';
import { beginsLabel, isLabel } from '../general/text';
import { type Field, isElement, isOrnament, isText, piecesOf, runFrom } from './nodes';

/** A value on the page, and the node that holds it. */
export interface Shown {
  readonly label: string;
  readonly text: string;
  readonly node: Node;
  readonly field?: Field;
}

const SHORTENED = /^(.*?)\s*(?:…|\.{3})\s*(.*)$/;
const FILLER = /^[\s:=：?ⓘ*–-]*$/;
const MAX_CLIMB = 3;

/** The whole of a shortened value, from an attribute of its element, of one inside it, or of the copy button beside it. */
function wholeOf(text: string, node: Node): string | undefined {
  const [, start = text, end = ''] = SHORTENED.exec(text) ?? [];
  const element = isElement(node) ? node : node.parentElement;
  if (!element || start.length < 4) return undefined;
  const holders = [
    element,
    ...[...element.querySelectorAll('*')].slice(0, 8),
    element.nextElementSibling,
    element.parentElement,
  ];
  return holders
    .flatMap((holder) => [...(holder?.attributes ?? [])])
    .filter(({ name }) => /^(?:title|aria-label|value|data-)/.test(name))
    .flatMap(({ value }) => value.split(/\s/))
    .find(
      (value) => value.length > text.length && value.startsWith(start) && value.endsWith(end) && !SHORTENED.test(value),
    );
}

export function completed(label: string, text: string, node: Node, field?: Field): Shown {
  return {
    label,
    node,
    field,
    text: (labelOf(label).cues.fair || /hash/i.test(label) ? wholeOf(text, node) : undefined) ?? text,
  };
}

/** What a node holds, as the value of this label. */
export function valueIn(label: string, node: Node): Shown | undefined {
  const pieces = piecesOf(node);
  const texts = pieces.filter((piece) => typeof piece === 'string');
  // Text that runs on from its label may begin with the colon, and end at the next separator or a remark.
  const first = (texts[0] ?? '').replace(/^[:：]\s*|\s+[·|•(✓✔].*|\s*[,;]$/gs, '');
  if (beginsLabel(first)) return undefined;
  const field = pieces.find((piece) => typeof piece !== 'string');
  if (field) return completed(label, field.value, field, field);
  if (/^(?:deck|cards|hand)$/.test(labelOf(label).field ?? '')) return { label, node, text: texts.join(',') };
  // Long values are often broken into groups, or cut in the middle by an element of their own.
  const joined = texts.join('').replace(/[\s\u200b]/g, '');
  const whole = toHash(joined) || /^[\da-f]{16,}$|^[\da-fx]+(?:…|\.{3})[\da-f]*$/i.test(joined);
  return completed(label, whole && !toHash(first) ? joined : first, node);
}

/** The node after this one that can hold its value: a sibling, or the sibling of a wrapper that holds only the label. */
export function nodeAfter(node: Node, climbed = 0): Node | undefined {
  for (let next = node.nextSibling; next; next = next.nextSibling) {
    const filler = isText(next) ? FILLER.test(runFrom(next).text) : !isElement(next) || isOrnament(next);
    if (!filler && !(isElement(next) && /^\s*[:?ⓘ]\s*$/.test(next.childElementCount ? '' : next.textContent)))
      return next;
  }
  const parent = node.parentElement;
  if (!parent || climbed >= MAX_CLIMB || parent.matches('body,tr,dd,li,section,dl')) return undefined;
  const labels = piecesOf(parent).filter((piece) => typeof piece !== 'string' || !FILLER.test(piece));
  return labels.length <= 1 || isLabel(labels.join(' ')) ? nodeAfter(parent, climbed + 1) : undefined;
}
