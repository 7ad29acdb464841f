import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { playGame, press, ready, shown } from '../../scripts/practice-table/player';
import { Extension, expect } from '../harness';
import { BUILT_EXTENSION } from '../harness/chromium';
import { allMatched, expectShown, expectTooltip, including, test } from '../harness/table';
import { until } from '../harness/wait';

const inWorker = (extension, script) => extension.context.serviceWorkers().at(-1).evaluate(script);

/** Plays a game's first hand, waits until it is stored, and returns the commitment. */
async function beginGame(extension, page) {
  await press(page, 'new-game', 'deal');
  const commitment = await shown(page, 'Server seed hash');
  await expectShown(extension, page, { verdict: 'waiting', commitment, rounds: { unchecked: 1 } });
  return commitment;
}

async function openSite(extension, url) {
  await extension.enable(url);
  return extension.open(url);
}

test('a worker stopped a hundred times during play loses and repeats nothing', async ({
  freshExtension: extension,
  newSite,
}) => {
  test.slow();
  const page = await openSite(extension, newSite({ game: 'roulette', via: 'websocket' }));
  const session = await extension.context.newCDPSession(extension.control);
  const worker = { running: false, stops: 0 };
  session.on('ServiceWorker.workerVersionUpdated', ({ versions: [{ runningStatus } = {}] }) => {
    if (worker.running && runningStatus !== 'running') worker.stops++;
    worker.running = runningStatus === 'running';
  });
  await session.send('ServiceWorker.enable');

  const storedBets = async () =>
    Math.max(...(await extension.storedEntries()).map(({ audit }) => audit.rounds.unchecked));

  await press(page, 'rotate');
  for (let bet = 1; bet <= 100; bet++) {
    await page.evaluate(() => document.getElementById('red').click());
    // Most stops catch a bet on its way. Every third lets the queue drain, or its retries would slow to a crawl.
    if (bet % 3 === 0) await until('the bets to be stored', async () => (await storedBets()) === bet);
    await until('the bet to wake the worker', () => worker.running);
    await session.send('ServiceWorker.stopAllWorkers');
    await until('the worker to stop', () => worker.stops >= bet);
    await press(page);
  }
  await press(page, 'rotate');
  await expectTooltip(extension, page, 'Verified');
  const { events } = await expectShown(extension, page, { rounds: allMatched(100), findings: [] });
  expect(events.filter(({ kind }) => kind === 'round').map(({ nonce }) => nonce)).toEqual([...Array(100).keys()]);
});

test('two windows betting at once keep their order', async ({ extension, page, visit }) => {
  await visit({ game: 'roulette' });
  await press(page, 'rotate');
  const other = await extension.open(page.url());
  await ready(other);
  const betFifty = (tab) =>
    tab.evaluate(async () => {
      const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body: '{"colour":"red"}' };
      for (let bet = 0; bet < 50; bet++) await (await fetch('/api/bet?game=roulette&mode=honest', request)).json();
    });
  await Promise.all([page, other].map(betFifty));
  await press(page, 'rotate');
  await expectShown(extension, page, { verdict: 'verified', rounds: allMatched(100), findings: [] });
});

test('a stopped worker, two bets and a reload lose no order', async ({ freshExtension: extension, newSite }) => {
  const page = await openSite(extension, newSite({ game: 'roulette' }));
  for (let pair = 0; pair < 3; pair++) {
    await extension.stopWorker();
    await press(page, 'rotate');
    await extension.stopWorker();
    await press(page, 'red', 'black');
    await page.reload();
    await press(page, 'red', 'rotate');
    const serverSeed = await shown(page, 'Previous server seed');
    await expectShown(extension, page, { verdict: 'verified', serverSeed, rounds: allMatched(3), findings: [] });
  }
});

test('a stop and a reload after every move leave one game', async ({ freshExtension: extension, newSite }) => {
  const page = await openSite(extension, newSite());
  for (let games = 1; games <= 3; games++) {
    for (const button of ['new-game', 'deal', 'deal', 'deal']) {
      await extension.stopWorker();
      await press(page, button);
      await page.reload();
      await ready(page);
      if (button === 'new-game') await page.fill('#seed', `seed of game ${games}`);
    }
    await extension.stopWorker();
    await press(page, 'finish');
    const serverSeed = await shown(page, 'Server seed');
    await expectShown(extension, page, { verdict: 'verified', serverSeed, rounds: allMatched(3) });
    expect(await extension.storedEntries()).toHaveLength(games);
  }
});

for (const [mode, verdict] of [
  ['honest', 'verified'],
  ['swapped-seed', 'mismatch'],
]) {
  test(`a commitment shown as saved outlives a killed browser, and ends ${verdict}`, async ({
    freshExtension: extension,
    newSite,
  }) => {
    const before = await openSite(extension, newSite({ mode }));
    await press(before, 'new-game');
    const [commitment, url] = [await shown(before, 'Server seed hash'), before.url()];
    await expect((await extension.openPopup(before)).getByText('The commitment is saved.')).toBeVisible();

    await extension.restart({ kill: true });
    expect(await extension.storedEntries()).toMatchObject([{ audit: { verdict: 'waiting', commitment } }]);
    // The browser saves a grant only every few seconds, so it may have lost that.
    const page = await openSite(extension, url);
    await page.fill('#seed', 'after the crash');
    await press(page, 'deal', 'deal', 'deal', 'finish');
    await expectShown(extension, page, { verdict, commitment, lines: { witnessed: 'yes' } });
  });
}

test('an update with a game open keeps the game, and the page plays on', async ({ newSite }, info) => {
  const path = info.outputPath('extension');
  cpSync(BUILT_EXTENSION, path, { recursive: true });
  const extension = await Extension.launch({ path });
  try {
    const reloaded = await openSite(extension, newSite());
    const orphaned = await openSite(extension, newSite());
    const commitments = [await beginGame(extension, reloaded), await beginGame(extension, orphaned)];
    const errors = [];
    orphaned.on('pageerror', (error) => errors.push(error));

    const manifest = JSON.parse(readFileSync(join(path, 'manifest.json'), 'utf8'));
    writeFileSync(join(path, 'manifest.json'), JSON.stringify({ ...manifest, version: '99.0.0' }));
    await extension.reload();
    expect(await extension.control.evaluate(() => chrome.runtime.getManifest().version)).toBe('99.0.0');
    await extension.untilWatching(reloaded.url(), true);

    await reloaded.reload();
    await press(reloaded, 'deal', 'deal', 'finish');
    await expectShown(extension, reloaded, { verdict: 'verified', commitment: commitments[0], rounds: allMatched(3) });

    // The old content script is cut off, so this hand is known only from the site's account after the reload.
    await press(orphaned, 'deal');
    await orphaned.reload();
    await press(orphaned, 'deal', 'finish');
    await expectShown(extension, orphaned, {
      verdict: 'reproduced',
      commitment: commitments[1],
      rounds: allMatched(3),
    });
    expect(errors).toEqual([]);
  } finally {
    await extension.close();
  }
});

test('nothing is recorded while the permission is removed, and the game is kept', async ({
  extension,
  page,
  visit,
}) => {
  const url = await visit();
  const commitment = await beginGame(extension, page);
  await extension.disable(url);
  await press(page, 'deal');
  await page.reload();
  await extension.enable(url);
  expect(await extension.storedEntries(url)).toMatchObject([{ audit: { commitment, rounds: { unchecked: 1 } } }]);

  await page.reload();
  await press(page, 'deal', 'finish');
  await expectShown(extension, page, {
    verdict: 'reproduced',
    commitment,
    findings: including({ code: 'outcome-not-witnessed' }),
  });
});

test('a clock set back changes no verdict', async ({ freshExtension: extension, newSite }) => {
  const page = await extension.context.newPage();
  const session = await extension.context.newCDPSession(page);
  const worlds = new Set();
  session.on('Runtime.executionContextCreated', ({ context }) => worlds.add(context.id));
  session.on('Runtime.executionContextsCleared', () => worlds.clear());
  await session.send('Runtime.enable');
  async function setBackOneDay() {
    const expression = '((now) => { Date.now = () => now() - 86_400_000; })(Date.now)';
    await inWorker(extension, expression);
    for (const contextId of worlds) await session.send('Runtime.evaluate', { expression, contextId });
  }

  for (const [mode, verdict] of [
    ['honest', 'Verified'],
    ['late-hash', 'Reproduced'],
  ]) {
    const url = newSite({ mode });
    await extension.enable(url);
    await page.goto(url);
    for (const button of ['new-game', 'deal', 'deal', 'deal', 'finish']) {
      await press(page, button);
      await setBackOneDay();
    }
    await expectTooltip(extension, page, verdict);
    const { events } = await expectShown(extension, page, { rounds: allMatched(3) });
    expect(events.at(-1).time).toBeLessThan(events[0].time);
  }
});

test('a refused write is said loudly, and the game is stored once there is room', async ({
  freshExtension: extension,
  newSite,
}) => {
  const page = await openSite(extension, newSite());
  await inWorker(extension, () => {
    const { put } = IDBObjectStore.prototype;
    globalThis.isFull = true;
    IDBObjectStore.prototype.put = function (...args) {
      if (isFull && this.name === 'chunks') throw new DOMException('The disk is full.', 'QuotaExceededError');
      return put.apply(this, args);
    };
  });
  await playGame(page);
  await expect.poll(() => extension.tooltip(page)).toContain('not being saved');
  expect(await extension.badge(page)).toBe('!');
  await expect((await extension.openPopup(page)).getByRole('alert')).toContainText('The disk is full.');
  expect(await extension.storedEntries()).toEqual([]);

  await inWorker(extension, 'isFull = false');
  await expectTooltip(extension, page, 'Verified');
  await expectShown(extension, page, { rounds: allMatched(3) });
  expect(await extension.badge(page)).toBe('');
});

test('damaged records never pass, and hide no other game', async ({ freshExtension: extension, newSite }) => {
  const page = await openSite(extension, newSite());
  await playGame(page);
  const wrecked = await expectShown(extension, page, { verdict: 'verified' });
  await playGame(page);
  const whole = await expectShown(extension, page, { serverSeed: await shown(page, 'Server seed') });
  await beginGame(extension, page);
  const [altered] = await extension.storedEntries();

  await extension.load('core/store/database.ts', 'idb');
  await extension.control.evaluate(
    async ([wreckedId, alteredId]) => {
      const db = await idb.database();
      await db.put('series', { ...(await db.get('series', wreckedId)), audit: 7, head: null });
      const chunk = await db.get('chunks', [alteredId, 0]);
      await db.put('chunks', { ...chunk, json: chunk.json.replace('"AS"', '"KH"') });
    },
    [wrecked.id, altered.id],
  );

  await press(page, 'deal', 'deal', 'finish');
  const damaged = { verdict: 'incomplete', findings: including({ code: 'record-damaged' }) };
  await expectShown(extension, page, damaged);
  const audits = Object.fromEntries((await extension.storedEntries()).map(({ id, audit }) => [id, audit]));
  expect(audits).toMatchObject({ [wrecked.id]: damaged, [whole.id]: { verdict: 'verified' } });
  const recent = (await extension.openPopup(page)).getByRole('region', { name: 'Recent games on this site' });
  await expect(recent.getByRole('listitem')).toHaveText([/Incomplete/, /Verified/, /Incomplete/]);
});
