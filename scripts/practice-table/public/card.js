import { element } from './view.js';

const SUITS = { C: ['♣', 'Clubs'], D: ['♦', 'Diamonds'], H: ['♥', 'Hearts'], S: ['♠', 'Spades'] };
const FACES = { A: 'Ace', J: 'Jack', Q: 'Queen', K: 'King' };

/** Without a code, the card is face down. */
export function card(code) {
  if (!code) return element('div', { class: 'card back', role: 'img', 'aria-label': 'Face-down card' });
  const [rank, [pip, suit]] = [code.slice(0, -1), SUITS[code.at(-1)]];
  const attributes = {
    class: `card ${suit.toLowerCase()}`,
    role: 'img',
    'aria-label': `${FACES[rank] ?? rank} of ${suit}`,
  };
  return element('div', attributes, element('b', {}, rank), element('i', {}, pip));
}
