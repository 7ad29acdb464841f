// Renders assets/icons/*.svg to the PNGs that the manifest and the toolbar use: npx tsx scripts/tools/render-icons.ts
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, delimiter, join } from 'node:path';
import { chromium } from '@playwright/test';

const assets = join(import.meta.dirname, '../../assets');
const onPath = process.env.PATH?.split(delimiter).map((folder) => join(folder, 'chromium'));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath?.find(existsSync) });
const page = await browser.newPage();

for (const file of readdirSync(join(assets, 'icons'))) {
  const name = basename(file, '.svg');
  await page.setContent(`<style>body{margin:0}svg{display:block}</style>${readFileSync(join(assets, 'icons', file))}`);
  for (const size of name === 'app' ? [16, 32, 48, 96, 128] : [16, 32]) {
    await page.setViewportSize({ width: size, height: size });
    await page.screenshot({ path: join(assets, `public/icons/${name}-${size}.png`), omitBackground: true });
  }
}
await browser.close();
