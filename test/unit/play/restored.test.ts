import { describe, expect, test } from 'vitest';
import { readBackup, writeBackup } from '../../../core/exports/backup';
import { SiteBackup } from '../../../core/model/backup';
import { inBatches } from '../../../entrypoints/app/worker/parts';
import { Browser } from '../../harness/background';
import { begin, deal, finish, game } from './games';
import { otherPocket, Wheel } from './wheel';

async function backupOf(browser) {
  const [entries, series] = [await browser.entries(), await browser.series()];
  const site = SiteBackup.parse({ ...(await browser.site()), ...(await browser.knowledge()) });
  let text = '';
  const dated = series.map((each, at) => ({
    ...each,
    dates: { created: entries[at].created, updated: entries[at].updated },
  }));
  for await (const line of writeBackup(dated, { timeStampRoots: ['a root'] }, [site])) text += line;
  return text;
}

/** Moves the wheel's player to a new profile, by way of a backup. */
async function move(wheel, change = (text) => text) {
  const [text, browser] = [change(await backupOf(wheel.browser)), new Browser('https://wheel.test')];
  browser.wait(86_400_000);
  for await (const { site, series } of readBackup([text])) {
    if (site) await browser.command({ type: 'restore-site', site });
    for await (const parts of inBatches(series ? [series] : [])) await browser.command({ type: 'save', parts });
  }
  return Object.assign(wheel, { browser, page: browser.open() });
}

/** It names no rule, so that has to be learned. */
function taught() {
  const wheel = new Wheel({ outcomes: 37 });
  wheel.begin().bets(20).reveal();
  return wheel;
}

const verdictsOf = async ({ browser }) => (await browser.audits()).map(({ verdict }) => verdict);
const nameless = ({ serverSeedHash: _, ...reply }) => reply;

describe('a pair that was in play at the backup', () => {
  test('goes on as one game, with its dates, and the next is Verified by what was learned', async () => {
    const wheel = taught().begin().bets(3);
    const before = await wheel.browser.entries();
    await move(wheel);
    expect((await wheel.browser.entries()).map(({ created }) => created)).toEqual(before.map(({ created }) => created));
    wheel.bets(2).reveal();
    wheel.begin().bets(2).reveal();
    expect(await verdictsOf(wheel)).toEqual(['reproduced', 'reproduced', 'verified']);
    expect((await wheel.browser.audits())[1].rounds.matched).toBe(5);
    await wheel.browser.update();
    expect(await verdictsOf(wheel)).toEqual(['reproduced', 'reproduced', 'verified']);
  });

  test.each([
    ['before', 1, -1],
    ['after', -1, 0],
  ])('is a mismatch, on the badge, for a spin rigged %s it', async (_, first, second) => {
    const rigging = (place) => (reply, at) => (at === place ? otherPocket(reply) : reply);
    const wheel = await move(taught().begin().bets(3, rigging(first)));
    wheel.bets(2, rigging(second)).reveal();
    expect(await verdictsOf(wheel)).toEqual(['reproduced', 'mismatch']);
    expect((await wheel.browser.toolbar()).unseen).toBe(1);
  });

  test('accuses nobody where it was played on and changed elsewhere meanwhile', async () => {
    const wheel = await move(taught().begin().bets(3, nameless));
    const { page } = wheel;
    wheel.page = new Browser('https://wheel.test').open();
    wheel.bets(2).reveal();
    wheel.begin().bets(3);
    wheel.page = page;
    wheel.bets(4, nameless).reveal();
    await wheel.browser.audits();
    expect(wheel.browser.accusations).toEqual([]);
  });

  test('goes on from a backup of format 4 too', async () => {
    const older = (text) =>
      text
        .replace('"version":5', '"version":4')
        .replace(/^\{"site".*\n/m, '')
        .replace(/,"check":"\w+"/g, '');
    const wheel = await move(new Wheel().begin().bets(3), older);
    wheel.bets(2).reveal();
    expect(await wheel.browser.audits()).toMatchObject([{ verdict: 'reproduced', rounds: { matched: 5 } }]);
  });
});

test.each([
  ['name their hash', (reply) => reply],
  ['do not', nameless],
])('deleting a pair in play leaves nothing waiting, where bets %s', async (_, change) => {
  const wheel = new Wheel().begin().bets(3, change);
  await wheel.browser.command({ type: 'delete-series', ids: (await wheel.browser.entries()).map(({ id }) => id) });
  wheel.bets(3, change).reveal();
  expect(await verdictsOf(wheel)).not.toContain('waiting');
  expect(wheel.browser.accusations).toEqual([]);
});

test('a line with one digit changed is left out, and the good copy then restores the game', async () => {
  const text = await backupOf(taught().browser);
  const itemsOf = async (given) => {
    const items = [];
    for await (const item of readBackup([given])) items.push(item.problem?.code ?? Object.keys(item)[0]);
    return items;
  };
  expect(await itemsOf(text)).toEqual(['settings', 'site', 'series']);
  const changed = (pattern) => text.replace(pattern, (_, before, digit) => before + ((Number(digit) + 1) % 10));
  expect(await itemsOf(changed(/("events".*?"outcome":)(\d)/))).toEqual([
    'settings',
    'site',
    'line-unreadable',
    'series-broken',
  ]);
  expect(await itemsOf(changed(/("site".*?"bits":\d)(\d)/))).toEqual(['settings', 'line-unreadable', 'series']);
  expect(await itemsOf(text.replace('a root', 'b root'))).toEqual(['line-unreadable', 'site', 'series']);
});

test.each([
  ['a reload', ({ browser }) => ({ browser, page: browser.open(1) })],
  ['a new tab', ({ browser }) => ({ browser, page: browser.open(2) })],
  ['a restore', move],
])('a game that comes back after %s with its dealt hand under another hash is an alert', async (_, leave) => {
  for (const isSwapped of [true, false]) {
    const [dealt, first] = [game('resumed'), new Browser('https://wheel.test')];
    const { gameId, clientSeed, hash, deck } = dealt;
    const table = first.open(1);
    begin(table, isSwapped ? { ...dealt, hash: game('shown').hash } : dealt);
    deal(table, dealt, 0);
    const { browser, page } = await leave({ browser: first });
    page.http(
      '/api/resume',
      { gameId },
      { gameId, commitment: hash, clientSeed, hands: [{ nonce: 0, deck: deck(0) }] },
    );
    deal(page, dealt, 1);
    finish(page, dealt);
    const { verdict, findings } = await browser.shown();
    const alerts = findings.filter(({ alert }) => alert).map(({ code }) => code);
    expect([verdict, alerts]).toEqual(isSwapped ? ['incomplete', ['commitment-changed']] : ['reproduced', []]);
  }
});
