import { describe, expect, test } from 'vitest';
import { audit } from '../../../core/examine';
import { RULES, shifted } from '../../sites/unpublished-rules';
import { UnknownDice } from './unknown-dice';

const QUICK = { rarest: 1 };
const times = (count, verdict) => Array(count).fill(verdict);

async function learned(rule?) {
  const site = new UnknownDice(rule);
  await site.play();
  await site.play();
  return site;
}

test('the game that a rule is found on is reproduced, later ones are verified, and a rigged roll is a mismatch', async () => {
  const site = await learned();
  await site.play(8, { 2: shifted });
  expect(await site.verdicts()).toEqual(['reproduced', 'verified', 'mismatch']);
  expect(site.browser.accusations).toMatchObject([{ code: 'outcome-mismatch', nonce: 2 }]);
  expect(site.browser.searches.filter(Boolean)).toEqual([8]);
});

test.each([0, 4, 9])('a rigged roll at nonce %i of the first game is a mismatch', async (nonce) => {
  const site = new UnknownDice();
  await site.play(10, { [nonce]: shifted });
  expect(site.browser.accusations).toMatchObject([{ code: 'outcome-mismatch', nonce }]);
  expect(await site.browser.toolbar()).toMatchObject({ badge: '1', title: expect.stringMatching(/^Mismatch/) });
});

test('each game keeps the recipes that it rests on, also once the site’s are forgotten', async () => {
  const site = await learned();
  await site.play(8, { 2: shifted });
  await site.command('forget');
  expect(await site.browser.knowledge()).toEqual({ origin: site.browser.origin, known: [], samples: [], recipes: [] });
  const series = await site.browser.series();
  expect(series.map((each) => audit(each).verdict)).toEqual(['reproduced', 'verified', 'mismatch']);
  expect(series.map((each) => audit({ ...each, recipes: undefined }).verdict)).toEqual(times(3, 'incomplete'));
});

test('bets with a seed each are pooled, and past ones are judged again, with no client seed too', async () => {
  const site = Object.assign(new UnknownDice(RULES.seedAlone), { hasClient: false, tellsNonce: false });
  await site.play(1);
  await site.play(1);
  expect(await site.verdicts()).toEqual(times(2, 'incomplete'));
  expect((await site.browser.knowledge()).searches).toMatchObject([{ rounds: 2, dueAt: 3, roundsNeeded: 3 }]);
  for (let bet = 0; bet < 4; bet++) await site.play(1);
  await site.play(1, { 0: shifted });
  const verdicts = await site.verdicts();
  expect([...verdicts.slice(0, 4), ...verdicts.slice(5)]).toEqual([...times(4, 'reproduced'), 'verified', 'mismatch']);
});

test('coin flips that name no nonce and count from 1 are found, although known rules agree with some by chance', async () => {
  const site = Object.assign(new UnknownDice(RULES.coin), { tellsNonce: false, firstNonce: 1 });
  for (let game = 0; game < 8; game++) await site.play(10);
  const verdicts = await site.verdicts();
  expect([verdicts[0], verdicts.at(-1)]).toEqual(['reproduced', 'verified']);
  expect(site.browser.accusations).toEqual([]);
});

test('a word of the page’s address is tried as the game’s name', async () => {
  const site = new UnknownDice(RULES.named, '/games/zephyr');
  await site.play();
  expect(await site.verdicts()).toEqual(['reproduced']);
});

describe('a search in vain', () => {
  async function inVain(games) {
    const site = new UnknownDice(RULES.outOfReach);
    site.browser.search = QUICK;
    for (let game = 0; game < games; game++) await site.play(8);
    return site;
  }

  test('is repeated only as the rounds double, also past a full pool and a restart', async () => {
    const site = await inVain(9);
    site.browser.restartWorker();
    for (let game = 9; game < 17; game++) await site.play(8);
    expect(site.browser.searches).toEqual([8, 16, 32, 64, 96]);
    expect((await site.browser.knowledge()).searches).toMatchObject([{ rounds: 136, dueAt: 256 }]);
    expect(new Set(await site.verdicts())).toEqual(new Set(['incomplete']));
  });

  test('is run again by a new release', async () => {
    const site = new UnknownDice();
    site.browser.search = { rarest: -1 };
    await site.play();
    expect(await site.verdicts()).toEqual(['incomplete']);
    site.browser.search = {};
    await site.browser.update();
    expect(await site.verdicts()).toEqual(['reproduced']);
  });
});

describe('a running search', () => {
  /** Its rule is found only after many slices. */
  async function searching() {
    const site = new UnknownDice(RULES.named, '/zephyr');
    site.browser.awaitsSearch = false;
    await site.play();
    await expect.poll(() => site.browser.searches, { interval: 1 }).toEqual([8]);
    return site;
  }

  test('lets the next game’s commitment be saved before it ends', async () => {
    const site = await searching();
    site.begin();
    expect(await site.verdicts()).toEqual(['incomplete', 'waiting']);
    await expect.poll(() => site.verdicts(), { timeout: 20_000 }).toEqual(['reproduced', 'waiting']);
  });

  test('stays stopped through more games and a restart, until it is started again', async () => {
    const site = await searching();
    site.browser.awaitsSearch = true;
    await site.command('stop-search');
    site.browser.restartWorker();
    await site.play();
    expect(await site.verdicts()).toEqual(times(2, 'incomplete'));
    await site.command('search-again');
    expect(await site.verdicts()).toEqual(times(2, 'reproduced'));
  });

  test.each(['forget', 'delete-site'])('brings nothing back after %s', async (command) => {
    const site = await searching();
    site.browser.awaitsSearch = true;
    await site.command(command);
    expect(await site.browser.dump()).not.toContain('found/');
  });
});

describe('a settled rule that fails', () => {
  test('gives way to the site’s new rule, which withdraws no mismatch', async () => {
    const site = await learned();
    site.rule = RULES.otherDice;
    for (let game = 0; game < 4; game++) await site.play();
    await site.browser.update();
    expect(await site.verdicts()).toEqual([
      'reproduced',
      'verified',
      'mismatch',
      'reproduced',
      'reproduced',
      'verified',
    ]);
  });

  test('gives way as soon where each bet has a seed', async () => {
    const site = await learned();
    site.rule = RULES.otherDice;
    for (let bet = 0; bet < 8; bet++) await site.play(1);
    expect((await site.verdicts()).slice(-2)).toEqual(times(2, 'verified'));
  });

  test('earns no more Verified while the site goes back and forth between two', async () => {
    const site = await learned();
    for (const rule of [RULES.otherDice, RULES.dice, RULES.otherDice, RULES.dice]) {
      site.rule = rule;
      await site.play();
    }
    expect((await site.verdicts()).slice(-2)).toEqual(['incomplete!', 'reproduced']);
  });

  test('takes on an instant bust at the second, and is an alert at the first', async () => {
    const site = new UnknownDice(RULES.crash);
    for (let game = 0; game < 5; game++) await site.play(10);
    expect(await site.verdicts()).toEqual(['reproduced', ...times(3, 'verified'), 'incomplete!']);
    for (let game = 5; game < 9; game++) await site.play(10);
    const verdicts = await site.verdicts();
    expect([verdicts[4], verdicts[7], verdicts[8]]).toEqual(['reproduced', 'reproduced', 'verified']);
    expect(site.browser.accusations).toEqual([]);
  });

  test('explains no rigged bust away, even one that some rule of busts would give', async () => {
    // The fifth game has a digest that is divisible by 33, and this site busts on that one alone.
    const site = new UnknownDice(RULES.limbo);
    for (let game = 0; game < 10; game++) {
      site.rule = game === 4 ? RULES.crash : RULES.limbo;
      await site.play(10);
    }
    expect((await site.verdicts())[4]).toBe('incomplete!');
  });
});

test('a rule that is found accuses no game from before the site took it up', async () => {
  const site = new UnknownDice(RULES.outOfReach);
  site.browser.search = QUICK;
  await site.play();
  [site.rule, site.browser.search] = [RULES.dice, { rarest: 4 }];
  for (let game = 0; game < 3; game++) await site.play();
  const verdicts = await site.verdicts();
  expect([verdicts[0], verdicts[1], verdicts[3]]).toEqual(['incomplete!', 'reproduced', 'verified']);
  expect(site.browser.accusations).toEqual([]);
});

describe('beside a settled rule', () => {
  async function lastVerdict(...bets) {
    const site = await learned();
    site.begin();
    for (const bet of bets) site.bet(bet);
    await site.reveal();
    return (await site.verdicts()).at(-1);
  }
  const asked = { condition: 'over' };

  test('a bet in another form is an alert if rigged, and two honest ones are reproduced', async () => {
    expect(await lastVerdict({}, { asked, change: shifted }, {})).toBe('incomplete!');
    expect(await lastVerdict({}, { asked }, { asked })).toBe('reproduced');
  });

  test('a rigged roll that comes with a new range is an alert', async () => {
    expect(await lastVerdict({ told: { outcomes: 8000 }, change: shifted })).toBe('incomplete!');
  });

  test.each([{ path: '/api/limbo' }, { asked: { game: 'limbo' } }])('another game, %j, is no alert', async (bet) => {
    expect(await lastVerdict({}, { ...bet, change: () => 1.52 })).toBe('incomplete');
  });
});
