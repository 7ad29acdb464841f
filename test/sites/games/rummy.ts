import { drawAndDiscard } from './draw-and-discard';

export const rummy = {
  draws: true,
  play: (table) =>
    drawAndDiscard(table, table.style.variant ? table.dealSeats(3, 7, [3, 2, 2]) : table.dealSeats(2, 10, [3, 4, 3])),
};
