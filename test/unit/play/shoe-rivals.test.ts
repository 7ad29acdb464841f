import { createHmac } from 'node:crypto';
import { expect, test } from 'vitest';
import { DealSeen } from '../../../core/assemble/deals';
import { fitLayout } from '../../../core/learn/fit-layout';
import { dealersBySeed } from '../../../core/learn/samples';
import { foundRecipe } from '../../../core/learn/search/found';
import { upTo } from '../../sites/random';

const DECK = [...'CDHS'].flatMap((suit) => 'A 2 3 4 5 6 7 8 9 10 J Q K'.split(' ').map((rank) => rank + suit));
const RECIPES = ['independent', 'redraw', 'next-free'].map((pick) =>
  foundRecipe({
    hash: 'sha256',
    key: '{server}',
    message: '{client}:{nonce}:{block}',
    block: 'per-draw',
    draw: 'scale',
    arrangement: {
      kind: 'list',
      items: { deck: 'by-suit', suits: 'CDHS' },
      pick,
      count: pick === 'independent' ? 'endless' : undefined,
    },
    searchBits: 21,
  }),
);

function total(hand) {
  const hard = hand.reduce((sum, card) => sum + (card[0] === 'A' ? 1 : Number.parseInt(card, 10) || 10), 0);
  return hard < 12 && hand.some((card) => card[0] === 'A') ? hard + 10 : hard;
}

/** Honest blackjack from an endless shoe, where the player stands. */
function sampleOf(serverSeed, nonce) {
  const word = (at) => createHmac('sha256', serverSeed).update(`c:${nonce}:${at}`).digest().readUInt32BE();
  const card = (at) => DECK[Math.floor((word(at) / 2 ** 32) * 52)];
  const [dealer, seen] = [[card(1), card(3)], new DealSeen()];
  while (total(dealer) < 17) dealer.push(card(dealer.length + 2));
  const own = { name: 'hands/cards', role: 'own', piles: [[card(0), card(2)]] };
  for (const shown of [dealer.slice(0, 1), dealer])
    seen.add({ page: 1, cards: { zones: [own, { name: 'dealer/cards', role: 'theirs', piles: [shown] }] } }, false);
  return { serverSeed, clientSeed: 'c', nonces: [nonce], deal: seen.finished(), subject: { shape: 'hand 2' } };
}

// Under the first four, the up card's place is not yet learned, and must not be taken for a missing hole card.
test('an endless shoe stays among the rules for its own honest deals', () => {
  const rules = RECIPES.map(({ id }) => ({ scheme: id }));
  for (const seed of [23, 72, 1259, 1969, ...upTo(200)]) {
    const samples = upTo(8).map((nonce) => sampleOf(`s${seed}`, nonce));
    const { rule, rivals = [], whole } = fitLayout(samples, rules, dealersBySeed(RECIPES));
    expect([seed, whole, [rule, ...rivals]]).toEqual([seed, 8, expect.arrayContaining([rules[0]])]);
  }
});
