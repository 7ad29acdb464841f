import { describe, expect, test } from 'vitest';
import { asConfirmed, ofAllSites, originOf, withFreeName } from '../../../core/ui/app/recipe/own-recipe';
import { parseRecipe } from '../../../core/ui/app/recipe/recipe-text';
import { upTo } from '../../sites/random';
import { digest, siteWith } from './board-sites';

// No search would try this message, so only the recipe can give a verdict.
const words = (pair, nonce, count) =>
  upTo(count).map((at) => digest(pair, `~quay~${nonce}~${at >> 3}`).readUInt32BE((at % 8) * 4));
/** All but the last that the words draw. A cheat gives that one in place of the one before. */
const drawn = (items, all, cheat) =>
  all.map((word) => items.splice(word % items.length, 1)[0]).toSpliced(cheat ? -2 : -1, 1);
const DECK = [...'CDHS'].flatMap((suit) => 'A 2 3 4 5 6 7 8 9 10 J Q K'.split(' ').map((rank) => rank + suit));

const recipeWith = (arrangement) =>
  parseRecipe(
    JSON.stringify({
      id: 'own/quay',
      commitment: { hash: 'sha256', seed: 'text' },
      hash: 'sha256',
      key: '{server}',
      message: '{client}~quay~{nonce}~{block}',
      draw: 'mod',
      arrangement,
    }),
  ).recipe;

const GAMES = {
  dice: {
    arrangement: { kind: 'number', range: 10_000 },
    resultOf: (pair, nonce, cheat) => ({ roll: (words(pair, nonce, 1)[0] + (cheat ? 5000 : 0)) % 10_000 }),
  },
  mines: {
    arrangement: { kind: 'list', count: 3, anyOrder: true, items: { size: 25 }, pick: 'take-out' },
    resultOf: (pair, nonce, cheat) => ({ minePositions: drawn(upTo(25), words(pair, nonce, 4), cheat) }),
  },
  cards: {
    arrangement: { kind: 'list', items: { deck: 'by-suit', suits: 'CDHS' }, pick: 'take-out' },
    resultOf: (pair, nonce, cheat) => ({ hand: drawn([...DECK], words(pair, nonce, 14), cheat) }),
  },
};

describe.each(Object.entries(GAMES))('a recipe for %s', (name, { arrangement, resultOf }) => {
  test('is applied to the game just played, and catches a rigged round of a later one', async () => {
    const { browser, play } = siteWith(({ page, pair, nonce, fair, cheat }) =>
      page.http(`/api/${name}/bet`, { amount: 1 }, { ...fair, ...resultOf(pair, nonce, cheat) }),
    );
    browser.search = undefined;
    expect((await play(8)).verdict).toBe('incomplete');
    browser.search = { rarest: 0 };
    const recipe = recipeWith(arrangement);
    await browser.setSettings({ recipes: { [browser.origin]: [recipe] } });
    await browser.command({ type: 'try-recipe', origin: browser.origin, recipe: asConfirmed(recipe) });
    expect((await browser.audits())[0]).toMatchObject({ verdict: 'reproduced', rounds: { matched: 8 } });
    expect((await play(8)).verdict).toMatch(/reproduced|verified/);
    expect(await play(8, 'rigged')).toMatchObject({ verdict: 'mismatch', rounds: { mismatched: 1 } });
    expect((await play(8)).verdict).toBe('verified');
  });
});

test('two sites’ recipes of one name stay apart', () => {
  const [first, second] = [37, 38].map((range) => recipeWith({ kind: 'number', range }));
  const all = ofAllSites({ 'https://a.test': [first], 'https://b.test': [second] });
  expect(all.map(({ id }) => id)).toEqual(['own/quay-a.test', 'own/quay-b.test']);
  expect(withFreeName(second, [first, { ...first, id: 'own/quay-2' }]).id).toBe('own/quay-3');
});

test('only an address is taken for a site', () => {
  expect(['dice.test/play?token=1', 'http://localhost:81'].map(originOf)).toEqual([
    'https://dice.test',
    'http://localhost:81',
  ]);
  for (const text of ['not a site', 'dice', 'ftp://dice.test'])
    expect(() => originOf(text)).toThrow('not a web address');
});
