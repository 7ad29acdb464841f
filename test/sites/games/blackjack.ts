import { down } from '../table';

function total(cards) {
  const low = cards.reduce((sum, { rank }) => sum + Math.min(rank, 10), 0);
  return low <= 11 && cards.some(({ rank }) => rank === 1) ? low + 10 : low;
}

export const blackjack = {
  draws: true,
  // The player is always dealt first, and sees the cards as they came.
  style: { rotates: false, firstSeat: 0, sorted: false },
  *play(table) {
    const [hand, dealer] = table.dealSeats(2, 2);
    let over = total(hand) === 21 || total(dealer) === 21;
    table.view = () => ({ hand, total: total(hand), dealer: over ? dealer : [dealer[0], down(dealer[1])] });
    yield {};
    while (!over && total(hand) < 17) {
      hand.push(table.draw());
      over = total(hand) > 21;
      yield { verb: 'hit', event: { drawnCard: hand.at(-1), total: total(hand) } };
    }
    if (over) return;
    over = true;
    while (total(dealer) < 17) dealer.push(table.take());
    yield { verb: 'stand', event: { dealer } };
  },
};
