import { isCard } from '../model/cards';
import { InputError } from '../model/input-problem';
import { readCard, splitList } from '../sites/cards';
import { MAX_DEPTH } from '../sites/limits';

/** The smallest deck that SuitedGames deals, Euchre's. */
export const SMALLEST_DECK = 24;

/** The reader of sites passes over a list of cards with a stranger in it. In a file, that would hide a whole hand. */
export function refuseDamagedDecks(value: unknown, depth = 0): void {
  const list = typeof value === 'string' && value.length > 2 * SMALLEST_DECK ? splitList(value) : value;
  if (typeof list !== 'object' || list === null || depth > MAX_DEPTH) return;
  if (Array.isArray(list) && list.length >= SMALLEST_DECK) {
    const strangers = list.filter((item) => !isCard(item) && readCard(item) === undefined);
    if (strangers.length === 0) return;
    if (strangers.length < list.length / 2) throw new InputError('bad-card', { value: nameOf(strangers[0]) });
  }
  if (list === value) for (const item of Object.values(list)) refuseDamagedDecks(item, depth + 1);
}

const nameOf = (item: unknown): string => (typeof item === 'object' && item !== null ? '{…}' : String(item));
