import { upTo } from '../random';
import { remove } from '../table';

/** Turns of the rummy family: take from the stock or the pile, then throw a card. The other seats' draws are unseen. */
export function* drawAndDiscard(table, hands, { count = 1, takesPile = true } = {}) {
  const { chance, pick, below } = table.random;
  const discardPile = [table.take()];
  table.view = () => ({ ...table.seats(hands), discardPile, ...table.rest });
  yield {};
  for (const turn of upTo(2 + below(2)))
    for (const [seat, hand] of hands.entries()) {
      const fromPile = takesPile && turn > 0 && chance(0.25);
      const cards = fromPile ? [discardPile.pop()] : upTo(count).map(() => (seat ? table.take() : table.draw()));
      hand.push(...cards);
      const source = fromPile ? 'discard' : 'stock';
      const got = cards.length > 1 ? { drawnCards: cards } : { drawnCard: cards[0] };
      if (seat === 0) yield { verb: 'draw', sent: { source }, event: { source, ...got, ...table.left } };
      const card = remove(hand, pick(hand));
      discardPile.push(card);
      yield seat === 0
        ? { verb: 'discard', sent: { card }, event: { seat, discarded: card } }
        : { event: { seat, source, discarded: card, ...table.left } };
    }
}
