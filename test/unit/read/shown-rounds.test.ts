import { expect, test } from 'vitest';
import { ShownRounds } from '../../../core/read/screen/shown-rounds';
import { Journal } from '../../../core/read/traffic/journal';
import { deal } from './deal';

function watching({ hasRounds = false } = {}) {
  const rounds = [];
  const send = ({ statements }) => rounds.push(...statements.flatMap((each) => each.rounds));
  const journal = new Journal({ now: () => 0, url: () => 'https://cards.test/', send });
  journal.memory.hasRounds = hasRounds;
  const shown = new ShownRounds(journal, () => []);
  const still = (round, number?) => {
    shown.see([round].flat(), number);
    shown.settle(true);
  };
  return { shown, still, rounds };
}

const hand = (text) => ({ cards: { zones: [{ name: 'screen/hand', role: 'own', piles: [text.split(' ')] }] } });
const [FIRST, SECOND] = ['AS KD 2C 7H 9S', '3D QC 4H 5H JS'];

test('a hand that replaces another card by card is reported once', () => {
  const { shown, still, rounds } = watching();
  still(hand(FIRST));
  for (const step of ['3D KD 2C 7H 9S', '3D QC 2C 7H 9S', '3D QC 4H 7H 9S']) shown.see([hand(step)]);
  still(hand(SECOND));
  expect(rounds).toEqual([hand(FIRST), hand(SECOND)]);
});

test('a hand that is gone before the page is still is not lost', () => {
  const { shown, still, rounds } = watching();
  shown.see([hand(FIRST)], 1);
  shown.see([hand(FIRST)], 2);
  still(hand(SECOND), 2);
  expect(rounds).toEqual([
    { ...hand(FIRST), hand: 1 },
    { ...hand(SECOND), hand: 2 },
  ]);
});

test.each([
  ['stays through a draw', [[`${FIRST} 6C`, 1]], [1]],
  [
    'is left out beside a new deal and its draws',
    [
      [SECOND, 1],
      [`${SECOND} 6C`, 1],
    ],
    [undefined, undefined],
  ],
  [
    'waits for its cards when it changes first',
    [
      ['AS KD', 2],
      [SECOND, 2],
    ],
    [undefined, 2],
  ],
  ['goes with a new deal that shares three cards with the last', [['KD 3D AS QC 2C', 2]], [2]],
])('the number on show %s', (_, steps, numbers) => {
  const { still, rounds } = watching();
  still(hand(FIRST), 1);
  for (const [cards, number] of steps) still(hand(cards), number);
  expect(rounds.map((round) => round.hand)).toEqual([1, ...numbers]);
});

test('a deck is reported once each time that it appears', () => {
  const { still, rounds } = watching({ hasRounds: true });
  const deck = { outcome: deal('s', 'c', 0) };
  for (const showing of [deck, deck, [], deck]) still(showing);
  expect(rounds).toEqual([deck, deck]);
});

test('where the network carries rounds, only a result that has stopped is reported', () => {
  const { shown, rounds } = watching({ hasRounds: true });
  for (const outcome of [3, 26, 17]) {
    shown.see([{ outcome }]);
    shown.settle(false);
  }
  expect(rounds).toEqual([]);
  shown.settle(true);
  expect(rounds).toEqual([{ outcome: 17 }]);
});

test('where only the screen has results, none is skipped, and a repeated one is in doubt', () => {
  const { shown, rounds } = watching();
  for (const [outcome, number] of [
    [3, 1],
    [3, 2],
    [26, 2],
    [26, 3],
  ])
    shown.see([{ outcome }], number);
  shown.settle(false);
  expect(rounds).toEqual([
    { outcome: 3, hand: 1 },
    { outcome: 26, hand: 2 },
    { outcome: 26, hand: 3, doubt: 'reading' },
  ]);
});
