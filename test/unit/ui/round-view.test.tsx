import fc from 'fast-check';
import { render } from 'preact-render-to-string';
import { expect, test } from 'vitest';
import { STANDARD_DECK } from '../../../core/model/cards';
import { RoundView } from '../../../core/ui/components/round-view';

function show(view, got, expected = got, differences = [], rest = {}) {
  const status = differences.length > 0 ? 'mismatched' : 'matched';
  return render(<RoundView report={{ index: 0, time: 0, status, view, got, expected, differences, ...rest }} />);
}

const labels = (html) => [...html.matchAll(/role="img" aria-label="([^"]*)"/g)].map(([, label]) => label);

test('a deck marks the cards that differ, and only those', () => {
  const html = show('cards', STANDARD_DECK.with(3, 'KS').with(51, '4C'), STANDARD_DECK, ['3', '51']);
  expect(labels(html).filter((label) => label.includes('should have been'))).toEqual([
    'Card 4: got king of spades, should have been 4 of clubs',
    'Card 52: got 4 of clubs, should have been king of spades',
  ]);
  expect(show('cards', STANDARD_DECK)).not.toContain('differs');
});

test('hands are named by seat, and a missing card is shown as missing', () => {
  const player = [
    ['AS', '2S'],
    ['AD', 'JK'],
  ];
  const html = show('hands', { player, dealer: ['9H'] }, { player, dealer: ['9H', 'QC'] }, ['dealer.1']);
  expect(html).toMatch(/player hand 1.*player hand 2.*joker/);
  expect(html).toContain('Dealer card 2');
  expect(labels(html).slice(0, 2)).toEqual(['nothing', 'queen of clubs']);
});

test('CardEntropy’s card names are an assumption', () => {
  const html = show('cards', [0, 51], [0, 51], [], { scheme: 'cardentropy/deck' });
  expect(labels(html)).toEqual(['Card 1: ace of clubs', 'Card 2: king of spades']);
  expect(html).toContain('assumption');
});

test.each([
  ['mines', [3, 24], [3, 7], {}, ['Mines on tiles: 3, 24. Differing: 24', 'Mines on tiles: 3, 7. Differing: 7']],
  ['keno', [1, 40], [1, 2], {}, ['Numbers drawn: 1, 40. Differing: 40', 'Numbers drawn: 1, 2. Differing: 2']],
  ['plinko', [0, 1], [1, 1], {}, ['Path: left, right', 'Path: right, right']],
  ['plinko', 4, 0, { params: { rows: 8 } }, ['Bucket 5 of 9 from the left', 'Bucket 1 of 9 from the left']],
])('%s shows got and expected side by side', (view, got, expected, rest, said) => {
  const html = show(view, got, expected, ['1'], rest);
  expect(labels(html)).toEqual(said);
  expect(html).toMatch(/>Got<.*>Should have been</);
});

test('a tile that is not on the board is still shown', () => {
  expect(show('mines', [99], [3], ['0'])).toContain('99');
});

test('roulette has its colours, and a multiplier its sign', () => {
  const roulette = (pocket) => show('number', pocket, pocket, [], { scheme: 'stake/roulette' });
  expect([0, 1, 2, 19].map((pocket) => /pocket (\w+)/.exec(roulette(pocket))[1])).toEqual([
    'green',
    'red',
    'black',
    'red',
  ]);
  expect(show('multiplier', '2.50')).toContain('2.50×');
});

test('any outcome can be shown in any view, and stays text', () => {
  const item = fc.oneof(fc.integer({ min: -2, max: 60 }), fc.constantFrom('AS', '<script>', '1e9', ''));
  const items = fc.array(fc.oneof(item, fc.array(item)));
  const outcome = fc.oneof(item, items, fc.dictionary(fc.constantFrom('player', '<script>', 'constructor'), items));
  const view = fc.constantFrom('cards', 'hands', 'number', 'multiplier', 'mines', 'keno', 'plinko', 'list', 'hash');
  const paths = fc.subarray(['', '0', 'player.0.1', 'constructor']);
  const params = fc.dictionary(fc.constantFrom('rows', 'tiles'), item);
  const inert = fc.property(view, outcome, outcome, paths, params, (view, got, expected, paths, params) => {
    expect(show(view, got, expected, paths, { params })).not.toMatch(/<script|undefined|NaN/);
  });
  fc.assert(inert, { seed: 1, numRuns: 500 });
});
