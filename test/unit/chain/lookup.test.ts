import { Hex } from 'ox';
import { afterAll, describe, expect, test } from 'vitest';
import { lookUpRequest } from '../../../core/chain/lookup';
import { audit } from '../../../core/examine';
import { Series } from '../../../core/model/series';
import { describeLookupError } from '../../../core/ui/sentences/chain';
import { startAnvil } from '../../../scripts/practice-table/chain/anvil';
import { deployGame } from '../../../scripts/practice-table/chain/game';

const anvil = await startAnvil();
afterAll(() => anvil.close());

const lookUp = ({ contract }, { transaction }, options = {}) =>
  lookUpRequest({ rpcUrl: anvil.url, contract, transaction }, { fetcher: fetch, ...options });

async function judge(...args) {
  const [series, ...more] = await lookUp(...args);
  expect(more).toEqual([]);
  const { verdict, findings } = audit(Series.parse(series));
  return [
    verdict,
    ...findings.filter(({ level }) => ['mismatch', 'incomplete'].includes(level)).map(({ code }) => code),
  ];
}

/** Passes calls on to the chain, but for those that `answer` takes. */
const through = (answer) => async (url, init) => {
  const { id, method, params } = JSON.parse(init.body);
  const reply = await answer(method, params[0]);
  if (reply instanceof Response) return reply;
  return reply ? Response.json({ jsonrpc: '2.0', id, ...reply }) : fetch(url, init);
};
const spanOf = ({ fromBlock, toBlock }) => Number(toBlock) - Number(fromBlock) + 1;
const limitedTo = (blocks) =>
  through(
    (method, filter) =>
      method === 'eth_getLogs' && spanOf(filter) > blocks && { error: { code: -32005, message: 'no' } },
  );

async function played(system, mode, { strangers = 1, gap = 0 } = {}) {
  const table = await deployGame(anvil, system);
  for (let count = 0; count < strangers; count++) await table.playStranger();
  await anvil.rpc('anvil_mine', gap);
  const request = await table.request();
  await anvil.rpc('anvil_mine', gap);
  await table.answer(request.sequence, mode);
  return [table, request];
}

describe.each(['cards', 'pyth', 'pyth-v1'])('%s', (system) => {
  test.each([
    ['honest', ['reproduced']],
    ['wrong-link', ['mismatch', 'seed-mismatch']],
    ['unanswered', ['incomplete', 'round-unanswered']],
    ['stacked', ['mismatch', 'outcome-mismatch']],
  ])('a dealer that is %s', async (mode, expected) => {
    expect(await judge(...(await played(system, mode)))).toEqual(expected);
  });

  test('gaps and reveals out of order are honest', async () => {
    const table = await deployGame(anvil, system);
    await table.playStranger();
    await table.request(anvil.accounts.stranger);
    const request = await table.request();
    await table.playStranger();
    await table.answer(request.sequence);
    expect(await judge(table, request)).toEqual(['reproduced']);
  });

  test('pages both ways through a server that allows ten blocks a query', async () => {
    const progress = [];
    const options = { fetcher: limitedTo(10), onProgress: (blocks) => progress.push(blocks) };
    expect(await judge(...(await played(system, 'honest', { gap: 60 })), options)).toEqual(['reproduced']);
    expect(progress.at(-1)).toBeGreaterThan(system === 'pyth-v1' ? 60 : 120);
  });
});

test('the first request of all is held to the tip', async () => {
  expect(await judge(...(await played('cards', 'honest', { strangers: 0 })))).toEqual(['reproduced']);
  expect(await judge(...(await played('cards', 'wrong-link', { strangers: 0 })))).toEqual([
    'mismatch',
    'seed-mismatch',
  ]);
});

test('a provider that went on with a new chain is not held to the old one', async () => {
  const table = await deployGame(anvil, 'pyth');
  await table.playStranger();
  await table.renew();
  const request = await table.request();
  await table.answer(request.sequence);
  expect(await judge(table, request)).toEqual(['incomplete', 'no-commitment']);
});

test('a list that the server cut short is asked for again in parts', async () => {
  const [table, request] = await played('pyth', 'honest', { gap: 10 });
  const [log] = await anvil.rpc('eth_getLogs', { address: table.contract, fromBlock: '0x0' });
  const fetcher = through(
    (method, filter) => method === 'eth_getLogs' && spanOf(filter) > 4 && { result: Array(1000).fill(log) },
  );
  expect(await judge(table, request, { fetcher })).toEqual(['reproduced']);
});

describe('Pyth’s V1 events', () => {
  /** Notes each log query, and refuses those that `refusal` has words for. */
  function watching(refusal = (_filter) => undefined) {
    const queries = [];
    const fetcher = through((method, filter) => {
      if (method !== 'eth_getLogs') return undefined;
      queries.push(filter);
      return refusal(filter) && { error: { code: -32000, message: refusal(filter) } };
    });
    return { queries, fetcher };
  }
  const blockOf = async ({ transaction }) =>
    Number((await anvil.rpc('eth_getTransactionReceipt', transaction)).blockNumber);

  test.each([false, true])('spare the search backwards (also logged in V2: %s)', async (upgraded) => {
    const table = await deployGame(anvil, 'pyth-v1');
    if (upgraded) await table.call('upgrade');
    await table.request(anvil.accounts.stranger);
    const request = await table.request();
    await table.answer(request.sequence);
    const { queries, fetcher } = watching();
    expect(await judge(table, request, { fetcher })).toEqual(['reproduced']);
    expect(queries.map(({ fromBlock }) => Number(fromBlock))).toEqual([await blockOf(request)]);
  });

  test('hold a provider to its new chain, though a request to the old one is answered later', async () => {
    const table = await deployGame(anvil, 'pyth-v1');
    const old = await table.request(anvil.accounts.stranger);
    const oldLink = table.linkFor(old.sequence);
    await table.renew();
    const request = await table.request();
    await table.call('reveal', BigInt(old.sequence), oldLink, false);
    await table.answer(request.sequence);
    expect(await judge(table, request)).toEqual(['reproduced']);
  });

  test.each([
    [false, 'honest', ['reproduced']],
    [true, 'honest', ['reproduced']],
    [false, 'stacked', ['mismatch', 'outcome-mismatch']],
    [true, 'stacked', ['mismatch', 'outcome-mismatch']],
    [true, 'wrong-link', ['mismatch', 'seed-mismatch']],
    [true, undefined, ['waiting', 'no-commitment']],
  ])('give a hidden user value, and any block hash (%s, %s)', async (usesBlockHash, mode, expected) => {
    const table = await deployGame(anvil, 'pyth-v1');
    const { transactionHash: transaction } = await table.call('playHidden', Hex.random(32), usesBlockHash);
    if (mode) await table.answer(1, mode);
    expect(await judge(table, { transaction })).toEqual(expected);
  });

  test.each([5, 10])('use the whole of a plan that allows %i blocks a query', async (blocks) => {
    const { queries, fetcher } = watching((filter) => spanOf(filter) > blocks && 'upgrade your plan');
    expect(await judge(...(await played('pyth-v1', 'honest', { gap: 60 })), { fetcher })).toEqual(['reproduced']);
    expect(queries.filter((filter) => spanOf(filter) > blocks).length).toBeLessThanOrEqual(3);
    expect(spanOf(queries.at(-2))).toBe(blocks);
  });

  test('leave it to the contract to say that a request beyond the search is still unanswered', async () => {
    const [table, request] = await played('pyth-v1', 'unanswered');
    await anvil.rpc('anvil_mine', 130);
    expect(await judge(table, request, { fetcher: limitedTo(1) })).toEqual(['incomplete', 'round-unanswered']);
    await table.answer(request.sequence);
    await expect(lookUp(table, request, { fetcher: limitedTo(1) })).rejects.toMatchObject({ fault: 'search-limit' });
  });

  test('need no block before the request, where V2 events alone do', async () => {
    async function onPrunedNode(system) {
      const [table, request] = await played(system, 'honest');
      const oldest = await blockOf(request);
      return judge(
        table,
        request,
        watching(({ fromBlock }) => fromBlock < oldest && 'history has been pruned'),
      );
    }
    expect(await onPrunedNode('pyth-v1')).toEqual(['reproduced']);
    await expect(onPrunedNode('pyth')).rejects.toMatchObject({ fault: 'pruned' });
  });
});

test('a server that has dropped its logs without saying so does not make a request unanswered', async () => {
  const fetcher = through((method) => method === 'eth_getLogs' && { result: [] });
  await expect(lookUp(...(await played('pyth', 'honest')), { fetcher })).rejects.toMatchObject({ fault: 'pruned' });
});

test('waits when the server asks it to slow down', async () => {
  let refusals = 1;
  const fetcher = through(() => refusals-- > 0 && new Response('', { status: 429 }));
  expect(await judge(...(await played('pyth', 'honest')), { fetcher })).toEqual(['reproduced']);
});

test('each failure names its cause', async () => {
  const [table, request] = await played('cards', 'honest', { gap: 130 });
  const other = await deployGame(anvil, 'cards');
  const { transactionHash: reveal } = await other.playStranger();
  const failed = await anvil.transact({ from: anvil.accounts.player, to: table.game, data: '0x00' });
  const [pyth, late] = await played('pyth', 'honest', { gap: 130 });
  const answering = (reply) => ({ fetcher: through(reply) });
  const cases = [
    ['bad-url', /https/, { rpcUrl: 'ws://127.0.0.1' }],
    ['bad-contract', /40 hex/, { contract: request.transaction }],
    ['bad-transaction', /64 hex/, { transaction: table.contract }],
    ['not-found', /another network/, { transaction: 'ab'.repeat(32) }],
    ['reverted', /failed/, { transaction: failed.transactionHash }],
    ['other-contract', table.contract, { contract: table.game }],
    ['no-request', /asked for the cards/, { contract: other.contract, transaction: reveal }],
    [
      'search-limit',
      /in the \d+ blocks/,
      { contract: pyth.contract, transaction: late.transaction },
      { fetcher: limitedTo(1) },
    ],
    ['unreachable', /did not answer/, {}, { fetcher: () => Promise.reject(new TypeError('fetch failed')) }],
    ['refused', /HTTP 401/, {}, answering(() => new Response('', { status: 401 }))],
    [
      'pruned',
      /no longer keeps.*pruned/,
      {},
      answering((method) => method === 'eth_getLogs' && { error: { code: -32000, message: 'pruned' } }),
    ],
    ['not-rpc', /not as/, {}, answering(() => new Response('<html>'))],
    ['not-rpc', /not as/, {}, answering(() => ({ result: 7 }))],
    ['cancelled', /cancelled/, {}, { signal: AbortSignal.abort() }],
  ];
  for (const [fault, words, change, options] of cases) {
    const query = { rpcUrl: anvil.url, contract: table.contract, transaction: request.transaction, ...change };
    const error = await lookUpRequest(query, { fetcher: fetch, ...options }).catch((thrown) => thrown);
    expect(error.fault).toBe(fault);
    expect(describeLookupError(error)).toMatch(words);
    expect(describeLookupError(error)).not.toContain(anvil.url);
  }
});
