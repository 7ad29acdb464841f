import { copies, STANDARD } from '../arithmetic';
import { drawAndDiscard } from './draw-and-discard';

const JOKERS = ['JK', 'JK'];

export const canasta = {
  decks: [copies(2, [...STANDARD, ...JOKERS]), [...copies(2, STANDARD), ...copies(2, JOKERS)]],
  draws: true,
  // Two players get fifteen cards and draw two at a time.
  play: (table) =>
    table.style.variant
      ? drawAndDiscard(table, table.dealSeats(2, 15, [3, 3, 3, 3, 3]), { count: 2, takesPile: false })
      : drawAndDiscard(table, table.dealSeats(4, 11, [4, 4, 3]), { takesPile: false }),
};
