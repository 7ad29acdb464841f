import { upTo } from '../random';
import { down, remove } from '../table';

export const cribbage = {
  draws: true,
  *play(table) {
    const hands = table.dealSeats(2, 6, [3, 3]);
    const state = { crib: [], starter: null, pegging: [] };
    table.view = () => ({ ...table.seats(hands), ...state });
    yield {};
    const crib = hands.flatMap((hand) => upTo(2).map(() => remove(hand, table.random.pick(hand))));
    Object.assign(state, { crib: crib.map(down), starter: table.draw() });
    yield { verb: 'discard', sent: { cards: crib.slice(0, 2) }, event: { starter: state.starter } };
    for (const turn of upTo(8)) {
      const seat = (table.first + turn) % 2;
      const card = hands[seat].pop();
      state.pegging.push(card);
      yield { ...(seat === 0 && { verb: 'playCard', sent: { card } }), event: { seat, played: card } };
    }
    state.crib = crib;
    yield { event: { crib } };
  },
};
