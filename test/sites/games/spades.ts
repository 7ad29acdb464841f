import { playTricks } from './tricks';

export const spades = {
  *play(table) {
    const hands = table.dealSeats(4, 13, [4, 4, 5]);
    const [trick, bids] = [[], []];
    table.view = () => ({ ...table.seats(hands), bids, trick });
    yield {};
    bids.push(...hands.map(() => 1 + table.random.below(4)));
    yield { verb: 'bid', sent: { tricks: bids[0] }, event: { bids } };
    yield* playTricks(table, hands, trick, { trump: 'S' });
  },
};
