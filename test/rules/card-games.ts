// Card games as a player sees them. Each takes cards from `next` and yields its moves: a verb, and the zones then shown.
import { upTo } from '../sites/random';

const RANKS = 'A 2 3 4 5 6 7 8 9 10 J Q K'.split(' ');
const rankOf = (card) => RANKS.indexOf(card.slice(0, -1)) + 1;
const take = (next, count) => upTo(count).map(() => next());

function dealSeats(next, seats, size, inBlocks) {
  if (inBlocks) return upTo(seats).map(() => take(next, size));
  const cards = take(next, seats * size);
  return upTo(seats).map((seat) => cards.filter((_, place) => place % seats === seat));
}

const shown = (hand, { sorted }) => (sorted ? hand.toSorted((a, b) => rankOf(a) - rankOf(b)) : [...hand]);

function total(cards) {
  const low = cards.reduce((sum, card) => sum + Math.min(rankOf(card), 10), 0);
  return low <= 11 && cards.some((card) => rankOf(card) === 1) ? low + 10 : low;
}

function* blackjack({ next, draw }, { inBlocks, holeFirst }) {
  const [hand, dealer] = dealSeats(next, 2, 2, inBlocks);
  const view = (isOver) => ({ hand: [...hand], dealer: isOver ? [...dealer] : [dealer[holeFirst ? 1 : 0]] });
  const isNatural = total(hand) === 21 || total(dealer) === 21;
  yield ['deal', view(isNatural)];
  if (isNatural) return;
  while (total(hand) < 16) {
    hand.push(draw());
    yield ['hit', view(total(hand) > 21)];
  }
  if (total(hand) > 21) return;
  while (total(dealer) < 17) dealer.push(draw());
  yield ['stand', view(true)];
}

function* baccarat({ next, draw }, { inBlocks }) {
  const [player, banker] = dealSeats(next, 2, 2, inBlocks);
  const points = (cards) => cards.reduce((sum, card) => sum + Math.min(rankOf(card), 10), 0) % 10;
  if (points(player) < 8 && points(banker) < 8) {
    if (points(player) < 6) player.push(draw());
    if (points(banker) < 6) banker.push(draw());
  }
  yield ['deal', { playerCards: player, bankerCards: banker }];
}

function* videoPoker({ next, draw }, _, random) {
  const hand = take(next, 5);
  yield ['deal', { hand }];
  const held = [0, 1, 2, 3, 4].filter((slot) => slot !== 2 && random.chance(0.5));
  yield ['draw', { hand: hand.map((card, slot) => (held.includes(slot) ? card : draw())) }];
}

function* hilo({ next, draw }, _, random) {
  const cards = [next()];
  yield ['deal', { cards: [...cards] }];
  for (const _ of upTo(1 + random.below(5))) {
    cards.push(draw());
    yield ['guess', { cards: [...cards] }];
  }
}

function* holdem({ next, draw }, style, _, nonce) {
  const hand = shown(dealSeats(next, style.seats, 2, style.inBlocks)[style.rotates ? nonce % style.seats : 0], style);
  const board = [];
  yield ['deal', { hand }];
  for (const count of [3, 1, 1]) {
    if (style.burns) next();
    board.push(...take(draw, count));
    yield ['call', { hand, board: [...board] }];
  }
}

function* rummy({ next, draw }, style) {
  const [hand] = dealSeats(next, 2, 10, style.inBlocks);
  yield ['deal', { hand: shown(hand, style), discard: [next()] }];
  yield ['draw', { hand: shown([...hand, draw()], style) }];
}

function* hearts({ next }, style, _, nonce) {
  yield ['deal', { hand: shown(dealSeats(next, 4, 13, style.inBlocks)[style.rotates ? nonce % 4 : 0], style) }];
}

function* klondike({ next, draw }, { inBlocks }) {
  const piles = upTo(7).map(() => []);
  for (const outer of upTo(7))
    for (const inner of upTo(7))
      if (inBlocks ? inner <= outer : inner >= outer) piles[inBlocks ? outer : inner].push(next());
  yield ['deal', { tableau: piles.map((pile) => pile.slice(-1)) }];
  for (const _ of upTo(3)) yield ['draw', { waste: [draw()] }];
}

/** `shoe`: it may be dealt from several decks, or from an endless shoe. */
export const CARD_GAMES = {
  blackjack: { play: blackjack, shoe: true },
  baccarat: { play: baccarat, shoe: true },
  hilo: { play: hilo, shoe: true },
  'video-poker': { play: videoPoker },
  holdem: { play: holdem },
  rummy: { play: rummy },
  hearts: { play: hearts },
  klondike: { play: klondike },
};
