import { describe, expect, test } from 'vitest';
import { combinedHashes } from '../../../core/schemes/combined-hash';
import { dailySeeds, parseDaily } from '../../../core/schemes/daily';
import { CANDIDATE_DECKS } from '../../../core/schemes/decks';
import { findScheme } from '../../../core/schemes/registry';
import { bySuit, DECK, hash, hmac, shuffleV1, shuffleV2, stringHash, swapped, times, upTo } from './reference';

const SEED = hash('suited');
const v1 = findScheme('suited/shuffle-v1');
const v2 = findScheme('suited/shuffle-v2');
const EUCHRE = [...'CDHS'].flatMap((suit) => ['A', '9', '10', 'J', 'Q', 'K'].map((rank) => rank + suit));
const fitting = (scheme, round) =>
  scheme.variants(round).filter((name) => scheme.dealer(SEED).holds('c', 2, round, name));

describe('shuffle v2', () => {
  const compare = (round, variant?) => v2.dealer(SEED).compare('c', 2, round, variant);
  const deck = shuffleV2(SEED, 'c', 2);

  test('two swapped cards are named, and leave no doubt about the seeds', () => {
    const comparison = compare({ outcome: swapped(deck, 3, 40) });
    expect(comparison).toMatchObject({ expected: deck, differences: ['3', '40'], contradicts: true, cardsSettled: 52 });
    expect(comparison.bits).toBeCloseTo(214.2, 1);
  });

  test('deals the standard deck, indices or a given deck', () => {
    const deal = (round, variant?) => v2.dealer(SEED).deal('c', 2, round, variant);
    expect(deal({})).toEqual(deck);
    expect(deal({}, 'nine-up-ace-first')).toEqual(shuffleV2(SEED, 'c', 2, EUCHRE));
    expect(deal({ params: { deck: EUCHRE } })).toEqual(shuffleV2(SEED, 'c', 2, EUCHRE));
    expect(deal({ params: { deckSize: '108' } })).toEqual(shuffleV2(SEED, 'c', 2, upTo(108)));
    expect(compare({ outcome: shuffleV2(SEED, 'c', 2, upTo(33)).map(String) }).differences).toEqual([]);
    expect([deal({ params: { deckSize: 1e9 } }), deal({ params: { deck: 'AS' } }), deal({ outcome: [0] })]).toEqual([
      undefined,
      undefined,
      undefined,
    ]);
  });

  test.each([
    ['nine-up-ace-first', EUCHRE],
    ['standard-x2-4-jokers-after-each', [...DECK, 'JK', 'JK', ...DECK, 'JK', 'JK']],
    ['standard-x2-4-jokers-after-all', [...DECK, ...DECK, 'JK', 'JK', 'JK', 'JK']],
    ['spider-S', bySuit('SSSSSSSS')],
    ['spider-SH', bySuit('SHSHSHSH')],
    ['standard-x2', [...DECK, ...DECK]],
  ])('an unpublished deck is a fit: %s', (name, unshuffled) => {
    const outcome = shuffleV2(SEED, 'c', 2, unshuffled);
    expect(fitting(v2, { outcome })).toEqual([name]);
    expect(compare({ outcome: outcome.toReversed() }, name)).toMatchObject({ contradicts: false, cardsSettled: 0 });
    expect(compare({ outcome: shuffleV2(SEED, 'c', 3, unshuffled) }, name).bits).toBeLessThan(8);
  });

  test('a hand is never taken for a rigged deck', () => {
    expect(compare({ outcome: deck.slice(0, 5) }).expected).toBeUndefined();
    expect(compare({ outcome: [12, 40, 3, 7, 9] }).contradicts).toBe(false);
    expect(compare({ outcome: EUCHRE.slice(0, 5), open: true }).contradicts).toBe(false);
  });

  test('the candidate decks are distinct, and the standard one is first', () => {
    const decks = Object.values(CANDIDATE_DECKS);
    expect(decks[0]).toEqual(DECK);
    expect(new Set(decks.map(String)).size).toBe(decks.length);
  });

  test('the working of 52 cards has seven blocks', () => {
    const digests = v2
      .dealer(SEED)
      .working('c', 2, {})
      .filter(({ step }) => step === 'digest');
    expect(digests.map(({ value }) => value)).toEqual(times(7, (block) => hmac(SEED, `c:2:${block}`)));
    expect(combinedHashes(SEED, 'c', 2)).toEqual([hmac(SEED, 'c:2'), hmac(SEED, 'c:2:0')]);
  });
});

describe('shuffle v1', () => {
  const compare = (outcome) => v1.dealer(SEED).compare('c', 2, { outcome });
  const deck = shuffleV1(SEED, 'c', 2);

  test('only the last eight places can contradict', () => {
    expect(compare(deck)).toMatchObject({ differences: [], cardsSettled: 8 });
    expect(compare(swapped(deck, 0, 43))).toMatchObject({ differences: ['0', '43'], contradicts: false });
    expect(compare(swapped(deck, 0, 44)).contradicts).toBe(true);
    expect(compare(shuffleV2(SEED, 'c', 2)).contradicts).toBe(true);
  });

  test('a string hash that we lack is still recognised as v1, and accuses nobody', () => {
    const outcome = shuffleV1(SEED, 'c', 2, DECK, (digest, place) =>
      Number.parseInt(hash(digest + place).slice(0, 8), 16),
    );
    expect(fitting(v1, { outcome })).toEqual([]);
    expect(compare(outcome).contradicts).toBe(false);
    expect(compare(outcome).bits).toBeCloseTo(Math.log2(52 * 51 * 50 * 49 * 48 * 47 * 46 * 45) - 1);
  });

  test('each of the 24 candidates fits its own decks', () => {
    const found = new Set();
    for (const text of [hmac(SEED, 'c:2'), `${SEED}:c:2`, 'c:2']) {
      for (const form of upTo(8)) {
        const weak = (_, place) => {
          const value = stringHash(`${text}${form & 2 ? ':' : ''}${form & 4 ? 51 - place : place}`);
          return form & 1 ? Math.abs(value | 0) : value;
        };
        const names = fitting(v1, { outcome: shuffleV1(SEED, 'c', 2, DECK, weak) });
        expect(names).not.toEqual([]);
        for (const name of names) found.add(name);
      }
    }
    expect(found.size).toBe(24);
  });

  test('an unpublished deck multiplies the candidates, and settles no place', () => {
    const outcome = shuffleV1(SEED, 'c', 2, EUCHRE);
    expect(v1.variants({ outcome })).toHaveLength(48);
    expect(fitting(v1, { outcome })).toContain('nine-up-ace-first+digest-place-unsigned');
    expect(compare(swapped(outcome, 0, 23)).contradicts).toBe(false);
  });

  test('the first candidate has the two flaws that the site reports', () => {
    const deals = 120_000;
    const dealer = v1.dealer(SEED);
    const round = { params: { deckSize: 52 } };
    const [first] = v1.variants(round);
    const landings = new Uint32Array(52 * 52);
    const endings = new Set();
    for (let nonce = 0; nonce < deals; nonce++) {
      const dealt = dealer.deal('c', nonce, round, first);
      // Replaying the shuffle towards the dealt order recovers each swap.
      const order = upTo(52);
      let ending = 0;
      for (let place = 51; place >= 0; place--) {
        landings[dealt[place] * 52 + place]++;
        const other = order.indexOf(dealt[place]);
        order[other] = order[place];
        if (place <= 9) ending = ending * 10 + other;
      }
      endings.add(ending);
    }
    expect(endings.size).toBe(2520);
    const worst = Math.max(...landings) / (deals / 52);
    expect(worst).toBeGreaterThan(6);
    expect(worst).toBeLessThan(7);
  });
});

test('a daily’s date decides its shuffle', () => {
  expect(dailySeeds('2026-09-30', 'spider')).toEqual({
    serverSeed: 'daily-seed-2026-09-30-spider',
    clientSeed: 'daily-challenge',
    scheme: 'suited/shuffle-v1',
  });
  expect(parseDaily('daily-seed-2026-10-01-gin-rummy')).toEqual({
    date: '2026-10-01',
    game: 'gin-rummy',
    scheme: 'suited/shuffle-v2',
  });
  for (const seed of [
    'daily-seed-2026-02-30-spades',
    'daily-seed-2026-10-01-',
    ' daily-seed-2026-10-01-spades',
    SEED,
  ]) {
    expect(parseDaily(seed)).toBeUndefined();
  }
});
