import { expect, test } from 'vitest';
import { SHA256_TEXT } from '../../../core/schemes/commitments';
import { findScheme } from '../../../core/schemes/registry';
import { explainRounds, explainSeed } from '../../../core/schemes/slips';
import { bytes, DECK, hash, hmac, scale, shuffleV1, shuffleV2, swapped, times, wordsOf } from './reference';

const SEED = hash('slips');
const OTHER = hash('next pair');
const CLIENT = 'caf\u00e9';
const pocket = (key, message) => scale(wordsOf(hmac(key, message)).values(), 37);

function explainWheel(deal, count = 8, clientSeed = CLIENT) {
  const rounds = times(count, (index) => ({
    clientSeed,
    nonce: index + 1,
    round: { params: { outcomes: 37 }, outcome: deal(index + 1) },
  }));
  return explainRounds({
    scheme: findScheme('generic/draw'),
    serverSeed: SEED,
    commitment: hash(SEED),
    neighbours: [OTHER],
    rounds,
  });
}

const explainDeck = (id, outcome) =>
  explainRounds({
    scheme: findScheme(id),
    serverSeed: SEED,
    rounds: [{ clientSeed: 'c', nonce: 0, round: { outcome } }],
  });

test.each([
  ['key-and-message-swapped', (n) => pocket(`${CLIENT}:${n}`, SEED), undefined],
  ['nonce-off-by-one', (n) => pocket(SEED, `${CLIENT}:${n - 1}`), { nonce: 0 }],
  ['space-on-server-seed', (n) => pocket(`${SEED}\n`, `${CLIENT}:${n}`), { serverSeed: `${SEED}\n` }],
  ['space-on-client-seed', (n) => pocket(SEED, `${CLIENT} :${n}`), { clientSeed: `${CLIENT} ` }],
  ['space-on-message', (n) => pocket(SEED, `${CLIENT}:${n}\n`), undefined],
  ['key-encoding', (n) => pocket(bytes(SEED), `${CLIENT}:${n}`), undefined],
  ['accents', (n) => pocket(SEED, `cafe\u0301:${n}`), { clientSeed: 'cafe\u0301' }],
  ['remainder-or-scaling', (n) => wordsOf(hmac(SEED, `${CLIENT}:${n}`))[0] % 37, undefined],
  ['seeds-exchanged', (n) => pocket(CLIENT, `${SEED}:${n}`), { serverSeed: CLIENT, clientSeed: SEED }],
  ['hash-as-seed', (n) => pocket(hash(SEED), `${CLIENT}:${n}`), undefined],
  ['neighbouring-seed', (n) => pocket(OTHER, `${CLIENT}:${n}`), { serverSeed: OTHER }],
  ['letter-case', (n) => pocket(SEED.toUpperCase(), `${CLIENT}:${n}`), { serverSeed: SEED.toUpperCase() }],
])('eight rounds show the slip %s beyond chance', (slip, deal, corrected) => {
  const hints = explainWheel(deal);
  expect(hints).toEqual([{ slip, corrected, chance: expect.any(Number) }]);
  expect(hints[0].chance).toBeLessThan(1e-10);
});

test('one pocket is a weak hint, and its chance is about how often luck gives one', () => {
  const hinted = times(300, (index) => explainWheel(() => index % 37, 1, `client ${index}`)).filter(
    (hints) => hints.length > 0,
  );
  const { chance } = hinted[0][0];
  expect(chance).toBeGreaterThan(0.3);
  expect(Math.abs(hinted.length / 300 - chance)).toBeLessThan(0.12);
});

test('no slip explains rounds that hold, or a stacked deck', () => {
  expect(explainWheel((n) => pocket(SEED, `${CLIENT}:${n}`), 1)).toEqual([]);
  expect(explainDeck('suited/shuffle-v2', swapped(shuffleV2(SEED, 'c', 0), 1, 2))).toEqual([]);
  expect(explainDeck('suited/shuffle-v1', swapped(shuffleV1(SEED, 'c', 0), 1, 2))).toEqual([]);
});

test('a deck may be reversed, or of the other version even under an unknown string hash', () => {
  const deck = shuffleV2(SEED, 'c', 0);
  expect(explainDeck('suited/shuffle-v2', deck.toReversed())).toMatchObject([
    { slip: 'deck-reversed', corrected: { outcome: deck } },
  ]);
  expect(explainDeck('suited/shuffle-v1', deck)).toMatchObject([
    { slip: 'other-version', corrected: { scheme: 'suited/shuffle-v2' } },
  ]);
  expect(
    explainDeck(
      'suited/shuffle-v2',
      shuffleV1(SEED, 'c', 0, DECK, () => 12_345),
    ),
  ).toMatchObject([{ slip: 'other-version' }]);
});

test('a client seed that a spreadsheet has changed is named', () => {
  const deal = (n) => pocket(SEED, `0042:${n}`);
  expect(explainWheel(deal, 8, '42')).toMatchObject([
    { slip: 'spreadsheet-number', corrected: { clientSeed: '0042' } },
  ]);
  expect(explainWheel(deal, 8, '1,23457E+11')).toMatchObject([{ slip: 'spreadsheet-number' }]);
});

test.each([
  ['space-on-server-seed', { serverSeed: ` ${SEED}\u200b\n` }, { serverSeed: SEED }],
  ['letter-case', { serverSeed: SEED.toUpperCase() }, { serverSeed: SEED }],
  ['accents', { serverSeed: 'cafe\u0301', commitment: hash(CLIENT) }, { serverSeed: CLIENT }],
  ['hash-as-seed', { serverSeed: hash(SEED) }, undefined],
  ['hash-as-seed', { serverSeed: hash(SEED), commitment: SEED }, { serverSeed: SEED, commitment: hash(SEED) }],
  ['seeds-exchanged', { serverSeed: 'c', clientSeed: SEED }, { serverSeed: SEED, clientSeed: 'c' }],
  ['neighbouring-seed', { serverSeed: OTHER, neighbours: ['x', SEED] }, { serverSeed: SEED }],
  ['key-encoding', { serverSeed: SEED, commitment: hash(bytes(SEED)) }, undefined],
  ['spreadsheet-number', { serverSeed: '4.52E+31' }, undefined],
])('a seed that does not open its hash: %s', (slip, input, corrected) => {
  expect(explainSeed({ rule: SHA256_TEXT, commitment: hash(SEED), ...input })).toEqual([
    { slip, chance: 0, corrected },
  ]);
});

test('a swapped seed has no excuse', () => {
  expect(explainSeed({ rule: SHA256_TEXT, commitment: hash(SEED), serverSeed: OTHER, clientSeed: 'c' })).toEqual([]);
});
