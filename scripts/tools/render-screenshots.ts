// Plays two games at the practice table and photographs the popup for the README. Build first, then:
// npx tsx scripts/tools/render-screenshots.ts
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Extension } from '../../test/harness/extension';
import { ALL_HANDS, press } from '../practice-table/player';
import { startTable } from '../practice-table/server';

const images = join(import.meta.dirname, '../../docs/images');
const [extension, table] = await Promise.all([Extension.launch(), startTable()]);
mkdirSync(images, { recursive: true });

for (const [verdict, mode, colorScheme] of [
  ['verified', 'honest', 'light'],
  ['mismatch', 'stacked-hand', 'dark'],
] as const) {
  const url = table.url({ mode });
  await extension.enable(url);
  const page = await extension.open(url);
  await press(page, 'new-game');
  await page.fill('#seed', `my own seed for the ${mode} game`);
  await press(page, ...ALL_HANDS, 'finish');
  const popup = await extension.openPopup(page);
  await popup.emulateMedia({ colorScheme });
  await popup.waitForSelector(`[data-verdict="${verdict}"]`);
  await popup.waitForSelector('.deck');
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
await Promise.all([extension.close(), table.close()]);
