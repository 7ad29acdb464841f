import { expect, test } from 'vitest';
import { readMessage } from '../../../core/read/general';

const CONTEXT = { direction: 'received', cues: {}, source: '<', places: {}, arrival: 'reply', roleOf() {} };

function cardsIn(message, context = {}) {
  const { statements } = readMessage(message, { ...CONTEXT, cards: 'names', ...context });
  return statements.flatMap(({ rounds = [] }) => rounds)[0]?.cards;
}

const inWords = ({ name, role, piles }) => `${name} ${role ?? '?'}: ${piles.map((pile) => pile.join(' ')).join('|')}`;
const TOPS = ['AS', 'KD', '2C', '7H', '9S', '3D', 'QC'];

test.each(
  Object.entries({
    'a hand, a board and a discard': [
      { hand: ['AS', 'KD'], board: ['2C', '7H', '9S'], discardTop: '3D' },
      ['hand own: AS KD', 'board drawn: 2C 7H 9S', 'discardTop theirs: 3D'],
    ],
    'a card named by its message': [{ type: 'card-drawn', card: 'AS' }, ['card-drawn/card drawn: AS']],
    'a hand under another seat': [{ opponent: { hand: ['AS', 'KD'] } }, ['opponent/hand theirs: AS KD']],
    'a key that says nothing': [{ mano: ['AS', 'KD'] }, ['mano ?: AS KD']],
    'numbers beside named cards': [{ hand: ['AS', 'KD'], handCounts: [5, 5, 5, 5] }, ['hand own: AS KD']],
    'seats keyed by id': [
      { you: 'b', players: { a: { hand: ['2C', '3C'] }, b: { hand: ['AS', 'KD'] } } },
      ['0/hand theirs: 2C 3C', '1/hand own: AS KD'],
    ],
    'a patch': [{ op: 'add', path: '/hand/10', value: 'AH' }, ['/hand drawn: AH']],
    'the one seat that shows': [{ players: [{ hand: ['??', '??'] }, { hand: ['AS', 'KD'] }] }, ['1/hand own: AS KD']],
    'seats beside the player’s number': [
      { yourSeat: 1, players: [{ hand: ['2C', '7H'] }, { hand: ['AS', 'KD'] }] },
      ['0/hand theirs: 2C 7H', '1/hand own: AS KD'],
    ],
    'a tableau without its backs': [
      { tableau: TOPS.map((card, pile) => [...Array(pile).fill(null), card]) },
      [`tableau own: ${TOPS.join('|')}`],
    ],
    'cards that are only on offer': [{ hand: ['AS', 'KD'], legalMoves: ['AS'] }, ['hand own: AS KD']],
  }),
)('%s', (_, [message, zones]) => {
  expect(cardsIn(message).zones.map(inWords).sort()).toEqual(zones.toSorted());
});

test('a site that names no card may give a hand by its places in the deck', () => {
  const { zones } = cardsIn({ hand: [0, 13, 51], handSizes: [3, 3] }, { cards: undefined });
  expect(zones.map(inWords)).toEqual(['hand own: AC AD KS']);
});

test.each([{ stockCount: 3 }, { stock: ['??', '??', '??'] }, { deck: { count: 3 } }])(
  '%j counts the stock',
  (stock) => {
    expect(cardsIn({ hand: ['AS', 'KD'], ...stock }).left).toBe(3);
  },
);

test.each([{ hand: ['AS', 'KD', 'dragon'] }, { type: 'draw', card: 'dragon' }])('%j has an unread card', (message) => {
  expect(cardsIn(message).unread).toBe(true);
});

test('small numbers are no cards unless their key says so, and what the page sends is none', () => {
  expect(cardsIn({ scores: [3, 17, 40] })).toBeUndefined();
  expect(cardsIn({ type: 'discard', card: 'AS' }, { direction: 'sent' })).toBeUndefined();
});
