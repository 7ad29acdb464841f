import { expect, test } from 'vitest';
import { ShownRounds } from '../../../core/read/screen/shown-rounds';
import { Journal } from '../../../core/read/traffic/journal';

test.each([
  ['a higher number makes it a new hand', 2, 2],
  ['the same number makes it an exchange', 1, 1],
])('three cards of five stay on screen: %s', (_, hand, deals) => {
  const readings = [];
  const journal = new Journal({ now: () => 0, send: (reading) => readings.push(reading) }, 'https://cards.test');
  const shown = new ShownRounds(journal, () => []);
  shown.see({ hand: 1, outcome: ['AS', 'KD', '2C', '7H', '9S'], partial: true });
  shown.see({ hand, outcome: ['KD', '3D', 'AS', 'QC', '2C'], partial: true });
  shown.settle();
  expect(readings).toHaveLength(deals);
});
