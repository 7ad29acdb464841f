import { createHash, createHmac } from 'node:crypto';
import { expect, test } from 'vitest';
import { LIKELY_BITS, roundsNeeded, searchRule } from '../../../core/learn/search';
import { Recipe } from '../../../core/model/recipe';
import { numberSite } from '../../rules/numbers';
import { auditUnder, search, withOutcome } from '../../rules/trial';
import { upTo } from '../../sites/random';

const SHALLOW = { rarest: 1 };
const [SERVER, CLIENT] = ['9f'.repeat(32), '4071'];
const hmac = (key, message, hash = 'sha256') => createHmac(hash, key).update(message).digest('hex');
const plain = (message, hash = 'sha256') => createHash(hash).update(message).digest('hex');
const hex = (digest, digits, from = 0) => Number.parseInt(digest.slice(from, from + digits), 16);
const digestAt = (nonce) => hmac(SERVER, `${CLIENT}-${nonce}`);
const codes = ({ findings }) => findings.map(({ code, reason }) => (reason ? `${code}/${reason}` : code));

const samplesOf = (count, rule, subject = {}) =>
  upTo(count).map((nonce) => ({
    series: 'one',
    subject: { shape: 'number', ...subject },
    serverSeed: SERVER,
    clientSeed: CLIENT,
    nonces: [nonce],
    outcome: rule(nonce),
  }));
const dice = (nonce) => ((hex(digestAt(nonce), 8) % 10_000) / 100).toFixed(2);

test('sites drawn from the grammar are reproduced, and one altered round in a hundred is a mismatch', () => {
  for (const number of upTo(24)) {
    const { samples, altered, about } = numberSite(number, { common: true });
    const at = (number * 7) % 100;
    const rigged = withOutcome(samples, at, altered(samples[at].outcome));
    const { recipes, settled } = search(rigged.slice(0, 96), SHALLOW);
    expect(settled, about).toBe(true);
    for (const recipe of recipes) expect(Recipe.parse(recipe)).toEqual(recipe);
    expect(auditUnder(recipes, samples).verdict, about).toBe('reproduced');
    expect(auditUnder(recipes, rigged).findings[0], about).toMatchObject({ code: 'outcome-mismatch', round: at });
  }
}, 30_000);

test('an honest site just outside the grammar is not accused', () => {
  for (const number of [
    5,
    6,
    10,
    12,
    15,
    23,
    32,
    36,
    61,
    67,
    89,
    98,
    108,
    113,
    201,
    467,
    53_097,
    55_885,
    ...upTo(10),
  ]) {
    const { samples, about } = numberSite(number, { common: true, outside: true });
    const { recipes } = search(samples.slice(0, 96), SHALLOW);
    expect(auditUnder(recipes, samples).verdict, about).not.toBe('mismatch');
  }
}, 30_000);

test('no rule is accepted for random results', () => {
  for (const number of upTo(12)) {
    const { recipes, tried } = search(numberSite(number, { random: true }).samples, { rarest: 2 });
    expect([recipes, tried > 50_000]).toEqual([[], true]);
  }
}, 30_000);

const bytes = (value, write) => {
  const buffer = Buffer.alloc(4);
  buffer[write](value);
  return buffer;
};
const mulberry = (seed) => {
  let t = (seed + 0x6d2b79f5) >>> 0;
  t = Math.imul(t ^ (t >>> 15), t | 1);
  t ^= t + Math.imul(t ^ (t >>> 7), t | 61);
  return ((t ^ (t >>> 14)) >>> 0) / 2 ** 32;
};
const EUROPEAN = [
  0, 32, 15, 19, 4, 21, 2, 25, 17, 34, 6, 27, 13, 36, 11, 30, 8, 23, 10, 5, 24, 16, 33, 1, 20, 14, 31, 9, 22, 18, 29, 7,
  28, 12, 35, 3, 26,
];
const RANKS = '2 3 4 5 6 7 8 9 10 J Q K A'.split(' ');
const DECK = RANKS.flatMap((rank) => [...'SHDC'].map((suit) => rank + suit));

test.each([
  ['all in the key', (n) => Math.floor((hex(hmac(`${SERVER}-${CLIENT}-${n}`, ''), 13) / 2 ** 52) * 10_000)],
  ['one card a bet', (n) => DECK[hex(digestAt(n), 8) % 52]],
  ['one rank a bet', (n) => RANKS[Math.floor((hex(digestAt(n), 8) / 2 ** 32) * 13)]],
  ['SHA-3', (n) => hex(plain(`${SERVER}:${CLIENT}:${n}`, 'sha3-256'), 8) % 10_000],
  ['the game’s name', (n) => hex(hmac(SERVER, `${CLIENT}:plunge:${n}`), 8) % 10_000],
  ['a digest hashed again as text', (n) => hex(plain(digestAt(n)), 8) % 10_000],
  [
    'the nonce on both sides',
    (n) => Math.round(hex(hmac(`${n}:${CLIENT}:${n}`, `${n}:${SERVER}:${n}`, 'sha512'), 8) / 429496.7295),
  ],
  [
    'a nonce as four bytes',
    (n) => hex(hmac(SERVER, Buffer.concat([Buffer.from(CLIENT), bytes(n, 'writeUInt32BE')])), 8) % 10_000,
  ],
  ['a seeded generator', (n) => Math.floor(mulberry(hex(digestAt(n), 8)) * 10_000)],
  ['the whole digest as a double', (n) => Number.parseInt(digestAt(n), 16) % 9999],
  ['a coin in words', (n) => (hex(digestAt(n), 2) % 2 ? 'heads' : 'tails')],
  ['a coin from a roll of a hundred', (n) => (hex(digestAt(n), 8) % 100 < 50 ? 'heads' : 'tails')],
  ['colours in runs', (n) => ['green', 'red', 'black'][Math.ceil((hex(digestAt(n), 8) % 15) / 7)]],
  ['all of a double’s decimals', (n) => (hex(digestAt(n), 13) / 2 ** 52) * 100],
  ['a multiplier that is not cut', (n) => Math.max(1, 0.99 / (1 - hex(digestAt(n), 13) / 2 ** 52))],
  ['rolls that went through a float', (n) => Math.fround(Number(dice(n)))],
  ['a signed number', (n) => Math.abs(Buffer.from(digestAt(n), 'hex').readInt32LE()) % 100],
  [
    'JSON as the message',
    (n) => hex(plain(JSON.stringify({ serverSeed: SERVER, clientSeed: CLIENT, nonce: n })), 8) % 10_000,
  ],
  ['a place on the wheel', (n) => EUROPEAN[hex(digestAt(n), 8) % 37]],
  ['a double zero', (n) => String(hex(digestAt(n), 8) % 38).replace('37', '00')],
  ['a multiplier in hundredths', (n) => Math.max(100, Math.floor(97 / (1 - hex(digestAt(n), 13) / 2 ** 52)))],
])(
  'finds a rule with %s',
  (_, rule) => {
    const samples = samplesOf(96, rule, { game: 'plunge' });
    const { recipes } = search(samples, { rarest: 3 });
    expect(auditUnder(recipes, samplesOf(300, rule)).rounds).toEqual({ matched: 300, mismatched: 0, unchecked: 0 });
  },
  30_000,
);

const fraction = (n) => hex(digestAt(n), 8) / 2 ** 32;

test.each([
  ['heads below 0.485', (n) => (fraction(n) < 0.485 ? 'heads' : 'tails')],
  ['a win below 0.4925', (n) => Number(fraction(n) < 0.4925)],
  ['a third side of 1.5%', (n) => (fraction(n) < 0.015 ? 0 : fraction(n) < 0.5075 ? 1 : 2)],
  ['rolls held from 2 to 98', (n) => Math.min(98, Math.max(2, Number(dice(n)))).toFixed(2)],
  ['a bust at 1.01', (n) => (hex(digestAt(n), 4, 13) % 25 === 0 ? 1.01 : Math.floor(100 / (1 - fraction(n))) / 100)],
])('a site with %s is not accused', (_, rule) => {
  const samples = samplesOf(500, rule);
  const { rounds } = auditUnder(search(samples.slice(0, 96), SHALLOW).recipes, samples);
  expect([rounds.mismatched, rounds.matched > 400]).toEqual([0, true]);
});

test('a flip is rigged in any letter case, and a word that no draw gives is no pass', () => {
  const samples = samplesOf(100, (n) => (hex(digestAt(n), 2) % 2 ? 'heads' : 'tails'));
  const statusOf = (word) => {
    const changed = withOutcome(samples, 9, word);
    return auditUnder(search(changed.slice(0, 96), SHALLOW).recipes, changed).findings[0].code;
  };
  const [same, other] = samples[9].outcome === 'heads' ? ['Heads', 'Tails'] : ['Tails', 'Heads'];
  expect([same, other, 'edge'].map(statusOf)).toEqual([
    'commitment-not-witnessed',
    'outcome-mismatch',
    'scheme-unknown',
  ]);
});

test('a zero given for a double zero is no pass', () => {
  const samples = samplesOf(200, (n) => String(hex(digestAt(n), 8) % 38).replace('37', '00'));
  const { recipes } = search(samples.slice(0, 96), SHALLOW);
  const at = samples.findLastIndex(({ outcome }) => outcome === '00');
  expect(auditUnder(recipes, withOutcome(samples, at, '0')).findings[0]).toMatchObject({
    code: 'outcome-mismatch',
    round: at,
  });
});

test('a rule pays for its search: three rolls name it, and do not settle it', () => {
  const dice = (nonce) => hex(plain(`${CLIENT}|${SERVER}|${nonce}`), 10) % 10_000;
  const samples = samplesOf(3, dice);
  expect(search(samples).recipes).toEqual([]);
  const { recipes, settled } = search(samples, { needed: LIKELY_BITS });
  expect([settled, recipes[0].message]).toEqual([false, '{client}|{server}|{nonce}']);
  // Four rolls are 53 bits, which would do for a rule that cost nothing.
  const { verdict, ...rest } = auditUnder(recipes, samplesOf(4, dice));
  expect([verdict, codes(rest)[0]]).toEqual(['incomplete', 'scheme-unknown/too-few-bits']);
  expect(auditUnder(recipes, samplesOf(3 + roundsNeeded(samples), dice)).verdict).toBe('reproduced');
});

test('a round that is given many times is one round', () => {
  const [sample] = samplesOf(1, dice);
  expect(search(Array(50).fill(sample), { needed: LIKELY_BITS }).recipes).toEqual([]);
});

test('rounds with a seed each and no nonce are pooled', () => {
  const samples = samplesOf(8, dice).map((sample, index) => {
    const serverSeed = plain(`seed ${index}`);
    return { ...sample, serverSeed, nonces: [0, 1], outcome: hex(plain(`${serverSeed}.${CLIENT}`), 8) % 10_000 };
  });
  expect(search(samples)).toMatchObject({ settled: true, recipes: { 0: { message: '{server}.{client}' } } });
});

test('a rule that leaves the client seed out is not looked for', () => {
  const samples = samplesOf(20, (n) => hex(hmac(SERVER, String(n)), 8) % 10_000);
  expect(search(samples, SHALLOW).recipes).toEqual([]);
  const without = samples.map((sample) => ({ ...sample, clientSeed: '' }));
  expect(search(without, SHALLOW).settled).toBe(true);
});

test('a rival that only a late round shows takes over', () => {
  // Three digits and eight give the same face nearly always.
  const rule = (n) => 1 + Math.floor((hex(digestAt(n), 3) / 4096) * 6);
  const wide = (n) => 1 + Math.floor((hex(digestAt(n), 8) / 2 ** 32) * 6);
  const samples = samplesOf(9000, rule);
  expect(samples.findIndex(({ outcome }, n) => outcome !== wide(n))).toBeGreaterThan(96);
  expect(auditUnder(search(samples.slice(0, 96), SHALLOW).recipes, samples).verdict).toBe('reproduced');
});

test('one bust does not buy a curve that has an edge a rule for busts', () => {
  const curve = (n) => (Math.max(100, Math.floor(97 / (1 - hex(digestAt(n), 13) / 2 ** 52))) / 100).toFixed(2);
  const samples = samplesOf(96, curve);
  const isDivisible = (n) => [101n, 100n, 200n].some((every) => BigInt(`0x${digestAt(n)}`) % every === 0n);
  const rigged = withOutcome(
    samples,
    upTo(96).find((n) => isDivisible(n) && Number(curve(n)) > 1.2),
    '1.00',
  );
  expect(codes(auditUnder(search(rigged, SHALLOW).recipes, rigged))[0]).toBe('scheme-unknown/near-miss');
});

test('two stolen wins do not buy a curve a rule for busts', () => {
  const curve = (n) => (Math.max(100, Math.floor(97 / (1 - hex(digestAt(n), 13) / 2 ** 52))) / 100).toFixed(2);
  const samples = samplesOf(30, curve);
  const wins = upTo(30).filter((n) => Number(curve(n)) > 1.5);
  for (const [at, one] of wins.entries()) {
    for (const other of wins.slice(at + 1, at + 4)) {
      const rigged = withOutcome(withOutcome(samples, one, '1.00'), other, '1.00');
      expect(auditUnder(search(rigged, SHALLOW).recipes, rigged).rounds.matched, `${one} ${other}`).toBe(28);
    }
  }
}, 30_000);

test('wins that are cut to a low cap are no pass', () => {
  const curve = (n) => Math.min(20, Math.max(100, Math.floor(97 / (1 - hex(digestAt(n), 13) / 2 ** 52))) / 100);
  const samples = samplesOf(96, curve);
  expect(codes(auditUnder(search(samples, SHALLOW).recipes, samples))[0]).toBe('scheme-unknown/near-miss');
});

test('rigging the first rounds does not hide the rule', () => {
  const samples = samplesOf(30, (n) => (n < 3 ? '50.00' : dice(n)));
  expect(auditUnder(search(samples, SHALLOW).recipes, samples).rounds).toMatchObject({ matched: 27, mismatched: 3 });
});

test.each(['3-Sep', 46_273])('a roll that a spreadsheet made %s of is not accused', (date) => {
  const samples = withOutcome(samplesOf(30, dice), 9, date);
  const { rounds } = auditUnder(search(samples, SHALLOW).recipes, samples);
  expect(rounds).toEqual({ matched: 29, mismatched: 0, unchecked: 1 });
});

test('a search shows its progress, and can be left at any step', () => {
  const steps = searchRule(numberSite(1, { random: true }).samples);
  const [first, second] = [steps.next().value, steps.next().value];
  expect(second.tried).toBeGreaterThan(first.tried);
  expect(second.share).toBeGreaterThanOrEqual(first.share);
  expect(second.share).toBeLessThan(1);
});
