import type { StatedRound } from '../../model/reading';
import { readCard, readCards } from '../cards';
import { isShuffledDeck, readHand } from '../decks';
import { cuesOf, wordsOf } from '../general/cues';
import { remembered } from '../recent';
import { ancestorsOf, inPageOrder, namesOf } from './nodes';

type Zone = 'own' | 'hand' | 'tableau' | 'pile' | 'deck' | 'other' | '';

/** So many piles without a name are a tableau; fewer may be a stock and its discards. */
const TABLEAU_PILES = 7;
const FACE_DOWN = /face.?down|\b(?:card.?)?back\b|\bhidden\b|\bcovered\b|face.?up\W+false|face\W+down/i;
const CARD_IN_TEXT = /\b\w{1,5} of (?:club|diamond|heart|spade)s\b/i;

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

const zoneNamed = remembered((name): Zone => {
  const [words, cues] = [wordsOf(name), cuesOf(name)];
  if (/tableau|cascade/.test(words)) return 'tableau';
  if (cues.pile && /^(?:(?:pile|column|stack|cards?|\d+) ?)+$/.test(words)) return 'pile';
  if (cues.past || cues.previous || cues.pile || /\b(?:north|east|west|other|rules|help|logo)\b/.test(words))
    return 'other';
  if (cues.theirs && !/\bboard\b/.test(words)) return 'other';
  if (/\b(?:your?|my|own|south|hero)\b/.test(words)) return 'own';
  if (/\b(?:hand|player)\b/.test(words)) return 'hand';
  return /\b(?:deck|order|shuffle)\b/.test(words) ? 'deck' : '';
});

function titleOf(holder: Element): string {
  const before = holder.previousElementSibling;
  return [...namesOf(holder), before?.matches('h2,h3,h4,dt') ? before.textContent : ''].join(' ').slice(0, 200);
}

/** The part of the table that a card lies in, and the element that names it. */
function placeOf(ancestors: readonly Element[]): { zone: Zone; holder?: Element } {
  const named = ancestors.slice(0, 5).map((holder) => ({ holder, zone: zoneNamed(titleOf(holder)) }));
  // A pile within the tableau is tableau, and a hand within an opponent's seat is not ours.
  const nearest = named.find(({ zone }) => zone);
  const outer = nearest?.zone === 'hand' ? named.find(({ zone }) => zone === 'other' || zone === 'own') : undefined;
  return named.find(({ zone }) => zone === 'tableau') ?? outer ?? nearest ?? { zone: '', holder: ancestors[1] };
}

function isFaceUp(element: Element): boolean {
  const state = [element, element.parentElement].flatMap((each) => [...(each?.attributes ?? [])]);
  const marks = state.filter(({ name }) => /^(?:class|aria-label|data-)/.test(name));
  const down = marks.some(({ name, value }) =>
    FACE_DOWN.test(value === 'false' && !/up/.test(name) ? '' : `${name} ${value.replace(/overflow-hidden/g, '')}`),
  );
  return !down && element.checkVisibility({ visibilityProperty: true });
}

interface Lying {
  element: Element;
  card: unknown;
  zone: Zone;
  holder?: Element;
}

const cardsOf = (group: readonly Lying[]): string[] =>
  readCards(group.flatMap(({ card }) => (typeof card === 'number' ? (readHand([card, card])?.[0] ?? []) : [card]))) ??
  [];

/** The whole decks in a group of cards: itself, or each of its rows. */
function decksIn(group: readonly Lying[]): StatedRound[] {
  const [first] = group;
  if (!first || first.zone === 'tableau') return [];
  const rows = [...Map.groupBy(group, ({ element }) => element.parentElement).values()];
  if (rows.length > 1 && rows.every((row) => isShuffledDeck(cardsOf(row)))) return rows.flatMap(decksIn);
  const outcome = cardsOf(group);
  if (!isShuffledDeck(outcome)) return [];
  if (first.zone === 'deck') return [{ outcome, labelled: true }];
  // Cards that are spread over several rows, or placed by their style, may not be in the order dealt.
  const inOrder =
    (rows.length === 1 || rows.length === group.length) &&
    !/left|top|transl/.test(first.element.getAttribute('style') ?? '');
  return [inOrder ? { outcome } : { outcome, doubt: 'reading' }];
}

/** Several hands are the players' of one deal, unless each has a deal's number of its own. */
function numberedDeals(hands: readonly Lying[][]): StatedRound[] {
  const numbers = hands.map(
    ([first]) => /\b(?:hand|deal|round) (\d+)\b/.exec(wordsOf(first?.holder ? titleOf(first.holder) : ''))?.[1],
  );
  if (numbers.includes(undefined) || new Set(numbers).size < hands.length) return [];
  return hands.map((hand, place) => ({ outcome: cardsOf(hand), partial: true, hand: Number(numbers[place]) }));
}

/** What the face-up cards show: each whole deck, or else the tableau or the player's own hand. */
export function readTable(elements: ReadonlySet<Element>): StatedRound[] {
  const shown = [...elements]
    .map((element) => ({ element, ancestors: ancestorsOf(element, 6) }))
    .filter(({ element, ancestors }) => !ancestors.some((each) => elements.has(each)) && isFaceUp(element))
    .sort((a, b) => inPageOrder(a.element, b.element))
    .map(({ element, ancestors }): Lying => ({ element, card: cardOf(element), ...placeOf(ancestors) }))
    .filter(({ zone }) => zone !== 'other');
  const groups = [...Map.groupBy(shown, ({ holder }) => holder).values()];
  const decks = groups.flatMap((group) => (group[0]?.zone === 'pile' ? [] : decksIn(group)));
  if (decks.length > 0) return decks;
  for (const zone of ['tableau', 'pile', 'own', 'hand', 'deck', '']) {
    const found = groups.filter((group) => group[0]?.zone === zone);
    if (zone === 'pile' && found.length < TABLEAU_PILES) continue;
    const hands = zone === 'tableau' || zone === 'pile' ? [found.flat()] : found.filter((group) => group.length > 1);
    if (hands.length > 1) return numberedDeals(hands);
    if (hands[0]?.length) return [{ outcome: cardsOf(hands[0]), partial: true }];
  }
  return [];
}
