import {
  byRank,
  bySuit,
  bytes,
  cut,
  down,
  hash,
  hmac,
  reject,
  scale,
  shuffleV2,
  stream,
  takeOut,
  times,
  up,
  upTo,
  wordsOf,
} from './reference';

export const SALT = 'a salt';
const SIGNATURE = 'efbbbfb18fa6dc00c3a9e282f09f8e'.padEnd(96, '9c');
const FULL = 2n ** 32n;
const STAKE_DECK = byRank('DHSC');
const BC_LIST = `AS 4H 7C 10D 2S KC 5H 8C JD 3S 6H QD 9C AH 4C 7D 10S 2H KD 5C 8D JS 3H 6C QS 9D
AC 4D 7S 10H 2C KS 5D 8S JH 3C 6D QH 9S AD 4S 7H 10C 2D KH 5S 8H JC 3D 6S QC 9H`.split(/\s/);

const sum = (list) => list.reduce((a, b) => a + b, 0);
const hundredths = (count) => (count / 100).toFixed(2);
const value = (card) => ({ A: 1, J: 10, Q: 10, K: 10 })[card[0]] ?? Number(card.slice(0, -1));
const firstWord = (key, message) => wordsOf(hmac(key, message))[0];
const leading = (hex, digits) => BigInt(`0x${hex.slice(0, digits)}`);
export const lucky = (hex) =>
  hex
    .match(/.{5}/g)
    .map((group) => Number.parseInt(group, 16))
    .find((number) => number < 1e6);
const digest = (s, c, n, i) => wordsOf(hmac(bytes(s), `${c}:${n}:${i}`)).values();
const duelShuffle = (s, c, n, items) => down(items, (range) => reject(digest(s, c, n, items.length - range), range));
const beacon = (s) => firstWord(bytes(s), `${bytes(SIGNATURE).toString('utf8')}:0`);
const poker = (cards) => ({ dealt: cards.slice(0, 5), final: [cards[5], cards[1], cards[6], cards[3], cards[7]] });
const rotations = (g) => BC_LIST.map((card, j) => [g.slice(j) + g.slice(0, j), card]);
const byLabel = (entries) => entries.sort().map(([, card]) => card);

export function baccarat([p1, b1, p2, b2, ...rest]) {
  const [player, banker] = [
    [p1, p2],
    [b1, b2],
  ];
  const points = (hand) => sum(hand.map(value)) % 10;
  const [p, b] = [points(player), points(banker)];
  if (p >= 8 || b >= 8) return { player, banker };
  if (p >= 6) return { player, banker: b <= 5 ? [...banker, rest[0]] : banker };
  const t = value(rest[0]) % 10;
  const draws = b <= 2 || (b === 3 && t !== 8) || (b >= 4 && b <= 6 && t >= 2 * (b - 3) && t <= 7);
  return { player: [...player, rest[0]], banker: draws ? [...banker, rest[1]] : banker };
}

/** A round in which the player stands at once. */
export function standing([p1, d1, p2, d2, ...rest]) {
  const points = (hand) => {
    const hard = sum(hand.map(value));
    return hard < 12 && hand.some((card) => card[0] === 'A') ? hard + 10 : hard;
  };
  const dealer = [d1, d2];
  while (points([p1, p2]) !== 21 && points(dealer) < 17) dealer.push(rest.shift());
  return { player: [[p1, p2]], dealer };
}

function bust(s, round = (x) => x) {
  const x = round(Number.parseInt(hmac(SALT, bytes(s)).slice(0, 13), 16) / 2 ** 52);
  return Math.max(1, Math.floor(99 / (1 - x)) / 100).toFixed(2);
}

const streamed = (deal) => (s, c, n) => deal(stream(s, c, n));
const from = (names, count) => streamed((w) => times(count, () => names[scale(w, names.length)]));

/** For each scheme: a round's parameters, and its outcome from the server seed, client seed and nonce. */
export const REFERENCE = {
  'suited/shuffle-v2': [{}, shuffleV2],
  'generic/draw': [{ outcomes: 37 }, (s, c, n) => scale([firstWord(s, `${c}:${n}`)].values(), 37)],
  'generic/draw-mod': [{ outcomes: 37 }, (s, c, n) => firstWord(s, `${c}:${n}`) % 37],
  'stake/dice': [{}, streamed((w) => hundredths(scale(w, 10_001)))],
  'stake/limbo': [{}, streamed((w) => cut(99 * 2 ** 24, 100 * (scale(w, 2 ** 24) + 1)))],
  'stake/limbo-2020': [{}, streamed((w) => cut(99e6, scale(w, 1e8) + 1))],
  'stake/roulette': [{}, streamed((w) => scale(w, 37))],
  'stake/wheel': [{ segments: 30 }, streamed((w) => scale(w, 30))],
  'stake/plinko': [{ rows: 16 }, streamed((w) => sum(times(16, () => scale(w, 2))))],
  'stake/mines': [{ mines: 9 }, streamed((w) => takeOut(w, upTo(25), 9))],
  'stake/keno': [{}, streamed((w) => takeOut(w, upTo(40, 1), 10))],
  'stake/videopoker': [{}, streamed((w) => takeOut(w, STAKE_DECK, 10))],
  'stake/blackjack': [{}, from(STAKE_DECK, 11)],
  'stake/hilo': [{}, from(STAKE_DECK, 90)],
  'stake/baccarat': [{}, from(STAKE_DECK, 6)],
  'stake/diamonds': [{}, from(['green', 'purple', 'yellow', 'red', 'cyan', 'pink', 'blue'], 5)],
  'stake/dragontower': [{ difficulty: 'medium' }, streamed((w) => times(9, () => takeOut(w, upTo(3), 2)))],
  'stake/flip': [{}, streamed((w) => times(20, () => (w.next().value <= 2 ** 31 ? 'tails' : 'heads')))],
  'stake/rockpaperscissors': [{}, from(['rock', 'paper', 'scissors'], 7)],
  'stake/snakes': [{}, streamed((w) => times(5, () => scale(w, 6) + scale(w, 6) + 2))],
  'stake/moles': [{ moles: 1 }, streamed((w) => times(8, () => takeOut(w, upTo(7), 1)))],
  'stake/crash': [{ salt: SALT }, (s) => cut(99n * FULL, 100 * (firstWord(s, SALT) + 1))],
  'stake/slide': [{ salt: SALT }, (s) => cut(98n * FULL, 100 * (firstWord(s, SALT) + 1))],
  'duel/blackjack': [
    { actions: ['stand'] },
    (s, c, n) => standing(times(14, (k) => STAKE_DECK[reject(digest(s, c, n, k), 52)])),
  ],
  'duel/videopoker': [{ held: [1, 3] }, (s, c, n) => poker(duelShuffle(s, c, n, STAKE_DECK))],
  'duel/mines': [{ mines: 4 }, (s, c, n) => duelShuffle(s, c, n, upTo(25)).slice(0, 4)],
  'duel/keno': [{}, (s, c, n) => duelShuffle(s, c, n, upTo(40, 1)).slice(0, 10)],
  'duel/plinko': [{ rows: 12 }, (s, c, n) => sum(times(12, (i) => digest(s, c, n, i).next().value % 2))],
  'duel/dice': [{}, (s, c, n) => hundredths(reject(wordsOf(hmac(bytes(s), `${c}:${n}`)).values(), 10_001))],
  'duel/limbo': [{}, (s, c, n) => cut(FULL, firstWord(bytes(s), `${c}:${n}`) + 1, 6)],
  'duel/crash': [{ drandSignature: SIGNATURE }, (s) => cut(999n * FULL, 1000 * (beacon(s) + 1))],
  'duel/roulette': [{ drandSignature: SIGNATURE }, (s) => beacon(s) % 48],
  'liqd/blackjack': [
    { actions: ['insurance-answer', 'stand'] },
    (s, c, n) => standing(down(times(8, () => bySuit('CHSD')).flat(), (range, p) => reject(digest(s, c, n, p), range))),
  ],
  'liqd/mines': [{ mines: 24 }, (s, c, n) => up(upTo(25, 1), 24, (range, p) => reject(digest(s, c, n, p), range))],
  'liqd/plinko': [{ rows: 10 }, (s, c, n) => times(10, (k) => digest(s, c, n, k + 1).next().value % 2)],
  'liqd/dice': [{}, (s, c, n) => hundredths(reject(digest(s, c, n, 0), 10_000))],
  'liqd/limbo': [{}, (s, c, n) => cut(99e6, reject(digest(s, c, n, 0), 1e8) + 1)],
  'housebets/baccarat': [
    {},
    streamed((w) => baccarat(up(times(8, () => bySuit('SHDC')).flat(), 6, (range) => reject(w, range)))),
  ],
  'housebets/hilo': [{}, streamed((w) => times(9, () => bySuit('SHDC')[reject(w, 52)]))],
  'housebets/keno': [{}, streamed((w) => takeOut(w, upTo(40), 10))],
  'housebets/mines': [{ tiles: 49, mines: 22 }, streamed((w) => takeOut(w, upTo(49), 22))],
  'housebets/coinflip': [{}, from(['heads', 'tails'], 4)],
  'housebets/limbo': [{}, streamed((w) => cut(99n * FULL, 100 * w.next().value))],
  'bcgame/videopoker': [{ held: [1, 3] }, (s, c, n) => poker(byLabel(rotations(hash(hmac(s, `${c}:${n}`), 'sha512'))))],
  'bcgame/baccarat': [
    {},
    (s, c, n) => {
      const first = hash(hmac(s, `${c}:${n}`));
      return baccarat(byLabel([...rotations(first), ...rotations(hash(first))]));
    },
  ],
  'bcgame/crash': [{ salt: SALT }, (s) => bust(s, (x) => Number(x.toPrecision(9)))],
  'bustabit/crash': [{ salt: SALT }, (s) => bust(s)],
  'bustabit/crash-v2': [{ salt: SALT }, (s) => bust(s)],
  'primedice/dice': [{}, (s, c, n) => hundredths(lucky(hmac(s, `${c}-${n}`, 'sha512')) % 1e4)],
  'just-dice/dice': [{}, (s, c, n) => (lucky(hmac(s, `${c}:${n}`, 'sha512')) / 1e4).toFixed(4)],
  'duckdice/dice': [{}, (s, c, n) => hundredths(lucky(hash(s + c + n, 'sha512')) % 1e4)],
  'duckdice/dice-whole': [{}, (s, c, n) => lucky(hash(s + c + n, 'sha512')) % 1e4],
  'bitsler/dice': [{}, (s, c, n) => hundredths(lucky(hmac(s, `${c},${n}`, 'sha512')) % 1e4)],
  'bitsler/limbo': [{}, (s, c, n) => cut(98n << 52n, 100n * (2n ** 52n - leading(hmac(s, `${c},${n}`, 'sha512'), 13)))],
  'wolfbet/dice': [{}, (s, c, n) => hundredths(lucky(hmac(`${c}_${n}`, s)) % 1e4)],
  'wolfbet/limbo': [{}, (s, c, n) => cut(99n * FULL, 100 * firstWord(`${c}_${n}_0`, s))],
  'cryptogames/dice': [{}, (s, c) => ((lucky(hash(s + c, 'sha512')) % 1e5) / 1e3).toFixed(3)],
  'skinclub/roll': [{}, (s, c, n) => Number(leading(hmac(`${c}-${n}`, s, 'sha512'), 15) % 100_000n) + 1],
  'fortunejack/keno': [
    {},
    (s, c, n) =>
      up(upTo(40, 1), 10, (range, place) =>
        Number((leading(hmac(s, `${c}-${n + place}`, 'sha512'), 16) * BigInt(range)) / (2n ** 64n - 1n)),
      ),
  ],
};
