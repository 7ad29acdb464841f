import { expect, test } from 'vitest';
import { RecentPage } from '../../../core/model/recent-page';
import { survey } from '../../../core/unread/survey';
import { sha256, upTo } from '../../sites/random';
import { OddSite, TOKEN } from './odd-site';

async function surveyOf(site) {
  const { messages } = RecentPage.parse(site.page.recent());
  const parts = survey(messages, (await site.browser.audits()).at(-1));
  const missing = Object.keys(parts).filter((part) => parts[part].found === 'missing');
  return { ...parts, missing, offered: (part) => parts[part].candidates.map(({ where }) => where) };
}

test('nothing is missing on a plain site at any point of a game', async () => {
  const site = new OddSite();
  for (const step of [
    async () => site.page.http('/api/config', undefined, { theme: 3 }),
    () => site.begin(),
    () => site.bets(4),
  ]) {
    await step();
    const { missing, seed } = await surveyOf(site);
    expect([missing, seed.found]).toEqual([[], 'due']);
  }
  await site.finish();
  await site.begin();
  expect((await surveyOf(site)).missing).toEqual([]);
});

test.each([
  [{ hash: 'ticket' }, {}, 'hash', '<new-game/ticket'],
  [{ client: 'playerKey' }, {}, 'clientSeed', '>prepare/playerKey'],
  [{ result: 'zorp' }, {}, 'results', '<spin/zorp'],
  [{ result: 'zorp' }, { verb: 'wurf', socket: true }, 'results', '</wurf-done/zorp'],
  [{ result: 'blatt' }, { cards: true }, 'results', '<deal/blatt'],
  [{ seed: 'serverKey' }, {}, 'seed', '<finish/serverKey'],
])('with %j, the one part that is missing is named, and its field comes first', async (names, options, part, where) => {
  const site = new OddSite(names, options);
  await site.play(6);
  const { missing, offered } = await surveyOf(site);
  expect([missing, offered(part)[0]]).toEqual([[part], where]);
});

test('nothing that looks private is offered, under any name', async () => {
  const site = new OddSite({ result: 'zorp', client: 'playerKey', hash: 'ticket', seed: 'serverKey' });
  const mail = 'ann1@example.test';
  const user = { lucky: 'lucky-77-abcdef', level: 7 };
  site.page.http(
    '/api/start',
    { csrf: 'c5rf-0123456789abcdef' },
    { authToken: TOKEN, user, x: mail, y: sha256(mail), balance: 12 },
  );
  await site.play(6);
  const parts = await surveyOf(site);
  const offered = ['hash', 'clientSeed', 'bets', 'results', 'seed'].flatMap((part) => parts[part].candidates);
  expect(JSON.stringify(offered)).not.toMatch(new RegExp(`${TOKEN}|c5rf|lucky|level|ann1|balance|amount|purse`));
  expect(offered.filter(({ proven }) => proven).map(({ where }) => where)).toEqual([
    '<new-game/ticket',
    '<finish/serverKey',
  ]);
});

test('a page keeps a bounded number of messages, and chatter does not push a game out', async () => {
  const site = new OddSite({ result: 'zorp' });
  await site.play(6);
  for (const at of upTo(1500)) site.page.push({ type: 'price', at, padding: 'x'.repeat(300) });
  expect(site.page.recent().messages.length).toBeLessThan(650);
  expect((await surveyOf(site)).offered('results')[0]).toBe('<spin/zorp');
  for (const _ of upTo(40)) site.page.http('/api/spin', { text: 'x'.repeat(100_000) }, {});
  expect(JSON.stringify(site.page.recent()).length).toBeLessThan(2_000_000);
});

test('other players’ results are neither offered nor kept', async () => {
  const site = new OddSite({ result: 'zorp' }, { socket: true });
  await site.begin();
  await site.bets(1);
  site.page.push({ type: 'spin-seen', username: 'bob', zorp: 7771 });
  site.page.push({ type: 'feed', zorp: 7772 });
  expect((await surveyOf(site)).offered('results').join()).not.toMatch(/seen|feed/);
  expect(await site.browser.dump({ ever: true })).not.toMatch(/\b777[12]\b/);
});
