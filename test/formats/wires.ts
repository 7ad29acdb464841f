// For each format, how a page and its site would say the steps of a game. `page` is the background harness's.
import { deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import { Packr } from '@colyseus/msgpackr';
import { encode as msgpack } from '@msgpack/msgpack';
import { Encoder as CborRecords, encode as cbor } from 'cbor-x';
import { stringify as flatten } from 'devalue';
import { encodeReply } from 'react-server-dom-webpack/client.edge';
import { Encoder as SocketIoEncoder } from 'socket.io-parser';
import { STANDARD } from '../sites/arithmetic';
import {
  firestoreDocument,
  flightChunks,
  grpcFrame,
  inlineScripts,
  MARKUP,
  protobufAnswer,
  protobufAsk,
} from './encoders';
import { openRoom } from './room';

const json = JSON.stringify;
const utf8 = (value) => Buffer.from(typeof value === 'string' ? value : json(value));
const slices = (body, size) =>
  Array.from({ length: Math.ceil(body.length / size) }, (_, at) => body.slice(at * size, (at + 1) * size));
let ids = 1_000_000;

/** A request whose reply the page reads piece by piece. */
function streamed(page, path, body, pieces, method = 'POST') {
  const id = ++ids;
  page.tap('request', id, body, method, path);
  page.tap('status', id, '', '200', '');
  for (const piece of pieces) page.tap('chunk', id, piece, '', '');
  page.tap('end', id, '', '', '');
}

const stepwise = (say) => async (page, steps) => {
  for (const step of steps) await say(page, step);
};
const overSocket = (encode) =>
  stepwise((page, { name, input, answer }) => {
    page.send(encode(name, input));
    page.push(encode(name === 'deal' ? 'dealt' : name, answer));
  });
const typed = (encode) => overSocket((type, value) => encode({ type, ...value }));
const overHttp = (write, read = write) =>
  stepwise((page, { name, input, answer }) => page.http(`/api/${name}`, write(input), read(answer)));
const inPieces = (encode, size) =>
  stepwise((page, { name, input, answer }) =>
    streamed(page, `/api/${name}`, encode(input), slices(encode(answer), size)),
  );
const form = (input) => String(new URLSearchParams(input));

const ACTION_IDS = { newGame: '00a1', setSeed: '40b2', deal: '40c3', finish: '40d4' };
const formOf = (input) => Object.entries(input).reduce((data, entry) => data.append(...entry) ?? data, new FormData());

/** `write` makes the request's body of what React's client makes of `argsOf`. */
const serverActions = (shape, argsOf, write) => async (page, steps) => {
  const replies = flightChunks(steps.map(({ answer }) => [shape, answer]));
  for (const [at, { name, input }] of steps.entries()) {
    const body = await write(await encodeReply(argsOf(input, steps[at - 1]?.answer ?? null)));
    streamed(
      page,
      '/table',
      body,
      replies[at].flatMap((chunk) => slices(chunk, 61)),
      `POST ${ACTION_IDS[name].repeat(10)}`,
    );
  }
};

const flightPages = (say) => (page, steps) => {
  const pages = flightChunks(steps.map(({ answer }) => ['page', answer]));
  for (const [at, { name, input }] of steps.entries()) {
    page.http(`/api/${name}`, input, '');
    say(page, pages[at], at);
  }
};

const nuxtPayload = (answer) => {
  class Wrapped {
    constructor(readonly value) {}
  }
  const payload = new Wrapped({
    data: new Wrapped({ $fX7a: answer }),
    state: {},
    once: new Set(),
    serverRendered: true,
  });
  return flatten(payload, { ShallowReactive: (value) => value instanceof Wrapped && value.value });
};

const superjson = (value) => ({ json: value, meta: { values: {} } });
const trpc = (reply) =>
  stepwise((page, { name, input, answer }) => {
    const body = json({ 0: superjson(null), 1: superjson(input) });
    streamed(page, `/api/trpc/user.getBalance,table.${name}?batch=1`, body, reply([{ coins: 5 }, answer]).map(utf8));
  });
const trpcLines = (answers) => [
  Object.fromEntries(answers.map((_, call) => [call, [[0], [null, 0, call]]])),
  ...answers.map((_, call) => [call, 0, [[{ result: 0 }], ['result', 0, 10 + call]]]),
  ...answers.map((_, call) => [10 + call, 0, [[{ data: 0 }], ['data', 0, 20 + call]]]),
  ...answers.map((answer, call) => [20 + call, 0, [[answer]]]).toReversed(),
];

const FIRESTORE = '/google.firestore.v1.Firestore';
const counted = (value) => `${json(value).length}\n${json(value)}`;
const pathOf = ({ gameId, nonce }) => `games/${gameId}${nonce === undefined ? '' : `/hands/h${nonce}`}`;

function webChannel(page, steps) {
  const listening = ++ids;
  page.tap('request', listening, '', 'GET', `${FIRESTORE}/Listen/channel?VER=8&RID=rpc&TYPE=xmlhttp`);
  for (const [at, { name, input, answer }] of steps.entries()) {
    const write = json({
      streamToken: 'EAEZ',
      writes: [{ update: firestoreDocument(`moves/m${at}`, { type: name, ...input }) }],
    });
    page.http(
      `${FIRESTORE}/Write/channel?VER=8&RID=${at}`,
      form({ count: 1, ofs: at, req0___data__: write }),
      counted([1, at, 7]),
    );
    const { gameId: _, ...fields } = answer;
    const change = {
      documentChange: { document: firestoreDocument(pathOf(answer), { ...fields, note: '♠' }), targetIds: [2] },
    };
    for (const piece of slices(utf8(counted([[at, [change]]]) + counted([[at, ['noop']]])), 50))
      page.tap('chunk', listening, piece, '', '');
  }
}

function realtimeDatabase(page, steps) {
  const tell = (kind, message) => {
    const pieces = slices(json(message), 150);
    for (const frame of pieces.length > 1 ? [String(pieces.length), ...pieces] : pieces)
      page.tap(kind, 0, frame, '', '/.ws?v=5');
  };
  tell('frame', { t: 'c', d: { t: 'h', d: { ts: 1796126400000, v: '5', h: 'cards.firebaseio.com' } } });
  for (const [r, { name, input, answer }] of steps.entries()) {
    tell('send', { t: 'd', d: { r, a: 'p', b: { p: `/moves/-Nx${r}`, d: { type: name, ...input } } } });
    tell('frame', { t: 'd', d: { r, b: { s: 'ok', d: '' } } });
    page.tap('send', 0, '0', '', '/.ws?v=5');
    const { gameId, ...fields } = answer;
    const [[key, value], cards] = Object.entries(fields);
    const b = cards
      ? { p: pathOf(answer), d: { [key]: value, [cards[0]]: { ...cards[1] } } }
      : { p: `games/${gameId}/${key}`, d: value };
    tell('frame', { t: 'd', d: { b, a: 'd' } });
  }
}

const attachments = stepwise((page, { name, input, answer }) => {
  const { serverSeedHash: hash, deck, hand } = answer;
  const binary = {
    ...answer,
    ...(hash && { serverSeedHash: Buffer.from(hash, 'hex') }),
    ...(deck && { deck: Buffer.from(deck.map((card) => STANDARD.indexOf(card))) }),
    ...(hand && { hand: gzipSync(json(hand)) }),
  };
  const frames = (packet) =>
    new SocketIoEncoder()
      .encode({ nsp: '/', id: 7, ...packet })
      .map((frame) => (typeof frame === 'string' ? `4${frame}` : frame));
  for (const frame of frames({ type: 2, data: [name, input] })) page.send(frame);
  for (const frame of frames({ type: 3, data: [binary] })) page.push(frame);
});

const grpc = (write, pieces) =>
  stepwise((page, step) => {
    const trailers = grpcFrame(utf8('grpc-status: 0\r\n'), 0x80);
    streamed(
      page,
      `/cards.Table/${step.name}`,
      write(grpcFrame(protobufAsk(step))),
      pieces(protobufAnswer(step.answer), trailers),
    );
  });
const base64 = (bytes) => bytes.toString('base64');
const same = (value) => value;

const bareText = stepwise((page, { name, input, answer }) => {
  const cards = answer.deck ?? answer.hand;
  const [key, value] = Object.entries(answer).at(-1);
  page.http(
    cards ? '/deal.php' : `/${name}/${key}`,
    form({ clientSeed: input.clientSeed ?? [] }).replace(/^clientSeed=$/, ''),
    cards?.join(' ') ?? `${value}\n`,
  );
});

const rooms = new WeakMap();
const roomState = stepwise((page, { name, input, answer }) => {
  if (!rooms.has(page)) for (const frame of rooms.set(page, openRoom()).get(page).frames) page.push(frame);
  page.send(Buffer.concat([Buffer.of(13), msgpack(name), new Packr().pack(input)]));
  page.push(rooms.get(page).patch(answer));
});

export const WIRES = {
  JSON: overHttp(json),
  'JSON as bytes': inPieces(utf8, 5),
  'bare text': bareText,

  'server actions': serverActions('action', (input) => [input], same),
  'server actions before Next.js 15': serverActions('old action', (input) => [input], same),
  'server actions with a form': serverActions(
    'action',
    (input, last) => [last, formOf(input)],
    (data) => json(Object.fromEntries(data)),
  ),
  'server actions with a raw multipart body': serverActions(
    'action',
    (input) => [formOf(input)],
    (data) => new Response(data).text(),
  ),
  'server actions that answer with markup': serverActions('markup', (input) => [input], same),
  'flight data': flightPages((page, chunks) => streamed(page, '/table?_rsc=1x', '', chunks, 'GET')),
  'flight data inline in a page': flightPages((page, chunks) =>
    page.http(
      '/table',
      undefined,
      `<!DOCTYPE html><body>${inlineScripts(chunks)
        .map((script) => `<script>${script}</script>`)
        .join('')}`,
    ),
  ),

  'SvelteKit form actions': stepwise((page, { name, input, answer }) =>
    page.http(`/table?/${name}`, form(input), { type: 'success', status: 200, data: flatten(answer) }),
  ),
  'SvelteKit __data.json': stepwise((page, { name, input, answer }) => {
    page.http(`/api/${name}`, input, '');
    const data = flatten({ game: Promise.resolve() }, { Promise: (value) => value instanceof Promise && 1 });
    const lines = [
      `{"type":"data","nodes":[null,{"type":"data","data":${data},"uses":{}}]}\n`,
      `{"type":"chunk","id":1,"data":${flatten(answer)}}\n`,
    ];
    streamed(page, '/table/__data.json?x-sveltekit-invalidated=01', '', lines.map(utf8), 'GET');
  }),
  'SvelteKit remote functions': stepwise((page, { name, input, answer }) =>
    page.http(
      `/_app/remote/1k2x/${name}`,
      { payload: utf8(flatten(input)).toString('base64url'), refreshes: [] },
      { type: 'result', result: flatten(answer) },
    ),
  ),
  __NUXT_DATA__: overHttp(
    json,
    (answer) => `<!DOCTYPE html><script type="application/json" id="__NUXT_DATA__">${nuxtPayload(answer)}</script>`,
  ),
  'tRPC batches': trpc((answers) => [answers.map((answer) => ({ result: { data: superjson(answer) } }))]),
  'tRPC streamed batches': trpc((answers) => trpcLines(answers).map((line) => `${json({ json: line })}\n`)),
  'Firestore REST': overHttp(json, ({ gameId, ...fields }) =>
    json(firestoreDocument(pathOf({ gameId, ...fields }), fields), null, 2),
  ),
  'Firestore WebChannel': webChannel,
  'Realtime Database': realtimeDatabase,

  ...Object.fromEntries(Object.entries(MARKUP).map(([name, write]) => [`HTML with ${name}`, overHttp(form, write)])),
  'Turbo streams over a socket': stepwise((page, { name, input, answer }) => {
    page.http(`/${name}`, form(input), '');
    page.push({
      identifier: '{"channel":"Turbo"}',
      message: `<turbo-stream action="update" target="t"><template>${MARKUP.paragraphs(answer)}</template></turbo-stream>`,
    });
  }),
  'HTML inside JSON': overHttp(form, (answer) => ({ ok: true, html: MARKUP['a definition list'](answer) })),

  'MessagePack frames': typed(msgpack),
  'MessagePack bodies': overHttp(msgpack),
  'MessagePack in pieces': inPieces(msgpack, 7),
  'MessagePack behind a type byte': overSocket((name, value) =>
    Buffer.concat([Buffer.of(name.length + (name.charCodeAt(0) % 16)), msgpack(value)]),
  ),
  'Colyseus messages': overSocket((name, value) =>
    Buffer.concat([Buffer.of(13), msgpack(name), new Packr().pack(value)]),
  ),
  "socket.io's MessagePack parser": overSocket((name, value) => msgpack({ type: 2, data: [name, value], nsp: '/' })),
  'Colyseus state patches': roomState,
  'socket.io attachments': attachments,
  'CBOR frames': typed(cbor),
  'CBOR with records, in pieces': inPieces((value) => Buffer.from(new CborRecords().encode(value)), 9),
  'gzip around JSON': overHttp((value) => gzipSync(json(value))),
  'gzip around HTML, in pieces': stepwise((page, { name, input, answer }) =>
    streamed(page, `/${name}`, form(input), slices(gzipSync(MARKUP.inputs(answer)), 11)),
  ),
  'zlib around MessagePack': typed((value) => deflateSync(msgpack(value))),
  'raw deflate around JSON': typed((value) => deflateRawSync(json(value))),
  'raw deflate around CBOR': typed((value) => deflateRawSync(cbor(value))),

  'protobuf frames': stepwise((page, step) => {
    page.send(protobufAsk(step));
    page.push(protobufAnswer(step.answer));
  }),
  'protobuf bodies': stepwise((page, step) =>
    streamed(page, `/cards.Table/${step.name}`, protobufAsk(step), slices(protobufAnswer(step.answer), 10)),
  ),
  'gRPC-web': grpc(same, (answer, trailers) => slices(Buffer.concat([grpcFrame(answer), trailers]), 13)),
  'gRPC-web as text': grpc(base64, (answer, trailers) => slices(base64(grpcFrame(answer)) + base64(trailers), 13)),
  'Connect with gzip': grpc(same, (answer) => [grpcFrame(gzipSync(answer), 1), grpcFrame(utf8({}), 2)]),
};
