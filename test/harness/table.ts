import { startTable } from '../../scripts/practice-table/server';
import { test as base, expect } from '.';

let sites = 0;

export const test = base.extend({
  table: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const table = await startTable();
      await use(table);
      await table.close();
    },
    { scope: 'worker' },
  ],

  /** The practice table's address under a new host name, of which the extension knows nothing. */
  newSite: ({ table }, use) => use((options) => table.url({ host: `table-${++sites}.test`, ...options })),

  /** Enables a new site and opens it in `page`. */
  visit: ({ extension, newSite, page }, use) =>
    use(async (options) => {
      const url = newSite(options);
      await extension.enable(url);
      await page.goto(url);
      return url;
    }),
});

export const codesOf = ({ audit }) => audit.findings.map(({ code }) => code);

/** Waits until the toolbar gives this verdict on the page's tab. */
export async function expectTooltip(extension, page, verdict: string) {
  await expect.poll(() => extension.tooltip(page)).toMatch(new RegExp(`^${verdict}`));
}

/** Waits until the series that the page's toolbar shows has an audit like this one, and returns it with its events. */
export async function expectShown(extension, page, audit) {
  await extension.load('core/store/session.ts', 'session');
  const tabId = await extension.tabId(page);
  let series = null;
  await expect(async () => {
    const { shown } = await extension.control.evaluate((id) => session.readTab(id), tabId);
    series = (await extension.storedSeries(page.url())).find(({ id }) => id === shown);
    expect(series?.audit, JSON.stringify(series?.audit.findings)).toMatchObject(audit);
  })
    .toPass({ timeout: 15_000, intervals: [50, 100, 250] })
    .catch(async (error) => {
      const body = JSON.stringify(await extension.storedSeries(page.url()));
      await base.info().attach('stored series', { body, contentType: 'application/json' });
      throw error;
    });
  return series;
}

/** For {@link expectShown}: the findings include this one. */
export const including = (finding) => expect.arrayContaining([expect.objectContaining(finding)]);

export const allMatched = (matched: number) => ({ matched, mismatched: 0, unchecked: 0 });
