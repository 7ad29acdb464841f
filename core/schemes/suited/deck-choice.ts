import { isNearlyStandard, STANDARD_DECK } from '../../model/cards';
import { MAX_OUTCOME_ITEMS } from '../../model/values';
import { CANDIDATE_DECKS } from '../decks';
import type { Item } from '../parts/game';
import { countFrom } from '../parts/shuffles';
import { numberOf, wholeOf } from '../parts/values';
import type { Played } from '../scheme';

/** Which unshuffled deck a round was dealt from. */
export interface DeckChoice {
  /** Absent where it must be one of the candidates, or there is none. */
  readonly deck?: readonly Item[];
  /** False where the deck is a guess, so that a difference may be our own. */
  readonly certain: boolean;
  /** Names in {@link CANDIDATE_DECKS}. */
  readonly candidates: readonly string[];
}

const UNKNOWN: DeckChoice = { certain: false, candidates: [] };
const known = (deck: readonly Item[], certain = true): DeckChoice => ({ deck, certain, candidates: [] });
const STANDARD = known(STANDARD_DECK);
const STANDARD_INDICES = known(countFrom(0, STANDARD_DECK.length));

function indices(size: number, certain = true): DeckChoice {
  return size === STANDARD_DECK.length && certain ? STANDARD_INDICES : known(countFrom(0, size), certain);
}

function candidates(fits: (size: number) => boolean): DeckChoice {
  const names = Object.entries(CANDIDATE_DECKS).flatMap(([name, deck]) => (fits(deck.length) ? [name] : []));
  return { certain: false, candidates: names };
}

export function chooseDeck({ params, outcome, open }: Played): DeckChoice {
  if (params?.deck !== undefined)
    return Array.isArray(params.deck) && params.deck.length > 1 ? known(params.deck) : UNKNOWN;
  const shown = Array.isArray(outcome) && outcome.length > 0 ? outcome : undefined;
  const asCards = shown !== undefined && Number.isNaN(numberOf(shown[0]));
  if (params?.deckSize !== undefined) {
    const size = wholeOf(params.deckSize, 2, MAX_OUTCOME_ITEMS);
    if (!size) return UNKNOWN;
    if (!asCards) return indices(size);
    return size === STANDARD_DECK.length ? STANDARD : candidates((other) => other === size);
  }
  if (!shown) return STANDARD;
  const { length } = shown;
  if (length === STANDARD_DECK.length) return asCards ? STANDARD : STANDARD_INDICES;
  if (asCards && open) return candidates((size) => size >= length);
  if (asCards)
    return candidates((size) => size === length || (size === STANDARD_DECK.length && isNearlyStandard(length)));
  if (open) return indices(STANDARD_DECK.length, false);
  // An index beyond the list's length shows that it is a hand from some larger deck.
  return length > 1 ? indices(length, !shown.some((index) => numberOf(index) > length)) : UNKNOWN;
}
