import { wrap } from 'idb';
// What the toolbar and the store make of games that were not wholly seen or saved.
import { expect, test } from 'vitest';
import { Browser } from '../../harness/background';
import { sha256 } from '../../sites/random';
import { begin, finish, game, play } from './games';
import { noPass, twins } from './twins';
import { otherPocket, Wheel } from './wheel';

async function afterVerifiedGame() {
  const browser = new Browser();
  const page = browser.open();
  play(page, game('a'));
  expect((await browser.toolbar()).title).toMatch(/^Verified/);
  return { browser, page, next: game('b') };
}

test('the toolbar leaves a verified game for a later one with no readable cards', async () => {
  const { browser, page, next } = await afterVerifiedGame();
  begin(page, next);
  page.http('/api/deal', { gameId: next.gameId }, { gameId: next.gameId, sprites: 'p3/q9/z1' });
  finish(page, next);
  expect((await browser.toolbar()).title).toMatch(/^Incomplete/);
  expect((await browser.shown()).commitment).toBe(next.hash);
});

test('the toolbar keeps a verified game while the next has only been offered', async () => {
  const { browser, page, next } = await afterVerifiedGame();
  begin(page, next);
  expect((await browser.toolbar()).title).toMatch(/^Verified/);
});

test('the toolbar shows no verdict once the site is off, and no more is stored', async () => {
  const { browser, page, next } = await afterVerifiedGame();
  browser.turnOff();
  play(page, next);
  expect((await browser.toolbar()).title).not.toMatch(/^(?:Verified|Reproduced|Incomplete|Waiting|Mismatch)/);
  expect(await browser.dump()).not.toContain(next.hash);
});

for (const [where, everywhere] of [
  ['the database', false],
  ['all storage', true],
])
  for (const restarts of [false, true])
    twins(
      `${where} refuses a spin, the page reloads, room returns${restarts ? ', the worker restarts' : ''} and the seed comes`,
      {
        rigged: noPass,
        // An honest spin may be lost too, but then the game cannot pass without it.
        honest(browser, { verdict, rounds }) {
          expect(browser.accusations).toEqual([]);
          if (verdict !== 'incomplete') expect(rounds.matched).toBe(4);
        },
      },
      (rigged) => {
        const wheel = new Wheel().begin().bets(3);
        const { browser } = wheel;
        browser.refuseWrites({ everywhere });
        wheel.bet(wheel.spin(rigged));
        wheel.page = browser.open();
        browser.allowWrites();
        if (restarts) browser.restartWorker();
        return wheel.reveal();
      },
    );

test('a spin that was refused is stored when room returns to a page that stayed', async () => {
  const wheel = new Wheel().begin().bets(3);
  wheel.browser.refuseWrites();
  wheel.bet();
  expect((await wheel.browser.toolbar()).badge).toBe('!');
  wheel.browser.allowWrites();
  expect(await wheel.reveal().shown()).toMatchObject({ verdict: 'verified', rounds: { matched: 4 } });
});

test('an update keeps a game that its readings no longer give', async () => {
  const browser = new Wheel()
    .begin()
    .bets(4, (reply, at) => (at === 3 ? otherPocket(reply) : reply))
    .reveal();
  const before = await browser.series();
  const db = await wrap(browser.disk.indexedDB.open('fair-witness'));
  const [chunk] = await db.getAll('readings');
  const json = JSON.stringify(JSON.parse(chunk.json).filter(({ reading }) => !reading.statements[0].rounds));
  await db.put('readings', { ...chunk, json, digest: sha256(json) });
  db.close();
  await browser.update();
  expect(await browser.series()).toEqual(before);
  expect((await browser.shown()).verdict).toBe('mismatch');
});
