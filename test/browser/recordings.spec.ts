import { playGame } from '../../scripts/practice-table/player';
import { fileOf } from '../fixtures/rounds';
import { expect } from '../harness';
import { fairWitness } from '../harness/command';
import { recordWithChromeTools } from '../harness/devtools';
import { expectAccessible } from '../harness/popup';
import { Recorder } from '../harness/recorder';
import { test } from '../harness/table';
import { begin, deal, game } from '../unit/play/games';
import { choose, click, field, openTab, rowsOf, verdictOf } from './history-page';

test('what Chromium’s developer tools record is checked by the form and the command, and saved as a recording', async ({
  extension,
  table,
}) => {
  const har = await recordWithChromeTools(async (page) => {
    for (const mode of ['honest', 'stacked-hand']) {
      await page.goto(table.url({ via: 'websocket', mode }));
      await playGame(page);
    }
  });
  const { status, stdout } = fairWitness(['verify', '-', '--json'], har);
  expect([status, JSON.parse(stdout).verdicts]).toMatchObject([1, { reproduced: 1, mismatch: 1 }]);

  const page = await openTab(extension, 'check');
  await choose(page, fileOf('play.har', har));
  await expect(page.getByText('Read as a recording.')).toBeVisible();
  await expect(verdictOf(page)).toHaveText('Mismatch');
  await expectAccessible(page, 'check-recording');
  await click(page, /^Save/);
  await expect.poll(async () => (await extension.storedEntries(table.url())).length).toBe(2);
  const history = await openTab(extension, 'history');
  await expect(rowsOf(history)).toHaveText([/Mismatch.*Recording/, /Reproduced.*Recording/]);
});

test('a seed that is pasted or already stored completes a recording and Stake’s archive', async ({ extension }) => {
  const played = game('unfinished', 'orchard-lamp-5521');
  const recorder = new Recorder();
  const site = recorder.open();
  begin(site, played);
  deal(site, played, 0);
  const bet = { type: 'casino', gameName: 'dice', nonce: 1, clientSeed: 'reader', serverSeedHash: played.hash };
  const archive = fileOf('archive.json', JSON.stringify([{ data: { ...bet, stateDice: { result: 79.8 } } }]));
  const recording = fileOf('play.har', recorder.text());

  const page = await openTab(extension, 'check');
  for (const file of [archive, recording]) {
    await click(page, 'Clear');
    await choose(page, file);
    await expect(verdictOf(page)).toHaveText(/^Waiting/);
    await field(page, 'Paste anything').fill(played.seed);
    await expect(verdictOf(page)).toHaveText('Reproduced');
  }
  await click(page, /^Save/);
  await expect.poll(async () => (await extension.storedEntries(recorder.origin)).length).toBe(1);
  for (const file of [archive, recording]) {
    await click(page, 'Clear');
    await expect(verdictOf(page)).toHaveCount(0);
    await choose(page, file);
    await expect(verdictOf(page)).toHaveText('Reproduced');
  }
});
