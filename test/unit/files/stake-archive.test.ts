// The layout is that of real archives. The results come from node:crypto.
import { createHmac } from 'node:crypto';
import { expect, test } from 'vitest';
import { verifyTexts } from '../../harness/recorder';
import { CLIENT, HASH, many, SEED } from './samples';

function floatsOf(nonce) {
  const blocks = many(3, (round) => createHmac('sha256', SEED).update(`${CLIENT}:${nonce}:${round}`).digest());
  return many(24, (at) => Buffer.concat(blocks).readUInt32BE(4 * at) / 2 ** 32);
}
const cardsOf = (floats) => floats.map((float) => Math.floor(float * 52));
function takeOut(floats, size, count) {
  const left = many(size, (item) => item);
  return floats.slice(0, count).map((float) => left.splice(Math.floor(float * left.length), 1)[0]);
}
function total(cards) {
  const hard = cards.reduce((sum, card) => sum + (card >= 48 ? 1 : Math.min(10, (card >> 2) + 2)), 0);
  return hard <= 11 && cards.some((card) => card >= 48) ? hard + 10 : hard;
}

/** A game's name, its state's key, the state for a nonce's floats, and the path to a value that may be altered. */
const GAMES = [
  ['dice', 'stateDice', ([float]) => ({ result: Math.floor(float * 10001) / 100, target: 50 }), 'result'],
  ['limbo', 'stateLimbo', ([float]) => ({ result: 0.99 / float, multiplierTarget: 2 }), 'result'],
  ['wheel', 'stateWheel', ([float]) => ({ result: Math.floor(float * 30), segments: 30 }), 'result'],
  ['keno', 'stateKeno', (floats) => ({ drawnNumbers: takeOut(floats, 40, 10) }), 'drawnNumbers.3'],
  ['mines', 'stateMines', (floats) => ({ _mines: takeOut(floats, 25, 3), minesCount: 3, rounds: [] }), '_mines.1'],
  [
    'plinko',
    'statePlinko',
    (floats) => ({ rows: 12, path: floats.slice(0, 12).map((float) => (float < 0.5 ? 'L' : 'R')) }),
    'path.4',
  ],
  [
    'hilo',
    'stateHilo',
    (floats) => ({ startCard: 3, rounds: cardsOf(floats.slice(0, 3)).map((card) => ({ card })) }),
    'rounds.1.card',
  ],
  [
    'Video Poker',
    'stateVideoPoker',
    (floats, deck = takeOut(floats, 52, 10)) => ({
      initialHand: deck.slice(0, 5),
      playerHand: [deck[5], deck[1], deck[6], deck[3], deck[4]],
      _remaining: deck.slice(5),
    }),
    'playerHand.2',
  ],
  [
    'blackjack',
    'stateBlackjack',
    // The player hits to 21 or bust. After a bust the dealer shows one card.
    (floats, [first, second, up, hole, ...stock] = cardsOf(floats)) => {
      const cards = [first, second];
      const dealer = [up, hole];
      const isNatural = total(cards) === 21 || total(dealer) === 21;
      while (!isNatural && total(cards) < 21) cards.push(stock.shift());
      while (!isNatural && total(cards) === 21 && total(dealer) < 17) dealer.push(stock.shift());
      return { _hole: hole, dealer: [{ cards: total(cards) > 21 ? [up] : dealer }], player: [{ cards }] };
    },
    'player.0.cards.0',
  ],
];

function betsOf([gameName, key, stateOf]) {
  const pair = { clientSeed: CLIENT, serverSeedHash: HASH, serverSeedId: 's1' };
  const account = { ip: '192.0.2.7/32', userId: 'user-1', amount: 0.123456 };
  return many(8, (at) => ({
    type: 'casino',
    gameName,
    nonce: at + 1,
    ...pair,
    ...account,
    [key]: stateOf(floatsOf(at + 1)),
  }));
}
const OTHERS = [
  { type: 'thirdparty', gameName: 'Tome', provider: 'maker', amount: 2, payout: 0, credits: [{ amount: 0 }] },
  { type: 'sportsbook', amount: 2, outcomes: [{ odds: 1.5 }] },
];
const wrapped = (bets) => bets.map((data) => ({ id: 'row', store_id: 'store', data }));
const check = (...archives) => verifyTexts(...archives.map((archive) => JSON.stringify(archive)), `${SEED}\n`);

test.each(GAMES)('%s is reproduced in every layout, beside other makers’ games', async (...game) => {
  const bets = [...OTHERS, ...betsOf(game)];
  const byType = bets.map(({ gameName, ...bet }) => ({ gameType: gameName, ...bet }));
  for (const archive of [bets, wrapped(bets), byType, wrapped(byType)]) {
    const verification = await check(archive);
    expect(verification).toMatchObject({ verdict: 'reproduced', rounds: { matched: 8, unchecked: 0 }, problems: [] });
    expect(JSON.stringify(verification)).not.toMatch(/192\.0\.2|user-1|0\.123456/);
  }
});

test.each(GAMES)('an altered bet on %s is a mismatch', async (...game) => {
  const bets = betsOf(game);
  const path = game[3].split('.');
  const holder = path.slice(0, -1).reduce((value, key) => value[key], bets[5][game[1]]);
  const held = holder[path.at(-1)];
  holder[path.at(-1)] = { L: 'R', R: 'L' }[held] ?? (held > 12 ? held - 1 : held + 7);
  const { verdict, findings } = await check(wrapped(bets));
  expect([verdict, findings[0]]).toMatchObject(['mismatch', { code: 'outcome-mismatch', nonce: 6 }]);
});

test('the blackjack above has a bust', () => {
  expect(betsOf(GAMES[8]).map(({ stateBlackjack }) => stateBlackjack.dealer[0].cards.length)).toContain(1);
});

test('without its seed an archive waits', async () => {
  expect(await verifyTexts(JSON.stringify(betsOf(GAMES[0])))).toMatchObject({ verdict: 'waiting', problems: [] });
});

test('a day of other makers’ games is no fault among other days, and says what it is alone', async () => {
  expect(await check(wrapped(OTHERS), betsOf(GAMES[0]))).toMatchObject({ verdict: 'reproduced', problems: [] });
  expect((await verifyTexts(JSON.stringify(OTHERS))).problems).toEqual([{ code: 'other-makers' }]);
});

test.each([
  ['has lost its seeds', { clientSeed: undefined, serverSeedHash: undefined }],
  ['has lost its result', { stateHilo: undefined }],
  ['holds a number that is no card', { stateHilo: { rounds: [{ card: 52 }] } }],
])('a bet of Stake’s own that %s does not pass', async (_, change) => {
  const bets = betsOf(GAMES[6]);
  expect((await check(bets.with(2, { ...bets[2], ...change }))).verdict).toBe('incomplete');
});
