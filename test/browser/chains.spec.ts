import { press, ready, shown } from '../../scripts/practice-table/player';
import { startTable } from '../../scripts/practice-table/server';
import { expect, test } from '../harness';

let table: Awaited<ReturnType<typeof startTable>>;
test.beforeAll(async () => {
  table = await startTable();
});
test.afterAll(() => table.close());

/** Opens the chain table with new contracts, plays one request, and gives the newest series once its verdict is in. */
async function play({ extension, page }, setup, verdict) {
  const url = `${table.url({ game: 'chain/', ...setup })}&system=${setup.system}`;
  const before = (await extension.storedEntries(url)).length;
  await page.goto(url);
  await press(page, 'deal');
  // The tooltip alone may still be the last game's.
  const added = async () => (await extension.storedEntries(url)).toReversed().slice(before);
  await expect.poll(added).toMatchObject([{ audit: { verdict: verdict.toLowerCase() } }]);
  await expect.poll(() => extension.tooltip(page)).toMatch(new RegExp(`^${verdict}`));
  const stored = await extension.storedSeries(url);
  return { ...stored[0], codes: stored[0].audit.findings.map(({ code }) => code) };
}

for (const via of ['fetch', 'socket', 'wallet']) {
  for (const system of ['cards', 'pyth']) {
    test(`${system} through ${via}: honest and rigged`, async ({ extension, page }) => {
      const host = `${system}-${via}.test`;
      const game = (mode, verdict) => play({ extension, page }, { host, system, via, mode }, verdict);
      await extension.enable(table.url({ host }));

      if (system === 'cards') expect((await game('honest', 'Reproduced')).codes).toEqual(['scheme-inferred']);
      const honest = await game('honest', 'Verified');
      expect(honest.codes).toEqual([]);
      const player = await page.evaluate(() => document.body.dataset.player);
      expect(JSON.stringify(honest)).not.toContain(player.slice(2));

      // Only the look-up can tell a wrong link from a chain that was renewed without a sign.
      const wrong = await game('wrong-link', 'Incomplete');
      expect(wrong.audit.findings[0]).toMatchObject({ code: 'seed-unexplained', reason: 'chain', alert: true });
      expect((await game('stacked', 'Mismatch')).codes).toEqual(['outcome-mismatch']);
      const { audit } = await game('unanswered', 'Incomplete');
      expect(audit.findings).toMatchObject([{ code: 'round-unanswered', missed: [{ outcome: expect.anything() }] }]);
    });
  }
}

test('a reload before the reveal loses nothing', async ({ extension, page }) => {
  const url = `${table.url({ host: 'reload.test', game: 'chain/' })}&system=pyth`;
  await extension.enable(url);
  await page.goto(url);
  const keeper = page.waitForRequest('**/keeper?*');
  await page.route('**/keeper?*', (route) => route.abort(), { times: 1 });
  await press(page, 'deal');
  await expect.poll(() => extension.tooltip(page)).toMatch(/^Waiting/);
  await page.evaluate((address) => fetch(address).then(() => {}), (await keeper).url());
  await page.reload();
  await ready(page);
  await expect
    .poll(async () => (await extension.storedEntries(url)).map(({ audit }) => audit.verdict))
    .toEqual(['verified']);
});

test('the form looks a request up on the user’s own server', async ({ extension, page }) => {
  const form = await extension.openHistory('check/chain');
  async function lookUp(system, mode, contract) {
    await page.goto(`${table.url({ host: 'unwatched.test', game: 'chain/', mode })}&system=${system}`);
    await press(page, 'deal');
    await extension.allow(await shown(page, 'RPC address'));
    await form.bringToFront();
    for (const label of ['RPC address', 'Contract', 'Transaction'])
      await form.getByLabel(label).fill(await shown(page, label));
    if (contract) await form.getByLabel('Contract').fill(contract);
    await form.getByRole('button', { name: 'Look up' }).click();
  }
  for (const system of ['cards', 'pyth']) {
    for (const [mode, verdict] of [
      ['honest', 'Reproduced'],
      ['wrong-link', 'Mismatch'],
      ['unanswered', 'Incomplete'],
    ]) {
      await lookUp(system, mode);
      await expect(form.getByText(verdict, { exact: true }).first()).toBeVisible();
    }
  }
  await lookUp('pyth', 'honest', `0x${'1'.repeat(40)}`);
  await expect(form.getByText('That contract logged nothing')).toBeVisible();
  const scripts = await extension.control.evaluate(() => chrome.scripting.getRegisteredContentScripts());
  expect(scripts.flatMap(({ matches }) => matches).join()).not.toContain('127.0.0.1');
});
