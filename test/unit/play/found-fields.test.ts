import { createHmac } from 'node:crypto';
import { expect, test } from 'vitest';
import { Browser } from '../../harness/background';
import { Recorder, verifyTexts } from '../../harness/recorder';
import { sha256, upTo } from '../../sites/random';

const ORIGIN = 'https://nameless.test';
const hmac = (name, key, text) => createHmac(name, key).update(text).digest('hex');
const word = ({ seed, client }, nonce, more = '') =>
  Number.parseInt(hmac('sha256', seed, `${client}:${nonce}${more}`).slice(0, 8), 16);

const roll = (pair, nonce) => (word(pair, nonce) % 10_000) / 100;
const limbo = (pair, nonce) => Math.max(1, Math.floor((99 * 2 ** 32) / (2 ** 32 - word(pair, nonce))) / 100);
function fineRoll({ seed, client }, nonce) {
  const groups = hmac('sha512', seed, `${client}:${nonce}`).match(/.{5}/g);
  return groups.map((group) => Number.parseInt(group, 16)).find((value) => value < 1e6) / 10_000;
}
function mines(pair, nonce) {
  const tiles = upTo(25);
  for (const at of upTo(3)) {
    const other = at + Math.floor((word(pair, nonce, `:${at}`) / 2 ** 32) * (25 - at));
    [tiles[at], tiles[other]] = [tiles[other], tiles[at]];
  }
  return tiles.slice(0, 3).sort((a, b) => a - b);
}

/** A site with a seed pair. `bet` places one, and is told whether to rig it. */
function siteWith(bet) {
  const browser = new Browser(ORIGIN);
  Object.assign(browser, { burst: 32, search: { rarest: 3 } });
  const page = browser.open();
  let pairs = 0;
  const pairAt = (at) => ({ seed: sha256(`seed ${at}`), client: sha256(`client ${at}`).slice(0, 12) });
  page.http('/api/fair', undefined, { serverSeedHash: sha256(pairAt(0).seed), nonce: 0 });
  async function play(rounds = 10, rigged = -1) {
    const pair = pairAt(pairs++);
    page.http('/api/fair/client-seed', { clientSeed: pair.client }, { fine: true });
    for (const nonce of upTo(rounds)) bet(page, pair, nonce, nonce === rigged);
    const current = { serverSeedHash: sha256(pairAt(pairs).seed), nonce: 0 };
    page.http('/api/fair/rotate', {}, { previous: { serverSeed: pair.seed }, current });
    return (await browser.audits()).findLast(({ serverSeed }) => serverSeed);
  }
  const verdicts = async (...games) => {
    const all = [];
    for (const game of games) all.push((await play(...game)).verdict);
    return all;
  };
  return { browser, play, verdicts };
}

/** A bet whose answer has these fields, among others that change from round to round. */
const answering = (fields) => (page, pair, nonce, isRigged) => {
  const ziel = 20 + ((nonce * 37) % 60);
  const others = { ziel, quote: Math.round(9900 / ziel) / 100, zahl: nonce + 40, konto: 54_321.25 - nonce * 2.5 };
  page.http('/api/wurf', { einsatz: 2.5, ziel }, { ...others, ...fields(pair, nonce, isRigged) });
};
const shifted = (value, isRigged) => (isRigged ? Math.round(((value + 37) % 100) * 100) / 100 : value);
const THREE = [[], [], [10, 4]];

test.each([
  ['a roll', (pair, nonce, isRigged) => ({ ergebnis: shifted(roll(pair, nonce), isRigged) })],
  ['a roll of four decimals', (pair, nonce, isRigged) => ({ zq: shifted(fineRoll(pair, nonce), isRigged) })],
  [
    'a multiplier as text',
    (pair, nonce, isRigged) => ({ 倍率: `${(isRigged ? 7.77 : limbo(pair, nonce)).toFixed(2)}x` }),
  ],
])('%s under an unknown name is found, and then held to the seeds', async (_, fields) => {
  const { browser, verdicts } = siteWith(answering(fields));
  expect(await verdicts([14], [], [10, 4])).toEqual(['reproduced', 'verified', 'mismatch']);
  expect(await browser.dump({ ever: true })).not.toMatch(/5432\d\.|5431\d\./);
});

test.each([
  ['total', 'mismatch'],
  ['punkte', 'incomplete'],
])('a %s that has been the sum of the dice must stay so', async (key, verdict) => {
  const { verdicts } = siteWith((page, pair, nonce, isRigged) => {
    const digest = hmac('sha256', pair.seed, `${pair.client}:${nonce}`);
    const dice = [0, 8].map((at) => (Number.parseInt(digest.slice(at, at + 8), 16) % 6) + 1);
    const sum = dice[0] + dice[1];
    page.http('/api/wurf', { einsatz: 2.5 }, { nonce, dice, [key]: isRigged ? (sum % 11) + 2 : sum });
  });
  expect(await verdicts([24], [20], [10, 4])).toEqual(['reproduced', 'verified', verdict]);
});

test('a bucket that has counted the steps to the right must go on doing so', async () => {
  const { verdicts } = siteWith((page, pair, nonce, isRigged) => {
    const digest = hmac('sha256', pair.seed, `${pair.client}:${nonce}`);
    const path = upTo(8).map((at) => 'LR'[Number.parseInt(digest.slice(8 * at, 8 * at + 8), 16) >>> 31]);
    const bucket = path.filter((step) => step === 'R').length + Number(isRigged);
    page.http('/api/wurf', { einsatz: 2.5 }, { nonce, path, bucket });
  });
  expect(await verdicts([16], [20], [10, 4])).toEqual(['reproduced', 'verified', 'mismatch']);
});

test('the choice of field is paid for', async () => {
  const alone = siteWith(answering((pair, nonce) => ({ a: roll(pair, nonce) })));
  const decoys = (nonce) => ({ b: (nonce * 7919) % 97, c: (nonce * 6007) % 89, d: (nonce * 4999) % 83 });
  const among = siteWith(answering((pair, nonce) => ({ a: roll(pair, nonce), ...decoys(nonce) })));
  const bitsOf = async ({ play, browser }) => (await play()) && (await browser.knowledge()).recipes[0].searchBits;
  expect(await bitsOf(among)).toBe((await bitsOf(alone)) + 2);
});

test('a `result` that is the winnings gives way to the field that follows from the seeds', async () => {
  const { verdicts } = siteWith((page, pair, nonce, isRigged) => {
    const kast = shifted(roll(pair, nonce), isRigged);
    page.http('/api/bet', { amount: 2 }, { nonce, result: kast < 50 ? 4 : 0, kast });
  });
  expect(await verdicts(...THREE)).toEqual(['reproduced', 'verified', 'mismatch']);
});

test('a `result` that looks drawn is not replaced by an honest field beside it', async () => {
  const { verdicts } = siteWith((page, pair, nonce) =>
    page.http('/api/bet', { amount: 2 }, { nonce, result: roll(pair, nonce + 500), kast: roll(pair, nonce) }),
  );
  expect(await verdicts([], [])).toEqual(['incomplete', 'incomplete']);
});

test.each([
  ['in hundredths', 'a', (value) => Math.round(value * 100)],
  ['in hundredths', 'b', (value) => Math.round(value * 100)],
  ['as text', 'b', (value) => value.toFixed(2)],
])('of two fields, one %s, `%s` alone cannot be rigged', async (_, key, write) => {
  const { verdicts } = siteWith(
    answering((pair, nonce, isRigged) => ({
      a: shifted(roll(pair, nonce), isRigged && key === 'a'),
      b: write(shifted(roll(pair, nonce), isRigged && key === 'b')),
    })),
  );
  expect(await verdicts([20], [20], [10, 4])).toEqual(['reproduced', 'verified', 'mismatch']);
});

test.each([
  ['is rigged from the first', (value, nonce) => shifted(value, nonce === 4)],
  ['is a capped copy', (value) => Math.min(value, 80)],
])('a second field that %s gives an alert, and neither a pass nor a mismatch', async (_, second) => {
  const { browser, play } = siteWith(
    answering((pair, nonce) => ({ b: second(roll(pair, nonce), nonce), a: roll(pair, nonce) })),
  );
  for (const audit of [await play(20), await play(20)])
    expect(audit.findings).toContainEqual(expect.objectContaining({ reason: 'second-field', alert: true }));
  expect(browser.accusations).toEqual([]);
});

test.each(['a', 'b'])('`%s`, which is the result only up to the player’s limit, accuses nobody', async (key) => {
  let limit = 99.99;
  const { browser, verdicts } = siteWith((page, pair, nonce) => {
    const value = roll(pair, nonce);
    page.http('/api/wurf', { limit }, { a: value, b: value, [key]: Math.min(value, limit) });
  });
  await verdicts([20]);
  limit = 50;
  expect([await verdicts([]), browser.accusations]).toEqual([['incomplete'], []]);
});

test('a coin is found by its side, and not by who won', async () => {
  let backed = 'kopf';
  const { verdicts, browser } = siteWith((page, pair, nonce, isRigged) => {
    const seite = ['kopf', 'zahl'][(word(pair, nonce) + Number(isRigged)) % 2];
    const told = { a: seite === backed ? 'sieg' : 'pech', b: Number(seite === backed), seite };
    page.http('/api/wurf', { einsatz: 2, tipp: backed }, told);
  });
  expect(await verdicts([80])).toEqual(['reproduced']);
  backed = 'zahl';
  expect([await verdicts([20]), browser.accusations]).toEqual([['verified'], []]);
});

test('a board that is told only after some picks is the result of the bet that began it', async () => {
  const { verdicts } = siteWith((page, pair, nonce, isRigged) => {
    const state = { bomben: 3, offen: [], felder: null };
    page.http('/api/minen/start', { einsatz: 1, bomben: 3 }, state);
    for (const pick of upTo(nonce % 3))
      page.http('/api/minen/klick', { feld: pick }, { ...state, offen: upTo(pick + 1) });
    const felder = mines(pair, isRigged ? 99 : nonce);
    page.http(
      nonce % 4 ? '/api/minen/klick' : '/api/minen/ende',
      { feld: 9 },
      { ...state, felder, letztes: felder[0] },
    );
  });
  expect(await verdicts(...THREE)).toEqual(['reproduced', 'verified', 'mismatch']);
});

test('fields that follow from no seed are left alone, and a found one can be undone', async () => {
  const noise = siteWith(answering((pair, nonce) => ({ a: roll({ ...pair, seed: 'another' }, nonce) })));
  await noise.play();
  expect(await noise.browser.dump()).not.toContain('"found"');

  const { browser, play } = siteWith(answering((pair, nonce) => ({ a: roll(pair, nonce) })));
  await play();
  await browser.command({ type: 'unpoint', origin: ORIGIN, where: '<wurf/a' });
  await browser.entries();
  expect((await play()).verdict).toBe('incomplete');
});

test('the field is found in a recording too', async () => {
  const recorder = new Recorder(ORIGIN);
  const page = recorder.open();
  const bet = answering((pair, nonce, isRigged) => ({ wert: shifted(roll(pair, nonce), isRigged) }));
  for (const at of upTo(2)) {
    const pair = { seed: sha256(`seed ${at}`), client: `client-${at}` };
    page.http('/api/fair', undefined, { serverSeedHash: sha256(pair.seed), clientSeed: pair.client, nonce: 0 });
    for (const nonce of upTo(12)) bet(page, pair, nonce, at === 1 && nonce === 4);
    page.http('/api/fair/rotate', {}, { previous: { serverSeed: pair.seed } });
  }
  const { series, rounds } = await verifyTexts(recorder.text());
  expect(series.map(({ verdict }) => verdict)).toEqual(['reproduced', 'mismatch']);
  expect(rounds).toEqual({ matched: 23, mismatched: 1, unchecked: 0 });
});

test('with a seed for each bet, of which only the next hash is shown, the rounds are pooled', async () => {
  const browser = new Browser(ORIGIN);
  browser.search = { rarest: 3 };
  const page = browser.open();
  const pairAt = (at) => ({ seed: sha256(`seed ${at}`), client: `client-${at}` });
  page.http('/api/fair', undefined, { nextServerSeedHash: sha256(pairAt(0).seed) });
  for (const at of upTo(14)) {
    const pair = pairAt(at);
    const told = { zq: shifted(roll(pair, 0), at === 13), nonce: 0, serverSeed: pair.seed };
    const next = { nextServerSeedHash: sha256(pairAt(at + 1).seed) };
    page.http('/api/wurf', { einsatz: 1, clientSeed: pair.client }, { ...told, ...next });
    await browser.entries();
  }
  const verdicts = (await browser.audits()).flatMap(({ verdict, serverSeed }) => (serverSeed ? verdict : []));
  expect([verdicts.length, verdicts[0], ...verdicts.slice(-2)]).toEqual([14, 'reproduced', 'verified', 'mismatch']);
  expect(verdicts).not.toContain('incomplete');
});

test('a board is found again in the answer to another move', async () => {
  let move = 'klick';
  const { verdicts, play, browser } = siteWith((page, pair, nonce) => {
    page.http('/api/minen/start', { einsatz: 1, bomben: 3 }, { felder: null });
    page.http(`/api/minen/${nonce % 2 ? move : 'klick'}`, { feld: 9 }, { felder: mines(pair, nonce) });
  });
  await play();
  move = 'ende';
  expect([await verdicts([14], []), browser.accusations]).toEqual([['reproduced', 'verified'], []]);
});

test('the rounds of another game lend a field no agreement', async () => {
  const { browser, play } = siteWith((page, pair, nonce) => {
    if (nonce < 12) page.http('/api/bet', { amount: 1 }, { nonce, roll: roll(pair, nonce) });
    else page.http('/api/wurf', { einsatz: 1 }, { nonce, a: roll(pair, nonce - 12) });
  });
  await play(22);
  expect(await browser.dump()).not.toContain('"found":true');
});

test('the rule is searched for behind a field that the user has pointed at', async () => {
  const { browser, verdicts } = siteWith(answering((pair, nonce) => ({ a: roll(pair, nonce) })));
  await browser.command({ type: 'point', origin: ORIGIN, where: '<wurf/a', meaning: 'draw' });
  expect(await verdicts([], [])).toEqual(['reproduced', 'verified']);
});

test('every flip of a coin that was found is kept, and a rigged one is a mismatch', async () => {
  const { play } = siteWith((page, pair, nonce, isRigged) => {
    const landed = ['heads', 'tails'][(word(pair, nonce) + Number(isRigged)) % 2];
    page.http('/api/flip', { amount: 2 }, { nonce, landed, clientSeed: pair.client });
  });
  await play(80);
  expect(await play(8)).toMatchObject({ verdict: 'verified', rounds: { matched: 8 } });
  expect(await play(8, 3)).toMatchObject({ verdict: 'mismatch', rounds: { matched: 7, mismatched: 1 } });
});

const board = (pair, nonce, mine, free) => upTo(25).map((at) => (mines(pair, nonce).includes(at) ? mine : free));
const path = (pair, nonce) => upTo(12).map((row) => 'LR'[word(pair, nonce, `:${row}`) % 2]);

test.each([
  ['a case’s ticket', (pair, nonce) => ({ winning_ticket: (word(pair, nonce) % 100_000) + 1 })],
  ['a raw float', (pair, nonce) => ({ roll: word(pair, nonce) / 2 ** 32 })],
  ['a board with 1 for a mine', (pair, nonce) => ({ felder: board(pair, nonce, 1, 0) })],
  ['a board with false for a mine', (pair, nonce) => ({ felder: board(pair, nonce, false, true) })],
  ['a path of letters', (pair, nonce) => ({ weg: path(pair, nonce) })],
  ['a path as one text', (pair, nonce) => ({ weg: path(pair, nonce).join('') })],
])('%s is found, and then held to the seeds', async (_, fields) => {
  const { verdicts } = siteWith(answering((pair, nonce, isRigged) => fields(pair, isRigged ? 99 : nonce)));
  expect(await verdicts(...THREE)).toEqual(['reproduced', 'verified', 'mismatch']);
});

test('a hand of rock, paper, scissors is found', async () => {
  const { verdicts } = siteWith((page, pair, nonce) =>
    page.http('/api/play', { amount: 2 }, { nonce, house: ['rock', 'paper', 'scissors'][word(pair, nonce) % 3] }),
  );
  expect(await verdicts([50], [])).toEqual(['reproduced', 'verified']);
});

test('a balance, a stake and a payout under plain names are not stored, nor is a login’s ticket', async () => {
  const { browser, verdicts } = siteWith((page, pair, nonce) => {
    const amounts = { b: 7795.5 - nonce * 1.25, s: 1.37, p: nonce % 2 ? 2.74 : 0 };
    page.http('/api/wurf', { amount: 1.37 }, { r: roll(pair, nonce), ...amounts, ticket: 9_876_543_210 + nonce });
  });
  expect(await verdicts([])).toEqual(['reproduced']);
  expect(await browser.dump({ ever: true })).not.toMatch(/wurf\/[bs]"|\b2\.74\b|98765432/);
});

test('with a seed for each bet, a whole search in vain waits for rounds to spare, and then for twice as many', async () => {
  const browser = new Browser(ORIGIN);
  browser.search = { rarest: 0 };
  const page = browser.open();
  const seedAt = (at) => sha256(`seed ${at}`);
  page.http('/api/fair', undefined, { nextServerSeedHash: sha256(seedAt(0)) });
  for (const at of upTo(13)) {
    const told = { roll: roll({ seed: 'another', client: 'c' }, at), nonce: 0, serverSeed: seedAt(at) };
    page.http(
      '/api/bet',
      { amount: 1, clientSeed: `c-${at}` },
      { ...told, nextServerSeedHash: sha256(seedAt(at + 1)) },
    );
    await browser.entries();
  }
  expect(browser.searches.filter((rounds) => rounds > 5)).toEqual([6, 12]);
});
