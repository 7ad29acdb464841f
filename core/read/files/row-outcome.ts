import { isCard } from '../../model/cards';
import { InputError } from '../../model/input-problem';
import { MAX_OUTCOME_ITEMS, Outcome, type Params } from '../../model/values';
import { CANDIDATE_DECKS } from '../../schemes/decks';
import type { Scheme } from '../../schemes/scheme';
import { readCard } from '../cards';
import { parsed } from './row-fields';

/** Spells each card in the one way that schemes know. A card that cannot be read must not count as a wrong card. */
function respell(value: Outcome, ownCards: unknown): Outcome {
  if (typeof value === 'number' || isCard(value)) return value;
  if (typeof value !== 'string') {
    if (Array.isArray(value)) return value.map((item) => respell(item, ownCards)) as Outcome;
    return Object.fromEntries(
      Object.entries(value).map(([seat, cards]) => [seat, respell(cards, ownCards)]),
    ) as Outcome;
  }
  if (Array.isArray(ownCards) && ownCards.includes(value)) return value;
  const card = /^\d+$/.test(value) ? Number(value) : readCard(value);
  if (card === undefined) throw new InputError('bad-card', { value });
  return card;
}

/** Cards written as `{suit, rank}` become text, so that the outcome has the shape of any other. */
function withCardsAsText(value: unknown, depth = 0): unknown {
  if (typeof value !== 'object' || value === null || depth > 3) return value;
  if (Array.isArray(value)) return value.map((item) => withCardsAsText(item, depth + 1));
  const seats = Object.entries(value).map(([seat, cards]) => [seat, withCardsAsText(cards, depth + 1)]);
  return readCard(value) ?? Object.fromEntries(seats);
}

/** Every operator's words, such as `heads`, are in lower case. */
const inLowerCase = (item: unknown): unknown => (typeof item === 'string' ? item.toLowerCase() : item);

export function outcomeOf(value: unknown, scheme: Scheme | undefined, params: Params | undefined): Outcome | undefined {
  const view = scheme?.view;
  // A program that worked in doubles may write 28.07 as 28.070000000000004.
  if (Number.isFinite(value) && !Number.isInteger(value)) return Number(Number(value).toPrecision(15));
  if (view !== 'cards' && view !== 'hands' && view !== undefined) {
    const hasWords = Array.isArray(value) && !scheme?.id.startsWith('own/');
    return parsed(Outcome, 'outcome', hasWords ? value.map(inLowerCase) : value);
  }
  const outcome = parsed(Outcome, 'outcome', withCardsAsText(value));
  if (view !== undefined) return outcome === undefined ? undefined : respell(outcome, params?.deck);
  const allCards = Array.isArray(outcome) && outcome.every((item) => typeof item === 'string' && readCard(item));
  return allCards ? respell(outcome, params?.deck) : outcome;
}

export function checkDeckSize(size: unknown): void {
  if (size !== undefined && !(Number.isInteger(Number(size)) && Number(size) >= 2 && Number(size) <= MAX_OUTCOME_ITEMS))
    throw new InputError('bad-field', { field: 'deckSize', value: String(size) });
}

/** Half a deck, as in war. A longer list is a deck that has lost cards. */
const LARGEST_HAND = 26;
const DECK_SIZES = new Set(Object.values(CANDIDATE_DECKS).map(({ length }) => length));

/** Under a scheme that shuffles a whole deck, fewer cards than a deck has are a hand, whose places are to be found. */
export function isHand(outcome: Outcome | undefined, scheme: Scheme | undefined, params: Params | undefined): boolean {
  if (!Array.isArray(outcome) || outcome.length > LARGEST_HAND || DECK_SIZES.has(outcome.length)) return false;
  const shufflesDeck = scheme?.params.some(({ name }) => name === 'deckSize') === true;
  return shufflesDeck && params?.deck === undefined && outcome.length > 0 && outcome.every(isCard);
}
