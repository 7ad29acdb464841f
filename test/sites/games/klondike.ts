import { upTo } from '../random';
import { alternates, shift } from './patience';

export const klondike = {
  draws: true,
  *play(table) {
    const tableau = table.dealPiles([1, 2, 3, 4, 5, 6, 7]);
    const waste = [];
    table.view = () => ({ tableau, waste, foundations: [[], [], [], []], ...table.rest });
    yield {};
    for (const _ of upTo(2 + table.random.below(2))) {
      yield* shift(tableau, alternates);
      const drawnCards = upTo(table.style.variant ? 3 : 1).map(() => table.draw());
      waste.push(...drawnCards);
      yield { verb: 'draw', event: { drawnCards, ...table.left } };
    }
  },
};
