import type { Vocabulary } from '../wire';
import { type Element, type Node, textOf } from './markup';

const FACE_DOWN = /face.?down|(?<!overflow-)\b(?:back|hidden|covered)\b|card.?back/i;
const IN_WORDS = /\b\w{1,5} of (?:club|diamond|heart|spade)s\b/i;
/** The elements within one card: its corners and its pips. */
const MOST_PARTS = 4;

const hasCardClass = (node: Node): boolean => typeof node !== 'string' && /card/i.test(node.attributes.class ?? '');

/** Whether the element is the back of a card, whatever it may hold. */
export const isFaceDown = (element: Element): boolean =>
  (hasCardClass(element) || 'data-card' in element.attributes) &&
  (FACE_DOWN.test(element.attributes.class ?? '') || 'hidden' in element.attributes);

function spellingsOf(element: Element): unknown[] {
  const { name, attributes, children } = element;
  const isCard = hasCardClass(element);
  const rank = attributes['data-rank'] ?? attributes['data-value'];
  const spellings: unknown[] = rank && attributes['data-suit'] ? [{ rank, suit: attributes['data-suit'] }] : [];
  for (const [key, value = ''] of Object.entries(attributes)) {
    const names = /^(?:aria-label|alt|title|data-(?:card|code))/.test(key) || (isCard && key.startsWith('data-'));
    if (names && value.length <= 80) spellings.push(IN_WORDS.exec(value)?.[0] ?? value);
  }
  if (name === 'img' && /card/i.test(`${attributes.src} ${attributes.class}`))
    spellings.push(/([^/]{2,20})\.\w+$/.exec(attributes.src?.slice(-40) ?? '')?.[1]);
  const parts = children.filter((child) => typeof child !== 'string');
  const isSmall = parts.length <= (isCard ? MOST_PARTS : 0) && parts.every((part) => part.children.length < 2);
  const text = isSmall ? textOf(element).replace(/\s+/g, ' ').trim() : '';
  if (text.length < 20 && (isCard || /[♣♦♥♠]|^(?:10|[2-9ATJQK])[CDHS]$/.test(text))) spellings.push(text);
  return spellings;
}

/** The card that an element stands for, as the markup spells it. A number is a place in the unshuffled deck. */
export function cardOf(element: Element, { readCard }: Vocabulary): unknown {
  const index = element.attributes['data-card'] ?? '';
  return (
    spellingsOf(element).find((spelling) => readCard(spelling)) ?? (/^\d\d?$/.test(index) ? Number(index) : undefined)
  );
}
