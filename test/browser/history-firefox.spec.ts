import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from '@playwright/test';
import { backupOf, jsonLines, recorded, spins } from '../fixtures/rounds';
import { launchFirefox } from '../harness/firefox';

test('in Firefox, the full tab’s workers restore, audit and import', async () => {
  const { browser, control: page } = await launchFirefox();
  const textOf = (selector) => () => page.evaluate((css) => document.querySelector(css)?.textContent, selector);
  const go = (hash) => page.evaluate((to) => location.assign(to), hash);
  const choose = (text) =>
    page.evaluate((content) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([content], 'file.jsonl'));
      const input = Object.assign(document.querySelector('input[type=file]'), { files: transfer.files });
      input.dispatchEvent(new Event('change'));
    }, text);
  try {
    const { series } = recorded({ rounds: 2500, wrong: [1200] });
    await go('#history');
    await expect.poll(textOf('.empty h2')).toBe('No games yet');
    await choose(backupOf([series]));
    await expect.poll(textOf('[role=option]')).toMatch(/^Mismatch.*1 of 2,500 rounds/);
    await go(`#series/${series.id}`);
    await expect.poll(textOf('[aria-selected=true]')).toMatch(/nonce 1200.*differs/);
    await go('#check');
    await expect.poll(textOf('h1')).toBe('Check a game');
    await choose(jsonLines(spins(20)));
    await expect.poll(textOf('.verdict h2')).toBe('Reproduced');
    await choose(
      `${gunzipSync(readFileSync(new URL('../fixtures/recordings/firefox-fetch.har.gz', import.meta.url)))}`,
    );
    await expect.poll(textOf('.verdict h2')).toBe('Mismatch');
  } finally {
    await browser.close();
  }
});
