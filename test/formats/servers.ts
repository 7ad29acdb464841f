// A site on loopback that plays the game through real servers. `/?via=…` gives the page for each.

import { EventEmitter } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { gzipSync } from 'node:zlib';
import { Server as Colyseus, Room } from '@colyseus/core';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { decode, encode } from '@msgpack/msgpack';
import { encode as cbor } from 'cbor-x';
import { Server as SocketIo } from 'socket.io';
import { STANDARD } from '../sites/arithmetic';
import { flightChunks, grpcFrame, inlineScripts, MARKUP, protobufAnswer } from './encoders';
import { applyAnswer, TableState } from './room';

const library = (path) => readFileSync(`${import.meta.dirname}/../../node_modules/${path}`);

/** Each runs in the page, and gives the function that takes one step and waits for the site's answer. */
const CLIENTS = {
  json: () => (name, input) =>
    fetch(`/json/${name}`, { method: 'POST', body: JSON.stringify(input) }).then((reply) => reply.json()),
  html: () => async (name, input) => {
    const reply = await fetch(`/html/${name}`, { method: 'POST', body: new URLSearchParams(input) });
    document.body.innerHTML = await reply.text();
  },
  xhr: () => (name, input) =>
    new Promise((onload) => {
      const xhr = Object.assign(new XMLHttpRequest(), { responseType: 'arraybuffer', onload });
      xhr.open('POST', `/cbor/${name}`);
      xhr.send(new Blob([JSON.stringify(input)]));
    }),
  grpc: () => async (name, input) => {
    const reply = await fetch(`/grpc/${name}`, { method: 'POST', body: JSON.stringify(input) });
    await reply.body.pipeTo(new WritableStream());
  },
  action: () => async (name, input) => {
    const body = new FormData();
    for (const [key, value] of Object.entries(input)) body.append(`1_${key}`, value);
    body.append('0', '["$K1"]');
    const id = [...name].map((letter) => letter.charCodeAt(0).toString(16)).join('');
    const reply = await fetch('/table', { method: 'POST', headers: { 'next-action': id }, body });
    for await (const _ of reply.body);
  },
  attachments: () => {
    const socket = io({ path: '/plain' });
    return (name, input) => socket.emitWithAck(name, input);
  },
  polling: () => {
    const socket = io({ path: '/plain', upgrade: false });
    return (name, input) => socket.emitWithAck(name, input);
  },
  packed: () => {
    const socket = io({ path: '/packed' });
    return (name, input) => socket.emitWithAck(name, input);
  },
  messages: async (port) => {
    const room = await new Colyseus.Client(`ws://127.0.0.1:${port}`).create('messages');
    return (name, input) => new Promise((done) => room.onMessage('*', done) && room.send(name, input));
  },
  state: async (port) => {
    const room = await new Colyseus.Client(`ws://127.0.0.1:${port}`).create('state');
    await new Promise((done) => room.onStateChange.once(done));
    return (name, input) =>
      new Promise((done) => {
        room.onStateChange.once(done);
        room.send(name, input);
      });
  },
};

const LIBRARIES = {
  attachments: 'socket.io/client-dist/socket.io.min.js',
  polling: 'socket.io/client-dist/socket.io.min.js',
  packed: 'socket.io/client-dist/socket.io.msgpack.min.js',
  messages: 'colyseus.js/dist/colyseus.js',
  state: 'colyseus.js/dist/colyseus.js',
};

/** The server's half of socket.io's MessagePack parser. */
const parser = {
  Encoder: class {
    encode = (packet) => [Buffer.from(encode(packet, { ignoreUndefined: true }))];
  },
  Decoder: class extends EventEmitter {
    add = (bytes) => this.emit('decoded', decode(bytes));
    destroy() {}
  },
};

const withBytes = ({ serverSeedHash: hash, deck, ...rest }) => ({
  ...rest,
  ...(hash && { serverSeedHash: Buffer.from(hash, 'hex') }),
  ...(deck && { deck: Buffer.from(deck.map((card) => STANDARD.indexOf(card))) }),
});

const listen = (server) => new Promise((done) => server.listen(0, '127.0.0.1', () => done(server.address().port)));

export async function startServers() {
  let answers = [];
  const next = () => answers.shift();

  const rooms = createServer();
  const colyseus = new Colyseus({
    transport: new WebSocketTransport({ server: rooms }),
    greet: false,
    gracefullyShutdown: false,
  });
  colyseus.define(
    'messages',
    class extends Room {
      onCreate() {
        this.onMessage('*', (client, name) => client.send(name === 'deal' ? 'dealt' : name, next()));
      }
    },
  );
  colyseus.define(
    'state',
    class extends Room {
      onCreate() {
        this.state = new TableState({ clock: 0 });
        this.onMessage('*', () => applyAnswer(this.state, next()));
      }
    },
  );
  await colyseus.listen(0, '127.0.0.1');

  const html = (body) => ['text/html; charset=utf-8', `<!doctype html><body>${body}`];
  const ROUTES = {
    '': (via) =>
      html(
        `${LIBRARIES[via] ? `<script src="/library?via=${via}"></script>` : ''}<script>window.ready = (${CLIENTS[via]})(${rooms.address().port})</script>`,
      ),
    library: (via) => ['text/javascript', library(LIBRARIES[via])],
    inline() {
      const scripts = [...inlineScripts(flightChunks([['page', next()]])[0]), `window.ready = (${CLIENTS.json})()`];
      return html(scripts.map((script) => `<script>${script}</script>`).join(''));
    },
    json: () => ['application/json', JSON.stringify(next())],
    html: () => ['text/html', MARKUP.paragraphs(next())],
    cbor: () => ['application/gzip', gzipSync(cbor(next()))],
    grpc: () => ['application/grpc-web+proto', grpcFrame(protobufAnswer(next()))],
    table: () => ['text/x-component', Buffer.concat(flightChunks([['action', next()]])[0])],
  };
  const site = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://site');
    const [type, body] = ROUTES[pathname.split('/')[1]]?.(searchParams.get('via')) ?? ['text/plain', ''];
    // No page may compile code, which the decoders must not need either.
    response
      .writeHead(200, { 'content-type': type, 'content-security-policy': "script-src 'self' 'unsafe-inline'" })
      .end(body);
  });
  const sockets = [
    [new SocketIo(site, { path: '/plain', destroyUpgrade: false }), withBytes],
    [new SocketIo(site, { path: '/packed', destroyUpgrade: false, parser }), (answer) => answer],
  ];
  for (const [server, write] of sockets)
    server.on('connection', (socket) => socket.onAny((_name, _input, reply) => reply(write(next()))));
  const origin = `http://127.0.0.1:${await listen(site)}`;

  return {
    origin,
    /** The site will give these steps' answers, in order. */
    expect(steps) {
      answers = steps.map(({ answer }) => answer);
    },
    async close() {
      for (const [server] of sockets) server.engine.close();
      site.closeAllConnections();
      site.close();
      await colyseus.gracefullyShutdown(false);
    },
  };
}

/** Takes these steps in a page of the site. */
export const takeSteps = (page, steps) =>
  page.evaluate(
    async (all) => {
      const take = await window.ready;
      for (const { name, input } of all) await take(name, input);
    },
    steps.map(({ name, input }) => ({ name, input })),
  );
