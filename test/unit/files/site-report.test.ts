import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { encode } from '@msgpack/msgpack';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { RecentPage } from '../../../core/model/recent-page';
import { OPERATOR_PROFILES } from '../../../core/read/operators';
import { Journal } from '../../../core/read/traffic/journal';
import { Traffic } from '../../../core/read/traffic/traffic';
import { siteReport } from '../../../core/unread/report';
import { ROOT } from '../../../scripts/setup/programs.js';
import { Browser } from '../../harness/background';
import { record, verifyTexts } from '../../harness/recorder';
import { Duel } from '../../operators/duel';
import { HouseBets } from '../../operators/housebets';
import { Liqd } from '../../operators/liqd';
import { Shuffle } from '../../operators/shuffle';
import { Stake } from '../../operators/stake';
import { sha256, upTo } from '../../sites/random';
import { OddSite, TOKEN } from '../play/odd-site';

const FOLDER = join(ROOT, 'test/fixtures/reports');
const NOTHING = { known: [], places: {} };
const reportOf = (page, site = NOTHING) => siteReport(RecentPage.parse(page), site, '0.0.0');

async function outcomeOf(text) {
  const { series, problems } = await verifyTexts(text);
  const games = series.map(
    ({ verdict, rounds }) => `${verdict} ${rounds.matched + rounds.mismatched + rounds.unchecked}`,
  );
  return [...games, ...problems.map(({ code }) => code)];
}

const expected = JSON.parse(readFileSync(join(FOLDER, 'expected.json'), 'utf8'));

test.each(readdirSync(FOLDER).filter((name) => name.endsWith('.har')))(
  'the report %s replays as expected',
  async (name) => {
    expect(await outcomeOf(readFileSync(join(FOLDER, name), 'utf8'))).toEqual(expected[name]);
  },
);

test.each([
  [{}, {}, 12],
  [{ hash: 'zork', seed: 'quelle' }, { socket: true }, 12],
  [{ result: 'hand' }, { cards: true, socket: true }, 4],
])('a report of %j %j gives the verdicts of its games', async (names, options, rounds) => {
  const site = new OddSite(names, options);
  await site.play(rounds);
  await site.play(rounds, 1);
  const report = reportOf(site.page.recent());
  expect(await outcomeOf(report)).toEqual([`reproduced ${rounds}`, `mismatch ${rounds}`]);
  expect(report).not.toMatch(new RegExp(`${TOKEN}|\\b4321\\b|9876\\d\\.43`));
});

test('binary messages are reported in their decoded form', async () => {
  const site = new OddSite({}, { socket: true });
  for (const way of ['send', 'push']) {
    const tell = site.page[way];
    site.page[way] = (body) => tell(encode(body, { ignoreUndefined: true }));
  }
  await site.play(12);
  const report = reportOf(site.page.recent());
  expect(report).toContain('spin-done');
  expect(await outcomeOf(report)).toEqual(['reproduced 12']);
});

test('what stands in for a wallet’s cards is not read as a hand', async () => {
  const site = new OddSite();
  await site.begin();
  site.page.http('/api/wallet', undefined, { cards: [417, 882] });
  await site.bets(12);
  await site.finish();
  expect(await outcomeOf(reportOf(site.page.recent()))).toEqual(['reproduced 12']);
});

test('a value that was not read is kept only once it is pointed at, and a token not even then', async () => {
  const site = new OddSite({ result: 'zorp' });
  await site.play(3);
  const resultsIn = (report) => [...report.matchAll(/zorp\\":(\d+)/g)].map(([, value]) => Number(value));
  expect(resultsIn(reportOf(site.page.recent()))).toEqual([0, 0, 0]);
  const pointed = [
    { where: '<spin/zorp', meaning: 'draw', state: 'waiting' },
    { where: '>prepare/blob', meaning: 'clientSeed', state: 'waiting' },
  ];
  const report = reportOf(site.page.recent(), { ...NOTHING, pointed });
  expect(resultsIn(report).at(-1)).toBe(site.last);
  expect(report).not.toContain(TOKEN);
});

/** A page with the real reader and no background. */
function pageOf(url, play) {
  const journal = new Journal({ now: () => 1, url: () => url, send: () => undefined });
  const traffic = new Traffic(journal, [], url);
  play((kind, url, body, detail = '') =>
    traffic.take({ kind, id: '1', detail, url, text: typeof body === 'string' ? body : JSON.stringify(body) }),
  );
  return JSON.parse(JSON.stringify({ url, messages: journal.recent.all() }));
}

const digest = fc.nat().map((count) => sha256(`secret ${count}`));
const SECRET = fc.oneof(
  digest,
  digest.map((hex) => hex.slice(0, 12)),
  digest.map((hex) => Buffer.from(hex, 'hex').toString('base64url')),
  digest.map((hex) =>
    Buffer.from(hex, 'hex')
      .toString('base64')
      .replace(/[^a-z]/gi, ''),
  ),
  digest.map((hex) => `0x${hex.slice(0, 40)}`),
  digest.map((hex) => `sk_live_${hex.slice(0, 20)}`),
  digest.map((hex) => `eyJhbGciOi.${hex.slice(0, 30)}.${hex.slice(30)}`),
  digest.map((hex) => `ann.${hex.slice(0, 6)}@example.test`),
  digest.map((hex) => hex.replace(/(.{8})(.{4})(.{4})(.{4})(.{12}).*/, '$1-$2-$3-$4-$5')),
  fc.integer({ min: 10_000_000, max: 99_999_999 }).map((cents) => (cents * 10 + 1) / 1000),
  fc.integer({ min: 2_000_000_000, max: 9_000_000_000 }),
  // A plain word is a name only where something says so. Each page below has it as its user's.
  fc.constant('marigold'),
);
// Whatever a site calls its client seed, its server seed, their hash or its nonce is a fairness fact, and stays.
const KEY = fc.oneof(
  fc.constantFrom(
    ...'type status action id gameId game result hand cards deck secret data value amount token user players seat query name key x'.split(
      ' ',
    ),
  ),
  fc.stringMatching(/^[g-z]{3,8}$/).filter((key) => !/^(?:roll|s+)$/.test(key)),
);
const WRAPPER = fc.oneof(
  KEY.map((key) => (value) => ({ [key]: value })),
  KEY.map((key) => (value) => ({ serverSeedHash: sha256('hash'), nonce: 3, pocket: 7, [key]: value })),
  fc.constantFrom(
    (value) => [value],
    (value) => ['event', value],
    (value) => [value, {}],
    (value) => JSON.stringify(value),
    (value) => ({ rank: 'A', suit: 'S', owner: value }),
    (value) => (typeof value === 'object' ? value : { [value]: 1 }),
    (value) => (typeof value === 'object' ? value : `Welcome back: ${value}`),
  ),
);
const ADDRESSES = [
  (text) => `https://site.test/api/${text}`,
  (text) => `https://site.test/${text}/spin`,
  (text) => `https://site.test/api/spin?id=${text}`,
  (text) => `https://site.test/api/spin?type=${text}&${text}=1`,
  (text) => `https://site.test/api/spin#${text}`,
  (text) => `https://${text}:${text}@site.test/api/spin`,
  (text) => `https://${text.replace(/[^a-z\d]/gi, '')}.site.test/api/spin`,
];

test('no planted secret survives, under any key, nesting or part of an address', () => {
  const property = fc.property(
    SECRET,
    fc.array(WRAPPER, { maxLength: 4 }),
    fc.constantFrom(...ADDRESSES),
    (secret, wrappers, address) => {
      const body = wrappers.reduce((value, wrap) => wrap(value), secret);
      const url = address(encodeURIComponent(secret));
      const page = pageOf(url, (tap) => {
        tap('frame', 'wss://site.test/ws', { type: 'welcome', user: { name: 'Marigold' } });
        tap('request', url, body, 'POST');
        tap('reply', url, body);
        for (const kind of ['send', 'frame', 'event']) tap(kind, url, body);
      });
      const report = reportOf(page).toLowerCase();
      expect(JSON.parse(report).log.entries.length).toBeGreaterThan(3);
      const text = String(secret).toLowerCase();
      for (const form of [text, encodeURIComponent(text), text.replace(/[^a-z\d]/g, '')])
        expect(report).not.toContain(form);
    },
  );
  fc.assert(property, { seed: 12, numRuns: Number(process.env.RUNS ?? 100) });
});

const WORD = fc.constantFrom('excluded', 'Bristol', 'exposed', 'horse', 'divorced', 'Okonkwo');
const SMALL = fc.integer({ min: 211, max: 399 });
const graphQl = (text) => ['/graphql', { query: `mutation Tip($id: ID!) { tip(id: $id, ${text}) { id } }` }, {}];
/** Each is a private value, and a request with its reply that hold it. */
const PLANTED = fc.oneof(
  fc.tuple(
    WORD,
    fc.constantFrom(
      (word) => ['/api/profile', undefined, { status: word }],
      (word) => ['/api/profile', undefined, { type: `politically_${word}` }],
      (word) => ['/api/me', undefined, { limits: [{ state: `self ${word}` }] }],
      (word) => ['/api/say', { type: `living in ${word}` }, {}],
      (word) => ['/api/spin', {}, { nonce: 1, pocket: 7, status: `finished in ${word}` }],
      (word) => graphQl(`to: "bob\\"s ${word}"`),
      (word) => graphQl(`to: "\\\\", note: "my ${word}"`),
      (word) => graphQl(`note: """a " \\""" ${word}"""`),
      (word) => graphQl(`where: {town: [${word}]}`),
      (word) => graphQl(`# for ${word}\n`),
    ),
  ),
  fc.tuple(
    SMALL,
    fc.constantFrom(
      (number) => ['/api/auth/nonce', undefined, { nonce: String(number) }],
      (number) => ['/api/auth/verify', { nonce: number }, { ok: true }],
      (number) => ['/api/wallet', undefined, { cards: [number, 882] }],
      (number) => ['/api/kyc', { cards: [String(number)], round: number, hand: number }, {}],
    ),
  ),
  fc.tuple(
    fc.integer({ min: 4, max: 9 }).map((digit) => `amount: ${digit}`),
    fc.constant(graphQl),
  ),
);

test('no free text, count or literal survives for standing under a game’s word', () => {
  const property = fc.property(PLANTED, ([secret, plant]) => {
    const [path, body, reply] = plant(secret);
    const page = pageOf('https://site.test/', (tap) => {
      tap('frame', 'wss://site.test/ws', { type: 'start', serverSeedHash: sha256('seed') });
      tap('request', `https://site.test${path}`, body ?? '', body ? 'POST' : 'GET');
      tap('reply', `https://site.test${path}`, reply);
    });
    const { entries } = JSON.parse(reportOf(page)).log;
    expect(entries).toHaveLength(3);
    expect(JSON.stringify(entries[2]).toLowerCase()).not.toContain(String(secret).toLowerCase());
  });
  fc.assert(property, { seed: 12, numRuns: Number(process.env.RUNS ?? 80) });
});

test.each([
  ['Stake', Stake],
  ['Shuffle', Shuffle],
  ['Duel', Duel],
  ['HouseBets', HouseBets],
  ['Liqd', Liqd],
])('a report of %s gives the findings of a whole recording, honest or rigged', async (name, Site) => {
  const [site, browser] = [new Site(name), new Browser('https://mirror.test', OPERATOR_PROFILES)];
  const recorder = record(browser);
  const page = browser.open();
  const send = async (path, body) => {
    const reply = site.answer(path, body);
    page.http(path, body, reply);
    return reply;
  };
  await site.look?.(send);
  for (const pair of upTo(2)) {
    for (const at of upTo(12)) {
      if (pair === 1 && at === 8) site.cheats.add('outcome');
      await site.bet(send);
    }
    await site.rotate(send, `my-seed-${pair}`);
    await site.reveal(send);
  }
  const summaryOf = async (text) =>
    (await verifyTexts(text)).series.map(({ verdict, rounds, findings }) => [
      verdict,
      rounds,
      findings.map(({ code, alert }) => `${code} ${alert}`),
    ]);
  const whole = await summaryOf(recorder.text());
  expect(whole.map(([verdict]) => verdict)).toContain('mismatch');
  expect(await summaryOf(reportOf(page.recent()))).toEqual(whole);
});

test('other players, their bets and keys that are names are left out, and an id keeps one stand-in', () => {
  const [seed, theirs] = [sha256('ours'), sha256('theirs')];
  const page = pageOf('https://site.test/users/carol/wheel', (tap) => {
    tap('frame', 'wss://site.test/ws', { type: 'start', gameId: 'g-81723', serverSeedHash: sha256(seed) });
    tap('frame', 'wss://site.test/ws', {
      type: 'bet',
      username: 'dmitri',
      nonce: 5531,
      roll: 41.27,
      clientSeed: 'his-own-9',
      serverSeed: theirs,
      serverSeedHash: sha256(theirs),
    });
    tap('frame', 'wss://site.test/ws', {
      type: 'tally',
      scores: { alice: 3 },
      table: { erin: { up: 1 }, frank: { up: 2 } },
    });
    const past = { nonce: 6642, roll: 12.34, clientSeed: 'his-own-8', serverSeedHash: sha256(theirs) };
    tap('frame', 'wss://site.test/ws', { type: 'history', rounds: [past] });
    tap('frame', 'wss://site.test/ws', { type: 'over', gameId: 'g-81723', serverSeed: seed });
  });
  const report = reportOf(page);
  expect(report).not.toMatch(
    new RegExp(`carol|dmitri|alice|erin|frank|5531|6642|12\\.34|41\\.27|his-own|81723|${theirs}|${sha256(theirs)}`),
  );
  const frames = JSON.parse(report).log.entries[1]._webSocketMessages.map(({ data }) => JSON.parse(data));
  expect(frames.map(({ type }) => type)).toEqual(['start', 'bet', 'tally', 'history', 'over']);
  expect(frames[4]).toEqual({ type: 'over', gameId: frames[0].gameId, serverSeed: seed });
});
