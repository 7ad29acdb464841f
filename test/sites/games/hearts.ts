import { upTo } from '../random';
import { remove } from '../table';
import { playTricks } from './tricks';

export const hearts = {
  *play(table) {
    const hands = table.dealSeats(4, 13, [4, 4, 5]);
    const trick = [];
    table.view = () => ({ ...table.seats(hands), trick });
    yield {};
    const passed = hands.map((hand) => upTo(3).map(() => remove(hand, table.random.pick(hand))));
    const offset = table.random.pick([1, 2, 3]);
    for (const [seat, hand] of hands.entries()) hand.push(...passed[(seat + offset) % 4]);
    yield { verb: 'pass', sent: { cards: passed[0] }, event: { received: passed[offset] } };
    const leader = hands.findIndex((hand) => hand.some(({ name }) => name === '2C'));
    yield* playTricks(table, hands, trick, { leader });
  },
};
