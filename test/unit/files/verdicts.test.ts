import { createHash, createHmac } from 'node:crypto';
import { expect, test } from 'vitest';
import { audit, examine } from '../../../core/examine';
import { workingOf } from '../../../core/judge/working';
import { hashOf, pocket, shuffleV1, shuffleV2 } from '../../../scripts/practice-table/fairness';

const SEED = 'orchard-lamp-5521';
const CLIENT = 'devto-reader';

function series(rounds, { header = {}, seed = SEED, hash = hashOf(seed), client = CLIENT } = {}) {
  const at = { seq: 0, time: 0 };
  return {
    id: 'x',
    source: 'file',
    ...header,
    events: [
      { kind: 'commitment', ...at, hash, via: 'file' },
      { kind: 'client-seed', ...at, seed: client, by: 'site' },
      ...rounds.map((round) => ({ kind: 'round', ...at, began: 0, ...round })),
      { kind: 'reveal', ...at, seed, via: 'file' },
    ],
  };
}

const spin = (nonce, outcome = pocket(SEED, CLIENT, nonce)) => ({
  scheme: 'generic/draw',
  nonce,
  params: { outcomes: 37 },
  outcome,
});
const summary = (input) => {
  const { verdict, findings } = audit(input);
  return [verdict, ...findings.map(({ code, level }) => `${code}:${level}`)];
};

test.each(['file', 'proof', 'restored'])('a series from a %s is at best reproduced', (source) => {
  expect(audit(series([spin(1, 13)], { header: { source, claimed: 'file' } })).verdict).toBe('reproduced');
});

test('a gap or a repeat in a file is only a note, and every line is counted', () => {
  const input = series([spin(1), spin(5), spin(5)]);
  expect(summary(input)).toEqual([
    'reproduced',
    'commitment-not-witnessed:reproduced',
    'nonce-reused:note',
    'nonce-gap:note',
  ]);
  expect(audit(input).rounds).toEqual({ matched: 3, mismatched: 0, unchecked: 0 });
});

test('a slip that may fit by luck is named, and does not lift the mismatch', () => {
  const { verdict, findings } = audit(series([spin(1, 27)]));
  expect(verdict).toBe('mismatch');
  expect(findings[0].hints.map(({ slip }) => slip)).toContain('remainder-or-scaling');
});

test('a seed with a newline accuses nobody, and the hint gives it without', () => {
  const [found] = audit(series([spin(1, 13)], { seed: `${SEED}\n`, hash: hashOf(SEED) })).findings;
  expect(found).toMatchObject({ code: 'scheme-unknown', reason: 'slip', hints: [{ corrected: { serverSeed: SEED } }] });
});

test('an export that names no version is held to the one that gives its deck', () => {
  const header = { operator: 'suited' };
  expect(audit(series([{ nonce: 0, outcome: shuffleV1(SEED, CLIENT, 0) }], { header }))).toMatchObject({
    verdict: 'reproduced',
    scheme: 'suited/shuffle-v1',
  });
  const deck = shuffleV2(SEED, CLIENT, 0);
  const judged = (outcome) => audit(series([{ nonce: 0, outcome }], { header }));
  expect(judged(deck)).toMatchObject({ verdict: 'reproduced', scheme: 'suited/shuffle-v2' });
  expect(judged(deck.with(3, deck[30]).with(30, deck[3])).verdict).toBe('mismatch');
});

test('a daily is held to its date’s version and client seed', () => {
  const seed = 'daily-seed-2026-09-30-spider';
  const deck = (client) => [{ scheme: 'suited/shuffle-v2', nonce: 0, outcome: shuffleV2(seed, client, 0) }];
  expect(summary(series(deck('daily-challenge'), { seed, client: 'daily-challenge' }))).toContain(
    'version-changed:mismatch',
  );
  expect(summary(series(deck(CLIENT), { seed }))).toContain('client-seed-changed:mismatch');
});

test.each([
  ['an unknown scheme', { ...spin(1), scheme: 'nobody/dice' }],
  ['bad parameters', { ...spin(1), params: { outcomes: 0 } }],
  ['no nonce', { ...spin(1), nonce: undefined }],
])('%s is never a pass or a mismatch', (_, round) => {
  expect(summary(series([round])).slice(0, 2)).toEqual(['incomplete', 'scheme-unknown:incomplete']);
});

test('a multiplier that was not cut, or a bucket for a path, accuses nobody', () => {
  const seed = hashOf('key');
  const word = createHmac('sha256', seed).update(`${CLIENT}:1:0`).digest().readUInt32BE(0);
  const exact = (0.99 * 2 ** 32) / word;
  const limbo = (outcome) => audit(series([{ scheme: 'housebets/limbo', nonce: 1, outcome }], { seed }));
  const plinko = audit(series([{ scheme: 'liqd/plinko', nonce: 1, params: { rows: 8 }, outcome: 4 }], { seed }));
  for (const { findings } of [limbo(exact), plinko])
    expect(findings[0]).toMatchObject({ code: 'scheme-unknown', reason: 'other-form' });
  expect(limbo(exact + 0.01).verdict).toBe('mismatch');
});

test('a bustabit round from before the chain’s present rule accuses nobody, though it gives no links', () => {
  const params = { salt: '00000000000000000001e08b7fd44f95e3e950ac65650a8031a6d5e1750e34be' };
  // A real round, 3,303,000 links from the end. The rule began at link 2,279,451.
  const later = 'df5d54b8ca42cb40ea80e8ba74b3281f7b9d49bc27fecbe104847de1e91e4929';
  let early = Buffer.from(later, 'hex');
  for (let link = 0; link < 1_100_000; link++) early = createHash('sha256').update(early).digest();
  const verdictOf = (seed) => {
    const input = series([{ scheme: 'bustabit/crash', params, outcome: '98765.43' }], { seed });
    return audit({ ...input, events: input.events.slice(1) }).verdict;
  };
  expect([early.toString('hex'), later].map(verdictOf)).toEqual(['incomplete', 'mismatch']);
});

test('a damaged record neither passes nor accuses', () => {
  for (const outcome of [13, 14]) {
    expect(summary(series([spin(1, outcome)], { header: { damaged: 1 } })).slice(0, 2)).toEqual([
      'incomplete',
      'record-damaged:incomplete',
    ]);
  }
});

test('the working gives the article’s figures', () => {
  const input = series([spin(1, 13)]);
  const values = Object.fromEntries(workingOf(input, examine(input).report(0)).map(({ step, value }) => [step, value]));
  expect(values).toMatchObject({ message: 'devto-reader:1', integer: '1617060644', result: '13' });
  expect(values.digest).toMatch(/^60626324/);
});

test('findings are capped and the tally is not', () => {
  const { findings, rounds } = audit(
    series(Array.from({ length: 300 }, (_, nonce) => spin(nonce, (pocket(SEED, CLIENT, nonce) + 1) % 37))),
  );
  expect([findings.filter(({ code }) => code === 'outcome-mismatch').length, rounds.mismatched]).toEqual([100, 300]);
});
