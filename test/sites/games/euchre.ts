import { bySuit } from '../arithmetic';
import { down, remove } from '../table';
import { playTricks } from './tricks';

export const euchre = {
  decks: [bySuit('CDHS', ['9', '10', 'J', 'Q', 'K', 'A']), bySuit('CDHS', ['A', '9', '10', 'J', 'Q', 'K'])],
  *play(table) {
    const hands = table.dealSeats(4, 5, [3, 2]);
    const [turned, trick, dealerSeat] = [table.take(), [], (table.first + 3) % 4];
    let upcard = turned;
    table.view = () => ({ ...table.seats(hands), dealerSeat, upcard, kitty: table.stock.map(down), trick });
    yield {};
    // The dealer takes up the turned card and puts another away.
    const card = remove(hands[dealerSeat], table.random.pick(hands[dealerSeat]));
    hands[dealerSeat].push(turned);
    upcard = null;
    const own = dealerSeat === 0 && { hand: table.held(hands[0]) };
    yield { verb: 'bid', sent: { orderUp: true, ...(own && { card }) }, event: { trump: turned.suit, ...own } };
    yield* playTricks(table, hands, trick, { trump: turned.suit });
  },
};
