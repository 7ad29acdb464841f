import { parseJson } from '../../decode/body';
import { isCard } from '../../model/cards';
import { InputError } from '../../model/input-problem';
import { MAX_DEPTH } from '../../model/message-limits';
import { readCard, splitList } from '../cards';
import { readDeck, readResizedDeck } from '../decks';

/** The smallest deck that SuitedGames deals, Euchre's. */
export const SMALLEST_DECK = 24;

const nameOf = (item: unknown): string => (typeof item === 'object' && item !== null ? '{…}' : String(item));

/** Whether the list is long and of cards. One that is mostly cards is refused. */
function isLongCardList(list: unknown): list is unknown[] {
  if (!Array.isArray(list) || list.length < SMALLEST_DECK) return false;
  const strangers = list.filter((item) => !isCard(item) && readCard(item) === undefined);
  if (strangers.length >= list.length / 2) return list.every((item) => /^\d+$/.test(nameOf(item)));
  if (strangers.length > 0) throw new InputError('bad-card', { value: nameOf(strangers[0]) });
  return true;
}

/** Text that holds JSON or a deck, as that value. */
export function unwrapped(value: unknown): unknown {
  if (typeof value !== 'string') return value;
  if (/^\s*[[{]/.test(value)) return parseJson(value) ?? value;
  return value.length > 2 * SMALLEST_DECK ? splitList(value) : value;
}

/** All the values at one place in the items of a list, such as `hands.#.deck`. */
interface Column {
  values: number;
  decks: number;
}

const HANDS_DECK = /(?:hands|deals|rounds)\.#\.deck(?:_?order)?$/i;

/** Refuses an export in which a hand is no deck, though others in its place are. */
export function refuseDamagedDecks(root: unknown, roundsRead: number): void {
  const columns = new Map<string, Column>();

  function visit(given: unknown, path: string, depth: number): void {
    const value = unwrapped(given);
    const isCards = isLongCardList(value);
    if (path.includes('#') && typeof value !== 'number') {
      const column = columns.get(path) ?? { values: 0, decks: 0 };
      columns.set(path, column);
      column.values++;
      if (isCards && (readDeck(value, true) ?? readResizedDeck(value))) column.decks++;
    }
    if (isCards || typeof value !== 'object' || value === null || depth > MAX_DEPTH) return;
    for (const [key, item] of Object.entries(value)) visit(item, `${path}.${key.replace(/\d{1,9}$/, '#')}`, depth + 1);
  }

  visit(root, '', 0);
  // With no round at all, the audit says so itself.
  if (roundsRead === 0) return;
  for (const [path, { values, decks }] of columns) {
    if (decks < values && (decks > 0 || HANDS_DECK.test(path))) {
      throw new InputError('deck-unread', { field: path.split('.').findLast((key) => key !== '#') });
    }
  }
}
