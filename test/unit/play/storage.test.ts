import { describe, expect, test } from 'vitest';
import { hashOf, pocket, swap } from '../../../scripts/practice-table/fairness';
import { Browser } from '../../harness/background';
import { game, play as playOverHttp } from './games';

const SITE = 'https://cards.test';
const PASSES = [expect.stringMatching(/^(?:reproduced|verified)$/), 'verified'];
const verdicts = async (browser) => (await browser.audits()).map(({ verdict }) => verdict);
const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, each]) => [key, change(each)]));
const json = JSON.stringify;

/** How a page lays its state out in storage. */
const LAYOUTS = {
  'one item': (state) => ({ save: json(state) }),
  zustand: (state) => ({ 'table-storage': json({ state, version: 1 }) }),
  'redux-persist': (state) => ({
    'persist:root': json(mapValues({ game: state, ui: { dark: true }, _persist: { version: -1 } }, json)),
  }),
  'redux-persist, flat': (state) => ({
    'persist:game': json(mapValues({ ...state, _persist: { version: -1 } }, json)),
  }),
  'an item for each value': (state) =>
    Object.fromEntries(
      Object.entries(state).flatMap(([key, value]) =>
        value === null || value === undefined ? [] : [[`app:${key}`, typeof value === 'string' ? value : json(value)]],
      ),
    ),
};

const handOf = ({ deck }, nonce, stacked) => (stacked && nonce ? swap(deck(nonce), 3, 40) : deck(nonce)).slice(0, 13);

/** Each gives the changes that a two-hand game makes to its state, from the one with its hash to its end. */
const FLOWS = {
  'reveals its seed at the end': (played, stacked) => [
    { serverSeed: null, hand: [], phase: 'ready' },
    ...[0, 1].map((nonce) => ({ nonce, hand: handOf(played, nonce, stacked), phase: 'playing' })),
    { serverSeed: played.seed, phase: 'finished' },
  ],
  'keeps its seed and deck all along': (played, stacked) => [
    { serverSeed: played.seed, hand: [], deck: [], phase: 'ready' },
    ...[0, 1].map((nonce) => ({
      nonce,
      deck: played.deck(nonce),
      hand: handOf(played, nonce, stacked),
      phase: 'playing',
    })),
    { phase: 'over' },
  ],
  'counts its nonce on, and copies its secret to reveal it': (played, stacked) => [
    { secret: played.seed, revealedSeed: null, nonce: 0, hand: [] },
    ...[0, 1].map((nonce) => ({ nonce: nonce + 1, hand: handOf(played, nonce, stacked) })),
    { revealedSeed: played.seed },
  ],
  'leaves the last game’s cards and seed lying': (played, stacked) => [
    { handNumber: 0 },
    ...[0, 1].map((nonce) => ({ handNumber: nonce + 1, hand: handOf(played, nonce, stacked) })),
    { serverSeed: played.seed },
  ],
};

/** `late`: the hash is stored with the first deal, or after it. */
function changesOf(flow, played, { stacked = false, late = '' } = {}) {
  const { gameId, hash, clientSeed } = played;
  const [start, first, ...rest] = flow(played, stacked);
  const [begin, commit] = [{ gameId, clientSeed, ...start }, { serverSeedHash: hash }];
  if (late === 'with') return [{ ...begin, serverSeedHash: null }, { ...first, ...commit }, ...rest];
  if (late === 'after') return [{ ...begin, serverSeedHash: null }, first, commit, ...rest];
  if (late === 'over the old') return [{ ...begin, ...first }, commit, ...rest];
  return [{ ...begin, ...commit }, first, ...rest];
}

function sit(layout = LAYOUTS.zustand, browser = new Browser(SITE), atLoad = {}) {
  const state = { ...atLoad };
  const page = browser.open();
  page.store(layout(state), false);
  const change = (...changes) => {
    for (const each of changes) page.store(layout(Object.assign(state, each)));
    return browser.audits();
  };
  return { browser, page, state, change };
}

const [REVEALS, KEEPS] = Object.values(FLOWS);

const CASES = Object.keys(FLOWS).flatMap((flow, index) =>
  Object.keys(LAYOUTS)
    .filter((_, other) => index === 0 || other === index + 1)
    .map((layout) => [flow, layout]),
);

test.each(CASES)('a game that %s, stored as %s', async (flow, layout) => {
  const { browser, change } = sit(LAYOUTS[layout]);
  const games = [{}, {}, { late: 'with' }, { late: 'after' }, { late: 'over the old' }, {}];
  for (const [index, options] of games.entries()) await change(...changesOf(FLOWS[flow], game(index), options));
  expect([...browser.accusations, ...browser.alerts].map(({ code }) => code)).toEqual([]);
  await change(...changesOf(FLOWS[flow], game('stacked'), { stacked: true }));
  expect(await verdicts(browser)).toEqual([
    ...PASSES,
    'reproduced',
    'reproduced',
    'reproduced',
    'verified',
    'mismatch',
  ]);
  expect((await browser.audits()).map(({ rounds }) => rounds.matched)).toEqual([2, 2, 2, 2, 2, 2, 1]);
});

async function learned(flow = REVEALS) {
  const table = sit();
  for (const name of 'ab') await table.change(...changesOf(flow, game(name)));
  return table;
}

describe('a seed that is stored during play', () => {
  test('is not kept until the game ends or another begins', async () => {
    const { browser, change } = await learned(KEEPS);
    await change(...changesOf(KEEPS, game('c')).slice(0, -1));
    expect(await browser.shown()).toMatchObject({ verdict: 'waiting' });
    expect(await browser.dump({ ever: true })).not.toContain(game('c').seed);
    await change(changesOf(KEEPS, game('d'))[0]);
    expect((await verdicts(browser)).slice(2)).toEqual(['verified', 'waiting']);
  });

  test('accuses nobody if it is scrambled', async () => {
    const { browser, change, state } = await learned(KEEPS);
    const scrambled = hashOf('scrambled');
    await change(...changesOf(KEEPS, { ...game('c'), seed: scrambled }));
    expect(await browser.shown()).toMatchObject({ verdict: 'waiting' });
    expect(await browser.dump({ ever: true })).not.toContain(scrambled);
    await sit(undefined, browser, state).change();
    expect(browser.accusations).toEqual([]);
  });
});

test.each([
  ['after', ({ nonce, ...cards }) => [cards, { nonce }, { hand: cards.hand.slice(1) }]],
  ['before', ({ nonce, ...cards }, old) => [{ nonce, hand: old.slice(1) }, cards]],
])('a number that is stored %s its cards accuses nobody', async (_, apart) => {
  const { browser, change } = await learned(KEEPS);
  const [begin, first, second, end] = changesOf(KEEPS, game('c'));
  await change(begin, first, ...apart(second, first.hand), end);
  expect(await browser.shown()).toMatchObject({ rounds: { matched: 2, mismatched: 0, unchecked: 0 } });
  expect([...browser.accusations, ...browser.alerts]).toEqual([]);
});

test.each([
  ['before', [0, 1]],
  ['after', []],
  ['once before and once after', [1]],
  ['once after and once before', [0]],
])('hands that are shown %s they are stored count once', async (_, early) => {
  for (const [flow, without] of [[REVEALS], [KEEPS], [KEEPS, { hand: [] }]]) {
    const { browser, page, change } = sit();
    for (const [name, stacked] of Object.entries({ a: false, b: false, c: true })) {
      const [begin, first, second, end] = changesOf(flow, game(name), { stacked });
      await change(begin);
      for (const deal of [first, second]) {
        const zones = [{ name: 'screen/hand', role: 'own', piles: [deal.hand] }];
        const show = () => page.show({ rounds: [{ cards: { zones }, hand: deal.nonce + 1 }] });
        const steps = [show, () => change({ ...deal, ...without })];
        for (const step of early.includes(deal.nonce) ? steps : steps.reverse()) await step();
      }
      await change(end);
    }
    expect(await verdicts(browser)).toEqual([...PASSES, 'mismatch']);
    expect((await browser.audits()).map(({ rounds }) => rounds.matched)).toEqual([2, 2, 1]);
  }
});

test('a hand that is shown before its hash is stored is late, and leaves the last game alone', async () => {
  const { browser, page, change } = await learned();
  const [begin, first, ...rest] = changesOf(REVEALS, game('c'));
  page.show({ rounds: [{ cards: { zones: [{ name: 'screen/hand', role: 'own', piles: [first.hand] }] } }] });
  await change(begin, first, ...rest);
  expect(await verdicts(browser)).toEqual([...PASSES, 'reproduced']);
});

test('a revealed seed that does not open the hash is a mismatch', async () => {
  const { browser, change } = await learned();
  await change(...changesOf(REVEALS, { ...game('c'), seed: hashOf('another') }));
  expect(await browser.shown()).toMatchObject({
    verdict: 'mismatch',
    codes: expect.arrayContaining(['seed-mismatch']),
  });
});

test('a last hand that is stored with the seed is play, and a whole game stored so is an account', async () => {
  const { browser, change } = await learned();
  for (const [name, stacked] of Object.entries({ c: false, d: true })) {
    const [begin, first, second, end] = changesOf(REVEALS, game(name), { stacked });
    await change(begin, first, { ...second, ...end });
  }
  const [begin, first, , end] = changesOf(REVEALS, game('e'));
  await change(begin, { ...first, ...end });
  await change(Object.assign({}, ...changesOf(REVEALS, game('f')).toSpliced(2, 1), { gameOver: true }));
  expect((await verdicts(browser)).slice(2)).toEqual(['verified', 'mismatch', 'reproduced', 'reproduced']);
});

test('a hand that is cleared away before the hash comes leaves no Verified', async () => {
  const { browser, change } = await learned();
  const [begin, first, commit, , end] = changesOf(REVEALS, game('c'), { late: 'after' });
  await change(begin, first, { hand: [] }, commit, first, end);
  expect(await browser.shown()).toMatchObject({ verdict: 'reproduced' });
});

describe('what is there at load', () => {
  const stateAfter = (changes) => Object.assign({}, ...changes);

  test('is Reproduced at best, if the game is over', async () => {
    const { browser } = await learned(KEEPS);
    sit(undefined, browser, stateAfter(changesOf(KEEPS, game('c')).toSpliced(2, 1)));
    expect((await verdicts(browser)).slice(2)).toEqual(['reproduced']);
  });

  test.each([REVEALS, KEEPS])('was not witnessed, though the game goes on (%#)', async (flow) => {
    const { browser } = await learned(flow);
    const changes = changesOf(flow, game('c'));
    const { change } = sit(undefined, browser, stateAfter(changes.slice(0, 2)));
    await change({ hand: changes[1].hand.slice(1) }, ...changes.slice(2));
    expect(await browser.shown()).toMatchObject({ verdict: 'reproduced', rounds: { matched: 2 } });
  });

  test.each([1, 2, 3, 4])('changes nothing in a game that was witnessed until a reload at step %i', async (step) => {
    const { browser, change, state } = await learned(KEEPS);
    const changes = changesOf(KEEPS, game('c'));
    await change(...changes.slice(0, step));
    await sit(undefined, browser, state).change(...changes.slice(step));
    expect((await browser.audits()).slice(2)).toMatchObject([{ verdict: 'verified', rounds: { matched: 2 } }]);
  });
});

test('a page’s copy of its traffic adds no round and no accusation, now or at the next load', async () => {
  const { browser, page, change, state } = sit();
  for (const name of 'ab') {
    playOverHttp(page, game(name));
    // The copy is in a muddle: it has the wrong nonce, and is sorted.
    await change(...changesOf(REVEALS, game(name)), { nonce: 7, deck: game(name).deck(1).toReversed() });
  }
  playOverHttp(sit(undefined, browser, state).page, game('c'));
  expect(await verdicts(browser)).toEqual([...PASSES, 'verified']);
  expect((await browser.audits()).map(({ rounds }) => rounds)).toEqual(
    Array(3).fill({ matched: 2, mismatched: 0, unchecked: 0 }),
  );
});

test('spins are read, and a changed one is a mismatch', async () => {
  const { browser, change } = sit();
  for (const name of 'abc') {
    const { hash, seed, clientSeed } = game(name);
    const spins = Array.from({ length: 24 }, (_, nonce) => ({
      nonce,
      pocket: (pocket(seed, clientSeed, nonce) + (name === 'c' && nonce === 5 ? 9 : 0)) % 37,
    }));
    const begin = { serverSeedHash: hash, clientSeed, serverSeed: null, outcomes: 37, nonce: 0, pocket: null };
    await change(begin, ...spins, { serverSeed: seed });
  }
  expect(await verdicts(browser)).toEqual([...PASSES, 'mismatch']);
});

test('no token, account or other secret reaches the disk, nor its digest', async () => {
  const secrets = ['access', 'refresh', 'wallet', 'note', 'device'].map(hashOf);
  const [access, refresh, wallet, note, device] = secrets;
  const layout = (state) => ({
    ...LAYOUTS.zustand({ ...state, user: { id: 'user-5521', email: 'ann@mail.test', token: access }, balance: 73_591 }),
    'sb-game-auth-token': json({ refresh_token: refresh }),
    wallet: json({ seed: wallet }),
    'game-notes': json({ secret: note, seed: note, clientSeed: undefined }),
    gameDevice: device,
  });
  const { browser, change } = sit(layout);
  for (const name of 'ab') await change(...changesOf(KEEPS, game(name)));
  expect(await verdicts(browser)).toEqual(PASSES);
  const disk = await browser.dump({ ever: true });
  for (const secret of [...secrets, ...secrets.map(hashOf), 'user-5521', 'ann@', '73591'])
    expect(disk).not.toContain(secret);
});

test('a hand that is dealt after the state said that play was over hides its deck', async () => {
  const { browser, change } = await learned(KEEPS);
  const [begin, first, second, end] = changesOf(KEEPS, game('c'));
  await change(begin, first, end, second);
  expect(await browser.shown()).toMatchObject({ verdict: 'reproduced', spoilers: true });
});

describe('beside the network', () => {
  /** Eight spins come by HTTP and are stored as `copy` has them, and `local` more are only stored. */
  async function spins(copy, local = 0, shift = 0) {
    const { browser, page, change } = sit();
    for (const name of 'abc') {
      const { hash, seed, clientSeed } = game(name);
      const seeds = { serverSeedHash: hash, clientSeed, outcomes: 37 };
      page.http('/api/seeds', { clientSeed }, seeds);
      await change({ ...seeds, nonce: 0, pocket: null });
      for (let nonce = 0; nonce < 8 + (name === 'c' ? local : 0); nonce++) {
        const result = { nonce, pocket: (pocket(seed, clientSeed, nonce) + (nonce < 8 ? 0 : shift)) % 37 };
        if (nonce < 8) page.http('/api/bet', { amount: 1 }, result);
        await change(copy(result));
      }
      page.http('/api/reveal', {}, { serverSeed: seed });
    }
    expect(browser.accusations).toEqual([]);
    return (await browser.audits()).at(-1);
  }

  test.each([
    ['as they came', (result) => result],
    ['beside the next nonce', (result) => ({ ...result, nonce: result.nonce + 1 })],
  ])('results that are stored %s add nothing', async (_, copy) => {
    expect(await spins(copy)).toMatchObject({ verdict: 'verified', rounds: { matched: 8, unchecked: 0 } });
  });

  test('rigged spins that are only stored leave no pass', async () => {
    expect(await spins((result) => result, 4, 9)).toMatchObject({ verdict: 'incomplete' });
  });

  test('a stored game is read although the network has told of another hash', async () => {
    const { browser, page, change } = sit();
    page.http('/api/daily', undefined, { serverSeedHash: game('daily').hash });
    for (const name of 'abc') await change(...changesOf(REVEALS, game(name), { stacked: name === 'c' }));
    expect((await verdicts(browser)).at(-1)).toBe('mismatch');
  });
});

describe('a deck that is stored again', () => {
  const burned = (deck) => [...deck.slice(3), ...deck.slice(0, 3)];
  const MOVES = {
    'three cards at the bottom': burned,
    'those three turned over': (deck) => [...deck.slice(3), ...deck.slice(0, 3).toReversed()],
    'all but two at the bottom': (deck) => [...deck.slice(50), ...deck.slice(0, 50)],
  };
  async function learned() {
    const table = sit();
    for (const name of 'ab') await table.change(...changesOf(KEEPS, game(name)));
    return table;
  }
  const { gameId, hash, seed, clientSeed, deck } = game('c');
  const begin = { gameId, serverSeedHash: hash, clientSeed, serverSeed: null, hand: [], deck: [], phase: 'ready' };
  const end = { serverSeed: seed, phase: 'over' };

  test.each(Object.entries(MOVES))('with %s neither passes nor accuses', async (_, move) => {
    for (const counted of [(nonce) => ({ nonce }), () => ({ nonce: undefined })]) {
      const { browser, change } = await learned();
      const hands = [0, 1].flatMap((nonce) => [{ ...counted(nonce), deck: deck(nonce) }, { deck: move(deck(nonce)) }]);
      await change({ ...begin, ...counted(0) }, ...hands, end);
      expect(await verdicts(browser)).toEqual([...PASSES, 'incomplete']);
      expect(browser.accusations).toEqual([]);
    }
  });

  test('with two cards swapped is a mismatch', async () => {
    const { browser, change } = await learned();
    await change({ ...begin, nonce: 0 }, { deck: deck(0) }, { deck: swap(deck(0), 20, 40) }, end);
    expect(await verdicts(browser)).toEqual([...PASSES, 'mismatch']);
  });

  test('before the page was loaded accuses nobody', async () => {
    const { browser } = await learned();
    sit(undefined, browser, { ...begin, nonce: 0, deck: burned(deck(0)), ...end });
    expect(await verdicts(browser)).toEqual([...PASSES, 'incomplete']);
  });
});
