import { expect, test } from 'vitest';
import { hashOf, pocket, shuffleV1, shuffleV2, swap } from '../../../scripts/practice-table/fairness';
import { Browser } from '../../harness/background';
import { begin, deal, finish, game, play } from './games';

const [A, B] = [game('a'), game('b')];
const daily = (date) => ({ serverSeed: `daily-seed-${date}-spades`, clientSeed: 'daily-challenge' });

const CASES = {
  'an honest game': ['verified', [], (page) => play(page, A)],
  'no reveal yet': [
    'waiting',
    [],
    (page) => {
      begin(page, A);
      deal(page, A, 0);
    },
  ],
  'an end without a seed': [
    'waiting',
    ['never-revealed'],
    (page) => {
      begin(page, A);
      deal(page, A, 0);
      page.push({ type: 'game-over', gameId: A.gameId });
    },
  ],
  'another seed with a rewritten hash': [
    'mismatch',
    ['seed-mismatch'],
    (page) => {
      begin(page, A);
      deal(page, A, 0);
      finish(page, { ...A, seed: B.seed }, { commitment: B.hash });
    },
  ],
  'a swapped seed that only the cards tie to the game': [
    'mismatch',
    ['seed-mismatch'],
    (page) => {
      page.show({ commitment: A.hash });
      page.send({ type: 'seed', clientSeed: B.clientSeed });
      page.push({ nonce: 0, deck: B.deck(0) });
      page.show({ commitment: B.hash, serverSeed: B.seed });
    },
  ],
  'a swapped card in a later hand': [
    'mismatch',
    ['outcome-mismatch'],
    (page) => {
      begin(page, A);
      deal(page, A, 0);
      deal(page, A, 1, swap(A.deck(1), 2, 30));
      finish(page, A);
    },
  ],
  'a new hash in mid-game': [
    'mismatch',
    ['commitment-changed', 'nonce-gap', 'client-seed-predictable'],
    (page) => {
      begin(page, A);
      deal(page, A, 0);
      page.push({ gameId: A.gameId, commitment: B.hash, clientSeed: B.clientSeed });
      deal(page, { ...B, gameId: A.gameId }, 1);
      finish(page, { ...B, gameId: A.gameId });
    },
  ],
  'a confirmed client seed replaced': [
    'mismatch',
    ['client-seed-changed', 'client-seed-not-witnessed', 'client-seed-predictable'],
    (page) => {
      begin(page, A);
      deal(page, A, 0, shuffleV2(A.seed, 'house', 0));
      finish(page, A, { clientSeed: 'house' });
    },
  ],
  'two deals on one nonce': [
    'mismatch',
    ['nonce-reused'],
    (page) => {
      begin(page, A);
      deal(page, A, 0);
      deal(page, A, 0, A.deck(1));
    },
  ],
  'one deal given twice': [
    'incomplete',
    ['nonce-reused'],
    (page) => {
      begin(page, A);
      deal(page, A, 0);
      deal(page, A, 0);
      finish(page, A);
    },
  ],
  'v2 announced and v1 dealt': [
    'mismatch',
    ['version-changed'],
    (page) => {
      begin(page, A, { shuffleVersion: 2 });
      deal(page, A, 0, shuffleV1(A.seed, A.clientSeed, 0));
      finish(page, A);
    },
  ],
  'v1 dealt and no version named': [
    'reproduced',
    ['scheme-inferred', 'scheme-biased'],
    (page) => {
      begin(page, A);
      deal(page, A, 0, shuffleV1(A.seed, A.clientSeed, 0));
      finish(page, A);
    },
  ],
  'v1 with other unpublished swaps': [
    'incomplete',
    ['scheme-unknown', 'scheme-biased'],
    (page) => {
      begin(page, A, { shuffleVersion: 1 });
      deal(page, A, 0, swap(shuffleV1(A.seed, A.clientSeed, 0), 0, 9));
      finish(page, A);
    },
  ],
  'a hand not seen': [
    'incomplete',
    ['nonce-gap'],
    (page) => {
      begin(page, A);
      deal(page, A, 0);
      deal(page, A, 2);
      finish(page, A);
    },
  ],
  'hands out of order': [
    'incomplete',
    ['nonce-out-of-order'],
    (page) => {
      begin(page, A);
      deal(page, A, 1);
      deal(page, A, 0);
      finish(page, A);
    },
  ],
  'a deal left unanswered': [
    'incomplete',
    ['round-unanswered'],
    (page) => {
      begin(page, A);
      deal(page, A, 0);
      page.ask('/api/deal', {})(undefined, 504);
      deal(page, A, 2);
      finish(page, A);
    },
  ],
  'no hash at all': [
    'incomplete',
    ['no-commitment'],
    (page) => {
      page.http('/api/client-seed', { clientSeed: A.clientSeed }, {});
      deal(page, A, 0);
      finish(page, A);
    },
  ],
  'no client seed': [
    'incomplete',
    ['no-client-seed'],
    (page) => {
      page.push({ gameId: A.gameId, commitment: A.hash });
      deal(page, A, 0);
      finish(page, A);
    },
  ],
  'no cards': [
    'incomplete',
    ['no-outcome'],
    (page) => {
      begin(page, A);
      finish(page, A);
    },
  ],
  'a hash after the first cards': [
    'reproduced',
    ['commitment-not-witnessed', 'client-seed-predictable'],
    (page) => {
      page.http('/api/client-seed', { clientSeed: A.clientSeed }, {});
      page.http('/api/deal', {}, { nonce: 0, deck: A.deck(0) });
      page.push({ commitment: A.hash });
      page.http('/api/deal', {}, { nonce: 1, deck: A.deck(1) });
      page.push({ serverSeed: A.seed });
    },
  ],
  'a client seed named afterwards': [
    'reproduced',
    ['client-seed-not-witnessed', 'client-seed-predictable'],
    (page) => {
      page.push({ gameId: A.gameId, commitment: A.hash });
      deal(page, A, 0);
      finish(page, A, { clientSeed: A.clientSeed });
    },
  ],
  'one of two games picked after the client seed': [
    'reproduced',
    ['commitment-ambiguous'],
    (page) => {
      page.push({ games: [A, B].map(({ gameId, hash }) => ({ gameId, commitment: hash })) });
      page.http('/api/client-seed', { clientSeed: A.clientSeed }, { gameId: A.gameId });
      deal(page, A, 0);
      finish(page, A);
    },
  ],
  'one of two hashes under one id picked after the client seed': [
    'reproduced',
    ['commitment-ambiguous'],
    (page) => {
      page.show({ gameId: A.gameId, commitment: B.hash }, { commitment: A.hash });
      page.http(
        '/api/client-seed',
        { gameId: A.gameId, clientSeed: A.clientSeed },
        { gameId: A.gameId, commitment: A.hash },
      );
      deal(page, A, 0);
      finish(page, A);
    },
  ],
  'cards only in the account after the reveal': [
    'reproduced',
    ['outcome-not-witnessed'],
    (page) => {
      begin(page, A);
      finish(page, A, { hands: [0, 1].map((nonce) => ({ nonce, deck: A.deck(nonce) })) });
    },
  ],
  'an old seed again': [
    'reproduced',
    ['seed-reused'],
    (page) => {
      play(page, A);
      play(page, game('b', A.seed));
    },
  ],
  'a client seed that the site chose': [
    'verified',
    ['client-seed-predictable'],
    (page) => {
      page.push({ gameId: A.gameId, commitment: A.hash, clientSeed: A.clientSeed });
      deal(page, A, 0);
      finish(page, A);
    },
  ],
  'a client seed sent before the hash': [
    'verified',
    ['client-seed-predictable'],
    (page) => {
      page.http('/api/new-game', { clientSeed: A.clientSeed }, { gameId: A.gameId, commitment: A.hash });
      deal(page, A, 0);
      finish(page, A);
    },
  ],
  'a client seed that the page shows before it sends it': [
    'verified',
    [],
    (page) => {
      page.show({ clientSeed: A.clientSeed });
      page.push({ gameId: A.gameId, commitment: A.hash });
      page.show({ clientSeed: A.clientSeed });
      play(page, A);
    },
  ],
  'a single-player game': [
    'verified',
    ['seed-not-secret'],
    (page) => {
      begin(page, A, { serverSeed: A.seed });
      deal(page, A, 0);
    },
  ],
  'a daily': [
    'verified',
    ['seed-not-secret'],
    (page) => {
      const seeds = daily('2026-10-01');
      page.push({ game: 'spades', ...seeds });
      page.push({ deck: shuffleV2(seeds.serverSeed, seeds.clientSeed, 0) });
    },
  ],
  'a daily in the wrong version': [
    'mismatch',
    ['version-changed', 'seed-not-secret'],
    (page) => {
      const seeds = daily('2026-10-01');
      page.push({ game: 'spades', ...seeds });
      page.push({ deck: shuffleV1(seeds.serverSeed, seeds.clientSeed, 0) });
    },
  ],
  'a combined hash of its own': [
    'verified',
    ['combined-hash-differs'],
    (page) => {
      begin(page, A);
      page.push({ gameId: A.gameId, nonce: 0, deck: A.deck(0), combinedHash: B.hash });
      finish(page, A);
    },
  ],
  'a reshuffled stock': [
    'verified',
    ['reshuffle-unchecked'],
    (page) => {
      begin(page, A);
      deal(page, A, 0);
      page.push({ type: 'reshuffle', gameId: A.gameId, stock: B.deck(0).slice(0, 31) });
      finish(page, A);
    },
  ],
  'a flood of hashes': [
    'incomplete',
    ['capture-limit'],
    (page) => {
      begin(page, A);
      deal(page, A, 0);
      for (let count = 0; count < 300; count++) page.push({ commitment: hashOf(`flood ${count}`) });
      finish(page, A);
    },
  ],

  'the old seed beside the new hash': [
    'verified',
    [],
    (page) => {
      begin(page, A);
      deal(page, A, 0);
      play(page, B, { extra: { revealedServerSeed: A.seed } });
    },
  ],
  'a stranger’s seed and hash': [
    'waiting',
    [],
    (page) => {
      begin(page, A);
      deal(page, A, 0);
      page.push({ commitment: B.hash, serverSeed: B.seed });
    },
  ],
  'a rematch under one id': [
    'verified',
    [],
    (page) => {
      play(page, A);
      play(page, { ...B, gameId: A.gameId });
    },
  ],
  'a rematch whose hash overtakes the reveal': [
    'verified',
    [],
    (page) => {
      const rematch = { ...B, gameId: A.gameId };
      begin(page, A);
      deal(page, A, 0);
      page.push({ gameId: A.gameId, commitment: B.hash });
      finish(page, A);
      page.http('/api/client-seed', { gameId: A.gameId, clientSeed: B.clientSeed }, {});
      deal(page, rematch, 0);
      finish(page, rematch);
    },
  ],
  'a replayed challenge': [
    'verified',
    ['seed-not-secret'],
    (page) => {
      for (const gameId of ['first-try', 'second-try']) {
        page.http(
          '/api/challenge/start',
          {},
          { gameId, commitment: A.hash, serverSeed: A.seed, clientSeed: A.clientSeed },
        );
        deal(page, { ...A, gameId }, 0);
      }
    },
  ],
  'two tables in one tab': [
    'verified',
    [],
    (page) => {
      for (const step of [begin, (page, each) => deal(page, each, 0), (page, each) => deal(page, each, 1), finish])
        for (const each of [A, B]) step(page, each);
    },
  ],
  'a reload in mid-game, with no ids': [
    'verified',
    [],
    (page, browser) => {
      page.push({ commitment: A.hash });
      page.send({ type: 'seed', clientSeed: A.clientSeed });
      page.push({ hand: 1, deck: A.deck(0) });
      const again = browser.open();
      again.push({ hand: 1, deck: A.deck(0) });
      again.push({ hand: 2, deck: A.deck(1) });
      again.push({ serverSeed: A.seed });
    },
  ],
  'a game taken up in a new tab': [
    'verified',
    [],
    (page, browser) => {
      begin(page, A);
      deal(page, A, 0);
      const again = browser.open(2);
      again.push({ nonce: 1, deck: A.deck(1) });
      again.push({ serverSeed: A.seed });
    },
  ],
  'a rigged last hand that another frame’s reveal overtakes': [
    'mismatch',
    ['outcome-mismatch', 'outcome-not-witnessed'],
    (page, browser) => {
      const frame = browser.open();
      begin(page, A);
      frame.push({ nonce: 0, deck: A.deck(0) });
      finish(page, A);
      frame.push({ nonce: 1, deck: swap(A.deck(1), 2, 30) });
    },
  ],
  'the clock set back before a reload': [
    'verified',
    [],
    (page, browser) => {
      begin(page, A);
      browser.wait(-900_000);
      const again = browser.open();
      deal(again, A, 0);
      finish(again, A);
    },
  ],
  'a game seen from its middle, then a whole one': [
    'verified',
    [],
    (page) => {
      page.push({ nonce: 2, deck: A.deck(2) });
      play(page, B);
    },
  ],
};

test.each(Object.entries(CASES))('%s', async (_, [verdict, codes, run]) => {
  const browser = new Browser();
  run(browser.open(), browser);
  const shown = await browser.shown();
  expect({ verdict: shown.verdict, codes: shown.codes }).toEqual({ verdict, codes });
  if (verdict !== 'mismatch') expect((await browser.audits()).map((audit) => audit.verdict)).not.toContain('mismatch');
});

test('a mismatch names the hand and both places', async () => {
  const browser = new Browser();
  CASES['a swapped card in a later hand'][2](browser.open());
  const { findings, rounds, cardsCompared } = await browser.shown();
  expect(findings[0]).toMatchObject({ nonce: 1, positions: ['2', '30'], expected: A.deck(1) });
  expect({ ...rounds, cardsCompared }).toEqual({ matched: 1, mismatched: 1, unchecked: 0, cardsCompared: 104 });
});

test('a flood spread over many documents meets the origin’s limit, which lifts after an hour', async () => {
  const browser = new Browser();
  for (let tab = 0; tab < 14; tab++) {
    browser
      .open(tab)
      .push({ offers: Array.from({ length: 150 }, (_, at) => ({ commitment: hashOf(`${tab} ${at}`) })) });
  }
  expect(await browser.audits()).toHaveLength(2000);
  browser.wait(3_700_000);
  play(browser.open(99), A);
  expect((await browser.shown()).verdict).toBe('verified');
});

test('a gap shows what the missed hand would have been', async () => {
  const browser = new Browser();
  CASES['a hand not seen'][2](browser.open());
  expect((await browser.shown()).findings[0].missed).toEqual([{ nonce: 1, outcome: A.deck(1) }]);
});

test.each([
  ['replaced', hashOf('other'), 'mismatch'],
  ['kept', B.hash, 'verified'],
])('a promised next hash that is %s', async (_, given, verdict) => {
  const browser = new Browser('https://wheel.test');
  const page = browser.open();
  page.http('/seeds', undefined, {
    scheme: 'generic/draw',
    serverSeedHash: A.hash,
    nextServerSeedHash: B.hash,
    clientSeed: 'c',
    nonce: 0,
  });
  page.http('/bet', {}, { nonce: 0, outcomes: 37, result: pocket(A.seed, 'c', 0) });
  page.http('/rotate', { clientSeed: 'd' }, { serverSeedHash: given, clientSeed: 'd', previousServerSeed: A.seed });
  const shown = await browser.shown();
  expect(shown.verdict).toBe(verdict);
  expect(shown.findings.some(({ code, reason }) => code === 'commitment-changed' && reason === 'promised-next')).toBe(
    verdict === 'mismatch',
  );
});
