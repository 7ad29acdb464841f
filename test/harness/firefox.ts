import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { test } from '@playwright/test';
import puppeteer from 'puppeteer-core';
import { findFirefox } from '../../scripts/setup/browsers.js';
import { ROOT } from '../../scripts/setup/programs.js';
import { bundle } from './bundle';
import { until } from './wait';

/** Firefox with the built extension, on a site at 127.0.0.1. Playwright cannot drive a stock Firefox, so Puppeteer does. */
export async function launchFirefox() {
  // `npm test` does not install Firefox. Skipping here covers every test that would start it.
  test.skip(!findFirefox(), 'Firefox is not installed');
  const uuid = randomUUID();
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: findFirefox(),
    args: ['--remote-allow-system-access'],
    extraPrefsFirefox: {
      'extensions.webextensions.uuids': JSON.stringify({ 'fair-witness@extension': uuid }),
      'extensions.webextOptionalPermissionPrompts': false,
    },
  });
  await browser.installExtension(join(ROOT, '.output/firefox-mv3'));

  async function openOwnPage(path: string) {
    const page = await browser.newPage();
    // Firefox reports no navigation to an extension's page, so this would only time out.
    page.goto(`moz-extension://${uuid}/${path}`).catch(() => {});
    const isLoaded = () => location.protocol === 'moz-extension:' && document.readyState === 'complete';
    await until(path, () => page.evaluate(isLoaded).catch(() => false));
    return page;
  }

  const control = await openOwnPage('app.html#settings');
  await control.evaluate(await bundle('core/store/read.ts', 'store'));

  return {
    browser,
    control,
    openOwnPage,

    async enable() {
      await control.bringToFront();
      await control.evaluate(() => {
        addEventListener('click', () => chrome.permissions.request({ origins: ['http://127.0.0.1/*'] }), {
          once: true,
        });
      });
      await control.mouse.click(1, 1);
      await until('the content scripts', () =>
        control.evaluate(async () => (await browser.scripting.getRegisteredContentScripts()).length === 2),
      );
    },

    /** The toolbar button's tooltip on the tab in front. */
    tooltip: () =>
      control.evaluate(async () => {
        const [{ id }] = await browser.tabs.query({ active: true, currentWindow: true });
        return browser.action.getTitle({ tabId: id });
      }),

    storedEntries: () => control.evaluate(() => store.listEntries({})),
  };
}
