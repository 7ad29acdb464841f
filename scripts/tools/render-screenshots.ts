// Plays rummy at the practice table and photographs the popup for the README. Build first, then:
// npx tsx scripts/tools/render-screenshots.ts
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Extension } from '../../test/harness/extension';
import { playRigged, playUntilVerified } from '../../test/harness/rummy';
import { startTable } from '../practice-table/server';

const images = join(import.meta.dirname, '../../docs/images');

async function photograph(popup, verdict, colorScheme) {
  await popup.emulateMedia({ colorScheme });
  await popup.waitForSelector(`[data-verdict="${verdict}"]`);
  await popup.waitForSelector('[data-cards="own"]');
  // A headless screen is too low for the popup's 600 pixels, so its foot is put where a real screen has it.
  const x = await popup.evaluate(() => {
    document.querySelector('nav').style.cssText =
      'position: absolute; top: 600px; bottom: auto; width: 400px; translate: 0 -100%';
    return document.body.getBoundingClientRect().x;
  });
  const session = await popup.context().newCDPSession(popup);
  const clip = { x, y: 0, width: 400, height: 600, scale: 2 };
  const { data } = await session.send('Page.captureScreenshot', { clip, captureBeyondViewport: true });
  writeFileSync(join(images, `popup-${verdict}.png`), data, 'base64');
}

const [extension, table] = await Promise.all([Extension.launch(), startTable()]);
try {
  mkdirSync(images, { recursive: true });
  await extension.enable(table.url());
  const page = await extension.open(table.url({ game: 'rummy' }));
  await playUntilVerified(extension, page);
  await photograph(await extension.openPopup(page), 'verified', 'light');
  await extension.closePopup();
  await page.goto(table.url({ game: 'rummy', mode: 'swapped-card' }));
  await photograph((await playRigged(extension, page, 'swapped-card')).popup, 'mismatch', 'dark');
} finally {
  await Promise.all([extension.close(), table.close()]);
}
