import { upTo } from '../random';

export const holdem = {
  draws: true,
  *play(table) {
    const hands = table.dealSeats(table.style.variant ? 6 : 2, 2);
    const state = { board: [], pot: 3 };
    table.view = () => ({ ...table.seats(hands), ...state });
    yield {};
    for (const count of [3, 1, 1]) {
      if (table.style.burns) table.take();
      const cards = upTo(count).map(() => table.draw());
      state.board.push(...cards);
      state.pot += 4;
      yield { verb: 'call', sent: { amount: 2 }, event: { board: cards, pot: state.pot } };
      if (table.random.chance(0.15)) return yield { verb: 'fold', event: { seat: 0, folded: true } };
    }
    state.showdown = [{ seat: 1, cards: hands[1] }];
    yield { event: { showdown: state.showdown } };
  },
};
