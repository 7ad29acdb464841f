// What must not be stored, each beside what must.
import { expect, test } from 'vitest';
import { sha256 } from '../../sites/random';
import { Wheel } from './wheel';

const everything = (browser) => browser.dump({ ever: true });
const SECRETS = { hex: sha256('a private key'), base32: 'JBSWY3DPEHPK3PXPJBSWY3DPEHPK3PXP' };

const REVEALS = ['/2fa/reveal', '/wallet/reveal-seed', '/keys/reveal'].flatMap((path) =>
  ['secret', 'seed'].flatMap((key) => ['before any game', 'during a game'].map((when) => [key, path, when])),
);

test.for(REVEALS)('a %s from %s, %s, is not stored', async ([key, path, when]) => {
  const wheel = new Wheel();
  if (when === 'during a game') wheel.begin().bets(2);
  for (const secret of Object.values(SECRETS)) wheel.page.http(path, {}, { [key]: secret });
  if (when !== 'during a game') wheel.begin().bets(2);
  const stored = await everything(wheel.reveal());
  for (const secret of Object.values(SECRETS)) expect(stored).not.toContain(secret);
  expect(stored).toContain(wheel.seeds.seed);
  expect(wheel.browser.accusations).toEqual([]);
});

test.for(['secret', 'seed'])('a %s that opens the commitment is stored, whatever its path', async (key) => {
  const { browser, page, seeds } = new Wheel().begin().bets(2);
  page.http('/keys/reveal', {}, { [key]: seeds.seed });
  expect(await browser.shown()).toMatchObject({ verdict: 'verified', serverSeed: seeds.seed });
});

test('an address and a session id in the page’s path are not stored', async () => {
  const wheel = new Wheel();
  wheel.page = wheel.browser.open(1, '/u/alice@example.test/play;jsessionid=9F3A61C07B5D42E8');
  const browser = wheel.begin().bets(2).reveal();
  expect((await browser.shown()).verdict).toBe('verified');
  for (const text of [await everything(browser), JSON.stringify(await browser.series())])
    expect(text).not.toMatch(/alice|9F3A61C07B5D42E8/i);
});

test.for([
  ['in the ordinary way', false],
  ['by a page that closes before it is stored', true],
])('a token and a user id in a request’s address are not kept when the bet is saved %s', async ([, closes]) => {
  const wheel = new Wheel().begin();
  const { browser } = wheel;
  if (closes) browser.refuseWrites();
  wheel.bet(wheel.spin(), '/api/tk7Hq2Zx9LmP4vRw8/bet?uid=user4471920');
  wheel.page = browser.open();
  browser.allowWrites();
  browser.restartWorker();
  expect((await wheel.reveal().shown()).rounds.matched).toBe(1);
  expect(await everything(browser)).not.toMatch(/tk7Hq2Zx9LmP4vRw8|user4471920/i);
});

test('deleting all from a site leaves nothing that names it', async () => {
  const browser = new Wheel().begin().bets(2).reveal();
  // The open tab's own state, which is never on the disk, may name the page that it is on.
  expect(await browser.dump({ disk: true })).toContain('wheel.test');
  expect(await browser.command({ type: 'delete-site', origin: browser.origin })).toMatchObject({ ok: true });
  expect(await browser.dump({ disk: true })).not.toContain('wheel.test');
});

test.for([
  ['among a wheel’s bets', (wheel) => wheel.begin().bets(2)],
  ['before any bet', (wheel) => wheel.begin()],
])('a balance called result, %s, is no round and is in no series', async ([, play]) => {
  const wheel = play(new Wheel());
  wheel.page.http('/api/bet/settle', {}, { result: 48213.75 });
  const browser = wheel.bets(2).reveal();
  expect(JSON.stringify([await browser.series(), await browser.entries()])).not.toContain('48213');
  expect((await browser.shown()).rounds).toMatchObject({ matched: wheel.nonce, mismatched: 0 });
});

test('a pocket called result is a round', async () => {
  const wheel = new Wheel().begin();
  const browser = wheel.bets(3, ({ pocket, ...reply }) => ({ ...reply, result: pocket })).reveal();
  expect(await browser.shown()).toMatchObject({ verdict: 'verified', rounds: { matched: 3 } });
});
