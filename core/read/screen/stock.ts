import { wordsOf } from '../general/cues';
import { namesOf } from './nodes';

const STOCK_WORD = /stock|talon|deck|draw.?pile/i;
const STOCK = '(?:stock|talon|deck|draw pile)';
const CARDS = '(?: ?(?:cards?|left|remaining|count|pile|in|the))*';
/** "Stock: 24", "Cards left in the deck: 24" or "24 cards in stock", but not "Deck 2" or "5 deals left". */
const STATED = new RegExp(`^${CARDS} ?${STOCK}${CARDS} (\\d{1,3})${CARDS}$|^(\\d{1,3})${CARDS} in (?:the )?${STOCK}$`);
const BARE = new RegExp(`^(\\d{1,3})${CARDS}$`);

export function mayCountStock(element: Element, texts: readonly string[]): boolean {
  return [...texts, ...(element.hasAttributes() ? namesOf(element) : [])].some(
    (text) => text.length < 60 && STOCK_WORD.test(text),
  );
}

function countIn(element: Element): string | undefined {
  if (element.childElementCount > 60 || !element.checkVisibility()) return undefined;
  const own = element.textContent.slice(0, 60);
  const texts = [
    element.getAttribute('aria-label') ?? '',
    own,
    `${own} ${element.nextSibling?.textContent?.slice(0, 20)}`,
  ];
  const stated = texts.map((text) => !/^\s*deck #?\d+\s*$/i.test(text) && STATED.exec(wordsOf(text))).find(Boolean);
  if (stated) return stated[1] ?? stated[2];
  if (!namesOf(element).some((name) => /stock|talon|draw.?pile|deck.?(?:count|left)/i.test(name))) return undefined;
  return BARE.exec(element.getAttribute('data-count') ?? wordsOf(own))?.[1];
}

/** How many cards the page says are left in the stock, unless it says different things. */
export function stockCount(elements: ReadonlySet<Element>): number | undefined {
  const [count, other] = new Set([...elements].flatMap((element) => countIn(element) ?? []));
  return count === undefined || other !== undefined ? undefined : Number(count);
}
