import { expect, test } from 'vitest';
import { upTo } from '../../sites/random';
import { choice, digest, floats, minesOf, siteWith } from './board-sites';

async function expectCaught({ browser, play }, rounds) {
  const verdicts = [await play(rounds), await play(rounds), await play(rounds, 'rigged')].map(({ verdict }) => verdict);
  expect(verdicts).toEqual(['reproduced', 'verified', 'mismatch']);
  expect(browser.accusations).toMatchObject([{ code: 'outcome-mismatch', round: 3 }]);
  expect(browser.alerts).toEqual([]);
}

test.each([
  ['its id', (gameId) => ({ gameId }), (fair) => fair],
  ['its id, and only that begins it', (gameId) => ({ gameId }), () => ({})],
  ['its id and its end', (gameId) => ({ gameId, gameOver: true }), (fair) => fair],
  ['its end', () => ({ gameOver: true }), (fair) => fair],
])('one pair serves many games of mines where each board comes with %s', async (_, beside, atStart) => {
  const site = siteWith(({ page, pair, nonce, gameId, fair, cheat }) => {
    page.http('/api/mines/start', { amount: 7.77, minesCount: 3 }, { gameId, ...atStart(fair) });
    page.http(
      '/api/mines/cashout',
      { gameId },
      { ...beside(gameId), minePositions: minesOf(pair, cheat ? 99 : nonce) },
    );
  });
  await expectCaught(site, 12);
});

test('plinko is one game whatever its number of rows', async () => {
  const site = siteWith(({ page, pair, nonce, gameId, fair, cheat }) => {
    const rows = nonce % 4 === 3 ? 12 : 8 + choice(gameId, 9);
    const path = floats(pair, nonce, rows).map((float, row) => Number(float >= 0.5 !== Boolean(cheat && row === 0)));
    page.http('/api/plinko/bet', { amount: 7.77, rows }, { path, ...fair });
  });
  await expectCaught(site, 14);
});

test('a path with fewer steps than the rows asked for is an alert', async () => {
  const { browser, play } = siteWith(({ page, pair, nonce, gameId, fair, cheat }) => {
    const rows = 9 + choice(gameId, 8);
    const path = floats(pair, nonce, cheat ? rows - 1 : rows).map((float) => Number(float >= 0.5));
    page.http('/api/plinko/bet', { amount: 7.77, rows }, { path, ...fair });
  });
  await play(14);
  expect((await play(14, 'short')).verdict).toBe('incomplete');
  expect(browser.alerts).toMatchObject([{ code: 'terms-changed', round: 3 }]);
});

test('a plinko bucket that counts lefts is found', async () => {
  const site = siteWith(({ page, pair, nonce, fair, cheat }) => {
    const lefts = upTo(12).filter((row) => digest(pair, `:${nonce}:${row}`, 'sha512')[0] < 128).length;
    const bucketIndex = cheat ? (lefts + 6) % 13 : lefts;
    const multiplier = [10, 3, 1.6, 1.4, 1.1, 1, 0.5][Math.min(bucketIndex, 12 - bucketIndex)];
    page.http('/api/plinko/bet', { betAmount: '7.77', rowCount: 12 }, { bucketIndex, multiplier, ...fair });
  });
  await expectCaught(site, 40);
});
