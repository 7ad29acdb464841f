// Each format's real encoder where the registry has one, and otherwise its published layout.
import { execFileSync } from 'node:child_process';
import protobuf from 'protobufjs';
import { STANDARD } from '../sites/arithmetic';

/** The chunks that React's server writes for each `[shape, value]`. */
export function flightChunks(models) {
  const script = `${import.meta.dirname}/flight-encoder.js`;
  const options = { input: JSON.stringify(models), env: { NODE_ENV: 'production' } };
  const written = execFileSync(process.execPath, ['--conditions=react-server', script], options);
  return JSON.parse(String(written)).map((chunks) => chunks.map((chunk) => Buffer.from(chunk, 'base64')));
}

/** Next.js writes flight data into its page as scripts, cut wherever a chunk happened to end. */
export function inlineScripts(chunks) {
  const pieces = Buffer.concat(chunks)
    .toString()
    .match(/.{1,97}/gsu);
  const pushes = pieces.map((piece) => `self.__next_f.push(${JSON.stringify([1, piece]).replaceAll('<', '\\u003c')})`);
  return ['(self.__next_f=self.__next_f||[]).push([0])', ...pushes];
}

const { root } = protobuf.parse(`
  syntax = "proto3";
  message Fair { bytes hash = 1; string client = 2; string seed = 3; }
  message Deal { uint32 nonce = 1; repeated uint32 deck = 2; repeated string hand = 3; }
  message Envelope { string table = 1; Fair fair = 2; Deal deal = 3; double time = 4; }
  message Ask { oneof what { Empty begin = 1; Fair seed = 2; Empty deal = 3; Empty finish = 4; } }
  message Empty {}
`);
const encodeAs = (type, value) => root.lookupType(type).encode(root.lookupType(type).fromObject(value)).finish();

export function protobufAnswer({ gameId, serverSeedHash, clientSeed, serverSeed, nonce, deck, hand }) {
  const fair = { hash: serverSeedHash && Buffer.from(serverSeedHash, 'hex'), client: clientSeed, seed: serverSeed };
  const deal = { nonce, hand, deck: deck?.map((card) => STANDARD.indexOf(card)) };
  return encodeAs('Envelope', { table: gameId, time: 1796126400.5, ...(nonce === undefined ? { fair } : { deal }) });
}

export const protobufAsk = ({ name, input }) =>
  encodeAs(
    'Ask',
    name === 'setSeed' ? { seed: { client: input.clientSeed } } : { [name === 'newGame' ? 'begin' : name]: {} },
  );

export function grpcFrame(payload, flags = 0) {
  const head = Buffer.from([flags, 0, 0, 0, 0]);
  head.writeUInt32BE(payload.length, 1);
  return Buffer.concat([head, payload]);
}

export function firestoreValue(value) {
  if (Array.isArray(value)) return { arrayValue: { values: value.map(firestoreValue) } };
  if (typeof value === 'number') return { integerValue: String(value) };
  if (typeof value === 'string') return { stringValue: value };
  return {
    mapValue: { fields: Object.fromEntries(Object.entries(value).map(([key, each]) => [key, firestoreValue(each)])) },
  };
}

export const firestoreDocument = (path, value) => ({
  name: `projects/cards/databases/(default)/documents/${path}`,
  ...firestoreValue(value).mapValue,
  updateTime: '2026-12-01T12:00:00.000001Z',
});

const SUITS = { C: 'clubs', D: 'diamonds', H: 'hearts', S: 'spades' };
const LABELS = {
  gameId: 'Game ID',
  serverSeedHash: 'Server seed hash',
  clientSeed: 'Client seed',
  serverSeed: 'Server seed',
  nonce: 'Nonce',
};
const dashed = (key) => key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
const each = (items, write) => items.map(write).join('\n');

function markup(writeValues, writeCards) {
  return ({ deck, hand, ...values }) =>
    writeValues(Object.entries(values).map(([key, value]) => ({ key, value, label: LABELS[key] }))) +
    (deck ? writeCards('deck', deck) : hand ? writeCards('hand', hand) : '');
}

/** The ways in which a server writes the same answer as HTML. */
export const MARKUP = {
  paragraphs: markup(
    (values) => each(values, ({ label, value }) => `<p>${label}: <code>${value}</code> <button>Copy</button></p>`),
    (name, cards) =>
      `<div class="${name}">${each(cards, (card) => `<span class="card">${card.slice(0, -1)}&${card.endsWith('D') ? 'diams' : SUITS[card.at(-1)]};</span>`)}</div>`,
  ),
  'a definition list': markup(
    (values) => `<dl>${each(values, ({ label, value }) => `<dt>${label}<dd>${value}`)}</dl>`,
    (name, cards) => `<h3>Your ${name}</h3><ul>${each(cards, (card) => `<li><img src="/img/cards/${card}.png">`)}</ul>`,
  ),
  'a table': markup(
    (values) =>
      `<table><tr>${each(values, ({ label }) => `<th>${label}</th>`)}<tr>${each(values, ({ value }) => `<td>${value}</td>`)}</table>`,
    (name, cards) => `<p>Your ${name}: <b>${cards.join(' ')}</b></p>`,
  ),
  inputs: markup(
    (values) =>
      `<form><input type=hidden name=csrf_token value=${'c5'.repeat(20)}>${each(values, ({ label, value }, at) => `<label for=f${at}>${label}</label><input id=f${at} readonly value="${value}">`)}</form>`,
    (name, cards) =>
      `<div id="${name}">${each(cards, (card) => `<div data-rank="${card.slice(0, -1)}" data-suit="${SUITS[card.at(-1)]}"></div>`)}</div><div class="opponent"><i class="card back" data-card="AS"></i></div>`,
  ),
  'data attributes': markup(
    (values) => `<div ${each(values, ({ key, value }) => `data-${dashed(key)}="${value}"`)}>Good luck!</div>`,
    (name, cards) =>
      `<section aria-label="Your ${name}">${each(cards, (card) => `<button data-card="${card}"></button>`)}</section>`,
  ),
};
