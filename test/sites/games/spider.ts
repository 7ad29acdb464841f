import { bySuit, copies } from '../arithmetic';
import { upTo } from '../random';
import { shift } from './patience';

export const spider = {
  decks: [copies(8, bySuit('S')), copies(4, bySuit('HS')), copies(2, bySuit('CDHS'))],
  draws: true,
  *play(table) {
    const tableau = table.dealPiles([6, 6, 6, 6, 5, 5, 5, 5, 5, 5]);
    table.view = () => ({ tableau, ...table.rest });
    yield {};
    for (const _ of upTo(2)) {
      yield* shift(tableau, (card, onto) => onto.rank === card.rank + 1);
      const drawnCards = tableau.map(() => table.draw());
      for (const [at, pile] of tableau.entries()) pile.push(drawnCards[at]);
      yield { verb: 'draw', event: { drawnCards, ...table.left } };
    }
  },
};
