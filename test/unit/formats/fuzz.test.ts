import { createHash } from 'node:crypto';
import { deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import { Packr } from '@colyseus/msgpackr';
import { encode as msgpack } from '@msgpack/msgpack';
import { encode as cbor } from 'cbor-x';
import { stringify as flatten } from 'devalue';
import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { decodeTap, encodeTap } from '../../../core/read/tap-message';
import { decodeAll, frameOf, messagesOf, valuesIn } from '../../formats/decode';
import { grpcFrame, protobufAnswer } from '../../formats/encoders';
import { gameOf } from '../../formats/game';
import { WIRES } from '../../formats/wires';

const SCALE = Number(process.env.FUZZ ?? 1);
const runs = (count) => ({ seed: 12, numRuns: count * SCALE });

afterEach(() => vi.restoreAllMocks());

test('any bytes pass from the tap to the capture script unharmed', () => {
  const long = Uint8Array.from({ length: 70_000 }, (_, at) => at);
  const check = (bytes) => {
    expect(decodeTap(encodeTap('frame', 1, '', 'wss://a', bytes)).bytes).toEqual(bytes);
  };
  fc.assert(fc.property(fc.uint8Array(), check), { ...runs(100), examples: [[long]] });
});

const change = fc.record({ at: fc.nat(), cut: fc.nat(3), put: fc.uint8Array({ maxLength: 4 }), ends: fc.nat(7) });

function damaged(message, { at, cut, put, ends }) {
  const body = Buffer.from(message.bytes ?? message.text);
  const place = at % (body.length + 1);
  const bytes = Buffer.concat([body.subarray(0, place), put, body.subarray(ends === 0 ? body.length : place + cut)]);
  return message.bytes ? { ...message, bytes: Uint8Array.from(bytes) } : { ...message, text: bytes.toString() };
}

test.each(Object.keys(WIRES))('damaged %s never throws, and loses no request', async (format) => {
  for (const method of ['warn', 'error']) vi.spyOn(console, method).mockImplementation(() => {});
  const messages = await messagesOf(WIRES[format], gameOf(format));
  const hasBody = ({ text, bytes }) => text || bytes;
  const places = [...messages.keys()].filter((place) => hasBody(messages[place]));
  const requestsIn = (all) => new Set(all.filter(({ kind }) => kind === 'request').map(({ id }) => id.split('/')[0]));
  const check = (place, changes) => {
    const decoded = decodeAll(messages.with(place, changes.reduce(damaged, messages[place])));
    expect(requestsIn(decoded)).toEqual(requestsIn(messages));
  };
  fc.assert(fc.property(fc.constantFrom(...places), fc.array(change, { minLength: 1, maxLength: 3 }), check), runs(25));
});

test('random bytes are left unread', () => {
  const frames = Array.from({ length: 1000 * SCALE }, (_, at) => createHash('sha512').update(String(at)).digest());
  const read = frames.filter((frame) => !decodeAll([frameOf(frame)])[0]?.unread);
  expect(read.length).toBeLessThanOrEqual(frames.length / 500);
});

const word = fc.stringMatching(/^[a-zA-Z][a-zA-Z0-9_]{1,40}$/);
const { record } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.integer(),
    fc.nat(60),
    word,
    fc.boolean(),
    fc.constant(null),
    fc.constant('10♠'),
    fc.array(tie('value')),
    tie('record'),
  ),
  record: fc.dictionary(word, tie('value'), { minKeys: 1, maxKeys: 20, noNullPrototype: true }),
}));
const json = JSON.stringify;

test.each([
  ['MessagePack', msgpack],
  ['MessagePack with records', (value) => new Packr().pack(value)],
  ['CBOR', cbor],
  ['gzip', (value) => gzipSync(msgpack(value))],
  ['zlib', (value) => deflateSync(cbor(value))],
  ['raw deflate', (value) => deflateRawSync(json(value))],
  ['Connect', (value) => grpcFrame(Buffer.from(json(value)))],
  ['devalue', (value) => json({ type: 'success', status: 200, data: flatten(value) })],
])('%s is never taken for another format', (_, encode) => {
  const check = (value) => {
    expect(valuesIn(encode(value))).toEqual([value]);
  };
  fc.assert(fc.property(record, check), runs(150));
});

test('a protobuf field keeps its form, whatever hash, seed or deck is in it', () => {
  const check = (name, clientSeed, nonce) => {
    const { serverSeedHash, serverSeed, deck } = Object.assign({}, ...gameOf(name).map(({ answer }) => answer));
    const frames = [{ serverSeedHash }, { serverSeed, clientSeed }, { nonce, deck }].map(protobufAnswer);
    expect(valuesIn(...frames)).toEqual([
      { 2: { 1: serverSeedHash }, 4: 1796126400.5 },
      { 2: { 2: clientSeed, 3: serverSeed }, 4: 1796126400.5 },
      {
        3: { 1: nonce, 2: deck.map((card) => 'CDHS'.indexOf(card.at(-1)) * 13 + 'A234567891JQK'.indexOf(card[0])) },
        4: 1796126400.5,
      },
    ]);
  };
  fc.assert(fc.property(fc.uuid(), word, fc.integer({ min: 1, max: 9999 }), check), runs(400));
});
