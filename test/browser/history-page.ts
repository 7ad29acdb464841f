import { backupOf, fileOf } from '../fixtures/rounds';
import { expect } from '../harness';

export const verdictOf = (page) => page.locator('.verdict h2');
export const field = (page, label: string) => page.getByLabel(label, { exact: true });
export const click = (page, name: string | RegExp) => page.getByRole('button', { name, exact: true }).click();
export const choose = (page, ...files) => page.locator('input[type=file]').setInputFiles(files);
export const rowsOf = (page, list = 'Series') => page.getByRole('listbox', { name: list }).getByRole('option');

/** Chooses the first site and game that a search finds. */
export async function pickScheme(page, search: string) {
  await field(page, 'Site and game').fill(search);
  await expect(rowsOf(page, 'Sites and games').first()).not.toHaveText('Find the rule for me');
  await page.keyboard.press('Enter');
}

export async function openTab(extension, hash: string) {
  const page = await extension.context.newPage();
  await page.setViewportSize({ width: 1200, height: 800 });
  await page.goto(extension.url(`app.html#${hash}`));
  return page;
}

/** Puts series in the store as a user can: from a backup. Leaves the history open. */
export async function restore(extension, all, recipes?) {
  const page = await openTab(extension, 'history');
  await choose(page, fileOf('backup.jsonl', backupOf(all, recipes)));
  await expect(page.getByText(/^Restored: /)).toBeVisible();
  return page;
}
