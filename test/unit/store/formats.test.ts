import 'fake-indexeddb/auto';
import { IDBFactory } from 'fake-indexeddb';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { Series } from '../../../core/model/series';
import { knownFrom } from '../../../core/model/version-1';
import { hashOf, pocket, shuffleV2, swap } from '../../../scripts/practice-table/fairness';
import { begin, finish, game } from '../play/games';
import { browserWith, fill, fixture, resultOf } from './stores';

const SEED = hashOf('the seed of the open game');
const recordsOf = (dump, host) => dump.stores.series.records.filter(({ origin }) => origin.includes(host));
const verdictsOf = async (browser) => (await browser.audits()).map(({ verdict }) => verdict);
const pin = (topic, subject, choice) => ({ topic, subject, choice, bits: 50, games: 2, pinned: true });

function rewrite(dump, { id }, change) {
  const chunk = dump.stores.chunks.records.find(({ series }) => series === id);
  const events = JSON.parse(chunk.json);
  change(events);
  chunk.json = JSON.stringify(events);
  chunk.digest = hashOf(chunk.json);
}

/** The store with a site's open series put under a seed that the test knows. */
function withKnownSeed(version, host) {
  const { commitment, clientSeed } = recordsOf(fixture(version), host).at(-1).audit;
  const dump = JSON.parse(JSON.stringify(fixture(version)).replaceAll(commitment, hashOf(SEED)));
  for (const chunk of [...dump.stores.chunks.records, ...(dump.stores.readings?.records ?? [])])
    chunk.digest = hashOf(chunk.json);
  const record = recordsOf(dump, host).at(-1);
  rewrite(dump, record, (events) => {
    const deck = shuffleV2(SEED, clientSeed, 0);
    for (const round of events.filter(({ kind }) => kind === 'round')) {
      const [zone] = round.cards?.zones ?? [];
      if (zone) zone.piles = [deck.slice(0, zone.piles[0].length)];
      if (round.outcome) round.outcome = deck.slice(0, round.outcome.length);
    }
  });
  return { dump, clientSeed, gameId: (record.head ?? record.state).header.gameId };
}

afterEach(() => vi.restoreAllMocks());

describe.each([1, 2])('a store of version %i', (version) => {
  test.each([
    ['honest.test', ['verified']],
    ['rigged.test', ['mismatch']],
    ['wheel.test', ['incomplete', 'verified', 'waiting']],
    ['open.test', ['waiting']],
  ])('opens whole: %s', async (host, verdicts) => {
    const dump = fixture(version);
    const browser = await browserWith(dump, host);
    expect(await verdictsOf(browser)).toEqual(verdicts);
    const held = recordsOf(dump, host).map(({ id }) => dump.stores.chunks.records.find(({ series }) => series === id));
    const series = (await browser.series()).map((each) => Series.parse(each));
    expect(series.map(({ events }) => events)).toEqual(
      held.map(({ json }) => JSON.parse(json).sort((a, b) => a.seq - b.seq)),
    );
    expect((await browser.toolbar()).unseen).toBe(1);
    expect(await browser.dump()).not.toMatch(/"url"|"stale":1|\.test(?::\d+)?\//);
  });

  test.each([
    ['verified', (deck) => deck],
    ['mismatch', (deck) => swap(deck, 2, 40)],
  ])('has an open game that ends %s', async (verdict, dealt) => {
    const { dump, clientSeed, gameId } = withKnownSeed(version, 'open.test');
    const browser = await browserWith(dump, 'open.test');
    const page = browser.open();
    page.http('/api/deal', { gameId }, { gameId, nonce: 1, deck: dealt(shuffleV2(SEED, clientSeed, 1)) });
    page.http('/api/finish', { gameId }, { gameId, serverSeed: SEED });
    expect(await verdictsOf(browser)).toEqual([verdict]);
    expect((await browser.shown()).rounds.unchecked).toBe(0);
  });

  test('has an open seed pair that takes bets which do not name it', async () => {
    const { dump, clientSeed } = withKnownSeed(version, 'wheel.test');
    const browser = await browserWith(dump, 'wheel.test');
    const page = browser.open();
    for (let nonce = 0; nonce < 4; nonce++)
      page.http('/api/bet', { amount: 1 }, { nonce, outcomes: 37, pocket: pocket(SEED, clientSeed, nonce) });
    page.http('/api/reveal', {}, { serverSeedHash: hashOf(SEED), serverSeed: SEED });
    expect((await browser.audits()).at(-1)).toMatchObject({ verdict: 'verified', rounds: { matched: 4 } });
  });
});

test('a store of version 2 keeps the layout that it has learned', async () => {
  const browser = await browserWith(fixture(2), 'hands.test');
  const [page, played] = [browser.open(), game('third rummy')];
  const hand = played.deck(0).filter((_, place) => place < 20 && place % 2 === 0);
  begin(page, played, { shuffleVersion: 2, scheme: 'suited/shuffle-v2' });
  page.http('/api/deal', { gameId: played.gameId }, { gameId: played.gameId, nonce: 0, hand });
  finish(page, played);
  expect(await verdictsOf(browser)).toEqual(['reproduced', 'verified', 'verified']);
});

describe('the upgrade from version 1', () => {
  test('leaves the store as it was if it is interrupted, and works the next time', async () => {
    const dump = fixture(1);
    const factory = await fill(new IDBFactory(), dump);
    const { put } = IDBObjectStore.prototype;
    vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(function (value) {
      if (this.name === 'sites') throw new DOMException('The disk is full.', 'QuotaExceededError');
      return put.call(this, value);
    });
    await expect((await browserWith(dump, 'honest.test', factory)).entries()).rejects.toThrow();
    const db = await resultOf(factory.open('fair-witness'));
    const series = await resultOf(db.transaction('series').objectStore('series').getAll());
    expect([db.version, series]).toEqual([1, dump.stores.series.records]);
    db.close();
    vi.restoreAllMocks();
    expect(await verdictsOf(await browserWith(dump, 'honest.test', factory))).toEqual(['verified']);
  });

  test.each([
    ['its state', (record) => Object.assign(record, { head: 7 }), 'incomplete'],
    ['its verdict', (record) => Object.assign(record, { audit: null }), 'verified'],
    [
      'its events',
      (_, chunk) => Object.assign(chunk, { json: chunk.json.replace('"nonce"', '"unanswered"') }),
      'incomplete',
    ],
    ['its site', (_, __, site) => Object.assign(site, { seq: 'x', fits: 3 }), 'verified'],
  ])('loses no other series with one that has lost %s', async (_, damage, verdict) => {
    const dump = fixture(1);
    const record = recordsOf(dump, 'wheel.test')[1];
    const chunk = dump.stores.chunks.records.find(({ series }) => series === record.id);
    damage(record, chunk, dump.stores.sites.records.at(-1));
    dump.stores.visits.records.push({ id: 'damaged' });
    expect(await verdictsOf(await browserWith(dump, 'wheel.test'))).toEqual(['incomplete', verdict, 'waiting']);
  });

  test('takes away a pass that was not earned', async () => {
    const dump = fixture(1);
    rewrite(dump, recordsOf(dump, 'wheel.test')[1], (events) => Object.assign(events[6], { unanswered: 1 }));
    const { verdict, findings } = (await (await browserWith(dump, 'wheel.test')).audits())[1];
    expect(verdict).not.toBe('verified');
    expect(findings.map(({ code }) => code)).toContain('round-unanswered');
  });

  test('keeps a site’s pins, under which its next game is Verified', async () => {
    const dump = fixture(1);
    dump.stores.sites.records.push({
      ...dump.stores.sites.records[0],
      origin: 'https://pinned.test',
      fits: [pin('scheme', '37', 'generic/draw-mod'), pin('layout', '10', 'suited/shuffle-v2|standard|round-2|front')],
    });
    const browser = await browserWith(dump, 'pinned.test');
    const page = browser.open();
    page.http('/api/new-game', {}, { commitment: hashOf(SEED) });
    page.http('/api/client-seed', { clientSeed: 'lucky-7' }, { clientSeed: 'lucky-7' });
    const hand = shuffleV2(SEED, 'lucky-7', 0).filter((_, place) => place < 20 && place % 2 === 0);
    page.http('/api/deal', {}, { nonce: 0, hand });
    page.http('/api/finish', {}, { serverSeed: SEED });
    expect(await verdictsOf(browser)).toEqual(['verified']);
  });

  test.each([
    [[pin('commitment', '', 'bytes')], { hashing: 'sha256 hex' }],
    [[pin('first-nonce', '', '1'), { ...pin('first-nonce', '', '0'), pinned: false }], { nonces: [1, 0] }],
    [
      [pin('scheme', 'roulette', 'generic/draw'), pin('variant', 'generic/draw roulette', '37')],
      {
        subject: { game: 'roulette', label: undefined, shape: 'number' },
        rules: [{ scheme: 'generic/draw', variant: '37' }],
      },
    ],
    [
      [pin('variant', 'suited/shuffle-v2 euchre 24', 'nine-up-ace-last')],
      { subject: { game: 'euchre', label: undefined, shape: 'list 24' }, rules: [{ scheme: 'suited/shuffle-v2' }] },
    ],
    [
      [pin('variant', 'cardentropy/deck 52', 'a')],
      {
        subject: { game: undefined, label: 'cardentropy/deck', shape: 'list 52' },
        rules: [{ scheme: 'cardentropy/deck' }],
      },
    ],
    [
      [pin('scheme', 'dice duel/dice', 'duel/dice')],
      { subject: { game: 'dice', label: 'duel/dice', shape: 'number' } },
    ],
  ])('turns pins into knowledge: %#', (fits, known) => {
    expect(knownFrom(fits, undefined)).toMatchObject([known]);
  });

  test.each([
    ['klondike-rows', [0, 7, 13, 18, 22, 25, 27]],
    ['klondike-columns', [0, 2, 5, 9, 14, 20, 27]],
  ])('keeps the face-up places of %s', (way, places) => {
    const [{ layout }] = knownFrom([pin('layout', 'klondike 7', `suited/shuffle-v2|standard|${way}|back`)], 2);
    expect([layout.fromBack, layout.piles.map((pile) => pile.at(-1))]).toEqual([true, places]);
  });
});
