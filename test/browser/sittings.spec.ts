import { readFileSync } from 'node:fs';
import { recorded } from '../fixtures/rounds';
import { expect, test } from '../harness';
import { expectAccessible } from '../harness/popup';
import { click, field, restore, rowsOf, verdictOf } from './history-page';

const ORIGIN = 'https://bets.test';

test('a sitting is one line in the popup and the history, and hides no mismatch', async ({ extension, page }) => {
  const start = Date.now() - 3_600_000;
  const bets = Array.from({ length: 120 }, (_, index) =>
    recorded({
      origin: ORIGIN,
      gameId: `bet${index}`,
      time: start + index * 5000,
      rounds: 1,
      wrong: index === 3 ? [0] : [],
    }),
  );
  const pair = recorded({ origin: ORIGIN, gameId: 'pair', time: start - 60_000 });
  const tab = await restore(
    extension,
    [pair, ...bets].map(({ series }) => series),
  );
  const line = /Roulette, 120 bets.*1 Mismatch, 119 Reproduced/;

  await extension.serve('bets.test', () => '<title>Bets</title>');
  await extension.enable(ORIGIN);
  await page.goto(ORIGIN);
  const popup = await extension.openPopup(page);
  const recent = popup.getByRole('region', { name: 'Recent games' });
  await expect(recent.getByRole('button')).toHaveText([line, /Roulette pair/]);
  await expect(recent.locator('.verdict-badge').first()).toHaveText('Mismatch');
  await recent.getByRole('button').first().press('Enter');
  await expect(recent.getByRole('link')).toHaveText('112 more in the history');
  await expectAccessible(popup, 'popup-sitting');
  for (const key of ['Tab', 'Enter']) await popup.keyboard.press(key);
  await expect(verdictOf(popup)).toHaveText('Mismatch');
  await extension.closePopup();

  await tab.bringToFront();
  await expect(rowsOf(tab)).toHaveText([line, /Roulette pair/]);
  await expect(rowsOf(tab).first().locator('.verdict-badge')).toHaveText('Mismatch');
  const list = tab.getByRole('listbox', { name: 'Series' });
  for (const key of ['ArrowRight', 'ArrowDown', 'Enter']) await list.press(key);
  await expect(verdictOf(tab)).toHaveText('Mismatch');
  await tab.goBack();
  await expect(rowsOf(tab).nth(1)).toContainText('Roulette bet3 ');
  for (const key of ['ArrowUp', 'Space', 'ArrowDown', 'ArrowDown', 'Space']) await list.press(key);
  await expect(tab.getByText('121 series shown, 119 selected')).toBeVisible();
  await expectAccessible(tab, 'history-sitting');
  for (const key of ['ArrowLeft', 'Space']) await list.press(key);
  await expect(rowsOf(tab)).toHaveCount(2);
  const proof = JSON.parse(readFileSync(await extension.download(() => click(tab, 'Export proof')), 'utf8'));
  expect(proof.series).toHaveLength(120);

  await field(tab, 'Search').fill(bets[40].pair.serverSeed);
  await expect(rowsOf(tab)).toHaveText([/Roulette bet40 /]);
  await field(tab, 'Search').fill('');
  await click(tab, /^Reproduced/);
  await expect(rowsOf(tab).first()).toHaveText(/^Mismatch.*119 of 120 series/);
  await tab.setViewportSize({ width: 420, height: 800 });
  await expectAccessible(tab, 'history-sitting-narrow');
  await click(tab, 'Delete selected');
  await click(tab, 'Delete');
  await expect(tab.getByText('Deleted 119 series.')).toBeVisible();
  await click(tab, /^All/);
  await expect(rowsOf(tab)).toHaveText([/Mismatch.*bet3 /, /Roulette pair/]);
});
