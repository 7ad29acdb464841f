import { describe, expect, test } from 'vitest';
import { gameOf } from '../../../core/schemes/arrangements';
import { BUILT_IN_RECIPES } from '../../../core/schemes/operators';
import { GameDealer } from '../../../core/schemes/parts/dealer';
import { findScheme } from '../../../core/schemes/registry';
import { DECK, hash, times } from './reference';
import { baccarat, REFERENCE, standing } from './reference-operators';

const SEED = hash('deals');
const cards = (text) => text.split(' ');

/** An operator's dealer whose shoe gives these cards in this order. */
function stacked(id, run) {
  const { arrangement } = BUILT_IN_RECIPES.find((recipe) => recipe.id === id);
  let left = [];
  const draws = { begin: () => (left = cards(run)), below: () => DECK.indexOf(left.shift() ?? 'KC') };
  const game = gameOf({ ...arrangement, items: { names: DECK }, pick: 'independent' }, draws);
  const dealer = new GameDealer(SEED, findScheme(id).commitment, draws, game);
  return (round, variant?) => dealer.compare('c', 0, round, variant);
}

const table = (dealer, ...hands) => ({ player: hands.map(cards), dealer: cards(dealer) });

describe('blackjack', () => {
  test.each([
    ['duel', 'a natural ends the round', 'AS 5D KS 6D', '', table('5D 6D', 'AS KS')],
    ['duel', 'so does the dealer’s', '5S AD 6S KD', 'insurance-answer', table('AD KD', '5S 6S')],
    ['duel', 'a double takes one card', '5S 9D 4S 8D 2C', 'double', table('9D 8D', '5S 4S 2C')],
    ['duel', '21 closes a hand, and soft 17 stands', '5S AD 6S 2D KC 4C', 'hit', table('AD 2D 4C', '5S 6S KC')],
    ['duel', 'split aces take no decision', 'AS 9D AH 6D 2C KC 5C', 'split', table('9D 6D 5C', 'AS 2C', 'AH KC')],
    [
      'duel',
      'the first hand plays first',
      '8S 9D 8H 9C 2C 3C 4C',
      'split hit stand stand',
      table('9D 9C', '8S 2C 4C', '8H 3C'),
    ],
    [
      'liqd',
      'the second hand plays first',
      '8S 9D 8H 9C 2C 3C 4C',
      'split hit stand stand',
      table('9D 9C', '8S 2C', '8H 3C 4C'),
    ],
    [
      'duel',
      'a split 21 takes no decision',
      'KS 9D KH 9C AC 3C 4C',
      'split hit stand',
      table('9D 9C', 'KS AC', 'KH 3C 4C'),
    ],
    [
      'liqd',
      'a split 21 takes one',
      'KS 9D KH 9C 3C AC 4C',
      'split stand hit stand',
      table('9D 9C', 'KS 3C 4C', 'KH AC'),
    ],
    ['duel', 'no draw after a bust', 'KS 9D QS 2D 5C 7C', 'hit', table('9D 2D', 'KS QS 5C')],
    ['liqd', 'a draw after a bust', 'KS 9D QS 2D 5C 7C', 'hit', table('9D 2D 7C', 'KS QS 5C')],
  ])('%s: %s', (operator, _, run, actions, outcome) => {
    const compare = stacked(`${operator}/blackjack`, run);
    expect(compare({ params: { actions: actions ? cards(actions) : [] } }).expected).toEqual(outcome);
    expect(compare({ outcome }).differences).toEqual([]);
  });

  test('a rule that no real round confirms gives a difference and no contradiction', () => {
    const bust = stacked('duel/blackjack', 'KS 9D QS 2D 5C 7C');
    expect(bust({ outcome: table('9D 2D 7C', 'KS QS 5C') })).toMatchObject({
      differences: ['dealer.2'],
      contradicts: false,
    });
    expect(bust({ outcome: table('9D 2D', 'KS QS 6C') })).toMatchObject({
      differences: ['player.0.2'],
      contradicts: true,
    });
    const split = stacked('duel/blackjack', 'KS 9D KH 9C AC 3C 4C');
    const params = { actions: cards('split stand hit stand') };
    expect(split({ params, outcome: table('9D 9C', 'KS AC', 'KH 3C 4C') })).toMatchObject({
      differences: ['player.1.2'],
      contradicts: false,
    });
    expect(split({ params: { actions: ['split', 'split'] } }).expected).toBeUndefined();
  });

  test('a card that neither reading of such a rule deals is a contradiction', () => {
    for (const operator of ['duel', 'liqd']) {
      const bust = stacked(`${operator}/blackjack`, 'KS 9D QS 2D 5C 7C');
      expect(bust({ outcome: table('9D 2D 7H', 'KS QS 5C') }).contradicts).toBe(true);
      const split = stacked(`${operator}/blackjack`, 'KS 9D KH 9C AC 3C 4C');
      expect(split({ outcome: table('9D 9C', 'KS AC', 'KH 3C 5C') }).contradicts).toBe(true);
    }
  });

  test('a hidden hole card passes only while the round is open', () => {
    const compare = stacked('duel/blackjack', '5S 9D 4S 2D 2C');
    const round = { params: { actions: ['hit'] }, outcome: table('9D', '5S 4S 2C') };
    expect(compare({ ...round, open: true })).toMatchObject({ differences: [], cardsSettled: 4 });
    expect(compare(round).differences).toEqual(['dealer.1', 'dealer.2']);
  });
});

test('baccarat follows the third-card rules for every total and third card', () => {
  const worth = [...'K A 2 3 4 5 6 7 8 9'.split(' ')];
  for (const code of times(1000, Number)) {
    const [player, banker, third] = [...String(code).padStart(3, '0')].map((digit) => worth[digit]);
    const run = `${player}S ${banker}H 10D QD ${third}C 5D`;
    expect(stacked('housebets/baccarat', run)({}).expected).toEqual(baccarat(cards(run)));
  }
});

test('video poker compares what is there', () => {
  const compare = stacked('duel/videopoker', '2S 3S 4S 5S 6S 7H 8H 9H');
  const [dealt, final] = [cards('2S 3S 4S 5S 6S'), cards('7H 3S 4S 8H 6S')];
  expect(compare({ outcome: { dealt } })).toMatchObject({ differences: [], cardsSettled: 5 });
  expect(compare({ outcome: { dealt, final } }).differences).toEqual([]);
  expect(compare({ outcome: { dealt, final: final.with(3, '9H') } })).toMatchObject({
    differences: ['final.3'],
    contradicts: true,
  });
  expect(compare({ params: { held: [1, 2] }, outcome: { dealt, final } }).differences).toEqual(['final.4']);
  expect(compare({ params: { held: [1] }, outcome: { dealt } })).toMatchObject({
    differences: ['final'],
    contradicts: false,
  });
  expect(compare({ params: { held: [1] }, outcome: { dealt }, open: true }).differences).toEqual([]);
});

test('the dealer may keep the hole card only from a player who is bust', () => {
  const differences = (run, outcome) => stacked('stake/blackjack', run)({ outcome }, 'in-pairs').differences;
  expect(differences('KS QS 9D 9C 5C', table('9D', 'KS QS 5C'))).toEqual([]);
  expect(differences('KS QS 9D 9C 5C', table('8D', 'KS QS 5C'))).toEqual(['dealer.0']);
  expect(differences('KS 2S 9D 9C 5C', table('9D', 'KS 2S 5C'))).toEqual(['dealer.1']);
});

describe('Stake’s seats are a fit', () => {
  const run = (game) => REFERENCE[`stake/${game}`][1](SEED, 'c', 4);
  const inPairs = ([a, b, c, ...rest]) => [a, c, b, ...rest];
  const poker = run('videopoker');

  test.each([
    ['blackjack', 'in-pairs', standing(inPairs(run('blackjack')))],
    ['blackjack', 'in-turn', standing(run('blackjack'))],
    ['baccarat', 'in-pairs', baccarat(inPairs(run('baccarat')))],
    ['baccarat', 'in-turn', baccarat(run('baccarat'))],
    ['videopoker', 'refill-in-order', { dealt: poker.slice(0, 5), final: poker.slice(0, 5).with(3, poker[5]) }],
    ['videopoker', 'refill-by-place', { dealt: poker.slice(0, 5), final: poker.slice(0, 5).with(3, poker[8]) }],
  ])('%s %s', (game, name, outcome) => {
    const scheme = findScheme(`stake/${game}`);
    const dealer = scheme.dealer(SEED);
    const fitting = scheme.variants({ outcome }).filter((variant) => dealer.holds('c', 4, { outcome }, variant));
    // House rules that this round does not show fit too.
    expect([fitting[0], ...fitting.filter((variant) => !variant.startsWith(name))]).toEqual([name]);
    expect(dealer.compare('c', 5, { outcome }, name).contradicts).toBe(false);
    expect(scheme.variants({ outcome: run(game) })).toEqual([]);
  });

  test('a split in another order has no known rule', () => {
    const compare = stacked('stake/blackjack', '8S 8H 9D 9C 2C 3C 4C');
    expect(compare({ outcome: table('9D 9C', '8S 2C 4C', '8H 3C') }, 'in-pairs').differences).toEqual([]);
    expect(compare({ outcome: table('9D 9C', '8S 2C 3C', '8H 4C') }, 'in-pairs').expected).toBeUndefined();
  });
});
