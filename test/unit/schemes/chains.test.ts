import { describe, expect, test } from 'vitest';
import { earlierRounds, MAX_LINKS, PUBLISHED_CHAINS, walkChain } from '../../../core/schemes/chains';
import { BUILT_IN_RECIPES } from '../../../core/schemes/operators';
import { sha256BytesLink } from '../../../core/schemes/parts/links';
import { finish, Walker } from '../../../core/schemes/parts/walk';
import { findScheme, schemeOf } from '../../../core/schemes/registry';
import { bytes, hash } from './reference';
import { REFERENCE, SALT } from './reference-operators';

/** Entry n is n links from the end. */
function chainOf(name, length, encode = bytes) {
  const links = [hash(name)];
  while (links.length <= length) links.push(hash(encode(links.at(-1))));
  return links.reverse();
}

describe.each([
  ['bustabit/crash', bytes],
  ['stake/crash', String],
])('%s', (id, encode) => {
  const scheme = findScheme(id);
  const chain = chainOf(id, 70_000, encode);
  const [end] = chain;

  test('a walk reports progress, and finds how far the end is', () => {
    const walk = walkChain(scheme, chain[69_000], { end });
    expect(walk.next()).toMatchObject({ done: false, value: expect.any(Number) });
    expect(finish(walk)).toMatchObject({ status: 'reached', links: 69_000 });
    expect(finish(walkChain(scheme, chain[1], { end }))).toMatchObject({ status: 'reached', links: 1 });
    expect(finish(walkChain(scheme, chain[5000], { end: chain[4000] }))).toMatchObject({
      status: 'reached',
      links: 1000,
    });
    expect(finish(walkChain(scheme, chain[5000], { end, links: 4999 }))).toEqual({
      status: 'not-reached',
      links: 4999,
    });
  });

  test('only the exact number of links opens the commitment, whatever was walked before', () => {
    for (const at of [70_000, 1, 2, 1024, 1025, 1026, 3000, 69_001, 40_000]) {
      for (const links of [at, at - 1, Math.ceil(at / 2)].filter(Boolean)) {
        expect(scheme.commitment.commit(chain[at], links)).toBe(chain[at - links]);
      }
      expect(scheme.commitment.commit(chain[at], at + 1)).toBe(hash(encode(end)));
    }
  });

  test('lists the rounds before one', () => {
    const expected = [1, 2, 3].map((back) => ({
      back,
      seed: chain[9 - back],
      outcome: REFERENCE[id][1](chain[9 - back]),
    }));
    expect(earlierRounds(scheme, chain[9], SALT, 3)).toEqual(expected);
  });
});

test('after one walk the next round costs one hash, and an earlier one at most a stride', () => {
  const chain = chainOf('counted', 9000);
  let hashes = 0;
  const counting = () => {
    const link = sha256BytesLink();
    return { words: link.words, advance: () => [hashes++, link.advance()] };
  };
  const cost = (walker, at) => {
    hashes = 0;
    expect(finish(walker.walk(chain[at], MAX_LINKS, chain[0])).links).toBe(at);
    return hashes;
  };
  const walker = new Walker(counting);
  expect([8000, 8001, 8002].map((at) => cost(walker, at))).toEqual([8000, 1, 1]);
  expect(cost(walker, 5555)).toBeLessThanOrEqual(1024);
  const restarted = new Walker(counting);
  restarted.remember({ hash: chain[8002], links: 8002, end: chain[0] });
  expect(cost(restarted, 8003)).toBe(1);
});

test('the absurd is refused at once', () => {
  const scheme = findScheme('bustabit/crash');
  const refusal = (...args) => walkChain(...args).next().value.reason;
  expect(refusal(scheme, hash('a'), { links: MAX_LINKS + 1 })).toBe('too-many-links');
  expect(refusal(scheme, 'not hex')).toBe('bad-seed');
  expect(refusal(findScheme('stake/slide'), hash('a'))).toBe('no-end');
  expect(refusal(findScheme('stake/dice'), hash('a'))).toBe('not-a-chain');
  for (const links of [0, -1, 1.5, 1e15]) expect(scheme.commitment.commit(hash('a'), links)).toBeUndefined();
});

test('a difference contradicts nothing under an assumed salt, or from before the chain’s rule began', () => {
  const chain = chainOf('early', 20);
  const recipe = BUILT_IN_RECIPES.find(({ id }) => id === 'bustabit/crash');
  const scheme = schemeOf({ ...recipe, published: { salt: hash('salt'), end: chain[0], firstLink: 10 } });
  const contradicts = (seed, params) => scheme.dealer(seed).compare('', 0, { params, outcome: '0.50' }).contradicts;
  expect(contradicts(chain[9], { salt: SALT, links: 9 })).toBe(false);
  expect(contradicts(chain[10], { salt: SALT, links: 10 })).toBe(true);
  expect(contradicts(chain[10], { salt: SALT, links: 9 })).toBe(true);
  expect(contradicts(chain[10], { links: 10 })).toBe(false);
  expect(Object.keys(PUBLISHED_CHAINS).filter((id) => PUBLISHED_CHAINS[id].end)).toEqual([
    'stake/crash',
    'bustabit/crash',
    'bustabit/crash-v2',
  ]);
});
