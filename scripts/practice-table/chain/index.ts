import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { startAnvil } from './anvil';
import { deployGame, MODES, SYSTEMS } from './game';
import { chainPage, TRANSPORTS } from './page';

const SCRIPTS = ['play.js', 'rpc.js', 'wallet.js'];

/** Handles the paths under /chain/. The chain starts on the first visit, and each visit gets new contracts. */
export function chainTable() {
  let starting: Promise<Awaited<ReturnType<typeof startAnvil>>>;
  const games = new Map();

  async function newGame(query) {
    const choice = (name, options) =>
      Object.hasOwn(options, query.get(name)) ? query.get(name) : Object.keys(options)[0];
    const [system, mode, via] = [choice('system', SYSTEMS), choice('mode', MODES), choice('via', TRANSPORTS)];
    const anvil = await starting;
    const table = await deployGame(anvil, system);
    await table.playStranger();
    const { contract, game, selector } = table;
    const page = chainPage({
      system,
      mode,
      via,
      contract,
      game,
      selector,
      rpc: anvil.url,
      player: anvil.accounts.player,
    });
    games.set(contract, { table, mode, page });
    return page;
  }

  async function handle(request, response) {
    const { pathname, searchParams: query } = new URL(request.url, 'http://table');
    const name = pathname.slice('/chain/'.length);
    const send = (type, body) =>
      Boolean(response.writeHead(200, { 'content-type': `${type}; charset=utf-8` }).end(body));
    starting ??= startAnvil();
    const { url } = await starting;
    const servers = `'self' ${url} ${url.replace('http', 'ws')}`;
    response.setHeader('content-security-policy', `default-src 'self'; img-src data:; connect-src ${servers}`);
    const held = games.get(query.get('contract'));
    if (name === '') return send('text/html', held?.page ?? (await newGame(query)));
    if (SCRIPTS.includes(name)) return send('text/javascript', readFileSync(join(import.meta.dirname, 'public', name)));
    if (name !== 'keeper' || !held) return false;
    await held.table.answer(Number(query.get('request')), held.mode);
    return send('text/plain', '');
  }

  return Object.assign(handle, { close: async () => (await starting?.catch(() => {}))?.close() });
}
