import { deflateRawSync, gzipSync } from 'node:zlib';
import { Encoder, Reflection, ReflectionType } from '@colyseus/schema';
import { encode as msgpack } from '@msgpack/msgpack';
import { encode as cbor } from 'cbor-x';
import { stringify as flatten } from 'devalue';
import { describe, expect, test, vi } from 'vitest';
import { valuesIn } from '../../formats/decode';
import { gameOf } from '../../formats/game';
import { openRoom } from '../../formats/room';
import { WIRES } from '../../formats/wires';
import { Browser } from '../../harness/background';

const nest = (depth, wrap, inner) => (depth === 0 ? inner : nest(depth - 1, wrap, wrap(inner, depth)));
const deep = (depth) => nest(depth, (inner) => ({ inner }), 'end');
const padded = (length) => ({ pad: 'a'.repeat(length) });
const action = (data) => JSON.stringify({ type: 'success', status: 200, data });
const varint = (number) => (number < 128 ? [number] : [(number & 127) | 128, ...varint(number >> 7)]);
const inField = (bytes) => Buffer.concat([Buffer.of(0x12, ...varint(bytes.length)), bytes]);

test.each([
  ['depth in MessagePack', (depth) => msgpack(deep(depth), { maxDepth: 200 }), 60, 70],
  ['depth in CBOR', (depth) => cbor(deep(depth)), 60, 70],
  ['depth in protobuf', (depth) => nest(depth, inField, Buffer.of(8, 1)), 60, 70],
  ['depth in HTML', (depth) => `${'<div>'.repeat(depth)}Nonce: 1`, 120, 140],
  ['gzip', (length) => gzipSync(JSON.stringify(padded(length))), 1_900_000, 2_100_000],
  ['raw deflate', (length) => deflateRawSync(msgpack(padded(length))), 1_900_000, 2_100_000],
  ['layers of gzip', (layers) => nest(layers, (inner) => gzipSync(inner), '{"a":1}'), 3, 4],
  ['references in devalue', (depth) => action(flatten(nest(depth, (inner) => [inner, inner], 'ha'))), 10, 50],
  [
    'references in flight data',
    (depth) =>
      nest(
        depth,
        (rows, row) => `${rows}${(row - 1).toString(16)}:["$${row.toString(16)}","$${row.toString(16)}"]\n`,
        `${depth.toString(16)}:"ha"\n`,
      ),
    10,
    50,
  ],
])('%s is read up to its limit, and not past it', (_, encode, within, past) => {
  expect(valuesIn(encode(within))).toEqual([expect.any(Object)]);
  expect(valuesIn(encode(past))).toEqual(['unread']);
});

test.each([
  ['lists that claim 33 million items each', Buffer.alloc(50_000, Buffer.of(0xdd, 1, 255, 255, 255))],
  ['lists in lists without end', Buffer.alloc(500_000, 0x91)],
  ['a sparse list of four billion', action('[[-7,4000000000,5,1],"a"]')],
  ['a million empty messages', Buffer.alloc(1_000_000, 0x80)],
  ['empty gRPC frames without end', Buffer.alloc(1_000_000)],
  ['a bomb', gzipSync(Buffer.alloc(50_000_000))],
])('%s are refused', (_, frame) => {
  expect(valuesIn(frame)).toEqual(['unread']);
});

test('gzip that does not compress is read', () => {
  expect(valuesIn(gzipSync(msgpack(padded(500_000)), { level: 0 }))).toEqual([padded(500_000)]);
});

test('a value that holds itself is read once', () => {
  const game = { nonce: 1 };
  expect(valuesIn(action(flatten(Object.assign(game, { game }))))).toEqual([{ nonce: 1, game: null }]);
  expect(valuesIn('0:{"nonce":1,"game":"$0"}\n')).toEqual([{ nonce: 1, game: null }]);
});

describe('a Colyseus room', () => {
  test('is not followed after a patch that does not fit', () => {
    const { frames, patch } = openRoom();
    const [first, second] = [patch({ gameId: 'g1' }), patch({ gameId: 'g2' })];
    const toUnknownObject = Buffer.of(15, 255, 99, 128, 1);
    vi.spyOn(console, 'error').mockImplementationOnce(() => {});
    vi.spyOn(console, 'warn').mockImplementationOnce(() => {});
    const values = valuesIn(...frames, first, toUnknownObject, second);
    expect(values.slice(-3)).toEqual([expect.objectContaining({ gameId: 'g1' }), 'unread', 'unread']);
  });

  test('is not followed where its types inherit in a circle, or a list has a vast gap', () => {
    const described = new Reflection();
    described.types.push(new ReflectionType({ id: 0, extendsId: 0 }));
    const circle = new Encoder(described).encodeAll();
    const gap = Buffer.of(128, 1, 255, 1, 128, 0xce, 0, 0, 0, 0xf0, 2);
    for (const types of [circle, gap]) {
      const join = Buffer.concat([Buffer.from('\n\x01t\x06schema'), types]);
      expect(valuesIn(join, Buffer.of(14, 128, 1))).toEqual(['unread']);
    }
  });
});

describe('a message that cannot be decoded', () => {
  const SEALED = Buffer.from('ff'.repeat(40), 'hex');
  const say = WIRES['MessagePack frames'];

  /** An honest game, with something more after so many of its steps. */
  async function verdictWith(after, interrupt, wire = say) {
    const browser = new Browser();
    const [page, steps] = [browser.open(), gameOf('unread')];
    await wire(page, steps.slice(0, after));
    interrupt(page);
    await say(page, steps.slice(after));
    const { verdict, codes } = await browser.shown();
    return [verdict, ...codes.filter((code) => code === 'capture-limit' || code === 'round-unanswered')];
  }
  const stackedDeal = { type: 'dealt', ...gameOf('unread', { stacked: true })[3].answer };

  test.each([
    ['in no known format', SEALED],
    ['cut short', msgpack(stackedDeal).subarray(0, -9)],
    ['too deep', msgpack({ ...stackedDeal, more: deep(80) })],
    ['too long once inflated', gzipSync(JSON.stringify({ ...padded(3_000_000), ...stackedDeal }))],
    ['too long', msgpack({ ...padded(3_000_000), ...stackedDeal })],
  ])('on the game’s socket, %s, keeps the game from passing', async (_, frame) => {
    expect(await verdictWith(3, (page) => page.push(frame))).toEqual(['incomplete', 'capture-limit']);
  });

  test('counts even if the socket tells of the game only afterwards', async () => {
    expect(await verdictWith(2, (page) => page.push(SEALED), WIRES.JSON)).toEqual(['incomplete', 'capture-limit']);
  });

  test('counts from anywhere if what can be had of it names a deck', async () => {
    const body = gzipSync(JSON.stringify({ ...stackedDeal, ...padded(3_000_000) }));
    expect(await verdictWith(3, (page) => page.http('/poll', undefined, body))).toEqual([
      'incomplete',
      'capture-limit',
    ]);
  });

  test.each([
    [[], 'verified'],
    [[SEALED], 'reproduced'],
  ])('may have been the bet, if the page sent it before the hash came', async (sent, verdict) => {
    const browser = new Browser();
    const page = browser.open();
    const [begin, seed, deal, , finish] = gameOf('unread');
    for (const frame of sent) page.send(frame);
    for (const { answer } of [begin, seed, deal, finish]) page.push(msgpack(answer));
    expect((await browser.shown()).verdict).toBe(verdict);
  });

  test.each([
    ['a heartbeat', 3, (page) => page.push(SEALED.subarray(0, 9))],
    ['a download of something else', 3, (page) => page.http('/assets/table.bin', undefined, SEALED)],
    ['a handshake before the game', 0, (page) => page.push(SEALED)],
  ])('does not count if it is %s', async (_, after, interrupt) => {
    expect(await verdictWith(after, interrupt)).toEqual(['verified']);
  });
});
