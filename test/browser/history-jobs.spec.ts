import { backupOf, fileOf, recorded } from '../fixtures/rounds';
import { expect, test } from '../harness';
import { expectAccessible } from '../harness/popup';
import { choose, click, field, openTab, restore, rowsOf } from './history-page';

const COUNT = 300;
const games = (count, origin) => Array.from({ length: count }, () => recorded({ origin }).series);
const jobsOf = (page) => page.getByRole('region', { name: 'Jobs' });

/** Starts a restore whose first write waits for `release()`, so that it is still running however fast the machine is. */
async function heldRestore(extension, file) {
  const page = await openTab(extension, 'history');
  await page.evaluate(() => {
    const held = new Promise((resolve) => Object.assign(globalThis, { release: resolve }));
    const send = chrome.runtime.sendMessage.bind(chrome.runtime);
    chrome.runtime.sendMessage = (...given) => held.then(() => send(...given));
  });
  await page.getByRole('heading', { level: 1 }).first().click();
  await choose(page, file);
  await expect(jobsOf(page).getByRole('progressbar', { name: 'Restoring' })).toBeVisible();
  return page;
}

test('a restore goes on while the user moves about the tab', async ({ freshExtension }) => {
  const page = await heldRestore(freshExtension, fileOf('backup.jsonl', backupOf(games(COUNT, 'https://long.test'))));
  await page.getByRole('link', { name: 'Check a game', exact: true }).click();
  await expect(field(page, 'Paste anything')).toBeVisible();
  await expectAccessible(page, 'job-running');
  await page.evaluate(() => release());
  await expect(jobsOf(page)).toContainText(`Restored: ${COUNT} series added.`);
  expect(await freshExtension.storedEntries()).toHaveLength(COUNT);
  await click(page, 'Dismiss');
  await expect(jobsOf(page)).toBeHidden();
});

test('closing the tab on a restore is warned of, and the next tab says that it did not finish', async ({
  freshExtension,
}) => {
  const file = fileOf('backup.jsonl', backupOf(games(COUNT, 'https://closed.test')));
  const page = await heldRestore(freshExtension, file);
  const [dialog] = await Promise.all([page.waitForEvent('dialog'), page.close({ runBeforeUnload: true })]);
  expect(dialog.type()).toBe('beforeunload');
  await dialog.accept();
  const next = await openTab(freshExtension, 'history');
  await expect(jobsOf(next)).toContainText('Restoring did not finish, because its tab was closed.');
  await expectAccessible(next, 'job-interrupted');
  await choose(next, file);
  await expect(jobsOf(next)).toContainText('Restored:');
  expect(await freshExtension.storedEntries()).toHaveLength(COUNT);
});

test('search finds a game and a site, and Back returns to the same place and ticks', async ({ freshExtension }) => {
  const other = recorded({ origin: 'https://elsewhere.test', game: 'wheel' }).series;
  const page = await restore(freshExtension, [...games(80, 'https://many.test'), other]);
  for (const [text, count] of [
    ['elsewhere', 1],
    ['WHEEL elsewhere', 1],
    ['commitment:', 0],
  ]) {
    await field(page, 'Search').fill(text);
    await expect(rowsOf(page)).toHaveCount(count);
  }
  await field(page, 'Search').fill('many.test');
  await expect(page.getByText('80 series shown')).toBeVisible();
  await page.getByRole('listbox', { name: 'Series' }).focus();
  for (const key of ['End', 'Space']) await page.keyboard.press(key);
  const last = await rowsOf(page).last().textContent();
  await page.keyboard.press('Enter');
  await expect(page.locator('.verdict h2')).toBeVisible();
  await page.goBack();
  await expect(rowsOf(page).last()).toHaveText(last);
  await expect(rowsOf(page).last()).toBeInViewport();
  await expect(page.getByText(/\b1 selected/)).toBeVisible();
});
