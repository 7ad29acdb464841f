import { Hash, Hex } from 'ox';
import { describe, expect, test } from 'vitest';
import { hashChain } from '../../../scripts/practice-table/chain/game';
import { addressOf, DEALER, GAME, hashOf, log, Page, word } from './page';

const chain = hashChain(40, hashOf('chain'));
const next = hashChain(40, hashOf('next chain'));
const LATE = 'reproduced commitment-not-witnessed client-seed-predictable';
const user = (n) => hashOf(`user ${n}`);
const requested = (n, value = user(n)) =>
  log('Requested(address,address,uint64,bytes32,uint32,bytes)', [DEALER, GAME, n], [value, 0, 96, 0]);
function revealed(n, { link = chain[n], provider = DEALER, failed = 0, blockHash = word(0) } = {}) {
  const result = Hash.keccak256(Hex.concat(user(n), link, blockHash));
  const event = 'Revealed(address,address,uint64,bytes32,bytes32,bytes32,bool,bytes,uint32,bytes)';
  return log(event, [provider, GAME, n], [result, user(n), link, failed, 224, 21_000, 256, 0, 0]);
}
const registered = log('Registered(address,bytes)', [DEALER], [32, 0]);
const info = (page, [original, from], end, [current, at]) =>
  page.call('0x2f9b787b', [DEALER], [32, 1, 1, original, from, 416, 448, end, at + 1, current, at, 0, 0, 0, 0, 0]);

/** A stranger's request 2 is revealed, and then this page makes request 5. */
function afterRequest() {
  const page = new Page();
  page.see([requested(2), revealed(2)]);
  page.send([user(5)], [requested(5)]);
  return page;
}

test('waits with the anchor on record, and is verified over a gap, with a retried callback', () => {
  const page = afterRequest();
  expect(page.results()).toEqual(['waiting']);
  expect([...page.series.values()][0]).toContainEqual(expect.objectContaining({ hash: chain[2].slice(2), links: 3 }));
  page.push([revealed(5, { failed: 1 })]);
  page.push([revealed(5)]);
  expect(page.results()).toEqual(['verified']);
});

test.each([
  ['the link after the right one', { link: chain[6] }, 'seed-mismatch'],
  ['the link before it', { link: chain[4] }, 'seed-mismatch'],
  ['another result', { blockHash: word(1) }, 'outcome-mismatch'],
])('%s is a mismatch', (_, change, code) => {
  const page = afterRequest();
  page.see([revealed(5, change)]);
  expect(page.results()).toEqual([expect.stringMatching(`^mismatch ${code}`)]);
});

test('a value off the chain is an alert, since the chain may have been renewed without a sign', () => {
  const page = afterRequest();
  page.see([revealed(5, { link: next[5] })]);
  expect(page.results()).toEqual(['incomplete seed-unexplained!']);
});

test('a second reveal that differs from the first is a mismatch', () => {
  const page = afterRequest();
  page.see([revealed(5, { link: next[5] }), revealed(5)]);
  expect(page.results()).toEqual(['mismatch outcome-mismatch']);
});

test('a later link gives an unanswered request away, until it is answered after all', () => {
  const page = afterRequest();
  page.push([revealed(8)]);
  expect(page.results()).toEqual(['incomplete round-unanswered']);
  page.push([revealed(5)]);
  expect(page.results()).toEqual(['verified']);
});

test('an anchor seen only once the request had left is not witnessed', () => {
  const page = new Page();
  page.send([user(5)], [requested(5)], () => page.see([revealed(4)]));
  page.see([revealed(5)]);
  expect(page.results()).toEqual([LATE]);
});

test('nor is an anchor, where a later link was public already', () => {
  const page = new Page();
  page.see([revealed(2), revealed(9)]);
  page.send([user(5)], [requested(5)]);
  page.see([revealed(5)]);
  expect(page.results()).toEqual([LATE]);
});

test('a user value that the contract made is not the player’s', () => {
  const page = new Page();
  page.see([revealed(4)]);
  page.send([], [requested(5)]);
  page.see([revealed(5)]);
  expect(page.results()).toEqual(['reproduced client-seed-not-witnessed client-seed-predictable']);
});

test('a request that hid its user value may have used a block hash, and is not accused', () => {
  const page = new Page();
  page.see([revealed(4)]);
  page.send([Hash.keccak256(user(5))], [requested(5, 0)]);
  page.see([revealed(5, { blockHash: hashOf('block') })]);
  expect(page.results()).toEqual([expect.stringMatching('^incomplete scheme-unknown')]);
});

test('the provider’s record is an anchor', () => {
  const page = new Page();
  info(page, [chain[0], 0], 40, [chain[3], 3]);
  page.send([user(5)], [requested(5)]);
  page.see([revealed(5)]);
  expect(page.results()).toEqual(['verified']);
});

test.each([
  ['another provider', (page) => page.see([revealed(4, { provider: addressOf('other'), link: next[4] })])],
  ['a chain that was replaced', (page) => [page.see([revealed(3, { link: next[3] })]), page.see([registered])]],
  ['a chain that ran out', (page) => info(page, [next[0], 0], 4, [next[3], 3])],
  [
    'another network',
    (page) => {
      page.ask('eth_chainId', [])('0x1');
      page.ask('eth_chainId', [], { url: 'https://other.test/' })('0x2');
      page.see([revealed(4, { link: next[4] })], { url: 'https://other.test/' });
    },
  ],
  [
    'a block that was taken back',
    (page) => {
      const [entry] = page.mine([revealed(4, { link: next[4] })]);
      page.see([entry]);
      page.see([{ ...entry, removed: true }]);
    },
  ],
])('a link of %s accuses nobody', (_, before) => {
  const page = new Page();
  before(page);
  page.send([user(5)], [requested(5)]);
  page.see([revealed(5)]);
  expect(page.results()).toEqual([expect.stringMatching('^incomplete no-commitment')]);
});

test('a new chain that shows only after the request accuses nobody', () => {
  const page = afterRequest();
  page.see([revealed(4, { link: next[4] })]);
  page.see([revealed(5, { link: next[5] })]);
  expect(page.results()).toEqual(['waiting', LATE]);
});

test('a reload between request and reveal loses nothing', () => {
  const page = afterRequest();
  page.reload();
  page.see([revealed(5)]);
  expect(page.results()).toEqual(['verified']);
});

test('of a bundled transaction, only this page’s request is kept', () => {
  const page = new Page();
  page.see([revealed(2)]);
  page.ask('wallet_sendCalls', [{ calls: [{ to: GAME, data: Hex.concat('0x12345678', user(5)) }] }])({ id: '0x1' });
  page.see([requested(4), requested(5), requested(6)]);
  page.see([revealed(4), revealed(5), revealed(6)]);
  expect(page.results()).toEqual(['verified']);
});

test('a signed transaction in a batch, over a socket that answers out of order', () => {
  const page = new Page();
  const socket = { transport: 'socket' };
  page.see([revealed(2)]);
  const send = {
    jsonrpc: '2.0',
    id: 7,
    method: 'eth_sendRawTransaction',
    params: [Hex.concat('0x02f8', user(5), '0xc0')],
  };
  page.observe('sent', [send, { jsonrpc: '2.0', id: 8, method: 'eth_getLogs', params: [{}] }], socket);
  const logs = [...page.mine([requested(5)]), ...page.mine([revealed(5)])];
  page.observe('received', { jsonrpc: '2.0', id: 8, result: logs }, socket);
  page.observe('received', { jsonrpc: '2.0', id: 7, result: logs[0].transactionHash }, socket);
  expect(page.results()).toEqual(['verified']);
});

describe('V1 events', () => {
  const STRUCT = '(address,uint64,uint32,bytes32,uint64,address,bool,bool)';
  /** Request 5 as the contract stores it, made when link 3 was the latest. */
  function stored({ anchor = chain[3], hashes = 2, usesBlockHash = 0, hasCallback = 1 } = {}) {
    const commitment = Hash.keccak256(Hex.concat(Hash.keccak256(user(5)), anchor));
    return [DEALER, 5, hashes, commitment, 101, GAME, usesBlockHash, hasCallback];
  }
  const resultOf = (link, blockHash = word(0)) => Hash.keccak256(Hex.concat(user(5), link, blockHash));
  const asked = (request = stored()) =>
    log(`RequestedWithCallback(address,address,uint64,bytes32,${STRUCT})`, [DEALER, GAME, 5], [user(5), ...request]);
  const answered = (link = chain[5], request = stored()) =>
    log(`RevealedWithCallback(${STRUCT},bytes32,bytes32,bytes32)`, [], [...request, user(5), link, resultOf(link)]);

  function play(request, reveal, { seen = [revealed(2)], sent = user(5), reloads = false } = {}) {
    const page = new Page();
    if (seen.length > 0) page.see(seen);
    page.send([sent], request);
    if (reloads) page.reload();
    page.see(reveal);
    return page.results();
  }

  test('are verified alone, beside their V2 twins, and across a reload', () => {
    expect(play([asked()], [answered()])).toEqual(['verified']);
    expect(play([asked(), requested(5)], [answered(), revealed(5)])).toEqual(['verified']);
    expect(play([asked(), requested(5)], [answered(), revealed(5)], { reloads: true })).toEqual(['verified']);
  });

  test('give an anchor to a page that saw none', () => {
    expect(play([asked()], [answered()], { seen: [] })).toEqual([LATE]);
    expect(play([asked()], [answered(next[5])], { seen: [] })).toEqual([
      expect.stringMatching('^incomplete seed-unexplained!'),
    ]);
  });

  test('cannot overrule a link that was seen first', () => {
    const forged = stored({ anchor: next[2], hashes: 3 });
    expect(play([asked(forged)], [answered(next[5], forged)])).toEqual(['incomplete seed-unexplained!']);
  });

  test.each([
    [0, word(0), '^verified'],
    [1, hashOf('block'), '^reproduced commitment-not-witnessed'],
    [0, hashOf('block'), '^mismatch outcome-mismatch'],
  ])('of a hidden request count a block hash only if it asked for one (%i)', (usesBlockHash, blockHash, verdict) => {
    const request = stored({ usesBlockHash, hasCallback: 0 });
    const told = [...request, user(5), chain[5], blockHash, resultOf(chain[5], blockHash)];
    const reveal = log(`Revealed(${STRUCT},bytes32,bytes32,bytes32,bytes32)`, [], told);
    const results = play([log(`Requested(${STRUCT})`, [], request)], [reveal], { sent: Hash.keccak256(user(5)) });
    expect(results).toEqual([expect.stringMatching(verdict)]);
  });
});
