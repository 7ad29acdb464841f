import { expect, test } from 'vitest';
import { shuffleV2 } from '../../../scripts/practice-table/fairness';
import { bestMelds } from '../../../scripts/practice-table/public/melds.js';
import { RummyHand } from '../../../scripts/practice-table/rummy-hand';

test.each([
  ['AC 2C 3C 9D 9H 9S KH', 10],
  ['QC KC AC', 21],
  ['5C 6C 8C 9C', 28],
  ['7C 7D 7H 7S 8H 9H', 0],
  ['7C 7D 7H 8H 9H', 14],
])('%s leaves %i points', (cards, points) => {
  expect(bestMelds(cards.split(' ')).points).toBe(points);
});

test('a hand that the player never knocks in still ends, with every card in one place', () => {
  for (let nonce = 0; nonce < 50; nonce++) {
    const deck = shuffleV2('server', 'client', nonce);
    const hand = new RummyHand([...deck], nonce % 2 ? 'player' : 'bot');
    hand.open();
    while (hand.step !== 'over') {
      hand.draw(hand.turns % 4 === 3 ? 'discard' : 'stock');
      hand.discard(hand.player[0]);
    }
    expect(hand.turns).toBeGreaterThanOrEqual(5);
    expect(hand.stockCount).toBeGreaterThanOrEqual(2);
    expect([...hand.player, ...hand.bot, ...hand.pile, ...deck.slice(hand.top)].sort()).toEqual(deck.sort());
  }
});

test('moves out of turn are refused', () => {
  const hand = new RummyHand(shuffleV2('server', 'client', 0), 'bot');
  expect(() => hand.discard(hand.player[0])).toThrow('You must draw');
  expect(() => hand.knock()).toThrow('Take a turn');
  const [{ card }] = hand.draw('discard');
  expect(() => hand.draw('stock')).toThrow('You must discard');
  expect(() => hand.discard(card)).toThrow('put back');
  expect(() => hand.discard(hand.bot[0])).toThrow('do not hold');
});
