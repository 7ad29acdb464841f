import { expect, test } from 'vitest';
import { upTo } from '../../sites/random';
import { choice, minesOf, siteWith } from './board-sites';

const PLAIN = {
  ask: (tile) => ({ tile }),
  safe: () => ({ isMine: false }),
  lost: (mines) => ({ isMine: true, minePositions: mines }),
  won: (mines) => ({ status: 'won', minePositions: mines }),
};
const WORDINGS = {
  plainly: PLAIN,
  'from 1': { ...PLAIN, ask: (tile) => ({ cell: tile + 1 }) },
  'by row and column': { ...PLAIN, ask: (tile) => ({ row: Math.floor(tile / 5), col: tile % 5 }) },
  'with the place of the loss': {
    ...PLAIN,
    lost: (mines, tile) => ({
      status: 'busted',
      minePositions: mines,
      bustTile: mines.includes(tile) ? tile : mines[0],
    }),
  },
  'with a board under an unknown name': {
    ask: (tile) => ({ index: tile }),
    safe: () => ({ result: 'gem' }),
    lost: (mines) => ({ result: 'bomb', feld: mines }),
    won: (mines) => ({ feld: mines }),
  },
};

/** The player opens up to six tiles. In the game that may be rigged, all of them are safe. */
const minesSite = ({ ask, safe, lost, won }) =>
  siteWith(({ page, pair, nonce, gameId, fair, cheat }) => {
    const mines = minesOf(pair, nonce, 5);
    const order = upTo(25).sort((a, b) => choice(`${gameId} ${a}`, 1e6) - choice(`${gameId} ${b}`, 1e6));
    const tiles = order.filter((tile) => !(cheat && mines.includes(tile))).slice(0, 6);
    page.http('/api/mines/start', { amount: 7.77, minesCount: 5 }, { gameId, ...fair });
    for (const [at, tile] of tiles.entries()) {
      const isLost = mines.includes(tile) || (cheat && at === 2);
      const board = cheat === 'moved mine' ? [tile, ...mines.slice(1)] : mines;
      page.http('/api/mines/click', { gameId, ...ask(tile) }, isLost ? lost(board, tile) : safe());
      if (isLost) return;
    }
    page.http('/api/mines/cashout', { gameId }, won(mines));
  });

test.each(Object.entries(WORDINGS))('a safe tile called a mine is a mismatch, asked for %s', async (_, wording) => {
  const { browser, play } = minesSite(wording);
  const verdicts = [await play(24), await play(24), await play(24, 'false mine')].map(({ verdict }) => verdict);
  expect(verdicts).toEqual(['reproduced', 'verified', 'mismatch']);
  expect(browser.accusations).toMatchObject([{ code: 'outcome-mismatch', reason: 'picks', round: 3 }]);
  expect(browser.alerts).toEqual([]);
});

test.each(Object.entries(WORDINGS))('it is one in the first series too, asked for %s', async (_, wording) => {
  expect((await minesSite(wording).play(24, 'false mine')).verdict).toBe('mismatch');
});

test.each(Object.entries(WORDINGS))('a mine moved under the tile is a mismatch, asked for %s', async (_, wording) => {
  const { browser, play } = minesSite(wording);
  await play(24);
  expect((await play(24, 'moved mine')).verdict).toBe('mismatch');
  expect(browser.accusations).toMatchObject([{ code: 'outcome-mismatch', round: 3 }]);
});

test('with too few games to show the numbering, it is an alert', async () => {
  const { browser, play } = minesSite(PLAIN);
  await play(24);
  expect((await play(4, 'false mine')).verdict).toBe('incomplete');
  expect(browser.alerts).toMatchObject([{ code: 'scheme-unknown', reason: 'picks', round: 3 }]);
});

test('a short honest series is never accused, however its tiles are numbered', async () => {
  for (const wording of Object.values(WORDINGS)) {
    const { browser, play } = minesSite(wording);
    for (const games of [24, 1, 2, 3, 5]) await play(games);
    expect([browser.accusations, browser.alerts]).toEqual([[], []]);
  }
});

test('a site that ends every game at the first tile does not pass by naming a real mine', async () => {
  const { browser, play } = siteWith(({ page, pair, nonce, gameId, fair }) => {
    const mines = minesOf(pair, nonce);
    page.http('/api/mines/start', { amount: 7.77, minesCount: 3 }, { gameId, ...fair });
    page.http('/api/mines/click', { gameId, tile: 3 }, { status: 'busted', minePositions: mines, bustTile: mines[0] });
  });
  expect([(await play(8)).verdict, (await play(8)).verdict]).toEqual(['incomplete', 'incomplete']);
  expect(browser.alerts).toContainEqual(expect.objectContaining({ code: 'scheme-unknown', reason: 'picks' }));
});
