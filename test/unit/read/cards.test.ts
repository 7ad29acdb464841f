import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readCard, readCards } from '../../../core/read/cards';
import { readDeck } from '../../../core/read/decks';
import { cardName, deal, NEW_DECK } from './deal';

const deck = deal('server', 'client', 0);
const rank = (card) => NEW_DECK.indexOf(card) % 13;
const suit = (card) => Math.floor(NEW_DECK.indexOf(card) / 13);
const suitName = (card) => ['clubs', 'diamonds', 'hearts', 'spades'][suit(card)];

test.each(
  Object.entries({
    AS: (card) => card,
    '10h': (card) => card.toLowerCase(),
    Th: (card) => card.replace('10', 'T').replace(/.$/, (letter) => letter.toLowerCase()),
    '0H': (card) => card.replace('10', '0'),
    'A♠': (card) => card.slice(0, -1) + '♣♦♥♠'[suit(card)],
    '♠️A': (card) => `${'♣♦♥♠'[suit(card)]}\ufe0f${card.slice(0, -1)}`,
    SA: (card) => card.at(-1) + card.slice(0, -1),
    'Ace of Spades': cardName,
    ace_of_spades: (card) => cardName(card).toLowerCase().replaceAll(' ', '_'),
    'spades-A': (card) => `${suitName(card)}-${card.slice(0, -1)}`,
    'SPADE:1': (card) => `${suitName(card).slice(0, -1).toUpperCase()}:${rank(card) + 1}`,
    '🂡': (card) => String.fromCodePoint(0x1f0d1 - 16 * suit(card) + rank(card) + (rank(card) > 10 ? 1 : 0)),
    names: (card) => ({ Suit: suitName(card), Rank: cardName(card).split(' ')[0], faceUp: true }),
    'ranks from 1': (card) => ({ suit: card.at(-1), rank: rank(card) + 1 }),
    'ranks to 14': (card) => ({ suit: suitName(card), value: (rank(card) || 13) + 1 }),
    'all from 0': (card) => ({ suit: suit(card), rank: rank(card) }),
    'all from 1': (card) => ({ s: suit(card) + 1, r: rank(card) + 1 }),
    'a code': (card) => ({ code: card, image: 'x.png' }),
    'foreign keys': (card) => ({ farbe: card.at(-1), wert: card.slice(0, -1) }),
    'an index': (card) => NEW_DECK.indexOf(card),
    'an index from 1': (card) => NEW_DECK.indexOf(card) + 1,
  }),
)('a deck spelled as %s', (_, spell) => {
  expect(readDeck(deck.map(spell), false)).toEqual(deck);
});

test('jokers are cards, and other words are not', () => {
  expect(readCards(['Joker', 'red_joker', { rank: 'JOKER', suit: null }])).toEqual(['JK', 'JK', 'JK']);
  for (const value of ['', 'A', '15S', 'back', '??', 7, null, {}, { rank: 'A' }, ['AS']])
    expect(readCard(value)).toBeUndefined();
});

test('a deck with a duplicated card is whole; a new or sorted one is no deal', () => {
  expect(readDeck(deck.with(3, deck[9]), false)).toEqual(deck.with(3, deck[9]));
  expect(readDeck(NEW_DECK, true)).toBeUndefined();
  expect(readDeck(NEW_DECK.toReversed(), true)).toBeUndefined();
  expect(
    readDeck(
      NEW_DECK.toSorted((a, b) => rank(a) - rank(b)),
      true,
    ),
  ).toBeUndefined();
  expect(readDeck([...NEW_DECK.keys()], true)).toBeUndefined();
});

test('Euchre, Canasta and Spider decks are whole', () => {
  const euchre = NEW_DECK.filter((card) => rank(card) === 0 || rank(card) > 7);
  const canasta = [...NEW_DECK, ...NEW_DECK, 'JK', 'JK', 'JK', 'JK'];
  const spider = Array(8).fill(NEW_DECK.slice(39)).flat();
  for (const cards of [euchre, canasta, spider])
    expect(readDeck(deal('s', 'c', 0, cards), false)).toEqual(deal('s', 'c', 0, cards));
});

test('what is left of a deck in mid-hand is never whole', () => {
  const double = [...NEW_DECK, ...NEW_DECK];
  fc.assert(
    fc.property(fc.nat(), fc.integer({ min: 1, max: 28 }), (nonce, dealt) => {
      const rest = deal('s', 'c', nonce).slice(dealt);
      expect(readDeck(rest, true)).toBeUndefined();
      expect(
        readDeck(
          rest.map((card) => NEW_DECK.indexOf(card)),
          true,
        ),
      ).toBeUndefined();
      expect(readDeck(deal('s', 'c', nonce, double).slice(52), true)).toBeUndefined();
    }),
    { seed: 1, numRuns: 300 },
  );
});
