import { expect, test } from 'vitest';
import { readInput } from '../../../core/exports/read';
import { Recipe } from '../../../core/model/recipe';
import { GameRounds } from '../../../core/ui/actions/edit-game';
import { choicesOf, matching } from '../../../core/ui/app/parts/scheme-search';
import { isProven } from '../../../core/ui/app/recipe/game-trial';
import { asConfirmed, asOwn } from '../../../core/ui/app/recipe/own-recipe';
import { STARTING_RECIPE, withValue } from '../../../core/ui/app/recipe/recipe-text';
import { hand, jsonLines, recorded } from '../../fixtures/rounds';
import { hash, hmac, times } from '../schemes/reference';
import { REFERENCE } from '../schemes/reference-operators';

const pasted = (rows) => new GameRounds(readInput(jsonLines(rows)).series);
const round = (serverSeed, nonce, rest) => ({
  serverSeed,
  commitment: hash(serverSeed),
  clientSeed: 'abc',
  nonce,
  ...rest,
});

test('a witnessed game opens with its fitted rule, and the trial names the first round that fails', () => {
  const rounds = new GameRounds([recorded({ rounds: 200, wrong: [150, 170] }).series]);
  const { recipe, origin } = rounds.open(false);
  expect(origin).toBe('https://wheel.test');
  expect(Recipe.parse(recipe).id).toBe('own/wheel.test-roulette');
  const trial = rounds.tryRecipe(recipe);
  expect(trial).toMatchObject({ rounds: 200, held: 198, example: { place: 150, report: { nonce: 150 } } });
  expect(isProven(trial)).toBe(true);
  expect(isProven(rounds.tryRecipe({ ...recipe, hash: 'sha512' }))).toBe(false);
});

test('a game with no rule opens with the likeliest, and is tried across its seeds', () => {
  const rolls = times(5, (bet) => {
    const outcome = Number.parseInt(hmac(`seed ${bet}`, 'abc-1').slice(0, 8), 16) % 1_000_000;
    return round(`seed ${bet}`, 1, { outcome });
  });
  const rounds = pasted(rolls);
  expect(rounds.open(false).recipe).toBeUndefined();
  const { recipe } = rounds.open(true);
  expect(recipe).toMatchObject({ id: 'own/my-rule', arrangement: { range: 1_000_000 } });
  expect(recipe.searchBits).toBeUndefined();
  expect(rounds.tryRecipe(recipe)).toMatchObject({ rounds: 5, held: 5 });
  const altered = pasted(rolls.with(3, { ...rolls[3], outcome: 7 })).tryRecipe(recipe);
  expect(altered).toMatchObject({ held: 4, example: { place: 3, report: { got: 7, expected: rolls[3].outcome } } });
});

test('the rounds of a pair’s other game are left out', () => {
  const played = (scheme, nonce) =>
    round('seed', nonce, { scheme, outcome: REFERENCE[scheme][1]('seed', 'abc', nonce) });
  const rounds = pasted(times(9, (at) => played(at % 3 === 2 ? 'stake/limbo' : 'stake/dice', at + 1)));
  expect(rounds.tryRecipe(rounds.open(false).recipe)).toMatchObject({ rounds: 6, held: 6 });
});

test('a deck under a scheme that is no recipe opens with the recipe that gives it', () => {
  const rounds = pasted([hand()]);
  expect(rounds.tryRecipe(rounds.open(true).recipe)).toMatchObject({ rounds: 1, held: 1 });
}, 30_000);

test('a game with no seed has nothing to try', () => {
  const trial = new GameRounds([recorded({ revealed: false }).series]).tryRecipe(STARTING_RECIPE);
  expect(trial).toEqual({ rounds: 0, held: 0 });
  expect(isProven(trial)).toBe(false);
});

test('a rule’s new name is a valid id and file name, whatever the site calls its game', () => {
  const found = { ...STARTING_RECIPE, id: 'found/0123456789ab', searchBits: 20 };
  for (const game of ['../../x', '<b>é</b>', '…', 'a'.repeat(200)])
    expect(Recipe.parse(asOwn(found, { game })).id).toMatch(/^own\/\w[\w.-]*$/);
  expect(Recipe.parse(asConfirmed({ ...found, id: 'just-dice/dice' })).id).toBe('own/confirmed.just-dice-dice');
});

test('emptying a field takes away what it leaves without meaning', () => {
  const json = { group: { digits: 5 }, first: { hash: 'md5', message: '{server}' } };
  expect(withValue(json, 'group.digits', undefined)).toEqual({ first: json.first });
  expect(withValue(json, 'first.hash', undefined)).toEqual({ group: json.group });
  expect(withValue(json, 'group.below', 9).group).toEqual({ digits: 5, below: 9 });
});

test.each([
  ['WinDice', ['duckdice/dice']],
  ['limbo wolf.bet', ['wolfbet/limbo']],
  ['videopoker', ['stake/videopoker']],
  ['stake.com video poker', ['stake/videopoker']],
  ['', ['own/mine', 'duckdice/dice', 'stake/videopoker', 'wolfbet/limbo']],
])('a search for “%s” finds %j', (query, ids) => {
  const choices = choicesOf(['wolfbet/limbo', 'stake/videopoker', 'duckdice/dice', 'own/mine']);
  expect(matching(choices, query).map(({ id }) => id)).toEqual(ids);
});
