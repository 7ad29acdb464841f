import { expect, test } from 'vitest';
import { draw } from '../../sites/arithmetic';
import { sha256, upTo } from '../../sites/random';
import { OddSite, ORIGIN } from './odd-site';

const pointerAt = async ({ browser }, where) =>
  JSON.parse(new RegExp(`\\{"where":"${where}"[^{}]*"since"[^{}]*\\}`).exec(await browser.dump())[0]);

function wheelWith(copy, socket = false) {
  const site = new OddSite({ result: 'kugel' }, { socket });
  site.beside = (result) => ({ feld: copy(result) });
  return site;
}

test.each([
  ['wrapped', (result) => (result > 30 ? result - 30 : result), false],
  ['capped', (result) => Math.min(result, 32), true],
])('a %s copy of the result is not confirmed, and the result is offered', async (_, copy, socket) => {
  const site = wheelWith(copy, socket);
  const [feld, kugel] = ['feld', 'kugel'].map((key) => site.where('spin', key));
  await site.play(30);
  await site.point(feld, 'draw');
  expect(await pointerAt(site, feld)).toMatchObject({ state: 'unconfirmed', better: kugel });
  await site.point(kugel, 'draw');
  expect([await site.verdicts(), site.browser.accusations]).toEqual([['reproduced 30'], []]);
  await site.play(12, 4);
  expect((await site.verdicts())[1]).toBe('mismatch 12');
});

test('a copy that a profile names is not confirmed either', async () => {
  const site = wheelWith((result) => Math.min(result, 32));
  const profile = { format: 'fair-witness-profile', version: 1, name: 'x', places: { '<spin/feld': 'draw' } };
  await site.browser.command({ type: 'import-profile', origin: ORIGIN, profile });
  await site.play(30);
  expect(await pointerAt(site, '<spin/feld')).toMatchObject({ state: 'unconfirmed', better: '<spin/kugel' });
  expect(site.browser.accusations).toEqual([]);
});

/** A wheel whose two fields were the same throughout its first game, and whose `feld` is capped from then on. */
async function withTwins(key) {
  const site = wheelWith((result) => result);
  await site.play();
  await site.point(`<spin/${key}`, 'draw');
  site.beside = (result) => ({ feld: Math.min(result, 28) });
  return site;
}

test.each([false, true])('a copy that has been right so far accuses nobody later (new page: %s)', async (isNew) => {
  const site = await withTwins('feld');
  if (isNew) site.page = site.browser.open();
  await site.play(20);
  await site.browser.update();
  expect([await site.verdicts(), site.browser.accusations]).toEqual([['reproduced 12', 'incomplete 20'], []]);
  expect((await site.browser.audits())[1].findings).toContainEqual(
    expect.objectContaining({ reason: 'reading-unconfirmed', alert: true }),
  );
  expect(await pointerAt(site, '<spin/feld')).toMatchObject({ better: '<spin/kugel' });
});

test('a round that neither of two like fields explains is a mismatch', async () => {
  const site = await withTwins('kugel');
  await site.play(12, 4);
  expect((await site.verdicts())[1]).toBe('mismatch 12');
});

test('a copy that has once been wrong excuses no later round', async () => {
  const site = await withTwins('kugel');
  await site.play(20);
  await site.begin();
  const honest = upTo(12).map((nonce) => draw(site.seeds, nonce, 37));
  site.beside = () => ({ feld: honest.shift() });
  await site.bets(12, 4);
  await site.finish();
  // By the second game the decoy `backed`, which no request names, has come to look like a draw of its own.
  expect(await site.verdicts()).toEqual(['reproduced 12', 'incomplete 20', 'mismatch 12']);
  expect((await site.browser.audits())[1].findings).toMatchObject([{ reason: 'second-draw', alert: undefined }]);
});

test.each([
  '0x52908400098527886E0F7030069857D2E4169EE7',
  'bc1qar0srrr7xfkvy5l643lydnw9re59gtzzwf5mdq',
  '7EcDhSYGxXyscszYEp35KHN8vvw3svAuLKTzXwCFLtV',
])('an id that holds the address %s ties a game together, and is not stored', async (address) => {
  const { browser, page } = new OddSite();
  const pages = [page, browser.open(2)];
  const games = upTo(2).map((at) => ({ gameId: `${address}-${at}`, seed: sha256(`seed ${at}`), client: `mine-${at}` }));
  for (const [at, { gameId, seed, client }] of games.entries())
    pages[at].http(
      '/api/fair',
      { gameId, clientSeed: client },
      { gameId, serverSeedHash: sha256(seed), clientSeed: client },
    );
  pages[1].http('/api/spin', {}, { gameId: games[1].gameId, zorp: 3, nonce: 99 });
  for (const nonce of upTo(12))
    for (const game of games)
      page.http(`/api/${game.gameId}/spin`, {}, { nonce, outcomes: 37, pocket: draw(game, nonce, 37) });
  for (const { gameId, seed } of games) page.http('/api/reveal', {}, { gameId, serverSeed: seed });
  expect((await browser.audits()).map(({ rounds }) => rounds.matched)).toEqual([12, 12]);
  expect((await browser.dump({ ever: true })).toLowerCase()).not.toContain(address.slice(4, 20).toLowerCase());
});

test('under a key that is only a number, no value that could be a balance is kept', async () => {
  const site = new OddSite({ result: '2' });
  site.beside = () => ({ 3: 4821.37, 4: 5932 });
  await site.play();
  await site.reload();
  expect(await site.browser.dump({ ever: true })).not.toMatch(/4821\.37|\b5932\b/);
  await site.point('<spin/2', 'draw');
  expect(await site.verdicts()).toEqual(['reproduced 12']);
});
