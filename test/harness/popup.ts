import { createHash, createHmac, randomBytes } from 'node:crypto';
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

const PART = 20_000;

/** Stores a pair of honest dice rounds, and makes it the game of the page's tab. */
export async function storeDice(extension, page: Page, rounds: number) {
  const [id, seed, stamp] = [`dice-${rounds}`, randomBytes(32).toString('hex'), { seq: 0, time: 0 }];
  const roll = (nonce) =>
    Math.floor((createHmac('sha256', seed).update(`mine:${nonce}:0`).digest().readUInt32BE() * 10_001) / 2 ** 32);
  const events = [
    { kind: 'commitment', ...stamp, via: 'file', hash: createHash('sha256').update(seed).digest('hex') },
    { kind: 'client-seed', ...stamp, by: 'site', seed: 'mine' },
    { kind: 'status', ...stamp, scheme: 'stake/dice' },
    ...Array.from({ length: rounds }, (_, nonce) => ({
      kind: 'round',
      ...stamp,
      began: 0,
      nonce,
      outcome: (roll(nonce) / 100).toFixed(2),
    })),
    { kind: 'reveal', ...stamp, via: 'file', seed },
  ];
  const header = { id, source: 'file', origin: 'https://dice.test', game: 'dice' };
  for (let from = 0; from < events.length; from += PART) {
    const parts = [{ header, from, events: events.slice(from, from + PART), last: from + PART >= events.length }];
    const send = (text) => chrome.runtime.sendMessage(JSON.parse(text));
    expect(await extension.control.evaluate(send, JSON.stringify({ type: 'save', parts }))).toMatchObject({ ok: true });
  }
  const tab = { [`tab:${await extension.tabId(page)}`]: { shown: id, latest: id } };
  await extension.control.evaluate((state) => chrome.storage.session.set(state), tab);
}
