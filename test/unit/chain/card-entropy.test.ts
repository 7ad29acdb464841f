import fc from 'fast-check';
import { Hash, Hex } from 'ox';
import { describe, expect, test } from 'vitest';
import { hashChain } from '../../../scripts/practice-table/chain/game';
import { addressOf, CONTRACT, DEALER, GAME, hashOf, log, Page, PLAYER, STRANGER } from './page';

const chain = hashChain(80, hashOf('chain'));
const next = hashChain(80, hashOf('next chain'));
const user = (n) => hashOf(`user ${n}`);
const FEE = 25_000_000_000_000n;

function shuffled(seed) {
  const deck = [...Array(52).keys()];
  for (let place = 51; place > 0; place--) {
    const other = Number(
      BigInt(Hash.keccak256(Hex.concat(seed, Hex.fromNumber(place, { size: 32 })))) % BigInt(place + 1),
    );
    [deck[place], deck[other]] = [deck[other], deck[place]];
  }
  return deck;
}

const packed = (deck) =>
  Hex.padRight(Hex.fromBytes(Uint8Array.from(deck)), 64)
    .slice(2)
    .match(/.{64}/g)
    .map((digits) => `0x${digits}`);

/** Ways that the unpublished contract might log the same things. */
const CONTRACTS = {
  'indexed fields and a fixed array': {
    request: ({ n, dealer }) => [log('Asked', [dealer, n], [GAME, user(n), FEE])],
    reveal: ({ n, dealer, link, seed, deck, player }) => [
      log('Shown', [dealer, n], [link, seed]),
      log('Deck', [player, n], deck, GAME),
    ],
  },
  'nothing indexed, and a list in the reveal itself': {
    request: ({ n, dealer }) => [log('A', [], [user(n), 52, n, dealer])],
    reveal: ({ n, dealer, link, deck }) => [log('B', [], [128, link, dealer, n, 52, ...deck])],
  },
  'the game’s logs first, and packed bytes': {
    request: ({ n, dealer, player }) => [
      log('Bet', [player], [n + 900, user(n)], GAME),
      log('Request', [n, dealer], [user(n)]),
    ],
    reveal: ({ n, dealer, link, seed, deck, player }) => [
      log('Cards', [player], [32, 52, ...packed(deck)], GAME),
      log('Reveal', [n, dealer], [seed, user(n), link]),
    ],
  },
  'no user value in any log, counting from 1': {
    first: 1,
    request: ({ n, dealer }) => [log('Wanted', [dealer, n], [FEE])],
    reveal: ({ n, dealer, link, deck }) => [log('Given', [dealer, n], [link]), log('Deck', [n], deck, GAME)],
  },
};

describe.each(Object.entries(CONTRACTS))('with %s', (_, { request, reveal, first = 0 }) => {
  const linkOf = (n, from = chain) => from[n + 1 - first];
  function answer(n, { link = linkOf(n), dealer = DEALER, player = PLAYER, stack = false } = {}) {
    const seed = Hash.keccak256(Hex.concat(user(n), link, Hex.fromNumber(n, { size: 8 })));
    const deck = shuffled(seed);
    if (stack) [deck[0], deck[9]] = [deck[9], deck[0]];
    return reveal({ n, dealer, link, seed, deck, player });
  }
  const ask = (page, n) => page.send([user(n)], request({ n, dealer: DEALER, player: PLAYER }));
  function stranger(page, n, { dealer = DEALER, ...change } = {}) {
    page.see(request({ n, dealer, player: STRANGER }));
    page.see(answer(n, { dealer, player: STRANGER, ...change }));
  }
  function play(page, n, change) {
    ask(page, n);
    page.push(answer(n, change));
  }
  function afterTip() {
    const page = new Page();
    page.see([log('Joined', [DEALER], [chain[0], 80, FEE])]);
    return page;
  }

  test('the first game is a fit, the next is verified, and a stacked deck is then a mismatch', () => {
    const page = afterTip();
    play(page, first);
    play(page, first + 1);
    play(page, first + 2, { stack: true });
    expect(page.results()).toEqual(['reproduced scheme-inferred', 'verified', 'mismatch outcome-mismatch']);
  });

  test.each([
    // A chain that was renewed without a sign looks the same.
    ['a value off the chain', '^incomplete seed-unexplained!', linkOf(7, next)],
    ['a link too far along', '^mismatch seed-mismatch', linkOf(8)],
  ])('%s gives %s, against a stranger’s reveal or the tip', (_, result, link) => {
    const [byReveal, byTip] = [new Page(), afterTip()];
    stranger(byReveal, 4);
    stranger(byReveal, 5);
    stranger(byTip, 5);
    for (const page of [byReveal, byTip]) {
      play(page, 7, { link });
      expect(page.results()).toEqual([expect.stringMatching(result)]);
    }
  });

  test('a tip many links away leaves the dealer a choice, and a stranger’s reveal settles it', () => {
    const page = new Page();
    page.call('0xaabbccdd', [DEALER], [chain[0], FEE]);
    play(page, 30);
    expect(page.results()).toEqual([expect.stringMatching(/^reproduced .*commitment-ambiguous/)]);
    play(page, 33);
    expect(page.results()[1]).toBe('verified');
  });

  test('the dealer’s current link, read by a call, is an anchor', () => {
    const page = new Page();
    page.call('0xaabbccdd', [DEALER], [FEE, linkOf(29), 30]);
    play(page, 30);
    expect(page.results()).toEqual(['reproduced scheme-inferred']);
  });

  test('a request that is passed over is unanswered', () => {
    const page = afterTip();
    stranger(page, 3);
    ask(page, 4);
    expect(page.results()).toEqual(['waiting']);
    stranger(page, 5);
    expect(page.results()).toEqual(['incomplete round-unanswered']);
  });

  test('a reload between request and reveal loses nothing, where the page reads the request again', () => {
    const page = afterTip();
    play(page, first);
    const history = page.mine(answer(first + 1, { player: STRANGER }));
    const asked = ask(page, first + 2);
    page.reload();
    page.see([...history, ...asked, ...page.mine(answer(first + 2))]);
    // With the user value in no log, a reloaded page cannot tell whose request it was.
    expect(page.results()[1]).toBe(first ? 'waiting' : 'verified');
  });

  test('a dealer who began a new chain part-way is not accused', () => {
    const page = afterTip();
    stranger(page, 5);
    page.see([log('Joined', [DEALER], [linkOf(6, next), 80, FEE])]);
    play(page, 7, { link: linkOf(7, next) });
    expect(page.results().join()).not.toContain('mismatch');
  });

  test('among strangers and a second dealer, in any order, only this page’s requests are kept and none is accused', () => {
    const step = fc.record({
      who: fc.constantFrom('player', 'stranger', 'elsewhere'),
      delay: fc.nat(3),
      seen: fc.boolean(),
    });
    fc.assert(
      fc.property(fc.array(step, { minLength: 1, maxLength: 10 }), (steps) => {
        const page = afterTip();
        const due = [];
        let [n, other, own] = [first, first, 0];
        steps.forEach(({ who, delay, seen }, now) => {
          if (who === 'elsewhere') stranger(page, other, { dealer: addressOf('second'), link: linkOf(other++, next) });
          if (who === 'player') own += ask(page, n) && 1;
          if (who === 'stranger' && seen) page.see(request({ n, dealer: DEALER, player: STRANGER }));
          if (who !== 'elsewhere')
            due.push({ at: now + delay, logs: answer(n++, { player: who === 'player' ? PLAYER : STRANGER }) });
          for (const { at, logs } of due) if (at === now) page.push(logs);
        });
        for (const { at, logs } of due) if (at >= steps.length) page.push(logs);
        expect(page.results()).toEqual(Array(own).fill(expect.stringMatching(/^(reproduced|verified)/)));
      }),
      { seed: 1, numRuns: 60 },
    );
  });
});

test('a hand is compared as the top of the deck', () => {
  const page = new Page();
  page.see([log('Joined', [DEALER], [chain[0]])]);
  page.send([user(0)], [log('Asked', [DEALER, 0], [user(0)])]);
  const hand = shuffled(Hash.keccak256(Hex.concat(user(0), chain[1], Hex.fromNumber(0, { size: 8 })))).slice(0, 9);
  page.see([log('Shown', [DEALER, 0], [chain[1]]), log('Hand', [PLAYER], [32, 9, ...hand], GAME)]);
  expect(page.results()).toEqual(['reproduced scheme-inferred']);
});

test('a contract that is no hash chain leaves nothing', () => {
  const page = new Page();
  page.call('0x3644e515', [], [hashOf('domain')]);
  page.send([hashOf('order')], [log('Placed', [PLAYER, 7], [hashOf('order'), 5])]);
  page.see([log('Filled', [STRANGER, 7], [hashOf('fill'), 5]), log('Transfer', [CONTRACT, PLAYER], [5], GAME)]);
  expect(page.statements).toEqual([]);
});

test('JSON-RPC of any shape is read without a throw, and other JSON is left alone', () => {
  const page = new Page();
  const odd = fc.oneof(fc.jsonValue(), fc.constantFrom('0x', '0x1', user(0), [user(0), 5], { toString: 1 }));
  const entry = fc.record({
    address: odd,
    topics: odd,
    data: odd,
    transactionHash: odd,
    blockNumber: odd,
    logs: odd,
    receipts: odd,
  });
  const method = fc.oneof(odd, fc.constantFrom('eth_call', 'eth_sendTransaction', 'wallet_sendCalls', 'eth_getLogs'));
  fc.assert(
    fc.property(
      method,
      fc.oneof(odd, fc.array(entry)),
      fc.oneof(odd, entry, fc.array(entry)),
      (name, params, result) => {
        expect(page.ask(name, params)(result).statements).toEqual([]);
      },
    ),
    { seed: 1, numRuns: 300 },
  );
  expect(page.observe('received', { serverSeed: 'eth_' }).statements).toBeUndefined();
});
