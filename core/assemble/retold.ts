import type { StatedRound, Statement } from '../model/reading';
import type { SeriesState } from '../model/site-state';
import type { Filing } from './filing';

/** So many cards do not come twice in one order, under one game's id, by chance. */
const FEWEST_ITEMS = 5;

function itemsOf({ outcome, cards }: Pick<StatedRound, 'outcome' | 'cards'>): string[] {
  const items = outcome ?? cards?.zones.flatMap(({ piles }) => piles.flat());
  return Array.isArray(items) && items.length >= FEWEST_ITEMS && new Set(items).size > 2 ? [String(items)] : [];
}

/**
 * Notes a hash that takes over a game which was left half played: after a reload, `GET /games/7` gives the hand that was
 * dealt, under a new hash. The id alone would not show it, since that may be a catalogue number.
 */
export async function noteRetold(
  filing: Filing,
  { gameId, rounds = [] }: Statement,
  old: SeriesState,
  state: SeriesState,
): Promise<void> {
  const retold = new Set(rounds.flatMap(itemsOf));
  if (retold.size === 0 || gameId === undefined || !old.commitment || old.revealed) return;
  const events = await filing.transaction.events(old);
  if (events.some((event) => event.kind === 'round' && itemsOf(event).some((items) => retold.has(items))))
    filing.note(state, {}, { replaced: { hash: old.commitment.hash, played: true } });
}
