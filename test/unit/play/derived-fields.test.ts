import { createHmac } from 'node:crypto';
import { expect, test } from 'vitest';
import { Browser } from '../../harness/background';
import { sha256, upTo } from '../../sites/random';

const STAKES = [13.37, 7.77, 21.43];

/**
 * Plays games of so many rounds. `bet` gives a request and its answer from the words of the round's digest, and is told
 * whether to rig it: in the last game, the first round that `isRiggable`.
 */
async function play(bet, games, isRiggable = (_words) => false) {
  const browser = new Browser('https://derived.test');
  Object.assign(browser, { burst: 32, search: { rarest: 3 } });
  const page = browser.open();
  const seedAt = (game) => sha256(`seed ${game}`);
  page.http('/api/fair', undefined, { serverSeedHash: sha256(seedAt(0)), nonce: 0 });
  for (const [game, rounds] of games.entries()) {
    const clientSeed = sha256(`client ${game}`).slice(0, 12);
    page.http('/api/fair/client-seed', { clientSeed }, { fine: true });
    const digests = upTo(rounds).map((nonce) => createHmac('sha256', seedAt(game)).update(`${clientSeed}:${nonce}`));
    const words = digests.map((hmac) => hmac.digest()).map((bytes) => upTo(8).map((at) => bytes.readUInt32BE(4 * at)));
    const rigged = game === games.length - 1 ? words.findIndex(isRiggable) : -1;
    for (const nonce of upTo(rounds)) {
      const [request, answer] = bet(words[nonce], nonce === rigged, nonce, game);
      page.http('/api/play', { amount: STAKES[nonce % 3], ...request }, { ...answer, nonce });
    }
    const current = { serverSeedHash: sha256(seedAt(game + 1)), nonce: 0 };
    page.http('/api/fair/rotate', {}, { previous: { serverSeed: seedAt(game) }, current });
    await browser.entries();
  }
  const audits = (await browser.audits()).filter(({ serverSeed }) => serverSeed);
  const told = ({ verdict, findings }) => [
    verdict,
    ...findings
      .filter(({ level }) => level === 'incomplete' || level === 'mismatch')
      .map(({ code, reason, alert }) => [code, reason, alert && 'alert'].filter(Boolean).join(' ')),
  ];
  return { first: told(audits[0]), last: told(audits.at(-1)), alerts: browser.alerts.length, browser };
}

const ALERT = ['incomplete', 'scheme-unknown second-field alert'];
const UNCHECKED = ['incomplete', 'scheme-unknown second-draw'];
const sideOf = (isHeads) => (isHeads ? 'heads' : 'tails');
const rollOf = (word) => (word % 10_000) / 100;
const isBetween = (low, high) => (value) => value > low && value < high;

const side = ([word], isRigged, nonce) => [
  { side: sideOf(nonce % 2) },
  { roll: rollOf(word), result: sideOf(rollOf(word) < 50 !== isRigged) },
];
const segment = ([word], isRigged) => [
  { segments: 50 },
  { randomValue: word / 2 ** 32, segmentIndex: (Math.floor((word / 2 ** 32) * 50) + 19 * isRigged) % 50 },
];
const colour = ([word], isRigged) => [{}, { pocket: word % 15, colour: word % 15 < 8 !== isRigged ? 'red' : 'black' }];
const remainder = ([word], isRigged) => [{}, { roll: word % 1e6, sector: ((word % 1e6) + 5 * isRigged) % 37 }];
const parity = ([word], isRigged) => [{}, { roll: word % 1e6, face: sideOf((word + isRigged) % 2) }];

test.each([
  ['side of a roll', side, 20, ([word]) => isBetween(65, 85)(rollOf(word))],
  ['segment of a float', segment, 20, ([word]) => isBetween(0.2, 0.5)(word / 2 ** 32)],
  ['colour of a pocket', colour, 50, () => true],
  ['remainder of a roll', remainder, 12, () => true],
  ['side of an even roll', parity, 24, () => true],
])('the %s must go on following from it', async (_, bet, rounds, isRiggable) => {
  expect(await play(bet, [rounds, 12])).toMatchObject({ last: ['verified'], alerts: 0 });
  expect((await play(bet, [rounds, 12], isRiggable)).last).toEqual(ALERT);
});

test('who won, and what, follows a new target and a new stake without an alert, and is not stored', async () => {
  const bet = ([word], _, nonce, game) => {
    const [target, amount] = game === 0 ? [50, 1234.5] : [50 + 10 * (nonce >> 3), 2469 * (1 + (nonce % 2))];
    const isWon = rollOf(word) < target;
    return [
      { amount, target },
      { roll: rollOf(word), status: isWon ? 'won' : 'lost', back: isWon ? amount * 2 : 0 },
    ];
  };
  const { last, alerts, browser } = await play(bet, [40, 32]);
  expect([last, alerts]).toEqual([['verified'], 0]);
  expect(await browser.dump({ ever: true })).not.toMatch(/\b1234\.5\b|:(?:4938|9876)[,}]/);
});

const duel = (keys, sides) => (words, isRigged) => [
  {},
  Object.fromEntries(keys.map((key, at) => [key, ((words[at] + 3 * (isRigged && at === 1)) % sides) + 1])),
];

test.each([
  [['playerRoll', 'houseRoll'], 100],
  [['die1', 'die2', 'die3'], 6],
])('the fields %j are checked as one list', async (keys, sides) => {
  expect(await play(duel(keys, sides), [30, 10])).toMatchObject({ last: ['verified'], alerts: 0 });
  expect((await play(duel(keys, sides), [30, 10], () => true)).last).toEqual(['mismatch', 'outcome-mismatch']);
});

test('two rolls cannot change hands, in whatever order their keys come', async () => {
  const bet = ([first, second], isRigged) => {
    const [a, b] = [(first % 100) + 1, (second % 100) + 1];
    return [{}, isRigged ? { houseRoll: a, playerRoll: b } : { playerRoll: a, houseRoll: b }];
  };
  expect((await play(bet, [30, 10], () => true)).last).toEqual(['mismatch', 'outcome-mismatch']);
});

const unrelated = (words) => Number.parseInt(sha256(String(words)).slice(0, 8), 16);

test('one of two rolls does not pass while no rule gives the other', async () => {
  const bet = (words) => [{}, { playerRoll: rollOf(words[0]), houseRoll: rollOf(unrelated(words)) }];
  expect(await play(bet, [12, 3])).toMatchObject({ first: UNCHECKED, last: UNCHECKED, alerts: 0 });
});

test.each([
  ['extraRoll', (word) => (word % 6) + 1, UNCHECKED],
  ['gegner', rollOf, UNCHECKED],
  ['latency', rollOf, ['verified']],
  ['frames', (word) => 300 + (word % 40), ['verified']],
])('a random %s beside a roll', async (key, value, last) => {
  const bet = (words) => [{}, { roll: rollOf(words[0]), [key]: value(unrelated(words)) }];
  expect(await play(bet, [24, 6])).toMatchObject({ last, alerts: 0 });
});
