// What the player's own request chose, against what the site chose after it.
import { createHmac } from 'node:crypto';
import { expect, test } from 'vitest';
import { sha256 } from '../../sites/random';
import { UnknownDice } from './unknown-dice';

const draw = (text, range) => Number.parseInt(text.slice(0, 8), 16) % range;
const mac = (seed, message) => createHmac('sha256', seed).update(message).digest('hex');
const first = ({ seed, client }, nonce) => draw(mac(seed, `${client}:${nonce}`), 10_000) / 100;
const second = ({ seed, client }, nonce) => draw(sha256(`${seed}:${client}:${nonce}`), 10_000) / 100;
const rigged = (seeds, nonce) => ((Math.round(first(seeds, nonce) * 100) + 3700) % 10_000) / 100;

/** `betAt` gives each bet's rule, request and answer. */
async function play(site, betAt, count = 10) {
  site.begin();
  for (let at = 0; at < count; at++) {
    const { rule = first, ...bet } = betAt(at);
    site.rule = rule;
    site.bet(bet);
  }
  await site.reveal();
}

async function lastVerdict(usual, odd) {
  const site = new UnknownDice();
  await play(site, usual);
  await play(site, (at) => (at === 5 ? odd : usual(at)));
  return (await site.verdicts()).at(-1);
}

test.each([
  [{ asked: { segments: 50 } }, { asked: { segments: 30 } }],
  [{ asked: { gameId: 3 } }, { asked: { gameId: 7 } }],
  [{ asked: { caseId: 48113 } }, { asked: { caseId: 90211 } }],
  [{ asked: { options: { table: 'european' } } }, { asked: { options: { table: 'american' } } }],
  [{ asked: { over: false } }, { asked: { over: true } }],
  [{ path: '/api/games/3/bet' }, { path: '/api/games/7/bet' }],
])('a rule that has held under %j only alerts under %j', async (usual, other) => {
  expect(await lastVerdict(() => usual, { ...other, rule: second })).toBe('incomplete!');
  expect(await lastVerdict(() => usual, { ...usual, rule: rigged })).toBe('mismatch');
});

test.each([
  ['amount', 1, 500],
  ['betSize', 'small', 'large'],
  ['chipCount', 1, 500],
  ['currency', 'doge', 'tron'],
  ['allIn', false, true],
  ['target', 50, 2],
  ['requestId', 'abc', 'xyz'],
])('a changed %s excuses nothing, and is not stored', async (key, usual, other) => {
  const site = new UnknownDice();
  await play(site, () => ({ asked: { [key]: usual } }));
  await play(site, (at) => (at === 5 ? { asked: { [key]: other }, rule: rigged } : { asked: { [key]: usual } }));
  expect(await site.verdicts()).toEqual(['reproduced', 'mismatch']);
  expect(JSON.stringify(await site.browser.series())).not.toContain('"settings"');
});

test('a field that has changed freely while the rule held excuses nothing', async () => {
  const usual = (at) => ({ asked: { pick: 'abcdefghij'[at] } });
  expect(await lastVerdict(usual, { asked: { pick: 'z' }, rule: rigged })).toBe('mismatch');
});

test('the game under another setting is learned apart, and each is then held to its own rule', async () => {
  const site = new UnknownDice();
  const game = (gameId, rule) => ({ asked: { gameId }, rule });
  await play(site, () => game(3, first));
  await play(site, () => game(7, second));
  await play(site, (at) => (at % 2 ? game(3, first) : game(7, second)));
  await play(site, (at) => game(7, at === 5 ? first : second));
  expect(await site.verdicts()).toEqual(['reproduced', 'reproduced', 'verified', 'mismatch']);
});

test('a change in the number of mines is the player’s, and more than were asked for is an alert', async () => {
  const board =
    (mines) =>
    ({ seed, client }, nonce) => {
      const tiles = [...Array(25).keys()];
      for (let at = 24; at > 0; at--) {
        const other = draw(mac(seed, `${client}:${nonce}:${at}`), at + 1);
        [tiles[at], tiles[other]] = [tiles[other], tiles[at]];
      }
      return tiles.slice(0, mines);
    };
  const bet = (bombs, given = bombs) => ({ asked: { bombs }, rule: board(given) });
  const site = new UnknownDice();
  await play(site, () => bet(3));
  await play(site, (at) => bet([3, 5, 8][at % 3]));
  await play(site, (at) => (at === 4 ? bet(5, 8) : bet([3, 5, 8][at % 3])));
  await play(site, () => bet(3, 8));
  expect(await site.verdicts()).toEqual(['reproduced', 'reproduced', 'incomplete!', 'incomplete!']);
});

test('two rules that only the answer tells apart are an alert, and two that the request does are not', async () => {
  const site = new UnknownDice();
  const named = (at) => (at % 2 ? { told: { game: 'dice' } } : { told: { game: 'classic' }, rule: second });
  await play(site, (at) => ({ ...named(at), asked: { gameId: at % 2 } }), 20);
  await play(site, (at) => ({ ...named(at), asked: { gameId: 1 } }), 20);
  expect(await site.verdicts()).toEqual(['reproduced', 'incomplete!']);
});

test('a site that goes back and forth between two rules is an alert', async () => {
  const site = new UnknownDice();
  for (const rule of [first, second, first, second]) await play(site, () => ({ rule }));
  expect((await site.verdicts()).slice(2)).toEqual(['verified', 'incomplete!']);
});
