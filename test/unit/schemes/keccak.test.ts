import { AbiParameters, Hash } from 'ox';
import { expect, test } from 'vitest';
import { findScheme } from '../../../core/schemes/registry';
import { down, hash, swapped, up, upTo } from './reference';

// node:crypto has no Keccak, so the packing comes from ox, and one published hash anchors the function.
const K = (types, ...values) => Hash.keccak256(AbiParameters.encodePacked(types.split(' '), values));
const [LINK, USER, BLOCK] = ['link', 'user', 'block'].map((name) => `0x${hash(name)}`);
const cardEntropy = findScheme('cardentropy/deck');
const below = (word, range) => Number(BigInt(word) % BigInt(range));

function running(seed, next) {
  let state = seed;
  return down(upTo(52), (range, place) => {
    state = next(state, place);
    return below(state, range);
  });
}

const FORMS = {
  down: (seed) => down(upTo(52), (range, place) => below(K('bytes32 uint256', seed, BigInt(place)), range)),
  up: (seed) => up(upTo(52), 52, (range, place) => below(K('bytes32 uint256', seed, BigInt(place)), range)),
  'down-byte': (seed) => down(upTo(52), (range, place) => below(K('bytes32 uint8', seed, place), range)),
  running: (seed) => running(seed, (state, place) => K('bytes32 uint256', state, BigInt(place))),
  'running-byte': (seed) => running(seed, (state, place) => K('bytes32 uint8', state, place)),
  'rehash-before': (seed) => running(seed, (state) => K('bytes32', state)),
  'rehash-after': (seed) => running(seed, (state, place) => (place === 51 ? state : K('bytes32', state))),
};

test('a link is the keccak256 of the one after it', () => {
  const { commit } = cardEntropy.commitment;
  expect(commit('00'.repeat(32))).toBe('290decd9548b62a8d60345a988386fc84ba6bc95484008f6362f93160ef3e563');
  expect(`0x${commit(LINK, 3)}`).toBe(K('bytes32', K('bytes32', K('bytes32', LINK))));
});

test.each(
  Object.keys(FORMS).flatMap((form) => [
    [form, 'uint64'],
    [form, 'uint256'],
  ]),
)('CardEntropy fits %s with a %s', (form, type) => {
  const round = { outcome: FORMS[form](K(`bytes32 bytes32 ${type}`, USER, LINK, 300n)) };
  const dealer = cardEntropy.dealer(LINK);
  expect(cardEntropy.variants(round).filter((name) => dealer.holds(USER, 300, round, name))).toEqual([
    `${form}-${type}`,
  ]);
});

test('CardEntropy’s deck never contradicts, and a logged hand is its top', () => {
  const deck = FORMS.down(K('bytes32 bytes32 uint64', USER, LINK, 0n));
  const dealer = cardEntropy.dealer(LINK.slice(2));
  expect(dealer.deal(USER, 0, {})).toEqual(deck);
  expect(dealer.compare(USER, 0, { outcome: swapped(deck, 0, 1) })).toMatchObject({
    differences: ['0', '1'],
    contradicts: false,
  });
  expect(dealer.holds(USER, 0, { outcome: deck.slice(0, 5) })).toBe(false);
  expect(dealer.holds(USER, 0, { params: { cards: 5 }, outcome: deck.slice(0, 5) })).toBe(true);
  expect(dealer.deal('0x1234', 0, {})).toBeUndefined();
});

test('Pyth’s result covers both values and the block hash, in any spelling', () => {
  const dealer = findScheme('pyth/entropy').dealer(LINK);
  const result = K('bytes32 bytes32 uint256', USER, LINK, 0n);
  expect(dealer.deal(USER, 1, {})).toBe(result);
  expect(dealer.holds(USER, 1, { outcome: result.slice(2).toUpperCase() })).toBe(true);
  expect(dealer.compare(USER, 1, { params: { blockHash: BLOCK }, outcome: result })).toMatchObject({
    expected: K('bytes32 bytes32 bytes32', USER, LINK, BLOCK),
    contradicts: true,
  });
});
