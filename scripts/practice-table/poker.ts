import { RANKS } from './fairness';

const BY_GROUPS = { 11111: 0, 2111: 1, 221: 2, 311: 3, 32: 6, 41: 7 };
const NAMES = [
  'a high card',
  'a pair',
  'two pairs',
  'three of a kind',
  'a straight',
  'a flush',
  'a full house',
  'four of a kind',
  'a straight flush',
];

export const cardValue = (card: string) => ((RANKS.indexOf(card.slice(0, -1)) + 12) % 13) + 2;

function rate(cards: string[]) {
  const all = cards.map(cardValue);
  const count = (value) => all.filter((other) => other === value).length;
  let values = [...new Set(all)].sort((a, b) => count(b) - count(a) || b - a);
  let kind = BY_GROUPS[values.map(count).join('')];
  if (values.join() === '14,5,4,3,2') values = [5, 4, 3, 2, 1];
  const straight = values.length === 5 && values[0] - values[4] === 4;
  const flush = cards.every((card) => card.at(-1) === cards[0].at(-1));
  if (straight) kind = 4;
  if (flush) kind = straight ? 8 : 5;
  return { name: NAMES[kind], score: [0, 1, 2, 3, 4].reduce((score, at) => score * 15 + (values[at] ?? 0), kind) };
}

/** The first five cards of the deck are the player's and the next five the house's. */
export function showdown(deck: string[]) {
  const [player, house] = [rate(deck.slice(0, 5)), rate(deck.slice(5, 10))];
  if (player.score === house.score) return { winner: 'nobody', summary: 'A tie.' };
  return player.score > house.score
    ? { winner: 'player', summary: `You win with ${player.name}.` }
    : { winner: 'house', summary: `The house wins with ${house.name}.` };
}
