import { describe, expect, test } from 'vitest';
import { Browser } from '../../harness/background';
import { DiceHouse, flowOf } from '../../sites/dice-house';
import { sha256, upTo } from '../../sites/random';

const codesOf = ({ findings }) => findings.map(({ code }) => code);
const PLAIN = { socket: false, lobby: undefined, result: undefined, namesItsHash: false, nonce: 'zero' };
const WORDS = { ...flowOf(0).words, seed: 'serverSeed', bet: 'bet' };

async function taught(fixed) {
  const house = new DiceHouse('fixed', flowOf('fixed', { ...PLAIN, words: WORDS, ...fixed }));
  for (const _ of upTo(2)) await house.sitting();
  return house;
}

test.each(upTo(14))('on random site %i each bet is with its own hash and seed, and a cheat is caught', async (site) => {
  const house = new DiceHouse(site);
  const { browser, flow, played } = house;
  for (const _ of upTo(2)) await house.sitting();
  const third = await house.sitting();
  const sitePicksNonce = ['shared count', 'time', 'uuid'].includes(flow.nonce);
  expect(third.verdict).toBe(sitePicksNonce ? 'reproduced' : 'verified');
  expect(codesOf(third).includes('nonce-not-witnessed')).toBe(sitePicksNonce);

  const revealed = flow.seedComes === 'with next result' ? played.slice(0, -1) : played;
  const audits = (await browser.audits()).filter(({ serverSeed }) => serverSeed);
  expect(audits.map(({ commitment, serverSeed, rounds }) => [commitment, serverSeed, rounds.matched])).toEqual(
    revealed.map(({ hash, seed, bets }) => [hash, seed, bets.length]),
  );
  expect([...browser.accusations, ...browser.alerts]).toEqual([]);

  expect(codesOf(await house.sitting('roll'))).toContain('outcome-mismatch');
  const swapped = await house.sitting('seed');
  expect(swapped.findings[0]).toMatchObject(
    swapped.verdict === 'mismatch' ? { code: 'seed-mismatch' } : { code: 'seed-unexplained', alert: true },
  );

  const view = async () => (await browser.entries()).map(({ id, audit }) => [id, audit.verdict, ...codesOf(audit)]);
  const before = await view();
  await browser.update();
  expect(await view()).toEqual(before);
});

describe.each(['with result', 'in history'])('a seed for each bet, revealed %s', (seedComes) => {
  const flow = { perBet: true, seedComes, hashComes: 'unlabelled' };

  test('a swapped seed is a mismatch', async () => {
    const house = await taught(flow);
    expect((await house.sitting('seed')).findings[0]).toMatchObject({ code: 'seed-mismatch', level: 'mismatch' });
  });

  test('a bet on another device, while this page sat idle, accuses nobody', async () => {
    const house = await taught(flow);
    house.browser.wait(600_000);
    house.betElsewhere();
    await house.sitting();
    await house.browser.update();
    expect(house.browser.accusations).toEqual([]);
    expect((await house.sitting()).verdict).toBe('verified');
  });

  test('a deleted bet stays deleted after an update, and its neighbours stay as they were', async () => {
    const { browser } = await taught(flow);
    await browser.command({ type: 'delete-series', ids: [(await browser.entries())[8].id] });
    const view = async () => (await browser.entries()).map(({ id, audit }) => [id, audit.verdict]);
    const before = await view();
    await browser.update();
    expect(await view()).toEqual(before);
  });

  test('a bet that gets no result keeps its series from passing', async () => {
    const house = await taught({ ...flow, words: { ...WORDS, bet: 'dice' } });
    house.page.http('/api/dice', { amount: 1.5, [WORDS.client]: 'a1b2c3d4e5f6' }, { busy: 1 });
    expect(codesOf(await house.sitting(undefined, 1))).toContain('round-unanswered');
  });
});

test('hundreds of shared rounds between bets leave no series, and use up no limit', async () => {
  const house = await taught({ perBet: false, nonce: 'count', lobby: 'socket' });
  for (const _ of upTo(230)) house.broadcast();
  expect((await house.sitting()).verdict).toBe('verified');
  expect(await house.browser.entries()).toHaveLength(5);
});

test.each([true, false])('a bet whose own hash was missed is not held to a shared game, socket %s', async (socket) => {
  const house = new DiceHouse(
    'late',
    flowOf('late', {
      ...PLAIN,
      words: WORDS,
      perBet: true,
      socket,
      lobby: 'socket',
      seedComes: 'in history',
      hashComes: 'asked for',
    }),
  );
  house.browser = new Browser('https://dice.test');
  house.page = house.browser.open();
  house.broadcast();
  for (const _ of upTo(3)) await house.sitting();
  expect(house.browser.accusations).toEqual([]);
  expect((await house.sitting()).verdict).toBe('verified');
});

test('the end of a shared game whose start was missed does not end the pair in play', async () => {
  const house = await taught({ perBet: false, nonce: 'absent' });
  house.bet();
  house.page.push(
    `42${JSON.stringify(['crash:end', { serverSeed: 'ab12'.repeat(16), serverSeedHash: sha256('ab12'.repeat(16)) }])}`,
  );
  expect((await house.sitting()).verdict).toBe('verified');
  expect(house.browser.alerts).toEqual([]);
});

test('where the first hash was missed, the seed beside a result shows that the hash is the next one', async () => {
  const house = new DiceHouse(
    'late',
    flowOf('late', { ...PLAIN, words: WORDS, perBet: true, seedComes: 'with result', hashComes: 'unlabelled' }),
  );
  house.browser = new Browser('https://dice.test');
  house.page = house.browser.open();
  await house.sitting();
  expect((await house.sitting()).verdict).toBe('verified');
});

test('a hash that is sent under the name of the seed is known by its seed', async () => {
  const house = await taught({
    perBet: false,
    nonce: 'count',
    words: { ...WORDS, hash: 'server_seed', seed: 'plain' },
  });
  expect((await house.sitting()).verdict).toBe('verified');
  expect(house.browser.accusations).toEqual([]);
  expect(codesOf(await house.sitting('roll'))).toContain('outcome-mismatch');
});

test('a past bet that is shown with another seed and its hash is an alert', async () => {
  const house = await taught({ perBet: false, nonce: 'count' });
  house.bet();
  const { client, bets, hash } = house.played.at(-1);
  const other = { serverSeed: 'f00d'.repeat(16), serverSeedHash: sha256('f00d'.repeat(16)) };
  house.page.http('/api/bets/7', undefined, { ...bets[0], clientSeed: client, ...other });
  const audit = (await house.browser.audits()).find(({ commitment }) => commitment === hash);
  expect(audit.findings[0]).toMatchObject({ code: 'seed-unexplained', alert: true });
});

test('a pair lives on past the end of each game that it serves', async () => {
  const house = await taught({ perBet: false, nonce: 'count', namesItsHash: true });
  house.extra = () => ({ gameId: `game-${house.browser.log.length}`, gameState: { phase: 'complete' } });
  const audit = await house.sitting();
  expect([audit.verdict, audit.rounds.matched]).toEqual(['verified', 6]);
  expect(codesOf(await house.sitting('seed'))).toContain('seed-mismatch');
});
