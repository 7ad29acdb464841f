import { ALL_HANDS, playGame, press, shown } from '../../scripts/practice-table/player';
import { expect } from '../harness';
import { launchFirefox } from '../harness/firefox';
import { codesOf, test } from '../harness/table';

let firefox = null;
let tab = null;

test.beforeAll(async () => {
  firefox = await launchFirefox();
  await firefox.enable();
  tab = await firefox.browser.newPage();
});
test.afterAll(() => firefox?.browser.close());

async function expectLatest(verdict) {
  const serverSeed = await shown(tab, 'Server seed');
  const latest = async () => (await firefox.storedEntries())[0];
  await expect
    .poll(latest)
    .toMatchObject({ audit: { verdict: verdict.toLowerCase(), ...(serverSeed && { serverSeed }) } });
  await expect.poll(firefox.tooltip).toMatch(new RegExp(`^${verdict}`));
  return latest();
}

for (const via of ['fetch', 'xhr', 'websocket', 'eventsource', 'screen']) {
  test(`in Firefox over ${via}, an honest game waits and is then verified, and rigged ones mismatch`, async ({
    table,
  }) => {
    await tab.goto(table.url({ via }));
    await press(tab, 'new-game', ...ALL_HANDS);
    await expectLatest('Waiting');
    await press(tab, 'finish');
    expect((await expectLatest('Verified')).audit.rounds).toEqual({ matched: 3, mismatched: 0, unchecked: 0 });

    for (const [mode, code] of [
      ['swapped-seed', 'seed-mismatch'],
      ['stacked-hand', 'outcome-mismatch'],
    ]) {
      await tab.goto(table.url({ via, mode }));
      await playGame(tab);
      expect(codesOf(await expectLatest('Mismatch'))).toContain(code);
    }
  });
}

test('in Firefox, the history tab shows a captured game', async ({ table }) => {
  await tab.goto(table.url());
  await playGame(tab);
  const { id } = await expectLatest('Verified');
  const history = await firefox.openOwnPage(`app.html#series/${id}`);
  await expect
    .poll(() => history.evaluate(() => document.querySelectorAll('.deck .card').length))
    .toBeGreaterThanOrEqual(52);
  expect(await history.evaluate(() => document.body.textContent)).toContain('Verified');
});
