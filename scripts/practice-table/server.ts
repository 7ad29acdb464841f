import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { WebSocketServer } from 'ws';
import { chainTable } from './chain';
import { findMode } from './modes';
import { page } from './page';
import { httpTransports, serveSocket } from './transports';

const PUBLIC = join(import.meta.dirname, 'public');
const TYPES = { '.js': 'text/javascript', '.css': 'text/css' };
const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "connect-src 'self'",
  'img-src data:',
  "form-action 'self'",
  "base-uri 'none'",
  "require-trusted-types-for 'script'",
].join('; ');

const urlOf = (request) => new URL(request.url, `http://${request.headers.host}`);
const modeOf = (url: URL, game = url.searchParams.get('game')) =>
  findMode(game, url.searchParams.get('mode') ?? 'honest');

/** Serves the practice table on loopback. Each host name that reaches it is a site of its own. */
export async function startTable() {
  const houses = new Map();
  const serveMove = httpTransports();
  const chain = chainTable();

  function house(hostname: string, { game, id, House }) {
    const key = `${hostname} ${game} ${id}`;
    if (!houses.has(key)) houses.set(key, new House());
    return houses.get(key);
  }

  async function route(request, response) {
    const url = urlOf(request);
    const name = url.pathname.slice(1);
    const send = (status, type, body) =>
      response.writeHead(status, { 'content-type': `${type}; charset=utf-8` }).end(body);
    response.setHeader('content-security-policy', POLICY).setHeader('cache-control', 'no-store');
    if (name.startsWith('chain/') && (await chain(request, response))) return;
    if (name.startsWith('api/') && modeOf(url))
      return serveMove(house(url.hostname, modeOf(url)), url, request, response);
    if (readdirSync(PUBLIC).includes(name)) return send(200, TYPES[extname(name)], readFileSync(join(PUBLIC, name)));
    const mode = modeOf(url, name || 'rummy');
    if (mode) return send(200, 'text/html', page(mode, url.searchParams.get('via')));
    return send(404, 'text/plain', 'There is no such page or mode.');
  }

  const server = createServer((request, response) => {
    route(request, response).catch((error) => {
      if (!response.headersSent) response.writeHead(400, { 'content-type': 'text/plain' });
      response.end(error.message);
    });
  });
  const sockets = new WebSocketServer({ server, path: '/socket' }).on('connection', (socket, request) => {
    const url = urlOf(request);
    if (modeOf(url)) serveSocket(house(url.hostname, modeOf(url)), socket);
    else socket.close(1008, 'There is no such mode.');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    url: ({ host = '127.0.0.1', game = 'cards', mode = 'honest', via = 'fetch' } = {}) =>
      `http://${host}:${server.address().port}/${game}?mode=${mode}&via=${via}`,
    async close() {
      for (const socket of sockets.clients) socket.terminate();
      server.close().closeAllConnections();
      await Promise.all([once(server, 'close'), chain.close()]);
    },
  };
}
