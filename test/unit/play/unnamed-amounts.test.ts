// Stakes, winnings and balances under keys that say nothing, beside a result that has yet to be found.
import { createHmac } from 'node:crypto';
import { expect, test } from 'vitest';
import { Browser } from '../../harness/background';
import { sha256, upTo } from '../../sites/random';

/** `answer` gives a bet's request and the rest of its reply, from its nonce and whether it won. */
async function play(answer) {
  const browser = new Browser('https://vague.test');
  const page = browser.open();
  browser.search = {};
  const [serverSeed, clientSeed] = [sha256('vague'), 'client-seed-1'];
  const serverSeedHash = sha256(serverSeed);
  page.http('/api/seeds', {}, { serverSeedHash });
  page.http('/api/client-seed', { clientSeed }, { clientSeed });
  for (const nonce of upTo(12)) {
    const x = createHmac('sha256', serverSeed).update(`${clientSeed}:${nonce}`).digest().readUInt32BE(0) % 10_000;
    const [asked, told] = answer(nonce, nonce % 2 === 0);
    page.http('/api/play', asked, { x, ...told, nonce, serverSeedHash });
  }
  const kept = async () =>
    new Set([...(await browser.dump({ disk: true })).matchAll(/"<play\/(\w)","value":[1-9]/g)].map(([, key]) => key));
  const before = await kept();
  page.http('/api/reveal', {}, { serverSeedHash, serverSeed });
  expect((await browser.audits()).map(({ verdict }) => verdict)).toEqual(['reproduced']);
  return { before: [...before], after: [...(await kept())] };
}

test.each([
  ['large', [137, 263, 419], 2],
  ['small', [5, 20, 35], 2],
  ['paid at unstated odds', [137, 263, 419], 1.98],
])('stakes and winnings are not kept: %s', async (_, stakes, odds) => {
  const { before } = await play((nonce, won) => {
    const v = stakes[nonce % 3];
    return [{ v }, { v, w: won ? Math.round(v * odds * 100) / 100 : 0 }];
  });
  expect(before).toEqual(['x']);
});

test.each([
  ['amount', 950],
  ['v', 950],
  ['amount', 83],
  ['v', 83],
])('a whole balance goes once it has moved by the stake: %s, %d', async (key, start) => {
  const { before } = await play((_, won) => [{ [key]: 7 }, { c: won ? start + 7 : start }]);
  expect(before).toEqual(['x']);
});

test('what could not be told from a result goes when the result is found', async () => {
  const { before, after } = await play((nonce) => [{ amount: 1 }, { c: 500 + ((nonce * 37) % 90) }]);
  expect([before, after]).toEqual([['x', 'c'], ['x']]);
});
