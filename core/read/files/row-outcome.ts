import { isCard } from '../../model/cards';
import { InputError } from '../../model/input-problem';
import { Outcome, type Params } from '../../model/values';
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
