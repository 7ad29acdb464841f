// Card sites drawn at random, with arithmetic of their own on node:crypto. They send only the cards that the player sees.
import { createHash, createHmac } from 'node:crypto';
import { DealSeen } from '../../core/assemble/deals';
import { randomOf, upTo } from '../sites/random';
import { CARD_GAMES } from './card-games';

const ACE_FIRST = 'A 2 3 4 5 6 7 8 9 10 J Q K'.split(' ');
const ACE_LAST = [...ACE_FIRST.slice(1), 'A'];
const ROLES = {
  hand: 'own',
  tableau: 'own',
  playerCards: 'own',
  cards: 'own',
  board: 'drawn',
  waste: 'drawn',
  dealer: 'theirs',
  bankerCards: 'theirs',
  discard: 'theirs',
};

/** The digests of a round, by their number. */
function digestsOf({ hash, keyed, mark, counter }, server, client, nonce) {
  const mix = (...parts) =>
    (keyed
      ? createHmac(hash, server).update(parts.join(mark))
      : createHash(hash).update([server, ...parts].join(mark))
    ).digest();
  if (counter === 'in-message') return (index) => mix(client, nonce, index);
  if (counter === 'alone')
    return (index) => createHmac(hash, [server, client, nonce].join(mark)).update(String(index)).digest();
  const chain = [mix(client, nonce)];
  return (index) => {
    while (chain.length <= index) chain.push(createHash(hash).update(chain.at(-1).toString('hex')).digest());
    return chain[index];
  };
}

function drawsOf({ bytes, perDraw, method }, digestAt) {
  const span = 256 ** bytes;
  let [index, rest] = [0, Buffer.alloc(0)];
  const read = () => {
    if (perDraw || rest.length < bytes) rest = digestAt(index++);
    const value = rest.readUIntBE(0, bytes);
    rest = rest.subarray(bytes);
    return value;
  };
  return (range) => {
    let value = read();
    while (method === 'reject' && value >= span - (span % range)) value = read();
    return method === 'scale' ? Math.floor((value / span) * range) : value % range;
  };
}

/** Gives the cards of a round one after another. */
function shoeOf({ pick, fromBack }, pool, below) {
  const cards = [...pool];
  const swap = (a, b) => ([cards[a], cards[b]] = [cards[b], cards[a]]);
  if (pick === 'endless') return () => pool[below(pool.length)];
  if (pick === 'redraw')
    return () => {
      let at = below(cards.length);
      while (!cards[at]) at = below(cards.length);
      return cards.splice(at, 1, undefined)[0];
    };
  if (pick === 'take-out') return () => cards.splice(below(cards.length), 1)[0];
  if (pick === 'down') for (let at = cards.length - 1; at > 0; at--) swap(at, below(at + 1));
  else for (let at = 0; at < cards.length - 1; at++) swap(at, at + below(cards.length - at));
  return () => (fromBack ? cards.pop() : cards.shift());
}

/** A site's habits. `given` fixes some of them. */
export function cardSite(seed, given = {}) {
  const random = randomOf(`card site ${seed}`);
  const game = given.game ?? random.pick(Object.keys(CARD_GAMES));
  const { shoe, play } = CARD_GAMES[game];
  const pick = given.pick ?? random.pick(['down', 'down', 'up', 'take-out', ...(shoe ? ['endless', 'endless'] : [])]);
  const style = {
    game,
    pick,
    hash: random.pick(['sha256', 'sha256', 'sha512']),
    keyed: random.chance(0.7),
    mark: random.pick([':', ':', '-', '_', '|']),
    counter: random.pick(['in-message', 'in-message', 'in-message', 'alone', 'rehash']),
    bytes: random.pick([4, 4, 4, 4, 2]),
    perDraw: random.chance(0.4),
    method: random.pick(['scale', 'mod', 'reject']),
    fromBack: pick === 'down' && random.chance(0.4),
    copies: shoe && pick !== 'endless' ? random.pick([1, 1, 2, 6, 8]) : 1,
    suits: random.pick(['CDHS', 'HDCS', 'SHDC', 'HDSC', 'SHCD', 'DHSC', 'CSDH']),
    byRank: random.chance(0.25),
    aceFirst: random.chance(0.5),
    inBlocks: random.chance(0.3),
    holeFirst: random.chance(0.25),
    sorted: random.chance(0.5),
    seats: 2 + random.below(5),
    rotates: random.chance(0.5),
    burns: random.chance(0.5),
    ...given,
  };
  const [ranks, suits] = [style.aceFirst ? ACE_FIRST : ACE_LAST, [...style.suits]];
  const deck = style.byRank
    ? ranks.flatMap((rank) => suits.map((suit) => rank + suit))
    : suits.flatMap((suit) => ranks.map((rank) => rank + suit));
  const pool = upTo(style.copies).flatMap(() => deck);

  /**
   * The moves of a round. `rig`: its first dealt card (`deal`) or drawn one (`draw`) is replaced by one that it does not
   * show, or so many cards are passed over before the first draw.
   */
  function moves(server, client, nonce, rig?) {
    const playWith = (change) => {
      const take = shoeOf(style, pool, drawsOf(style, digestsOf(style, server, client, nonce)));
      let toPass = typeof rig === 'number' ? rig : 0;
      const draw = () => {
        for (; toPass > 0; toPass--) take();
        return change('draw', take());
      };
      const table = { next: () => change('deal', take()), draw };
      return [...play(table, style, randomOf(`${server} ${nonce}`), nonce)];
    };
    const taken = [];
    const honest = playWith((_, card) => taken.push(card) && card);
    if (typeof rig !== 'string') return honest;
    const seen = JSON.stringify(honest);
    const target = taken.findIndex((card) => seen.includes(`"${card}"`));
    const other = randomOf(server).pick(deck.filter((card) => !taken.includes(card) || !seen.includes(`"${card}"`)));
    let [place, isDone] = [0, false];
    return playWith((step, card) => {
      const isTarget = !isDone && step === rig && place++ >= (rig === 'deal' ? target : 0);
      isDone ||= isTarget;
      return isTarget ? other : card;
    });
  }
  return { style, deck, moves };
}

export function sampleOf(moves, serverSeed, clientSeed, nonce) {
  const seen = new DealSeen();
  for (const [, view] of moves) {
    const zones = Object.entries(view).map(([name, cards]) => ({
      name,
      role: ROLES[name],
      piles: name === 'tableau' ? cards : [cards],
    }));
    seen.add({ cards: { zones } }, false);
  }
  const subject = { shape: `hand ${seen.deal.hands[0].piles.flat().length}` };
  return { series: serverSeed, subject, serverSeed, clientSeed, nonces: [nonce], deal: seen.deal };
}

/** The revealed deals of one series. `rigged`: the deal that has a card replaced. `series` gives other seeds. */
export function honestHands(seed, { deals = 8, rigged = -1, series = 0, ...given } = {}) {
  const { style, moves } = cardSite(seed, given);
  const random = randomOf(`seeds ${seed} ${series}`);
  const [server, client] = [random.hex(64), random.hex(16)];
  const samples = upTo(deals).map((nonce) =>
    sampleOf(moves(server, client, nonce, nonce === rigged ? 'deal' : undefined), server, client, nonce),
  );
  return { style, samples };
}

/** Deals that owe nothing to the seeds beside them. */
export function randomHands(seed, options = {}) {
  const { samples } = honestHands(seed, options);
  const serverSeed = randomOf(`unrelated ${seed}`).hex(64);
  return samples.map((sample) => ({ ...sample, serverSeed }));
}
