import { renderToString } from 'preact-render-to-string';
import seedrandom from 'seedrandom';
import { describe, expect, test } from 'vitest';
import { BUILT_IN_RECIPES } from '../../../core/schemes/operators';
import { schemeOf } from '../../../core/schemes/registry';
import { FoundRule } from '../../../core/ui/components/found-rule';
import { describeFinding } from '../../../core/ui/sentences/findings';
import { describeKnown } from '../../../core/ui/sentences/known';
import { ruleInWords } from '../../../core/ui/sentences/rule';
import { describeStep } from '../../../core/ui/sentences/working';
import { hash, hmac, times } from '../schemes/reference';

const builtIn = (id) => BUILT_IN_RECIPES.find((recipe) => recipe.id === id);
const DICE = { ...builtIn('primedice/dice'), id: 'found/0123456789ab' };
const PLAIN = { ...DICE, hash: 'sha256', key: undefined, message: '{server}:{nonce}', group: undefined, draw: 'scale' };

describe('a rule in words', () => {
  test.each([
    [
      'the classic roll',
      DICE,
      'Take the HMAC-SHA512 of clientSeed-nonce, keyed with the server seed.',
      'Read 5 hex digits at a time, until they are below 1,000,000.',
      'Keep the remainder by 10,000. Divide by 100.',
    ],
    [
      'a curve with an instant loss',
      {
        ...PLAIN,
        group: { digits: 13 },
        arrangement: { kind: 'curve', payout: 1, slope: 0.01, bust: { when: { every: 101, of: 'digest' }, shows: 0 } },
      },
      'Take the SHA-256 of serverSeed:nonce.',
      'Read the first 13 hex digits as a number.',
      'Divide by 2^52. That is x.',
      'If the whole hash is divisible by 101, the round is lost at once, and shows 0.',
      'The result is (1 − 0.01 × x) / (1 − x), cut to 2 decimal places. It is at least 1.',
    ],
    [
      'two stages and a generator',
      {
        ...PLAIN,
        first: { hash: 'sha512', message: '{server:hex}{nonce:u32be}' },
        message: '{first:hex}',
        generator: { name: 'mulberry32' },
      },
      'Take the SHA-512 of serverSeed (decoded from hex) + nonce (as 4 bytes, highest first). Its hex text is the first hash.',
      'Take the SHA-256 of the first hash (decoded from hex).',
      'Seed mulberry32 with the hash’s first 4 bytes.',
      'Read its first output, of 32 bits.',
      'Divide by 2^32, multiply by 10,000 and round down. Divide by 100.',
    ],
    [
      'a board of mines',
      builtIn('stake/mines'),
      'Take the HMAC-SHA256 of clientSeed:nonce:cursor, keyed with the server seed. The cursor starts at 0, and goes up by 1 when a hash is used up.',
      'Read 8 hex digits at a time.',
      'To draw a number below n from one of these, divide by 2^32, multiply by n and round down.',
      'Start with the numbers 0 to 24.',
      'For each item, draw a place among those that are left, and take that one out. The result is the first of them, as many as the round’s “mines”. Their order does not matter.',
    ],
  ])('tells %s', (_, recipe, ...steps) => {
    expect(ruleInWords(recipe)).toEqual(steps);
  });

  test('is whole sentences for each built-in recipe, and the same only for the same rule', () => {
    for (const recipe of BUILT_IN_RECIPES)
      for (const step of ruleInWords(recipe))
        expect(step).toMatch(/^[A-Z](?!.*(?:undefined|NaN|false|[{}]| {2})).*\.$/);
    const rules = BUILT_IN_RECIPES.map(({ id, commitment, firstNonce, published, view, ...rule }) =>
      JSON.stringify(rule),
    );
    expect(new Set(BUILT_IN_RECIPES.map((recipe) => ruleInWords(recipe).join())).size).toBe(new Set(rules).size);
  });

  test('keeps a recipe’s own text apart from its inputs, and as text', () => {
    const recipe = { ...DICE, message: '{client}:nonce<img src=x>\u202e' };
    expect(ruleInWords(recipe)[0]).toContain('clientSeed + “:nonce<img src=x>⟨U+202E⟩”');
    expect(renderToString(<FoundRule rule={{ recipe, rivals: 0, settled: true }} />)).not.toContain('<img');
  });
});

test('a found rule is named in words, never by its id', () => {
  const rules = [{ scheme: DICE.id }, { scheme: 'found/ba9876543210' }];
  const known = { topic: 'rule', subject: { shape: 'number' }, tellings: [], bits: 50, since: 0 };
  const panel = renderToString(<FoundRule rule={{ recipe: DICE, rivals: 2, settled: true }} />);
  expect(panel).toContain('Found how this site rolls');
  expect(panel).toContain('2 close variants fit');
  const texts = [
    panel,
    describeKnown({ ...known, rules }),
    describeKnown({ ...known, rules: rules.slice(1) }),
    ...['scheme-inferred', 'scheme-unknown', 'scheme-biased'].map((code) => describeFinding({ code, scheme: DICE.id })),
  ];
  expect(texts.join()).not.toContain('found/');
});

describe('the working', () => {
  const lines = (recipe, nonce) =>
    schemeOf(recipe)
      .dealer('seed')
      .working('abc', nonce, {})
      .slice(2)
      .map((step) => `${describeStep(step)}: ${step.value}`);
  const number = (hex) => BigInt(`0x${hex}`);

  test('shows a group that was skipped', () => {
    const digests = times(200, (nonce) => hmac('seed', `abc-${nonce}`, 'sha512'));
    const nonce = digests.findIndex((digest) => digest.slice(0, 5) > 'f5' && digest.slice(5, 10) < 'f');
    const [skipped, read] = digests[nonce].match(/.{5}/g);
    expect(lines(DICE, nonce).slice(3)).toEqual([
      `Skipped as too high (hex ${skipped}): ${number(skipped)}`,
      `Integer (hex ${read}): ${number(read)}`,
      `Result: ${(Number(number(read) % 10_000n) / 100).toFixed(2)}`,
    ]);
  });

  test('shows both stages', () => {
    const first = hmac('seed', 'abc1');
    const recipe = {
      ...PLAIN,
      first: { hash: 'sha256', key: '{server}', message: '{client}{nonce}' },
      message: '{first}',
    };
    expect(lines(recipe, 1).slice(0, 5)).toEqual([
      'Key (as text): seed',
      'Message (as text): abc1',
      `Digest (HMAC-SHA256): ${first}`,
      `Message (as text): ${first}`,
      `Digest (SHA-256): ${hash(first)}`,
    ]);
  });

  test('shows a curve’s fraction and its test for an instant loss', () => {
    const digest = hash('seed:1');
    const arrangement = { kind: 'curve', payout: 0.99, bust: { when: { every: 33, of: 'digest' }, shows: 1 } };
    expect(lines({ ...PLAIN, group: { digits: 13 }, draw: 'mod', arrangement }, 1).slice(2, 5)).toEqual([
      `Integer (hex ${digest.slice(0, 13)}): ${number(digest.slice(0, 13))}`,
      `Fraction: ${(Number(number(digest.slice(0, 13))) / 2 ** 52).toFixed(10)}`,
      `Remainder (of the digest by 33, where 0 is an instant loss): ${number(digest) % 33n}`,
    ]);
  });

  test('shows a generator’s seed, and no hash that it does not use', () => {
    const shown = lines({ ...PLAIN, generator: { name: 'seedrandom', seed: 'message' } }, 1);
    expect(shown[0]).toBe('Seed of the generator (seedrandom): seed:1');
    expect(shown[2]).toBe(`Integer: ${Math.floor(seedrandom('seed:1')() * 2 ** 32)}`);
    expect(lines({ ...PLAIN, generator: { name: 'mt19937' } }, 1)[2]).toBe(
      `Seed of the generator (mt19937): ${number(hash('seed:1').slice(0, 8))}`,
    );
  });
});
