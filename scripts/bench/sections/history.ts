import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { choose, click, field, openTab, rowsOf } from '../../../test/browser/history-page';
import { backupOf, fileOf, jsonLines, recorded, spins } from '../../../test/fixtures/rounds';
import { figure, ratio, type Section } from '../section';

/** Times by the page's own clock, from the first click or input of `act` until `selector` holds `text`. */
async function timed(page, act, selector: string, text: string) {
  await page.evaluate(`{
    const [selector, text] = ${JSON.stringify([selector, text])};
    const tasks = [];
    const observer = new PerformanceObserver((list) => tasks.push(...list.getEntries()));
    observer.observe({ type: 'longtask' });
    let start;
    for (const type of ['click', 'keydown', 'input', 'change']) addEventListener(type, () => (start ??= performance.now()), { capture: true, once: true });
    globalThis.timing = new Promise((resolve, reject) => {
      setTimeout(reject, 300_000, new Error('Never shown: ' + text));
      const watcher = new MutationObserver(() => {
        if (start === undefined || ![...document.querySelectorAll(selector)].some((each) => each.textContent.includes(text))) return;
        watcher.disconnect();
        const ms = performance.now() - start;
        setTimeout(() => {
          observer.disconnect();
          resolve({ ms, longest: Math.max(0, ...tasks.filter((task) => task.startTime + task.duration > start).map((task) => task.duration)) });
        }, 200);
      });
      watcher.observe(document.body, { subtree: true, childList: true, characterData: true });
    });
    undefined;
  }`);
  await act();
  return page.evaluate('timing');
}

async function emptyStore(page) {
  await page.getByRole('link', { name: 'History', exact: true }).click();
  await field(page, 'Search').fill('');
  await field(page, 'Site').selectOption('https://wheel.test');
  await click(page, /^Delete all/);
  await click(page, 'Delete');
  await page.getByText('No games yet').waitFor();
}

const STATUS = '[role=status]';

async function oneSeries({ page, file, time, extension }, rounds: number) {
  const backup = file('long.jsonl', backupOf([recorded({ rounds, wrong: [rounds - 7] }).series]));
  await time('Restore one series', () => choose(page, backup), STATUS, 'Restored: 1');
  await rowsOf(page).waitFor();
  await time('Stored rounds, click to verdict', () => rowsOf(page).click(), '.verdict h2', 'Mismatch');
  await time('Go to its first round', () => page.getByRole('listbox').press('Home'), '.virtual', 'nonce 0');
  await page.goBack();
  await extension.download(() => time('Back up one series', () => click(page, 'Back up'), STATUS, 'A backup of'));
  await emptyStore(page);
}

async function manySeries({ page, file, time }, count: number) {
  const games = Array.from({ length: count }, () => recorded({ rounds: 10 }));
  const backup = file('many.jsonl', backupOf(games.map(({ series }) => series)));
  await time('Restore series', () => choose(page, backup), STATUS, 'Restored: ');
  await page.getByRole('link', { name: 'Settings' }).click();
  await page.reload();
  await time(
    'List series',
    () => page.getByRole('link', { name: 'History', exact: true }).click(),
    STATUS,
    `${figure(count)} series shown`,
  );
  await time(
    'Search series for a seed',
    () => field(page, 'Search').fill(games[7].pair.serverSeed),
    STATUS,
    '1 series shown',
  );
  await time('Check every series again', () => click(page, 'Check everything again'), STATUS, 'No verdict changed');
  await emptyStore(page);
}

/** Puts copies of one restored bet straight in the store, since restoring so many would take most of the run. */
async function storeBets(extension, page, count: number) {
  await choose(page, fileOf('bet.jsonl', backupOf([recorded({ rounds: 1 }).series])));
  await rowsOf(page).waitFor();
  await extension.load('core/store/database.ts', 'raw');
  await extension.control.evaluate(async (total) => {
    const db = await raw.database();
    const [bet] = await db.getAll('series');
    for (let from = 1; from < total; from += 5000) {
      const { store, done } = db.transaction('series', 'readwrite');
      for (let index = from; index < Math.min(total, from + 5000); index++) {
        const id = `bet-${index}`;
        const state = { ...bet.state, header: { ...bet.state.header, id }, keys: [id] };
        store.put({ ...bet, id, state, created: bet.created - index * 1000 });
      }
      await done;
    }
  }, count);
}

async function oneSitting({ page, time, extension }, count: number) {
  await storeBets(extension, page, count);
  await page.getByRole('link', { name: 'Settings' }).click();
  await page.reload();
  const history = () => page.getByRole('link', { name: 'History', exact: true }).click();
  const press = (key) => () => page.getByRole('listbox').press(key);
  await time('List a sitting of bets', history, STATUS, `${figure(count)} series shown`);
  await time('Open the sitting', press('Enter'), '.virtual', '1 round');
  await time('Select the sitting', press('Space'), STATUS, 'selected');
  await time(
    'Leave one bet out',
    () => page.locator('.tick').nth(1).click(),
    STATUS,
    `${(count - 1).toLocaleString('en')} selected`,
  );
  await page.getByRole('link', { name: 'Settings' }).click();
  await time('Come back to the sitting', history, STATUS, `${figure(count)} series shown`);
  await time('Search the sitting', () => field(page, 'Search').fill(`bet-${count - 1}`), STATUS, '1 series shown');
  await emptyStore(page);
}

async function oneFile({ page, file, time, extension }, rounds: number) {
  await page.getByRole('link', { name: 'Check a game', exact: true }).click();
  const path = file('rounds.jsonl', jsonLines(spins(rounds)));
  await time('Import rounds, file to verdict', () => choose(page, path), '.verdict h2', 'Reproduced');
  await click(page, 'More formats');
  for (const [name, button] of [
    ['proof', 'Export proof'],
    ['report', /^HTML report/],
    ['CSV', /^CSV of/],
  ]) {
    await extension.download(() =>
      time(`Export rounds as a ${name}`, () => click(page, button), STATUS, `The ${name} is in`),
    );
  }
  await page.getByRole('link', { name: 'History', exact: true }).click();
}

export default {
  title: 'The full tab, at a size and at ten times that size',
  async run(extension) {
    const page = await openTab(extension, 'history');
    page.setDefaultTimeout(300_000);
    const file = (name, text) => {
      writeFileSync(join(extension.profile, name), text);
      return join(extension.profile, name);
    };
    const results = new Map();
    for (const [work, small] of [
      [oneSeries, 100_000],
      [manySeries, 1000],
      [oneSitting, 10_000],
      [oneFile, 10_000],
    ]) {
      for (const size of [small, small * 10]) {
        const time = async (name, ...how) =>
          results.set(name, [...(results.get(name) ?? []), { size, ...(await timed(page, ...how)) }]);
        await work({ page, file, time, extension }, size);
      }
    }
    return [...results].map(([name, [small, large]]) => ({
      Work: name,
      Size: figure(small.size),
      ms: figure(small.ms),
      'ms at 10×': figure(large.ms),
      Growth: ratio(large.ms / small.ms),
      'Longest task at 10×': large.longest ? `${figure(large.longest)} ms` : 'under 50 ms',
    }));
  },
} satisfies Section;
