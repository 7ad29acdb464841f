import { describe, expect, test } from 'vitest';
import { sha256 } from '../../sites/random';
import { OddSite, ORIGIN, TOKEN } from './odd-site';

const FIELDS = [
  ['the result', { result: 'zorp' }, {}, 'spin', 'zorp', 'draw'],
  ['the result of a request that is not understood', { result: 'zorp' }, { verb: 'wurf' }, 'wurf', 'zorp', 'draw'],
  ['the hand', { result: 'blatt' }, { cards: true }, 'deal', 'blatt', 'cards'],
  ['the hash', { hash: 'ticket' }, {}, 'new-game', 'ticket', 'commitment'],
  ['the client seed', { client: 'playerKey' }, {}, 'prepare', 'playerKey', 'clientSeed'],
  ['a client seed that is a number', { client: 'gluck' }, { client: 80_417_233 }, 'prepare', 'gluck', 'clientSeed'],
  ['the seed', { seed: 'serverKey' }, {}, 'finish', 'serverKey', 'serverSeed'],
];

describe.each([false, true])('with pushed answers: %s', (socket) => {
  test.each(FIELDS)(
    'pointing at %s repairs past games, and later ones need no help',
    async (_, names, options, verb, key, meaning) => {
      const site = new OddSite(names, { ...options, socket });
      const rounds = options.cards ? 3 : 12;
      await site.play(rounds);
      await site.play(rounds);
      expect((await site.verdicts()).join()).not.toMatch(/reproduced|verified|mismatch/);

      await site.point(site.where(verb, key, meaning === 'clientSeed'), meaning);
      // A seed is tied by hashing, which no hindsight can help.
      const second = meaning === 'serverSeed' ? 'verified' : 'reproduced';
      expect(await site.verdicts()).toEqual([`reproduced ${rounds}`, `${second} ${rounds}`]);
      expect((await site.codes())[1].includes('field-pointed')).toBe(meaning !== 'serverSeed');
      expect((await site.browser.toolbar()).title.toLowerCase()).toMatch(new RegExp(`^${second}`));

      await site.reload();
      await site.play(rounds);
      expect((await site.verdicts())[2]).toBe(`verified ${rounds}`);
      expect([site.browser.accusations, site.browser.alerts]).toEqual([[], []]);
      await site.play(rounds, 1);
      expect((await site.verdicts())[3]).toBe(`mismatch ${rounds}`);
      expect((await site.codes())[3]).toContain('outcome-mismatch');

      const before = await site.verdicts();
      await site.browser.update();
      expect(await site.verdicts()).toEqual(before);
      expect(await site.browser.dump({ ever: true })).not.toContain(TOKEN);
    },
  );
});

test('a field that is pointed at in mid-game is confirmed by the reveal', async () => {
  const site = new OddSite({ result: 'zorp' });
  await site.begin();
  await site.bets(12);
  await site.point('<spin/zorp', 'draw');
  expect(await site.verdicts()).toEqual(['waiting 0']);
  site.browser.restartWorker();
  await site.finish();
  expect(await site.verdicts()).toEqual(['reproduced 12']);
});

test('a hash that a new page gets before it has heard of the field is not lost', async () => {
  const site = new OddSite({ hash: 'ticket' });
  await site.play();
  await site.point('<new-game/ticket', 'commitment');
  site.page = site.browser.open();
  await site.play();
  expect(await site.verdicts()).toEqual(['reproduced 12', 'verified 12']);
});

test('games of earlier visits get their results from the small values that were kept', async () => {
  const site = new OddSite({ result: 'zorp' });
  await site.play();
  await site.reload();
  await site.play(12, 5);
  await site.reload();
  await site.point('<spin/zorp', 'draw');
  expect(await site.verdicts()).toEqual(['reproduced 12', 'mismatch 12']);
  expect(await site.browser.dump({ ever: true })).not.toMatch(/\b4321\b|9876\d\.43/);
});

test('a game of an earlier visit gets a client seed of which only the digest was kept', async () => {
  const site = new OddSite({ client: 'gluck' }, { client: 'my-lucky-seed-7' });
  await site.play(2);
  await site.reload();
  for (let game = 0; game < 6; game++) await site.play(2);
  expect((await site.codes())[0]).toContain('no-client-seed');
  await site.point('>prepare/gluck', 'clientSeed');
  expect(await site.verdicts()).toEqual(Array(7).fill('reproduced 2'));
});

test('fields that need each other are confirmed together, and a wrong one beside them is not', async () => {
  const site = new OddSite({ result: 'zorp', client: 'playerKey', nonce: 'folge' }, { from: 4817 });
  await site.play();
  await site.point('<spin/zorp', 'draw');
  await site.point('>prepare/playerKey', 'clientSeed');
  await site.point('<spin/backed', 'nonce');
  expect(await site.verdicts()).toEqual(['incomplete 0']);
  await site.point('<spin/folge', 'nonce');
  expect((await site.browser.audits())[0].rounds).toEqual({ matched: 12, mismatched: 0, unchecked: 0 });
});

const WRONG = [
  [{ result: 'zorp' }, 'spin', ['backed', 'purse', 'amount', 'before', 'nonce'], ['draw', 'cards']],
  [{ nonce: 'folge' }, 'spin', ['backed', 'amount', 'before', 'pocket'], ['nonce']],
  [{ client: 'playerKey' }, 'new-game', ['blob', 'serverSeedHash'], ['clientSeed']],
  [{ hash: 'ticket' }, 'new-game', ['blob', 'ticketAfter', 'ticketBefore'], ['commitment', 'serverSeed']],
  [{ seed: 'serverKey' }, 'finish', ['blob', 'status'], ['serverSeed', 'commitment']],
  [{}, 'new-game', ['blob'], ['serverSeed', 'commitment', 'clientSeed']],
].flatMap(([names, verb, keys, meanings]) =>
  keys.flatMap((key) => meanings.map((meaning) => [key, meaning, names, verb])),
);

/** The verdicts and findings of three games at which nobody pointed, by the site's names. */
const unpointed = new Map();

async function leftAlone(names) {
  const twin = new OddSite(names);
  for (let game = 0; game < 3; game++) await twin.play();
  return [await twin.verdicts(), await twin.codes()];
}

test.each(WRONG)('pointing at %s as the %s changes no game and stores no token', async (key, meaning, names, verb) => {
  if (!unpointed.has(names)) unpointed.set(names, await leftAlone(names));
  const site = new OddSite(names);
  await site.play();
  await site.point(site.where(verb, key), meaning);
  for (let game = 0; game < 2; game++) await site.play();
  expect([await site.verdicts(), await site.codes()]).toEqual(unpointed.get(names));
  expect(site.browser.accusations).toEqual([]);
  expect(await site.browser.dump({ ever: true, disk: true })).not.toMatch(
    new RegExp(`${TOKEN}|\\b4321\\b|9876\\d\\.43`),
  );
  await site.undo(site.where(verb, key));
  expect(await site.browser.dump()).not.toContain(TOKEN);
});

test('a hash that came after the first bet is not made to look earlier', async () => {
  const site = new OddSite({ hash: 'ticket' });
  site.seeds = { seed: sha256('late'), client: 'mine-123' };
  site.page.http('/api/prepare', { clientSeed: 'mine-123' }, { outcomes: 37 });
  await site.bets(12);
  site.page.http('/api/info', undefined, { ticket: sha256(site.seeds.seed) });
  await site.finish();
  await site.point('<info/ticket', 'commitment');
  const [{ lines, findings }] = await site.browser.audits();
  expect([lines.witnessed, lines.seed]).toEqual(['no', 'yes']);
  expect(findings.map(({ code }) => code)).toContain('commitment-not-witnessed');
});

test('undoing stops the reading of a field and withdraws no mismatch, and pointing again resumes it', async () => {
  const site = new OddSite({ result: 'zorp' });
  await site.play();
  await site.play(12, 3);
  await site.point('<spin/zorp', 'draw');
  await site.undo('<spin/zorp');
  await site.reload();
  await site.play();
  expect(await site.verdicts()).toEqual(['reproduced 12', 'mismatch 12', 'incomplete 0']);
  await site.point('<spin/zorp', 'draw');
  expect(await site.verdicts()).toEqual(['reproduced 12', 'mismatch 12', 'reproduced 12']);
});

test('a deleted game is not brought back from the page’s memory', async () => {
  const site = new OddSite({ result: 'zorp' });
  await site.play();
  await site.play();
  await site.browser.command({ type: 'delete-series', ids: [(await site.browser.entries())[0].id] });
  await site.point('<spin/zorp', 'draw');
  expect(await site.verdicts()).toEqual(['reproduced 12']);
});

test('a result that could not be kept leaves its game without a pass', async () => {
  const site = new OddSite({ result: 'zorp' });
  await site.begin();
  await site.bets(12);
  site.page.http('/api/spin', { amount: 4321 }, { nonce: 12, zorp: { sealed: true } });
  await site.finish();
  await site.point('<spin/zorp', 'draw');
  expect([await site.verdicts(), (await site.codes())[0]]).toEqual([
    ['incomplete 12'],
    expect.arrayContaining(['round-unanswered']),
  ]);
});

test('a repaired game can be deleted for good', async () => {
  const site = new OddSite({ hash: 'ticket' });
  await site.play();
  await site.play();
  await site.point('<new-game/ticket', 'commitment');
  const [first] = await site.browser.entries();
  await site.browser.command({ type: 'delete-series', ids: [first.id] });
  await site.browser.update();
  expect(await site.verdicts()).toEqual(['reproduced 12']);
  expect(await site.browser.dump()).not.toContain(first.audit.serverSeed);
  await site.browser.command({ type: 'delete-site', origin: ORIGIN });
  expect(await site.browser.dump({ disk: true })).not.toContain('odd.test');
});
