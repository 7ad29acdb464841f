import { STANDARD } from './arithmetic';

const SUITS = { C: 'clubs', D: 'diamonds', H: 'hearts', S: 'spades' };
const SIGNS = { C: '♣', D: '♦', H: '♥', S: '♠' };
const FACES = { A: 'ace', J: 'jack', Q: 'queen', K: 'king' };
const face = ({ name }) => name.slice(0, -1);

/** How a site writes a card, a joker and a card's back. */
export const SPELLINGS = {
  short: { card: ({ name }) => name, joker: 'JK', back: 'XX' },
  poker: { card: (card) => face(card).replace('10', 'T') + card.suit.toLowerCase(), joker: 'Joker', back: '??' },
  signs: { card: (card) => face(card) + SIGNS[card.suit], joker: '🃏', back: null },
  object: {
    card: (card) => ({ rank: face(card), suit: SUITS[card.suit] }),
    joker: { rank: 'joker', suit: null },
    back: { hidden: true },
  },
  valued: {
    card: (card) => ({ suit: card.suit, value: card.rank, faceUp: !card.faceDown }),
    joker: { suit: null, value: 'JOKER' },
    back: { faceUp: false },
  },
  words: { card: (card) => `${FACES[face(card)] ?? face(card)}_of_${SUITS[card.suit]}`, joker: 'joker', back: 'back' },
  suitFirst: { card: (card) => card.suit + face(card), joker: 'JOKER', back: '' },
  index: { card: ({ name }) => STANDARD.indexOf(name), joker: 52, back: -1 },
};

export const PLAIN_SPELLINGS = ['short', 'poker', 'signs', 'object', 'valued', 'words'];
