import { join } from 'node:path';
import AxeBuilder from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';

export const verdictOf = (popup: Page) => popup.locator('.verdict h2');

/** Runs axe in both themes. With SCREENSHOTS set to a folder, it also leaves a picture of each there. */
export async function expectAccessible(popup: Page, name: string) {
  for (const colorScheme of ['dark', 'light'] as const) {
    await popup.emulateMedia({ colorScheme });
    // The usual mode opens a second tab, which would close the popup.
    const { violations } = await new AxeBuilder({ page: popup }).setLegacyMode().analyze();
    expect(violations.map(({ id, nodes }) => `${colorScheme} ${id}: ${nodes[0].html}`)).toEqual([]);
    const folder = process.env.SCREENSHOTS;
    if (folder) await popup.screenshot({ path: join(folder, `${name}-${colorScheme}.png`), fullPage: true });
  }
  expect(await popup.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
}
