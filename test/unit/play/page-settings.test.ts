// Settings under any name, of which only a number on the page is stored.
import { createHmac } from 'node:crypto';
import { expect, test } from 'vitest';
import { UnknownDice } from './unknown-dice';

const word = ({ seed, client }, nonce) =>
  createHmac('sha256', seed).update(`${client}:${nonce}`).digest().readUInt32BE(0);
const usual = (seeds, nonce) => (word(seeds, nonce) % 10_000) / 100;
const other = (seeds, nonce) => (word(seeds, nonce) % 2347) / 100;

async function play(site, betAt, count = 10) {
  site.begin();
  for (let at = 0; at < count; at++) {
    const { rule = usual, ...bet } = betAt(at);
    site.rule = rule;
    site.bet(bet);
  }
  await site.reveal();
}

const accused = (site) => site.browser.accusations.map(({ code, nonce }) => `${code} ${nonce}`);

test.each([
  [{ asked: { max: 10_000 } }, { asked: { max: 2347 } }],
  [{ asked: { rtp: 99 } }, { asked: { rtp: 97 } }],
  [{ asked: { slug: 'neon-dream-v2' } }, { asked: { slug: 'dragon-lore-2024' } }],
  [{ asked: { id: 4107 } }, { asked: { id: 4102 } }],
  [{ asked: { w: 137 } }, { asked: { w: 263 } }],
  [{ path: '/api/open/4107' }, { path: '/api/open/4102' }],
])('a rule that has held under %j alerts under %j, and accuses under its own', async (held, changed) => {
  const site = new UnknownDice();
  await play(site, () => held);
  await play(site, (at) => (at === 5 ? { ...changed, rule: other } : held));
  expect(site.browser.alerts).toMatchObject([{ code: 'scheme-unknown', reason: 'maybe-other-game' }]);
  await play(site, (at) => (at === 6 ? { ...held, rule: other } : held));
  expect(await site.verdicts()).toEqual(['reproduced', 'incomplete!', 'mismatch']);
  expect(accused(site)).toEqual(['outcome-mismatch 6']);
});

test('what is stored does not depend on the values', async () => {
  const dumps = [];
  for (const w of [137, 263]) {
    const site = new UnknownDice();
    await play(site, (at) => ({ asked: { w: w * (1 + (at % 2)) } }));
    dumps.push((await site.browser.dump()).match(/settings\\*":\[.*?\]/g));
  }
  expect(dumps[0]?.length).toBeGreaterThan(0);
  expect(dumps[0]).toEqual(dumps[1]);
});

test('the first value on a page is not taken for the first on another, and many pages free no field', async () => {
  const site = new UnknownDice();
  for (let page = 0; page < 10; page++) {
    await play(site, () => ({ asked: { max: 10_000 } }), page ? 2 : 10);
    site.page = site.browser.open();
  }
  await play(site, () => ({ asked: { max: 2347 }, rule: other }), 2);
  site.page = site.browser.open();
  await play(site, (at) => ({ asked: { max: 10_000 }, rule: at === 0 ? other : usual }), 4);
  expect((await site.verdicts()).slice(-3)).toEqual(['verified', 'incomplete!', 'mismatch']);
  expect(accused(site)).toEqual(['outcome-mismatch 0']);
});

test('a value that is new in every request excuses nothing, on a later page either', async () => {
  const site = new UnknownDice();
  await play(site, (at) => ({ asked: { ref: `r-${at}-0001` } }));
  site.page = site.browser.open();
  await play(site, () => ({ asked: { ref: 'r-x-0002' }, rule: other }), 1);
  expect(accused(site)).toEqual(['outcome-mismatch 0']);
});

test.each([
  ['/api/settings', { variant: 'european' }, { variant: 'american' }],
  ['/api/config', { z: 1 }, { z: 2 }],
  ['/api/join', { wheel: 'european' }, { wheel: 'american' }],
])('what %s chose stands for the bets that follow', async (path, held, changed) => {
  const site = new UnknownDice();
  await play(site, () => ({}));
  await play(site, (at) => {
    if (at === 3 || at === 5) site.page.http(path, at === 3 ? changed : held, { ok: true });
    return { rule: at === 3 || at === 4 ? other : usual };
  });
  await play(site, (at) => ({ rule: at === 6 ? other : usual }));
  expect(await site.verdicts()).toEqual(['reproduced', 'incomplete!', 'mismatch']);
  expect(accused(site)).toEqual(['outcome-mismatch 6']);
});
