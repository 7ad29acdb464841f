import { isCard } from '../model/cards';
import { InputError } from '../model/input-problem';
import { readCard, splitList } from '../sites/cards';
import { parseJson } from '../sites/general/body';
import { MAX_DEPTH } from '../sites/limits';

/** The smallest deck that SuitedGames deals, Euchre's. */
export const SMALLEST_DECK = 24;

const nameOf = (item: unknown): string => (typeof item === 'object' && item !== null ? '{…}' : String(item));

/** Whether the list is long and of cards. One that is mostly cards is refused. */
function isDeck(list: unknown): boolean {
  if (!Array.isArray(list) || list.length < SMALLEST_DECK) return false;
  const strangers = list.filter((item) => !isCard(item) && readCard(item) === undefined);
  if (strangers.length >= list.length / 2) return list.every((item) => typeof item === 'number');
  if (strangers.length > 0) throw new InputError('bad-card', { value: nameOf(strangers[0]) });
  return true;
}

/** The reader of sites passes over what it cannot read. In a file, that would let a damaged hand go unchecked. */
export function refuseDamagedDecks(root: unknown, roundsRead: number): void {
  const counts = new Map<string, number>();
  const deckKeys = new Set<string>();

  function visit(given: unknown, key: string, depth: number): void {
    const value = typeof given === 'string' && /^\s*[[{]/.test(given) ? (parseJson(given) ?? given) : given;
    const holdsDeck = isDeck(typeof value === 'string' && value.length > 2 * SMALLEST_DECK ? splitList(value) : value);
    if (/deck/i.test(key)) {
      counts.set(key, (counts.get(key) ?? 0) + 1);
      if (holdsDeck) deckKeys.add(key);
    }
    if (holdsDeck || typeof value !== 'object' || value === null || depth > MAX_DEPTH) return;
    for (const [name, item] of Object.entries(value)) visit(item, name, depth + 1);
  }

  visit(root, '', 0);
  const field = [...deckKeys].find((key) => (counts.get(key) ?? 0) > roundsRead);
  // With no round at all, the audit says so itself.
  if (field !== undefined && roundsRead > 0) throw new InputError('deck-unread', { field });
}
