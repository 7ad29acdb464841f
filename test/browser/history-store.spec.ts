import { readFileSync } from 'node:fs';
import { playGame, ready } from '../../scripts/practice-table/player';
import { backupOf, fileOf, recorded } from '../fixtures/rounds';
import { expect } from '../harness';
import { expectAccessible } from '../harness/popup';
import { expectTooltip, test } from '../harness/table';
import { choose, click, field, openTab, restore, rowsOf, verdictOf } from './history-page';

const DAY = 86_400_000;
const headingOf = (page) => page.locator('.round-title h3');

test('an empty history says what to do, and a missing series says so', async ({ extension }) => {
  const page = await openTab(extension, 'history');
  await expect(page.getByRole('heading', { name: 'No games yet' })).toBeVisible();
  await expectAccessible(page, 'history-empty');
  await page.goto(extension.url('app.html#series/%E0'));
  await expect(page.getByText('No such series is stored')).toBeVisible();
});

test('a game that is played appears live, and its proof tells what the exporter witnessed', async ({
  extension,
  page,
  visit,
}) => {
  const tab = await openTab(extension, 'history');
  await page.bringToFront();
  await visit({ mode: 'honest' });
  await ready(page);
  await playGame(page);
  await expectTooltip(extension, page, 'Verified');
  await tab.bringToFront();
  await rowsOf(tab).filter({ hasText: 'Verified' }).click();
  await expect(verdictOf(tab)).toHaveText('Verified');
  await expectAccessible(tab, 'series-cards');
  const proof = await extension.download(() => click(tab, 'Export proof'));
  await tab.getByRole('link', { name: 'Check a game' }).click();
  await choose(tab, proof);
  await expect(verdictOf(tab)).toHaveText('Reproduced');
  await expect(tab.getByRole('region', { name: 'Where this came from' })).toContainText('own record: Verified');
  await expectAccessible(tab, 'check-proof');
});

test('a mismatch leaves the badge once it has been shown', async ({ extension, page, visit }) => {
  const url = await visit({ mode: 'stacked-hand' });
  await ready(page);
  await playGame(page);
  await expectTooltip(extension, page, 'Mismatch');
  const tab = await openTab(extension, 'history');
  const unseen = async () => (await extension.storedEntries(url)).some((entry) => entry.unseen);
  await expect(rowsOf(tab).filter({ hasText: 'Mismatch' })).toContainText('New');
  expect(await unseen()).toBe(true);
  await rowsOf(tab).filter({ hasText: 'Mismatch' }).click();
  await expect(verdictOf(tab)).toHaveText('Mismatch');
  await expect.poll(unseen).toBe(false);
});

test('what a game taught is listed in the settings, and forgotten', async ({ extension, page, visit }) => {
  const url = await visit({ mode: 'unnamed-scheme' });
  await ready(page);
  await playGame(page);
  await expectTooltip(extension, page, 'Reproduced');
  const tab = await openTab(extension, 'settings');
  const lesson = tab.locator('.lesson', { hasText: new URL(url).host });
  const pin = lesson.getByRole('button', {
    name: /^Forget: .*results follow SuitedGames’ rule for card games with shuffle v2/,
  });
  await pin.waitFor();
  await expectAccessible(tab, 'settings-lessons');
  await pin.click();
  await expect(pin).toHaveCount(0);
  await page.bringToFront();
  await playGame(page);
  const verdicts = async () => (await extension.storedEntries(url)).map(({ audit }) => audit.verdict);
  await expect.poll(verdicts).toEqual(['reproduced', 'reproduced']);
  await tab.reload();
  await lesson.getByRole('button', { name: /^Forget all/ }).click();
  await expect(lesson).toHaveCount(0);
});

test('the list is filtered, searched, driven by keyboard, exported and deleted', async ({ extension }) => {
  const games = Array.from({ length: 120 }, (_, index) =>
    recorded({
      origin: index % 3 ? 'https://wheel.test' : 'https://spin.test',
      time: new Date(2026, 0, 1, 12).getTime() + index * DAY,
      rounds: 3 + ((index * 37) % 50),
      revealed: index % 20 !== 17,
      wrong: index === 115 ? [1] : [],
      missing: index === 112 ? [1] : [],
    }),
  );
  const page = await restore(
    extension,
    games.map(({ series }) => series),
  );
  await expect(page.getByText(/1\d\d series shown/)).toBeVisible();
  expect(await rowsOf(page).count()).toBeLessThan(30);
  await expectAccessible(page, 'history');

  await field(page, 'Search').fill(games[40].pair.serverSeed);
  await expect(rowsOf(page)).toHaveText([new RegExp(games[40].pair.commitment.slice(0, 8))]);
  await field(page, 'Search').fill(`0x${games[41].pair.commitment.toUpperCase()}`);
  await expect(rowsOf(page)).toHaveText([new RegExp(`${games[41].pair.commitment.slice(0, 8)} +Restored`)]);
  await field(page, 'Search').fill('');
  await field(page, 'Site').selectOption('https://wheel.test');
  await click(page, /^Waiting/);
  await expect(rowsOf(page)).toHaveCount(4);
  await click(page, /^All/);
  await field(page, 'From').fill('2026-01-02');
  await field(page, 'To').fill('2026-01-05');
  await expect(rowsOf(page)).toHaveCount(3);

  await page.getByRole('listbox', { name: 'Series' }).focus();
  for (const key of ['Space', 'End', 'Space']) await page.keyboard.press(key);
  const proof = JSON.parse(readFileSync(await extension.download(() => click(page, 'Export proof')), 'utf8'));
  expect(proof.series.map(({ events }) => events[0].hash)).toEqual([4, 1].map((index) => games[index].pair.commitment));
  await click(page, 'Delete selected');
  await expectAccessible(page, 'history-delete');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toHaveCount(0);
  expect(await extension.storedEntries('https://wheel.test')).toHaveLength(80);
  await click(page, 'Delete selected');
  await click(page, 'Delete');
  await expect(rowsOf(page)).toHaveCount(1);

  await click(page, 'Delete all from wheel.test');
  await expect(page.getByRole('dialog')).toContainText(/78 series.*1 mismatch.*4 are still waiting/);
  await click(page, 'Delete');
  await expect(page.getByText('Deleted 78 series.')).toBeVisible();
  expect(await extension.storedEntries('https://wheel.test')).toEqual([]);
  expect(await extension.storedEntries('https://spin.test')).toHaveLength(40);
});

test('a long series has a jump to each mismatch and gap, and reaches its last round', async ({ extension }) => {
  const { series } = recorded({
    rounds: 20_000,
    wrong: [4000, 15_000],
    missing: [9000, 9001],
    origin: 'https://long.test',
  });
  await restore(extension, [series]);
  const page = await openTab(extension, `series/${series.id}`);
  const current = page.getByRole('option', { selected: true });
  await expect(headingOf(page)).toHaveText('Round 4,001 of 19,998');
  await expect(page.locator('.strip .mismatched')).toHaveCount(2);
  await expect(current).toContainText('nonce 4000');
  await expectAccessible(page, 'series-long');
  await click(page, 'Next mismatch');
  await expect(current).toContainText(/nonce 15000.*differs/);
  await click(page, 'Next gap');
  await expect(current).toContainText(/nonce 9002.*after a gap/);
  await page.locator('.strip .mismatched').first().click();
  await expect(headingOf(page)).toHaveText('Round 4,001 of 19,998');
  await field(page, 'Go to nonce').fill('9000');
  await click(page, 'Go');
  await expect(page.getByText('no round here has the nonce')).toBeVisible();
  await page.getByRole('listbox').press('End');
  await expect(current).toContainText('nonce 19999');
  await expect(current).toBeInViewport();
  await page.setViewportSize({ width: 420, height: 800 });
  await expectAccessible(page, 'series-narrow');
});

/** Edits the first stored record of a series, as a failing disk would. */
function tamper(extension, store: string, id: string, change: object) {
  return extension.load('core/store/database.ts', 'raw').then(() =>
    extension.control.evaluate(
      async ([name, key, fields]) => {
        const db = await raw.database();
        await db.put(name, { ...(await db.get(name, name === 'chunks' ? [key, 0] : key)), ...fields });
      },
      [store, id, change],
    ),
  );
}

test('checking everything again mends a stale verdict and finds damage', async ({ extension }) => {
  const [stale, damaged] = [{ wrong: [2] }, { rounds: 900 }].map(
    (game) => recorded({ ...game, origin: 'https://again.test' }).series,
  );
  const page = await restore(extension, [stale, damaged]);
  const auditOf = async ({ id }) => (await extension.storedEntries()).find((entry) => entry.id === id).audit;
  await tamper(extension, 'series', stale.id, { audit: await auditOf(damaged) });
  await tamper(extension, 'chunks', damaged.id, { json: '[]' });
  await page.reload();
  await click(page, 'Check everything again');
  await expect(page.getByText(/Checked \d+ series again.*2 verdicts changed/)).toBeVisible();
  expect((await auditOf(stale)).verdict).toBe('mismatch');
  await expect(page.getByText('1 series has stored records that cannot be read')).toBeVisible();
  await expect(rowsOf(page).filter({ hasText: 'Damaged' })).toContainText('Incomplete');
});

test('a backup restores elsewhere as Reproduced at best, and changes nothing where it was made', async ({
  extension,
  freshExtension,
  page: table,
  visit,
}) => {
  await visit({ mode: 'honest' });
  await ready(table);
  await playGame(table);
  await expectTooltip(extension, table, 'Verified');
  const before = await extension.storedSeries();
  const page = await openTab(extension, 'history');
  const file = await extension.download(() => click(page, 'Back up'));
  await choose(page, file);
  await expect(page.getByText(`0 series added. ${before.length} already here.`)).toBeVisible();
  expect(await extension.storedSeries()).toEqual(before);

  const other = await openTab(freshExtension, 'history');
  await choose(other, file);
  await expect(other.getByText(`Restored: ${before.length} series added.`)).toBeVisible();
  const after = await freshExtension.storedSeries();
  const eventsOf = (all) => Object.fromEntries(all.map(({ id, events }) => [id, events]));
  expect(eventsOf(after)).toEqual(eventsOf(before));
  const verified = before.find(({ audit }) => audit.verdict === 'verified');
  expect(after.find(({ id }) => id === verified.id)).toMatchObject({
    source: 'restored',
    audit: { verdict: 'reproduced' },
  });
});

test('a restore names what it left out', async ({ extension }) => {
  const [whole, cut] = [3, 1500].map((rounds) => recorded({ rounds, origin: 'https://cut.test' }).series);
  const page = await openTab(extension, 'history');
  await choose(page, fileOf('cut.jsonl', backupOf([whole, cut]).slice(0, -500)));
  await expect(page.getByRole('status').first()).toContainText(
    /Restored in part: 1 series added.*not whole.*cut short/,
  );
  expect((await extension.storedEntries('https://cut.test')).map(({ id }) => id)).toEqual([whole.id]);
  await choose(page, fileOf('notes.txt', 'hello'));
  await expect(page.getByText('This is not a Fair Witness backup')).toBeVisible();
});

test('a refused write is said loudly', async ({ extension }) => {
  const page = await openTab(extension, 'history');
  await page.evaluate(() => chrome.storage.session.set({ storageFault: 'QuotaExceededError' }));
  await expect(page.getByRole('alert')).toContainText(/not being saved.*QuotaExceededError/);
  await expectAccessible(page, 'history-fault');
});
