// What the games of the matrix do not show: the rest of each format, and what must not be read.
import { encode as msgpack } from '@msgpack/msgpack';
import { stringify as flatten } from 'devalue';
import { expect, test } from 'vitest';
import { decodeAll, messagesOf, SITE, valuesIn } from '../../formats/decode';
import { firestoreDocument, grpcFrame, MARKUP } from '../../formats/encoders';
import { gameOf } from '../../formats/game';
import { WIRES } from '../../formats/wires';
import { Browser } from '../../harness/background';

const json = JSON.stringify;
const [HASH, SEED] = ['ab12'.repeat(16), 'cd34'.repeat(16)];

/** Each request and part of a reply, as `[id, path, body]`. */
async function exchangeOf(path, body, reply) {
  const decoded = decodeAll(await messagesOf((page) => page.http(path, body, reply)));
  const bodies = decoded.filter(({ kind }) => kind === 'request' || kind === 'part');
  return bodies.map(({ id, url, text }) => [id, url.replace(SITE, ''), text && JSON.parse(text)]);
}

test('each call of a tRPC batch has its own name, input and answer', async () => {
  const path = `/trpc/fair.serverSeedHash,hand.deal?batch=1&input=${encodeURIComponent(json({ 1: { json: { seat: 2 } } }))}`;
  const reply = [{ result: { data: { json: HASH } } }, { error: { json: { message: 'Not your turn' } } }];
  expect(await exchangeOf(path, undefined, reply)).toEqual([
    ['1', '/trpc/fair/serverSeedHash', {}],
    ['1/1', '/trpc/hand/deal', { seat: 2 }],
    ['1', path, { serverSeedHash: HASH }],
    ['1/1', path, { error: true }],
  ]);
});

test.each([
  [
    'a failed form action',
    json({ type: 'failure', status: 400, data: flatten({ why: 'low' }) }),
    [{ ok: false, data: { why: 'low' } }],
  ],
  [
    'devalue’s own types',
    flatten({ seats: new Map([['a', 1n]]), seen: new Set(['AS']) }),
    [{ seats: { a: 1 }, seen: ['AS'] }],
  ],
  [
    'cells that label their own values, or show them cut short',
    `<table><tr><th>Seeds<th>Hash<th>Roll<tr><td>Server:<br>${SEED}<br><br>User seed:<br>abc<td title="${HASH}">ab12…<td>17</table>`,
    [{ history: json([{ Server: SEED, 'User seed': 'abc', Hash: HASH, Roll: '17' }]) }],
  ],
  ['a list that only looks flattened', '[{"id":1},{"name":"x"},7]', [[{ id: 1 }, { name: 'x' }, 7]]],
  ['a gRPC error', grpcFrame(Buffer.from('grpc-status: 9\r\n'), 0x80), [{ error: true }]],
  [
    'two MessagePack messages in a frame',
    Buffer.concat([msgpack({ nonce: 1 }), msgpack({ nonce: 2 })]),
    [{ nonce: 1 }, { nonce: 2 }],
  ],
  ['JSON behind a type byte', Buffer.from('\x05{"nonce":1}'), [['type 5', { nonce: 1 }]]],
  ['protobuf that is all letters', Buffer.from(`\n@${HASH}`), [{ 1: HASH }]],
  [
    'a stream in flight data',
    '0:{"a":"$@1"}\n1:"$2"\n2:x\n2:{"nonce":1}\n2:{"nonce":2}\n2:C\n',
    [{ nonce: 1 }, { nonce: 2 }],
  ],
  [
    'a seed that begins with a dollar',
    '0:{"clientSeed":"$$1","gone":"$undefined"}\n',
    [{ clientSeed: '$1', gone: null }],
  ],
  ['an object that is written once', '0:{"a":{"nonce":1},"b":"$0:a"}\n', [{ a: { nonce: 1 }, b: { nonce: 1 } }]],
  [
    'a merge in the Realtime Database',
    json({ t: 'd', d: { a: 'm', b: { p: 'matches/-Nq7', d: { 'fair/hash': HASH, 'hand/0': 'AS', 'hand/1': 'KD' } } } }),
    [{ match: { id: '-Nq7', fair: { hash: HASH }, hand: ['AS', 'KD'] } }],
  ],
  [
    'a Firestore query',
    json([1, 2].map((nonce) => ({ document: firestoreDocument(`rounds/r${nonce}`, { nonce }) }))),
    [[{ round: { id: 'r1', nonce: 1 } }, { round: { id: 'r2', nonce: 2 } }]],
  ],
])('%s', (_, frame, values) => {
  expect(valuesIn(frame)).toEqual(values);
});

const cards = (list) => list.map((card) => `<span class="card">${card}</span>`).join('');
const earlier = gameOf('earlier');
const [earlierHash, earlierSeed] = [earlier[0].answer.serverSeedHash, earlier[4].answer.serverSeed];

test.each([
  ['the last game under a heading', `<h2>Previous game</h2><p>Server seed: ${earlierSeed}</p>`],
  ['a table of past games', `<table><tr><th>Hash<th>Server seed<tr><td>${earlierHash}<td>${earlierSeed}</table>`],
  ['a placeholder for the seed', '<p>Server seed: <em>hidden until the game ends</em></p>'],
  [
    'the backs of other seats’ cards',
    `<div class="hand">${'<i class="card face-down" data-card="2C"></i>'.repeat(13)}</div>`,
  ],
  ['a field for the next client seed', '<label>New client seed <input value="suggested-1"></label>'],
  [
    'a form to check a game with',
    '<label>Server seed <input name="server_seed"></label><label>Nonce <input type="number"></label>',
  ],
])('an honest game in HTML is verified with %s in every reply', async (_, more) => {
  const browser = new Browser();
  const page = browser.open();
  for (const { name, input, answer } of gameOf('html', { shows: 'hand' }))
    page.http(`/${name}`, input, MARKUP.paragraphs(answer) + more);
  const audit = (await browser.audits()).find(({ rounds }) => rounds.matched > 0);
  expect(audit?.verdict, json(audit?.findings)).toMatch(/reproduced|verified/);
  expect([browser.accusations, browser.alerts]).toEqual([[], []]);
});

test('the cards on a page of rules, fetched ahead of a click, are no deal', async () => {
  const browser = new Browser();
  const [page, steps] = [browser.open(), gameOf('rules')];
  await WIRES.JSON(page, steps.slice(0, 3));
  page.http(
    '/rules',
    undefined,
    `<!doctype html><h2>Your hand</h2><div class="hand">${cards(['AS', 'KS', 'QS', 'JS', '10S'])}</div>`,
  );
  await WIRES.JSON(page, steps.slice(3));
  expect((await browser.shown()).verdict).toBe('verified');
});

test('no token that comes with a format’s own messages is stored', async () => {
  const token = 'tok9f8e7d6c5b4a39281706f5e4d3c2b1a0';
  const browser = new Browser();
  const page = browser.open();
  page.tap('send', 0, json({ t: 'd', d: { r: 1, a: 'auth', b: { cred: token } } }), '', '/.ws?v=5');
  page.http(
    `/google.firestore.v1.Firestore/Listen/channel?SID=${token}`,
    `headers=Authorization%3A${token}&count=0`,
    '7\n[1,0,7]',
  );
  page.push(Buffer.from(`\n${String.fromCharCode(token.length)}${token}\x04none`));
  page.http(
    '/table',
    undefined,
    `<p>Server seed hash: ${HASH}<input type="hidden" name="_token" value="${token}"><p>${SEED}`,
  );
  const stored = await browser.dump({ ever: true });
  expect(stored).toContain(HASH);
  for (const secret of [token, SEED]) expect(stored).not.toContain(secret);
});
