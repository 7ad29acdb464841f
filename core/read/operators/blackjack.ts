import type { StatedRound } from '../../model/reading';
import { areAllBust } from '../../schemes/deals/pips';
import { readCard } from '../cards';
import { at, each, items } from './wire';

export type Move = 'deal' | 'hit' | 'stand' | 'double' | 'split' | 'insurance-answer';

const CARDS_TAKEN: Partial<Record<string, number>> = { hit: 1, double: 1, split: 2 };

/** The move that a path's last segment names, such as `hit` or `place-double-bet`. */
export function moveIn(path: string): Move | undefined {
  const word = /(hit|stand|double|split|insurance)[^/]*$/.exec(path)?.[1];
  return word === 'insurance' ? 'insurance-answer' : (word as Move | undefined);
}

export interface Table {
  hands: readonly unknown[];
  dealer: unknown;
  inPlay: boolean;
}

/** The player's hands, and the dealer's cards up to the first that is face down. */
export function blackjack({ hands, dealer: dealt, inPlay }: Table): StatedRound {
  const player = each(hands, (hand) => each(hand, readCard));
  const dealer: string[] = [];
  for (const item of items(dealt)) {
    const card = !at(item, 'face_down') && readCard(item);
    if (!card) break;
    dealer.push(card);
  }
  // Once the player is bust, the dealer need not turn the hole card.
  const dealerOwes = player && areAllBust(player) ? 1 : Math.max(2, items(dealt).length);
  return {
    outcome: player && { player, dealer },
    open: inPlay || dealer.length < dealerOwes || undefined,
    // No operator's rule for a second split is known.
    doubt: hands.length > 2 ? 'reading' : undefined,
  };
}

/**
 * Collects the player's moves in one hand after another. They are stated only when this document saw each of them
 * answered; without them the scheme reads the moves from the hands.
 */
export function followMoves(): { sent(): void; answered(id: string, move: Move, table: Table): StatedRound } {
  let handInPlay: string | undefined;
  let actions: string[] | undefined;
  let unanswered = 0;
  return {
    sent(): void {
      unanswered++;
    },
    answered(id, move, table): StatedRound {
      const round = { id, ...blackjack(table) };
      const follows = id === handInPlay && unanswered === 1;
      actions = move === 'deal' ? [] : follows && actions ? [...actions, move] : undefined;
      handInPlay = round.open && id;
      unanswered = 0;
      if (!actions) return round;
      const asked = actions.reduce((sum, action) => sum + (CARDS_TAKEN[action] ?? 0), 2);
      // Cards that nobody here asked for: another tab may be playing this hand too.
      if (asked !== table.hands.flat().length) return { ...round, params: { actions }, doubt: 'reading' };
      // After a split, a stand in another tab would move later cards to the other hand and leave no trace in the count.
      return table.hands.length > 1 ? round : { ...round, params: { actions } };
    },
  };
}
