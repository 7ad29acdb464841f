// The operators' arithmetic, written apart from core/ so that the tests' opponents share nothing with the product.
import { createHash, createHmac } from 'node:crypto';

export const sha256 = (data) => createHash('sha256').update(data).digest('hex');

function words(key, message) {
  const digest = createHmac('sha256', key).update(message).digest();
  return Array.from({ length: 8 }, (_, index) => digest.readUInt32BE(index * 4));
}

export function* stream({ seed, clientSeed, nonce }) {
  for (let block = 0; ; block++) yield* words(seed, `${clientSeed}:${nonce}:${block}`);
}

export const scaled = (source, range) => Math.floor((source.next().value * range) / 2 ** 32);

export function unbiased(source, range) {
  for (;;) {
    const { value } = source.next();
    if (value < 2 ** 32 - (2 ** 32 % range)) return value % range;
  }
}

/** A draw from one digest, keyed with the seed's bytes, as at Duel and LIQD. */
export const fromDigest = ({ seed, clientSeed, nonce }, index, range) =>
  unbiased(words(Buffer.from(seed, 'hex'), [clientSeed, nonce, index ?? []].flat().join(':')).values(), range);

export const upTo = (length) => Array.from({ length }, (_, index) => index);

export function takeOut(source, items, count) {
  const left = [...items];
  return upTo(count).map(() => left.splice(scaled(source, left.length), 1)[0]);
}

export function shuffleDown(items, draw) {
  const deck = [...items];
  for (let place = deck.length - 1; place > 0; place--) {
    const other = draw(place);
    [deck[place], deck[other]] = [deck[other], deck[place]];
  }
  return deck;
}

export const RANKS = 'A 2 3 4 5 6 7 8 9 10 J Q K'.split(' ');
export const BY_RANK = [...RANKS.slice(1), 'A'].flatMap((rank) => [...'DHSC'].map((suit) => rank + suit));
export const shoeOf = (suits) => upTo(8).flatMap(() => [...suits].flatMap((suit) => RANKS.map((rank) => rank + suit)));

export const rankOf = (card) => card.slice(0, -1);
export const asObject = (card) => ({ rank: rankOf(card), suit: card.at(-1) });
const pips = (card) => Math.min(10, RANKS.indexOf(rankOf(card)) + 1);
const sumOf = (hand) => hand.reduce((sum, card) => sum + pips(card), 0);

/** The same rank in another suit: play goes on as it would have, with a card that the seeds did not give. */
export const otherSuit = (card) => rankOf(card) + (card.endsWith('H') ? 'S' : 'H');

export function baccarat([p1, b1, p2, b2, ...rest]) {
  const [player, banker] = [
    [p1, p2],
    [b1, b2],
  ];
  const [playerTotal, bankerTotal] = [sumOf(player) % 10, sumOf(banker) % 10];
  if (playerTotal >= 8 || bankerTotal >= 8) return { player, banker };
  if (playerTotal <= 5) player.push(rest.shift());
  const third = player[2] && pips(player[2]) % 10;
  const drawsAgainst = ['0123456789', '0123456789', '0123456789', '012345679', '234567', '4567', '67', ''];
  if (player[2] ? drawsAgainst[bankerTotal].includes(third) : bankerTotal <= 5) banker.push(rest.shift());
  return { player, banker };
}

export function drawPoker(deck, heldCards) {
  const stock = deck.slice(5);
  return deck.slice(0, 5).map((card) => (heldCards.includes(card) ? card : stock.shift()));
}

const total = (hand) => sumOf(hand) + (sumOf(hand) <= 11 && hand.some((card) => pips(card) === 1) ? 10 : 0);

/** One round of blackjack. `house`: LIQD's rules differ from Duel's in three ways, and `blocks` deals two cards at once. */
export class Blackjack {
  constructor(draw, house: 'duel' | 'liqd' | 'blocks') {
    const [a, b, c, d] = upTo(4).map(() => draw());
    Object.assign(this, {
      draw,
      house,
      hands: [[a, house === 'blocks' ? b : c]],
      dealer: [house === 'blocks' ? c : b, d],
    });
    this.toPlay = total(this.hands[0]) === 21 || total(this.dealer) === 21 ? [] : [this.hands[0]];
  }

  get over() {
    return this.toPlay.length === 0;
  }

  get isLost() {
    return this.hands.every((hand) => total(hand) > 21);
  }

  /** A plain strategy that makes every kind of move sooner or later. */
  get advice() {
    const [hand] = this.toPlay;
    if (hand.length === 2 && this.hands.length === 1 && rankOf(hand[0]) === rankOf(hand[1])) return 'split';
    if (hand.length === 2 && total(hand) === 11) return 'double';
    return total(hand) < 16 ? 'hit' : 'stand';
  }

  move(action) {
    const [hand] = this.toPlay;
    if (action === 'split') {
      this.hands = hand.map((card) => [card, this.draw()]);
      this.toPlay = this.house === 'liqd' ? this.hands.toReversed() : this.hands.filter((each) => total(each) < 21);
      if (rankOf(hand[0]) === 'A') this.toPlay = [];
    } else {
      if (action !== 'stand') hand.push(this.draw());
      if (action !== 'hit' || total(hand) >= 21) this.toPlay.shift();
    }
    const dealerPlays = this.over && (this.house === 'liqd' || this.hands.some((each) => total(each) <= 21));
    while (dealerPlays && total(this.dealer) < 17) this.dealer.push(this.draw());
  }
}
