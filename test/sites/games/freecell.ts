import { upTo } from '../random';
import { alternates, shift } from './patience';

export const freecell = {
  *play(table) {
    const tableau = table.dealPiles([7, 7, 7, 7, 6, 6, 6, 6], true);
    const cells = [null, null, null, null];
    table.view = () => ({ tableau, cells, foundations: [[], [], [], []] });
    yield {};
    for (const cell of upTo(2)) {
      const from = table.random.below(8);
      cells[cell] = tableau[from].pop();
      yield { verb: 'move', sent: { from, cell }, event: { from, cell, card: cells[cell] } };
      yield* shift(tableau, alternates);
    }
  },
};
