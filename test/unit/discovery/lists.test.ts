import { createHmac } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { mostSamples } from '../../../core/learn/samples';
import { listMatchers } from '../../../core/learn/search/lists';
import { inputsFor, SharedDigests } from '../../../core/learn/search/shared-digests';
import { Recipe } from '../../../core/model/recipe';
import { GAMES, randomListResults, randomListSite } from '../../rules/lists';
import { auditUnder, search, withOutcome } from '../../rules/trial';
import { randomOf, upTo } from '../../sites/random';
import { down } from '../schemes/reference';

const SHORT = { rarest: 1 };
const first = (samples) => samples.slice(0, mostSamples(samples[0].subject));
const codesOf = ({ findings }) => findings.map(({ code }) => code);
const sampleOf = (nonce, outcome, params = undefined, serverSeed = 'harbour', clientSeed = 'mine') => ({
  series: 'one',
  subject: { shape: `list ${outcome.length}` },
  serverSeed,
  clientSeed,
  nonces: [nonce],
  params,
  outcome,
});
const hmac = (key, message, hash = 'sha256') => createHmac(hash, key).update(message).digest();

/** The first places of a shuffle from the front, with a digest for each draw. */
function minesOf(nonce, count, size = 25) {
  const tiles = upTo(size);
  for (const i of upTo(count)) {
    const j = i + Math.floor((hmac('harbour', `mine:${nonce}:${i}`).readUInt32BE() / 2 ** 32) * (size - i));
    [tiles[i], tiles[j]] = [tiles[j], tiles[i]];
  }
  return tiles.slice(0, count).sort((a, b) => a - b);
}

function deckFrom(below) {
  const deck = [...'CDHS'].flatMap((suit) => 'A 2 3 4 5 6 7 8 9 10 J Q K'.split(' ').map((rank) => rank + suit));
  for (let i = 51, turn = 0; i > 0; i--, turn++) {
    const j = below(i + 1, turn);
    [deck[i], deck[j]] = [deck[j], deck[i]];
  }
  return deck;
}

describe('a site drawn at random', () => {
  test.each(Object.keys(GAMES))(
    '%s: is found past a rigged first round, and convicts one round in 100',
    (game) => {
      const { samples, alterations } = randomListSite(7, { game, common: true });
      const { recipes, settled } = search(first(withOutcome(samples, 0, alterations(0).changed)), SHORT);
      expect(settled).toBe(true);
      for (const recipe of recipes) expect(Recipe.parse(recipe)).toEqual(recipe);
      expect(auditUnder(recipes, samples).verdict).toBe('reproduced');
      for (const outcome of Object.values(alterations(57)))
        expect(codesOf(auditUnder(recipes, withOutcome(samples, 57, outcome)))).toContain('outcome-mismatch');
    },
    30_000,
  );

  test.each(Object.keys(GAMES))(
    '%s: random results get no rule',
    (game) => {
      expect(search(first(randomListResults(3, { game })), { rarest: 0 }).recipes).toEqual([]);
    },
    30_000,
  );

  test.each([1001, 1008, 1014, 1048, 1126, 1182])(
    'site %i, whose rule differs now and then from ours, is not accused',
    (seed) => {
      const game = Object.keys(GAMES)[seed % Object.keys(GAMES).length];
      const { samples } = randomListSite(seed, { game, common: true, outside: true });
      expect(auditUnder(search(first(samples), { rarest: 0 }).recipes, samples).verdict).not.toBe('mismatch');
    },
    30_000,
  );
});

test('eight rounds of three sorted mines settle the rule and the board', () => {
  const { recipes, settled } = search(upTo(8).map((nonce) => sampleOf(nonce, minesOf(nonce, 3))));
  expect(settled).toBe(true);
  expect(recipes[0].arrangement).toMatchObject({ items: { size: 25 }, pick: 'shuffle-up', anyOrder: true });
});

test('a board whose size the rounds have not shown is left unchecked', () => {
  const easy = upTo(12).map((nonce) => sampleOf(nonce, minesOf(nonce, 3), { grid: 5 }));
  const audit = auditUnder(search(easy).recipes, [...easy, sampleOf(12, minesOf(12, 3, 36), { grid: 6 })]);
  expect(audit).toMatchObject({ verdict: 'incomplete', rounds: { matched: 12, mismatched: 0 } });
});

test('one deck is enough, with the counter in the message and the nonce in the key', () => {
  const word = (turn) => hmac('harbour:mine:4', String(turn >> 3)).readUInt32BE(4 * (turn % 8));
  const { recipes, settled } = search([
    sampleOf(
      4,
      deckFrom((range, turn) => word(turn) % range),
    ),
  ]);
  expect(settled).toBe(true);
  expect(recipes[0]).toMatchObject({ key: '{server}:{client}:{nonce}', arrangement: { pick: 'shuffle-down' } });
}, 30_000);

test('an order of the deck that is the site’s own takes two decks, and the first pays for it', () => {
  const { samples } = randomListSite(7, { game: 'deck in its own order', common: true });
  expect(search(samples.slice(0, 1), SHORT).recipes).toEqual([]);
  const { recipes, settled } = search(samples.slice(0, 2), SHORT);
  expect(settled).toBe(true);
  expect(recipes[0].searchBits).toBeGreaterThan(226);
  expect(auditUnder(recipes, samples.slice(0, 1)).verdict).toBe('incomplete');
}, 30_000);

test.each([
  ['bytes[i]', 25, 5],
  ['bytes[i % 32]', 52, 52],
])('a shuffle that reads %s for place i is found', (_, size, count) => {
  const samples = upTo(8).map((nonce) => {
    const bytes = hmac('harbour', `mine:${nonce}`);
    return sampleOf(nonce, down(upTo(size), (range, i) => bytes[i % 32] % range).slice(0, count));
  });
  const { recipes, settled } = search(samples, SHORT);
  expect([settled, recipes[0].block]).toEqual([true, 'group-at-place']);
  const swapped = samples[7].outcome.toReversed();
  expect(codesOf(auditUnder(recipes, samples))).not.toContain('outcome-mismatch');
  expect(codesOf(auditUnder(recipes, withOutcome(samples, 7, swapped)))).toContain('outcome-mismatch');
});

test.each([
  ['it never deals one card twice running', 5035, undefined],
  ['a redraw changes only one card', 5008, undefined],
  ['one redraw held by luck', 1211, 'first cards of six decks'],
  ['a wrong rule fits the first rounds best', 1269, 'reels'],
])(
  'an honest site is not accused where %s',
  (_, seed, game) => {
    const { samples } = randomListSite(seed, { outside: true, common: true, game });
    const audit = auditUnder(search(first(samples), { rarest: 0.5 }).recipes, samples);
    expect([audit.verdict, audit.findings[0].reason]).toEqual(['incomplete', 'near-miss']);
  },
  30_000,
);

test('one redraw that holds by luck accuses nobody, where those in lists of other lengths fail', () => {
  const { samples } = randomListSite(5142, { outside: true, common: true });
  const { rounds } = auditUnder(search(first(samples), { rarest: 1 }).recipes, samples);
  expect([rounds.mismatched, rounds.matched > 0]).toEqual([0, true]);
}, 30_000);

test('a long list spends more of the budget on the same digests, and pauses as it goes', () => {
  function workOn(size) {
    const samples = upTo(4).map((nonce) => sampleOf(nonce, down(upTo(size), randomOf(`order ${nonce}`).below)));
    const work = { digests: 0 };
    const source = { hash: 'sha256', message: '{server}{client}{nonce}', generator: { name: 'lcg' } };
    const matcher = listMatchers(samples).at(-1);
    const pauses = [...matcher.match(new SharedDigests(source, samples, inputsFor(samples), 0, work), 0)].length;
    return { spent: work.digests, pauses };
  }
  const [short, long] = [workOn(25), workOn(4000)];
  expect(short.pauses).toBe(0);
  expect(long.pauses).toBeGreaterThan(1);
  // Two rounds are probed, and each takes at most a thousand blocks of a generator's outputs.
  expect(long.spent).toBeGreaterThan(short.spent + 2 * 1000);
});
