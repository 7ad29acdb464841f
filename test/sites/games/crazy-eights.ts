import { upTo } from '../random';
import { remove } from '../table';

export const crazyEights = {
  draws: true,
  *play(table) {
    const hands = table.style.variant ? table.dealSeats(4, 5, [3, 2]) : table.dealSeats(2, 7, [3, 2, 2]);
    let topCard = table.take();
    table.view = () => ({ ...table.seats(hands), topCard, ...table.rest });
    yield {};
    for (const turn of upTo(3))
      for (const [seat, hand] of hands.entries()) {
        const card = hand.find(({ rank, suit }) => rank === 8 || rank === topCard.rank || suit === topCard.suit);
        // A player may draw although able to play.
        if (card && (seat > 0 || turn !== 1)) {
          topCard = remove(hand, card);
          yield { ...(seat === 0 && { verb: 'playCard', sent: { card } }), event: { seat, played: card } };
          continue;
        }
        hand.push(seat ? table.take() : table.draw());
        yield seat
          ? { event: { seat, source: 'stock', ...table.left } }
          : { verb: 'draw', event: { drawnCard: hand.at(-1), ...table.left } };
      }
  },
};
