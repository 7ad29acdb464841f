import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../scripts/setup/programs.js';
import { expect, test } from '../harness';
import { expectAccessible, verdictOf } from '../harness/popup';
import { draw } from '../sites/arithmetic';
import { sha256 } from '../sites/random';

const TOKEN = sha256('a login token');

/** A wheel that gives its pocket under `key`. Returns its page, and the ways to play on it. */
async function openWheel(extension, host, key) {
  let [games, nonce, seeds, rigged] = [0, 0, {}, -1];
  const replies = {
    '/api/new-game'() {
      [seeds, nonce] = [{ seed: sha256(`${host} ${games++}`) }, 0];
      return { serverSeedHash: sha256(seeds.seed), outcomes: 37, authToken: TOKEN, user: { name: 'marigold' } };
    },
    '/api/client-seed': ({ clientSeed }) => Object.assign(seeds, { client: clientSeed }) && { clientSeed },
    '/api/spin'() {
      const pocket = (draw(seeds, nonce, 37) + (nonce === rigged ? 11 : 0)) % 37;
      return { nonce: nonce++, [key]: pocket, '<b>backed': nonce % 3, balance: 4321.75 };
    },
    '/api/finish': () => ({ status: 'finished', serverSeed: seeds.seed }),
  };
  await extension.serve(host, (request) => {
    const reply = replies[new URL(request.url()).pathname];
    return reply ? { json: reply(request.postDataJSON()) } : '<title>Wheel</title>';
  });
  await extension.enable(`https://${host}/`);
  const page = await extension.open(`https://${host}/`);
  const post = (...steps) =>
    page.evaluate(async (steps) => {
      for (const [verb, body = {}] of steps)
        await (await fetch(`/api/${verb}`, { method: 'POST', body: JSON.stringify(body) })).json();
    }, steps);
  const spins = (rig = -1, count = 12) => {
    rigged = rig;
    return post(
      ['new-game'],
      ['client-seed', { clientSeed: `lucky-${games}-seed` }],
      ...Array(count).fill(['spin', { amount: 25 }]),
    );
  };
  return { page, spins, finish: () => post(['finish']) };
}

test('a result under an unknown name is pointed at by keyboard, and later games need no help', async ({
  extension,
}) => {
  const { page, spins, finish } = await openWheel(extension, 'odd.test', 'gefallen');
  // Too few for the field to be found without help.
  await spins(-1, 8);
  let popup = await extension.openPopup(page);
  const panel = () => popup.locator('.unread');
  await expect(panel().getByRole('heading')).toHaveText('Not found on this page: results');
  await expect(panel().locator('.found')).toHaveText(['Found', 'Found', 'Found', 'Not found', 'Not revealed yet']);
  await expectAccessible(popup, 'unread');
  await extension.closePopup();
  await finish();

  popup = await extension.openPopup(page);
  const choose = async (tabs) => {
    await popup.getByRole('button', { name: 'Point at the result' }).press('Enter');
    await expect(popup.getByRole('heading', { name: 'Which field is the result?' })).toBeFocused();
    await expect(panel().locator('li bdi:first-child:not(.mono)')).toHaveText(['gefallen', '<b>backed']);
    await expectAccessible(popup, 'unread-choose');
    for (const key of [...Array(tabs).fill('Tab'), 'Enter']) await popup.keyboard.press(key);
  };
  await choose(2);
  await expect(panel()).toContainText('The seeds do not give it so far');
  await expect(verdictOf(popup)).toHaveText('Incomplete');
  await expectAccessible(popup, 'unread-wrong');
  await popup.getByRole('button', { name: 'Undo' }).press('Enter');
  await expect(panel().getByRole('heading')).toBeFocused();
  await choose(1);
  await expect(panel()).toContainText('The seeds confirm it');
  await expectAccessible(popup, 'unread-confirmed');
  await extension.closePopup();

  for (const [rigged, verdict] of [
    [-1, 'Reproduced'],
    [-1, 'Verified'],
    [4, 'Mismatch'],
  ]) {
    await spins(rigged);
    await finish();
    await expect.poll(() => extension.tooltip(page)).toMatch(new RegExp(`^${verdict}`));
  }
  const stored = await extension.storedSeries(page.url());
  expect(stored.map(({ events }) => events.filter(({ kind }) => kind === 'round').length)).toEqual([12, 12, 12, 8]);
});

test('a result under an unknown name is found without help', async ({ extension }) => {
  const { page, spins, finish } = await openWheel(extension, 'nameless.test', 'gefallen');
  for (const [rigged, verdict] of [
    [-1, 'Reproduced'],
    [-1, 'Verified'],
    [4, 'Mismatch'],
  ]) {
    await spins(rigged);
    await finish();
    await expect.poll(() => extension.tooltip(page)).toMatch(new RegExp(`^${verdict}`));
    if (verdict !== 'Reproduced') continue;
    const popup = await extension.openPopup(page);
    await popup.getByRole('button', { name: 'Something not picked up?' }).press('Enter');
    await expect(popup.locator('.unread')).toContainText('The result was found in gefallen');
    await expectAccessible(popup, 'unread-found');
    await extension.closePopup();
  }
});

test('a site that is read shows no fault, and its report is shown, saved and replayed', async ({ extension }) => {
  const { page, spins, finish } = await openWheel(extension, 'plain.test', 'pocket');
  await spins();
  await finish();
  await spins();
  const popup = await extension.openPopup(page);
  const link = popup.getByRole('button', { name: 'Something not picked up?' });
  await expect(link).toBeVisible();
  await expectAccessible(popup, 'unread-quiet');
  await expect(popup.locator('.unread')).toHaveCount(0);
  await link.press('Enter');
  await expect(popup.getByRole('heading', { name: 'What was read on this page' })).toBeFocused();
  await popup.getByRole('button', { name: 'Report this site' }).press('Enter');
  const shown = await popup.getByRole('textbox', { name: 'The report' }).inputValue();
  await expectAccessible(popup, 'unread-report');
  const file = await extension.download(() => popup.getByRole('button', { name: 'Save the file' }).press('Enter'));
  expect(readFileSync(file, 'utf8')).toBe(shown);
  expect(shown).not.toMatch(new RegExp(`${TOKEN}|marigold|4321\\.75`));
  const { stdout } = spawnSync(process.execPath, [join(ROOT, '.output/cli/fair-witness.js'), 'verify', file, '--json']);
  expect(JSON.parse(stdout).series.map(({ verdict }) => verdict)).toEqual(['reproduced', 'waiting']);
});
