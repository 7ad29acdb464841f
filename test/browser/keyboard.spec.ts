import { ALL_HANDS, press } from '../../scripts/practice-table/player';
import { expect } from '../harness';
import { expectAccessible, verdictOf } from '../harness/popup';
import { test } from '../harness/table';
import { openTab, rowsOf } from './history-page';

const CONTROLS = 'a[href], button, input, select, textarea, summary, [tabindex="0"]';

/** Tabs through the page, and names each control that was not reached, or whose focus could not be seen. */
async function faultsByKeyboard(page) {
  const count = await page.evaluate((selector) => {
    const isUsable = (each) => each.checkVisibility() && !each.matches(':disabled, [tabindex="-1"]');
    globalThis.nameOf = (each) => each.outerHTML.slice(0, 120);
    globalThis.unreached = new Set([...document.querySelectorAll(selector)].filter(isUsable));
    globalThis.faults = new Set();
    return unreached.size;
  }, CONTROLS);
  expect(count).toBeGreaterThan(4);
  // A date takes a press for each of its parts.
  for (let presses = 0; presses < 2 * count + 10; presses++) {
    await page.keyboard.press('Tab');
    const left = await page.evaluate(() => {
      const held = document.activeElement;
      if (!unreached.has(held)) return unreached.size;
      // One stop stands for a group of radio buttons.
      for (const each of unreached)
        if (each === held || (held.type === 'radio' && each.name === held.name)) unreached.delete(each);
      const ringed = [held, held.closest('label')].find(
        (each) => each && getComputedStyle(each).outlineStyle !== 'none',
      );
      if (!ringed) faults.add(`no ring: ${nameOf(held)}`);
      const { x, y, width, height } = (ringed ?? held).getClientRects()[0];
      const top = document.elementFromPoint(x + width / 2, Math.max(0, y) + Math.min(height / 2, 12));
      if (ringed && !ringed.contains(top)) faults.add(`covered: ${nameOf(held)}`);
      return unreached.size;
    });
    if (left === 0) break;
  }
  return page.evaluate(() => [...faults, ...[...unreached].map((each) => `not reached: ${nameOf(each)}`)]);
}

test('every control of the popup and of each page is reached by Tab, in sight and ringed', async ({
  extension,
  page,
  visit,
}) => {
  test.slow();
  await visit({ mode: 'stacked-hand' });
  await press(page, 'new-game');
  let popup = await extension.openPopup(page);
  await expect(popup.getByText('Set a fresh client seed, then play.')).toBeVisible();
  await expect(popup.getByRole('button', { name: 'Export proof' })).toBeVisible();
  expect.soft(await faultsByKeyboard(popup), 'waiting').toEqual([]);
  await extension.closePopup();

  await press(page, ...ALL_HANDS, 'finish');
  popup = await extension.openPopup(page);
  await expect(verdictOf(popup)).toHaveText('Mismatch');
  const swapped = await popup.getByRole('list', { name: 'Cards that differ' }).boundingBox();
  expect.soft(swapped.y + swapped.height).toBeLessThanOrEqual((await popup.getByRole('navigation').boundingBox()).y);
  await expectAccessible(popup, 'keyboard-mismatch');
  expect.soft(await faultsByKeyboard(popup), 'mismatch').toEqual([]);
  await extension.closePopup();

  const tab = await openTab(extension, 'history');
  await expect(rowsOf(tab).first()).toBeVisible();
  expect.soft(await faultsByKeyboard(tab), 'history').toEqual([]);
  await tab.getByRole('listbox', { name: 'Series' }).press('Enter');
  await expect(verdictOf(tab)).toHaveText('Mismatch');
  await expect(tab.getByRole('list', { name: 'Cards that differ' })).toBeVisible();
  await expectAccessible(tab, 'keyboard-series');
  expect.soft(await faultsByKeyboard(tab), 'series').toEqual([]);

  for (const path of ['check', 'check/daily', 'check/crash', 'check/chain', 'check/recipe', 'settings', 'welcome']) {
    const other = await openTab(extension, path);
    await expect(other.getByRole('heading', { level: 1 })).toBeFocused();
    expect.soft(await faultsByKeyboard(other), path).toEqual([]);
    await other.close();
  }
});
