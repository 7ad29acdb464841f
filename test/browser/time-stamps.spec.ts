import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createServer, request as forward } from 'node:http';
import { dirname, join } from 'node:path';
import { ALL_HANDS, playGame, playPair, press } from '../../scripts/practice-table/player';
import { startTable } from '../../scripts/practice-table/server';
import { expect, test } from '../harness';
import { fairWitness } from '../harness/command';
import { expectAccessible } from '../harness/popup';
import { makeAuthority } from '../harness/time-stamp-authority';

test.describe.configure({ mode: 'serial' });

let table: Awaited<ReturnType<typeof startTable>>;
let authority: ReturnType<typeof makeAuthority>;
let port: number;
test.beforeAll(async () => {
  table = await startTable();
  authority = makeAuthority();
  port = await authority.listen();
});
test.afterAll(() => Promise.all([table.close(), authority.close()]));

const stampsIn = ({ events }) => events.filter(({ kind }) => kind === 'time-stamp');

async function useAuthority(extension, url) {
  await extension.allow(url);
  const settings = await extension.openHistory('settings');
  await settings.getByLabel('Authority’s address').fill(url);
  await settings.getByLabel('Authority’s address').press('Enter');
  await expect(settings.getByText(`On, using ${url}`)).toBeVisible();
  return settings;
}

async function visit({ extension, page }, setup) {
  const url = table.url(setup);
  await extension.enable(url);
  await page.goto(url);
  return url;
}

async function expectVerifiedWithoutStamp({ extension, page }, host) {
  const url = await visit({ extension, page }, { host });
  await playGame(page);
  await expect.poll(() => extension.tooltip(page)).toMatch(/^Verified/);
  expect((await extension.storedSeries(url)).flatMap(stampsIn)).toEqual([]);
}

test('time-stamps are off until they are turned on', async ({ extension, page }) => {
  const [worker] = extension.context.serviceWorkers();
  await worker.evaluate(() => {
    globalThis.asked = [];
    globalThis.fetch = new Proxy(fetch, { apply: (real, _, args) => asked.push(String(args[0])) && real(...args) });
  });
  await expectVerifiedWithoutStamp({ extension, page }, 'unstamped.test');
  expect(await worker.evaluate(() => asked.filter((url) => url.startsWith('http')))).toEqual([]);
});

test('the authority’s host is not captured', async ({ extension }) => {
  await useAuthority(extension, `http://authority.test:${port}/`);
  await extension.enable('http://later.test/');
  const scripts = await extension.control.evaluate(() => chrome.scripting.getRegisteredContentScripts());
  expect(scripts.flatMap(({ matches }) => matches).join()).not.toContain('authority.test');
});

async function fillFreshSeed({ extension, page }) {
  const popup = await extension.openPopup(page);
  await popup.getByRole('button', { name: 'Get a fresh client seed' }).click();
  await popup.getByRole('button', { name: 'Fill the site’s field' }).click();
  await expect(page.locator('#seed')).toHaveValue(/^[0-9a-f]{32}$/);
  await extension.closePopup();
}

/** Checks a stored series' proof with the command, and with the openssl lines of the manual. */
async function expectStampedProof(extension, series) {
  await extension.load('core/exports/proof.ts', 'proofs');
  const proof = await extension.control.evaluate((one) => proofs.writeProof([one]), series);
  const trusted = fairWitness(['verify', '-', '--trust', authority.rootFile], proof);
  expect([trusted.status, trusted.stdout]).toEqual([0, expect.stringMatching(/attests.*Every\s+round\s+named/s)]);
  const unknown = fairWitness(['verify', '-'], proof);
  expect([unknown.status, unknown.stdout]).toEqual([0, expect.stringMatching(/No\s+known\s+root/)]);

  const [{ salt, token }, ...more] = stampsIn(series);
  const { seed, randomness } = series.events.find((event) => event.randomness);
  const manual = readFileSync(join(import.meta.dirname, '../../docs/time-stamps.md'), 'utf8');
  const env = { ...process.env, COMMITMENT: series.audit.commitment, SALT: salt, TOKEN: token, RANDOMNESS: randomness };
  const options = { cwd: dirname(authority.rootFile), env, encoding: 'utf8', stdio: 'pipe' };
  expect(execFileSync('sh', ['-ec', /```sh([^`]*)/.exec(manual)[1]], options)).toBe(`Verification: OK\n${seed}\n`);
  expect([series.audit.clientSeed, more]).toEqual([seed, []]);
}

test('a game is stamped once, and its proof shows that the stamp came before play', async ({ extension, page }) => {
  const url = await visit({ extension, page }, { host: 'stamped.test' });
  await press(page, 'new-game');
  await expect.poll(async () => (await extension.storedSeries(url)).flatMap(stampsIn)).toHaveLength(1);
  await extension.stopWorker();
  await page.reload();
  await press(page);
  await fillFreshSeed({ extension, page });
  await press(page, ...ALL_HANDS, 'finish');
  await expect.poll(() => extension.tooltip(page)).toMatch(/^Verified/);

  expect(authority.queries).toHaveLength(1);
  expect(JSON.stringify(authority.queries[0].headers)).not.toContain('stamped.test');
  const [series] = await extension.storedSeries(url);
  await expectStampedProof(extension, series);

  const tab = await extension.openHistory(`series/${series.id}`);
  await tab.getByText('Time-stamp not trusted').click();
  await expect(tab.getByText('No known root vouches')).toBeVisible();
});

test('with seed pairs, the promised hash is stamped, so the stamp comes before the next pair’s bets', async ({
  extension,
  page,
}) => {
  const before = authority.queries.length;
  const url = await visit({ extension, page }, { host: 'pairs.test', game: 'roulette' });
  await press(page);
  await expect.poll(() => authority.queries.length - before).toBe(2);
  await fillFreshSeed({ extension, page });
  await playPair(page);
  await expect.poll(() => extension.tooltip(page)).toMatch(/^Verified/);
  const played = (await extension.storedSeries(url)).find(({ audit }) => audit.rounds.matched > 0);
  await expectStampedProof(extension, played);
  // Three pairs and one more promise.
  await expect.poll(() => authority.queries.length - before).toBe(4);
});

test('an authority that never answers, or is down, costs only the stamp', async ({ extension, page }) => {
  const asked = [];
  const silent = createServer((request) => asked.push(request.method));
  await new Promise((resolve) => silent.listen(0, '127.0.0.1', resolve));
  await useAuthority(extension, `http://authority.test:${silent.address().port}/`);
  await expectVerifiedWithoutStamp({ extension, page }, 'slow.test');
  expect(asked).toEqual(['POST']);
  silent.close().closeAllConnections();
  await expectVerifiedWithoutStamp({ extension, page }, 'down.test');
});

test('a failing authority is shown in the popup, and the game is stamped once it is back', async ({
  extension,
  page,
}) => {
  let isDown = true;
  const gate = createServer((request, response) => {
    if (isDown) return response.writeHead(503).end();
    const { method, headers } = request;
    const relay = (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers));
    request.pipe(forward({ host: '127.0.0.1', port, method, headers }, relay));
  });
  await new Promise((resolve) => gate.listen(0, '127.0.0.1', resolve));
  await useAuthority(extension, `http://authority.test:${gate.address().port}/`);
  const url = await visit({ extension, page }, { host: 'again.test' });
  await press(page, 'new-game');
  const popup = await extension.openPopup(page);
  await expect(popup.getByRole('alert')).toContainText(/not getting time-stamps.*503/);
  await expectAccessible(popup, 'stamp-failure');
  isDown = false;
  await expect
    .poll(async () => (await extension.storedSeries(url)).flatMap(stampsIn), { timeout: 40_000 })
    .toHaveLength(1);
  await expect(popup.getByRole('alert')).toHaveCount(0);
  await extension.closePopup();
  gate.close().closeAllConnections();
});

test('turning off a site on the authority’s host leaves the stamping on', async ({ extension, page }) => {
  await extension.enable('http://both.test/');
  const settings = await useAuthority(extension, `http://both.test:${port}/`);
  await settings.getByRole('button', { name: /^Turn off: .*both\.test/ }).click();
  await extension.untilWatching('http://both.test/', false);
  const url = await visit({ extension, page }, { host: 'still.test' });
  await press(page, 'new-game');
  await expect.poll(async () => (await extension.storedSeries(url)).flatMap(stampsIn)).toHaveLength(1);
});
