// React's flight server runs only under the `react-server` condition, so it has a process of its own. It reads a list of
// [shape, value] as JSON, and writes the chunks of each as base64.
import { readFileSync } from 'node:fs';
import { createElement as h } from 'react';
import { registerClientReference, renderToReadableStream } from 'react-server-dom-webpack/server.edge';

const Table = registerClientReference(() => {}, 'table.js', 'default');
const MODULES = { 'table.js#default': { id: '41', chunks: [], name: 'default' } };
const later = (value) => new Promise((resolve) => setTimeout(resolve, 1, value));
const nested = (depth, child) => (depth === 0 ? child : h('div', { className: 'box' }, nested(depth - 1, child)));
// Text this long goes in a row of its own, with a length in bytes.
const RULES = 'Règles du jeu ♠\n'.repeat(100);

async function Game({ value }) {
  return h(Table, { game: await later(value), again: value });
}

const line = (label, value) => value !== undefined && h('p', null, label, ': ', h('code', null, value));
const cards = (name, list) =>
  list && h('ul', { className: name }, ...list.map((card) => h('li', { className: 'card' }, card)));

const SHAPES = {
  action: (value) => ({ a: later(value), f: '', b: 'build-1' }),
  'old action': (value) => [later(value), ['build-1', null]],
  page: (value) => ({ b: 'build-1', f: [['children', nested(40, h('main', null, RULES, h(Game, { value })))]] }),
  markup: ({ gameId, serverSeedHash, clientSeed, serverSeed, nonce, deck, hand }) => ({
    a: later(
      h(
        'section',
        null,
        line('Game ID', gameId),
        line('Server seed hash', serverSeedHash),
        line('Client seed', clientSeed),
        line('Server seed', serverSeed),
        line('Nonce', nonce),
        cards('deck', deck),
        cards('hand', hand),
      ),
    ),
  }),
};

async function encode([shape, value]) {
  const chunks = [];
  for await (const chunk of renderToReadableStream(SHAPES[shape](value), MODULES))
    chunks.push(Buffer.from(chunk).toString('base64'));
  return chunks;
}

console.log(JSON.stringify(await Promise.all(JSON.parse(readFileSync(0, 'utf8')).map(encode))));
