import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { launchChromium } from '../../test/harness/chromium';
import { until } from '../../test/harness/wait';

/** Playwright would otherwise dismiss dialogs, and hide downloads in a folder of its own. */
async function handOver(context) {
  context.on('dialog', () => {});
  const session = await context.browser().newBrowserCDPSession();
  await session.send('Browser.setDownloadBehavior', { behavior: 'default' });
}

async function pinToToolbar(page) {
  await page.goto('chrome://extensions');
  await page.evaluate(async () => {
    const { id } = (await chrome.developerPrivate.getExtensionsInfo()).find(({ name }) => name === 'Fair Witness');
    await chrome.developerPrivate.updateExtensionConfiguration({ extensionId: id, pinnedToToolbar: true });
  });
}

/** Opens the practice table for a person, and returns when they close the browser. */
export async function openWindow(table) {
  const profile = mkdtempSync(join(tmpdir(), 'fair-witness-'));
  process.on('exit', () => rmSync(profile, { recursive: true, force: true, maxRetries: 5 }));
  const context = await launchChromium(profile, { headless: false, offline: false });
  const closed = context.waitForEvent('close', { timeout: 0 });
  const [page] = context.pages();
  await handOver(context);
  await until('the welcome tab', () => context.pages().length > 1);
  await pinToToolbar(page);
  const url = table.url({ game: 'rummy' });
  await page.goto(url);
  await page.bringToFront();
  console.log(`
The practice table is at ${url}

  1. Click the Fair Witness button in the toolbar, enable the site and reload it.
  2. Play rummy: deal, draw and discard for a few turns, and knock. After two hands, reveal the seed.
     This game is Reproduced, because the way that the table deals is learned from it.
  3. Play on until a game is Verified.
  4. Under “Behind the curtain”, choose a swapped card or a rigged draw. Play both hands, drawing from the stock,
     and the popup marks the card that you should not have had.

This browser's profile is thrown away. Close the window, or press Ctrl+C, to stop.`);
  await closed;
}
