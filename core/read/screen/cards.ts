import { STANDARD_DECK } from '../../model/cards';
import { readCard, readCards } from '../cards';
import { ancestorsOf, inPageOrder } from './nodes';

const FACE_DOWN = /face.?down|\b(?:back|hidden|covered|down|closed)\b|card.?back|face.?up\W+false/i;
/** These say nothing of which way a card lies: a style, and a pile's count of its face-down cards. */
const NO_MARK = /overflow-hidden|\d+ (?:cards? )?(?:face.?down|hidden)/gi;
const CARD_IN_TEXT = /\b\w{1,5} of (?:club|diamond|heart|spade)s\b/i;

export interface FaceUp {
  readonly element: Element;
  readonly card: string;
  /** What it lies in, from the inside out. */
  readonly lineage: readonly Element[];
}

/** The card that an element stands for, as the page spells it. */
export function cardOf(element: Element): unknown {
  const attribute = (name: string): string => element.getAttribute(name) ?? '';
  const [rank, suit] = [attribute('data-rank') || attribute('data-value'), attribute('data-suit')];
  if (rank && suit && readCard({ rank, suit })) return { rank, suit };
  const isCard = /card/i.test(attribute('class'));
  for (const { name, value } of element.attributes) {
    if (!/^(?:aria-label|alt|title|data-(?:card|code))/.test(name) && !(isCard && name.startsWith('data-'))) continue;
    if (name === 'data-card' && /^\d\d?$/.test(value)) return Number(value);
    const spelled = value.length > 80 ? '' : (CARD_IN_TEXT.exec(value)?.[0] ?? value);
    if (readCard(spelled)) return spelled;
  }
  const text = element.childElementCount <= (isCard ? 3 : 0) ? element.textContent.trim() : '';
  return text.length < 20 && (isCard || /[♣♦♥♠]|^(?:10|[2-9ATJQK])[CDHS]$/.test(text)) && readCard(text)
    ? text
    : undefined;
}

export function isBack(element: Element): boolean {
  const names = element.getAttribute('class') ?? '';
  return /card/i.test(names) && FACE_DOWN.test(names);
}

function isMarkedDown(element: Element, holdsOthers: boolean): boolean {
  return [...element.attributes].some(
    ({ name, value }) =>
      /^(?:class|aria-label|data-)/.test(name) &&
      !(/^(?:false|0)$/.test(value) && !/up/.test(name)) &&
      !(holdsOthers && /^\d+$/.test(value)) &&
      FACE_DOWN.test(`${name} ${value.replace(NO_MARK, '')}`),
  );
}

function isFaceUp(element: Element, [parent, outer]: readonly Element[]): boolean {
  // A card that turns over is often a face within a frame within the element that is marked.
  const marked =
    isMarkedDown(element, false) ||
    (parent && isMarkedDown(parent, parent.childElementCount > 1)) ||
    (outer?.childElementCount === 1 && isMarkedDown(outer, false));
  return !marked && element.checkVisibility({ visibilityProperty: true });
}

/** The cards that the player can see, in page order. */
export function faceUpAmong(elements: ReadonlySet<Element>): FaceUp[] {
  const shown = [...elements].sort(inPageOrder).flatMap((element) => {
    const ancestors = ancestorsOf(element, 8);
    if (ancestors.some((each) => elements.has(each)) || !isFaceUp(element, ancestors)) return [];
    const spelled = cardOf(element);
    const lineage = ancestors.filter((each, place) => place === 0 || !each.matches('body,html'));
    return { element, lineage, spelled: typeof spelled === 'number' ? STANDARD_DECK[spelled] : spelled };
  });
  // Ranks and suits that are numbers can only be read together.
  const cards = readCards(shown.map(({ spelled }) => spelled));
  return shown.flatMap(({ element, lineage, spelled }, place) => {
    const card = cards?.[place] ?? readCard(spelled);
    return card ? { element, lineage, card } : [];
  });
}
