// Sites whose rounds take several draws, drawn at random and worked out with node:crypto and BigInt alone.
import { createHash, createHmac } from 'node:crypto';
import { randomOf, upTo } from '../sites/random';

const digestOf = (hash, key, message) =>
  (key === undefined ? createHash(hash) : createHmac(hash, key)).update(message).digest('hex');
const big = (hex) => BigInt(`0x${hex}`);

/** How the seeds become a round's digests, by their number. */
function digestRule({ pick, chance }, common, game) {
  const rare = (odds) => !common && chance(odds);
  const hash = rare(0.06) ? pick(['sha3-256', 'sha1', 'md5']) : pick(['sha256', 'sha256', 'sha512']);
  const mark = rare(0.25) ? pick(['_', ',', '|', '.']) : pick([':', ':', '-']);
  const order = rare(0.3) ? pick(['cn/s', '/csn', 's/nc', 'c/sn']) : pick(['s/cn', 's/cn', '/scn']);
  const onward = rare(0.35) ? pick(['from 1', 'rehash', 'rehash', 'second stage', 'mulberry32']) : 'cursor';
  const name = rare(0.06) ? [game] : [];
  function mix(seeds, ...more) {
    const counted = order.split('/').map((side) => {
      const parts = [...side].map((letter) => seeds[letter]);
      return (side.includes('n') ? [...parts, ...name, ...more] : parts).join(mark);
    });
    return digestOf(hash, counted[0] || undefined, counted[1]);
  }
  function digest(seeds, at) {
    if (onward === 'cursor' || onward === 'from 1') return mix(seeds, at + Number(onward === 'from 1'));
    if (onward === 'second stage') return digestOf(hash, mix(seeds), String(at));
    if (onward === 'rehash') return upTo(at).reduce((last) => digestOf(hash, undefined, last), mix(seeds));
    let t = (Number(big(mix(seeds).slice(0, 8))) + Math.imul(at + 1, 0x6d2b79f5)) | 0;
    t = Math.imul(t ^ (t >>> 15), t | 1);
    t ^= t + Math.imul(t ^ (t >>> 7), t | 61);
    return ((t ^ (t >>> 14)) >>> 0).toString(16).padStart(8, '0');
  }
  return { digest, isGenerator: onward === 'mulberry32', about: `${hash} ${order} '${mark}' ${onward} ${name}` };
}

/** How digests become draws. Gives, for a round's digests, `below(range)` and `key()`. */
function drawRule({ pick, chance }, common, isGenerator) {
  const usual = common || isGenerator || chance(0.6);
  const [width, method] = usual
    ? [8, pick(['scale', 'mod', 'reject'])]
    : pick([
        [2, 'mod'],
        [2, 'reject'],
        [4, 'mod'],
        [4, 'scale'],
        [13, 'scale'],
        [16, 'mod'],
        [5, 'mod'],
        ['all', 'mod'],
      ]);
  const perDraw = width === 'all' || chance(0.5);
  function drawsOf(digestAt) {
    let [block, left] = [0, ''];
    function group(isRetry) {
      if ((perDraw && !isRetry) || left.length < width) left = digestAt(block++);
      const digits = width === 'all' ? left : left.slice(0, width);
      left = left.slice(digits.length);
      return [big(digits), 16n ** BigInt(digits.length)];
    }
    function below(size, isRetry = false) {
      const [[value, span], range] = [group(isRetry), BigInt(size)];
      if (method === 'reject' && value >= span - (span % range)) return below(size, true);
      return Number(method === 'scale' ? (value * range) / span : value % range);
    }
    return { below, key: () => group(false)[0] };
  }
  return { drawsOf, about: `${width} ${method} ${perDraw ? 'per draw' : 'stream'}` };
}

function swapped(items, swaps) {
  const list = [...items];
  for (const [a, b] of swaps) [list[a], list[b]] = [list[b], list[a]];
  return list;
}
const down = (items, { below }) =>
  swapped(
    items,
    upTo(items.length)
      .slice(1)
      .reverse()
      .map((i) => [i, below(i + 1)]),
  );

/** Draws among all until it has enough, with `onRepeat(index, taken)` giving the index to try after a repeat. */
function distinctDraws(items, count, below, onRepeat) {
  const taken = [];
  while (taken.length < count) {
    let index = below(items.length);
    while (taken.includes(index)) index = onRepeat(index);
    taken.push(index);
  }
  return taken.map((index) => items[index]);
}

const PICKS = {
  'shuffle down': (items, count, draws) => down(items, draws).slice(0, count),
  'shuffle down and pop': (items, count, draws) => down(items, draws).reverse().slice(0, count),
  'shuffle up': (items, count, { below }) =>
    swapped(
      items,
      upTo(Math.min(count, items.length - 1)).map((i) => [i, i + below(items.length - i)]),
    ).slice(0, count),
  splice(items, count, { below }) {
    const left = [...items];
    return upTo(count).map(() => left.splice(below(left.length), 1)[0]);
  },
  redraw: (items, count, { below }) => distinctDraws(items, count, below, () => below(items.length)),
};
const RARE_PICKS = {
  'shuffle down, last ones': (items, count, draws) => down(items, draws).slice(-count),
  naive: (items, count, { below }) =>
    swapped(
      items,
      items.map((_, i) => [i, below(items.length)]),
    ).slice(0, count),
  'naive, first ones': (items, count, { below }) =>
    swapped(
      items,
      upTo(count).map((i) => [i, below(items.length)]),
    ).slice(0, count),
  'inside out': (items, count, { below }) =>
    swapped(
      items,
      upTo(items.length)
        .slice(1)
        .map((i) => [i, below(i + 1)]),
    ).slice(0, count),
  'sort by key': (items, count, { key }) =>
    items
      .map((item) => [key(), item])
      .sort(([a], [b]) => Number(a - b))
      .slice(0, count)
      .map(([, item]) => item),
  'next free': (items, count, { below }) => distinctDraws(items, count, below, (index) => (index + 1) % items.length),
};
/** Each gives some or most of the rounds that one in the grammar gives. */
const OUTSIDE_PICKS = {
  'previous free': (items, count, { below }) =>
    distinctDraws(items, count, below, (index) => (index + items.length - 1) % items.length),
  'seven on': (items, count, { below }) =>
    distinctDraws(items, count, below, (index) => (index + 7 + below(3)) % items.length),
  'skips a draw on a repeat': (items, count, { below }) =>
    distinctDraws(items, count, below, () => below(2) * 0 + below(items.length)),
  'stops a step early': (items, count, { below }) =>
    swapped(
      items,
      upTo(items.length)
        .slice(2)
        .reverse()
        .map((i) => [i, below(i + 1)]),
    ).slice(0, count),
  sattolo: (items, count, { below }) =>
    swapped(
      items,
      upTo(items.length)
        .slice(1)
        .reverse()
        .map((i) => [i, below(i)]),
    ).slice(0, count),
  'shuffles twice': (items, count, draws) => down(down(items, draws), draws).slice(0, count),
};
const independent = (items, count, { below }) => upTo(count).map(() => items[below(items.length)]);
/** Never the same item twice running. */
function unrepeated(items, count, { below }) {
  const list = [];
  while (list.length < count) {
    const item = items[below(items.length)];
    if (item !== list.at(-1)) list.push(item);
  }
  return list;
}

const ACE_LOW = ['A', '2', '3', '4', '5', '6', '7', '8', '9', '10', 'J', 'Q', 'K'];
const ACE_HIGH = [...ACE_LOW.slice(1), 'A'];
const numbers = (from, size) => upTo(size).map((index) => from + index);

function deckOf(random, common) {
  const suits = down([...'CDHS'], random);
  const rising = random.pick([ACE_LOW, ACE_HIGH]);
  const ranks = !common && random.chance(0.15) ? rising.toReversed() : rising;
  return random.chance(0.75)
    ? suits.flatMap((suit) => ranks.map((rank) => rank + suit))
    : ranks.flatMap((rank) => suits.map((suit) => rank + suit));
}

/** Each gives its items, their count or counts, and how they are written. */
export const GAMES = {
  deck: (random, common) => ({ items: deckOf(random, common), count: 52 }),
  'deck as indices': ({ below }) => ({ items: numbers(below(2), 52), count: 52 }),
  'deck in its own order': (random) => ({ items: down(deckOf(random), random), count: 52 }),
  'first cards': (random, common) => ({ items: deckOf(random, common), count: random.pick([5, 9, 10]) }),
  'first cards of six decks'(random, common) {
    const deck = deckOf(random, common);
    return { items: upTo(6).flatMap(() => deck), count: 6 };
  },
  'endless cards': (random, common) => ({ items: deckOf(random, common), count: 6, repeats: true }),
  keno({ pick, chance }) {
    const [size, count] = pick([
      [40, 10],
      [80, 20],
      [49, 6],
      [45, 6],
      [36, 5],
    ]);
    return { items: numbers(1, size), count, sorted: chance(0.4), name: 'keno' };
  },
  mines: ({ pick, chance }) => ({
    items: numbers(Number(chance(0.2)), pick([25, 25, 25, 36, 16])),
    count: pick([1, 2, 3, 3, 5, 10]),
    sorted: chance(0.6),
    says: chance(0.5),
    name: 'mines',
  }),
  'mines of any count': ({ chance }) => ({
    items: numbers(0, 25),
    counts: [1, 2, 3, 3, 3, 3, 4, 5, 5, 7, 10, 12, 15, 20, 24],
    sorted: chance(0.6),
    says: chance(0.5),
    name: 'mines',
  }),
  tiles: ({ pick }) => ({ items: numbers(0, 25), count: 25, name: pick(['mines', 'tiles']) }),
  dice: ({ pick }) => ({ items: numbers(1, 6), count: pick([2, 3, 5]), repeats: true, name: 'dice' }),
  reels: ({ pick }) => ({
    items: numbers(0, pick([8, 10, 20, 30])),
    count: pick([3, 5]),
    repeats: true,
    name: 'slots',
  }),
  symbols: (random) => ({
    items: down(['bar', 'bell', 'cherry', 'lemon', 'plum', 'seven'], random),
    count: 5,
    repeats: true,
    name: 'slots',
  }),
  coins: ({ pick }) => ({
    items: pick([
      ['heads', 'tails'],
      ['R', 'L'],
      [0, 1],
    ]),
    count: pick([5, 8, 16]),
    repeats: true,
  }),
  bucket: ({ pick }) => ({ items: [0, 1], count: pick([8, 12, 16]), repeats: true, total: true, name: 'plinko' }),
  'two dice': () => ({ items: numbers(1, 6), count: 2, repeats: true, total: true, name: 'dice' }),
  tower({ pick, chance }) {
    const [size, count] = pick([
      [4, 1],
      [4, 3],
      [3, 2],
      [5, 2],
    ]);
    return { items: numbers(0, size), count, rows: 9, sorted: chance(0.5), name: 'tower' };
  },
};

/** The ways to rig one outcome, each of which gives another. */
function alterations(outcome, { items, sorted, count, total }, fresh) {
  if (total) return { changed: outcome + (outcome > (count * (items[0] + items.at(-1))) / 2 ? -1 : 1) };
  if (Array.isArray(outcome[0]))
    return { changed: outcome.with(1, alterations(outcome[1], { items, sorted }).changed) };
  const tidy = (list) => (sorted ? list.toSorted((a, b) => a - b) : list);
  const unused = items.find((item) => !outcome.includes(item)) ?? items.find((item) => item !== outcome[0]);
  const unlike = outcome.findIndex((item) => item !== outcome[0]);
  let other = fresh?.();
  while (fresh && String(other) === String(outcome)) other = fresh();
  return {
    changed: tidy(outcome.with(0, unused)),
    ...(!sorted && unlike > 0 && { swapped: swapped(outcome, [[0, unlike]]) }),
    ...(other && { different: other }),
  };
}

/**
 * One site's honest rounds under one seed pair. `outside`: its rule is just outside the grammar. `common`: a short search
 * reaches it. `random`: it has no rule. `alterations(at)` gives rigged outcomes for that round, by name.
 */
export function randomListSite(
  seed,
  { rounds = 100, outside = false, common = false, random: isRandom = false, game: wanted = undefined } = {},
) {
  const random = randomOf(`list site ${seed}`);
  const kind = wanted ?? random.pick(Object.keys(GAMES));
  const game = GAMES[kind](random, common);
  const source = digestRule(random, common, game.name ?? 'deck');
  const drawing = drawRule(random, common || game.items.length > 256, source.isGenerator);
  const picks = outside ? OUTSIDE_PICKS : !common && random.chance(0.25) ? RARE_PICKS : PICKS;
  const way = game.repeats ? 'independent' : random.pick(Object.keys(picks));
  const take = picks[way] ?? (outside ? unrepeated : independent);
  const [serverSeed, clientSeed, first] = [random.hex(64), random.hex(12), random.below(2)];

  function outcomeOf(count, draws) {
    function row() {
      const list = take(game.items, count, draws);
      return game.sorted ? list.sort((a, b) => a - b) : list;
    }
    if (game.total) return row().reduce((sum, term) => sum + term);
    return game.rows ? upTo(game.rows).map(row) : row();
  }
  const byChance = (count) => outcomeOf(count, { below: random.below, key: () => big(random.hex(8)) });
  const counts = upTo(rounds).map(() => game.count ?? random.pick(game.counts));
  const samples = counts.map((count, index) => {
    const seeds = { s: serverSeed, c: clientSeed, n: first + index };
    const outcome = isRandom
      ? byChance(count)
      : outcomeOf(
          count,
          drawing.drawsOf((at) => source.digest(seeds, at)),
        );
    return {
      series: 'one',
      subject: { shape: game.total ? 'number' : `list ${outcome.length}` },
      serverSeed,
      clientSeed,
      nonces: [seeds.n],
      params: game.says ? { mines: count } : kind === 'bucket' ? { rows: count } : undefined,
      outcome,
    };
  });
  const size = `${game.count ?? 'some'} of ${game.items.length}${game.sorted ? ' sorted' : ''}${game.says ? ' said' : ''}`;
  return {
    kind,
    about: `${kind}, ${size}: ${way}; ${drawing.about}; ${source.about}`,
    samples,
    alterations: (at) => alterations(samples[at].outcome, game, () => byChance(counts[at])),
  };
}

/** Rounds of such a game whose results have nothing to do with their seeds. */
export const randomListResults = (seed, options = {}) => randomListSite(seed, { ...options, random: true }).samples;
