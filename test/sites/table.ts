import { RANKS, STANDARD } from './arithmetic';
import { upTo } from './random';

export class Card {
  constructor(
    readonly name: string,
    readonly place: number,
    readonly faceDown = false,
  ) {}

  get suit() {
    return this.name.at(-1);
  }

  /** From 1 for an ace. A joker is 0. */
  get rank() {
    return RANKS.indexOf(this.name.slice(0, -1)) + 1;
  }
}

export const down = ({ name, place }) => new Card(name, place, true);
export const remove = (cards, card) => cards.splice(cards.indexOf(card), 1)[0];

/**
 * One hand's deck and the house's habits of dealing. The player is seat 0.
 *
 * A game is a generator over a table. It sets `view` to give the whole state, and yields a step for the deal and for each
 * move: `{ verb, sent, event }`. A step without a verb is another seat's move, or the dealer's.
 */
export class Table {
  stock;
  /** The cards that the player was dealt, and those drawn by or turned up for the player. */
  dealt = [];
  drawn = [];
  view = () => ({});
  /** Whether the order of the dealt cards is to be seen. */
  ordered = true;

  constructor(
    deck,
    readonly style,
    private round,
    readonly random,
  ) {
    this.stock = deck.map((name, place) => new Card(name, place));
    if (style.fromBack) this.stock.reverse();
  }

  take() {
    return this.stock.shift();
  }

  draw() {
    this.drawn.push(this.take());
    return this.drawn.at(-1);
  }

  /** `packets`: the sizes in which this game is dealt by those who do not deal singly. */
  dealSeats(seats, size, packets = [size]) {
    const { dealing, rotates, firstSeat } = this.style;
    const first = (firstSeat + (rotates ? this.round : 0)) % seats;
    const hands = upTo(seats).map(() => []);
    for (const count of { singly: Array(size).fill(1), packets, blocks: [size] }[dealing])
      for (const turn of upTo(seats)) hands[(first + turn) % seats].push(...this.stock.splice(0, count));
    this.dealt = [...hands[0]];
    this.ordered = !this.style.sorted;
    this.first = first;
    return hands;
  }

  /** Row by row, or pile by pile. Only each pile's last card is face up, unless all are. */
  dealPiles(sizes, allUp = false) {
    const piles = sizes.map((size) => (this.style.dealing === 'blocks' ? this.stock.splice(0, size) : []));
    for (const _ of upTo(Math.max(...sizes)))
      for (const [at, pile] of piles.entries()) if (pile.length < sizes[at]) pile.push(this.take());
    this.dealt = allUp ? piles.flat() : piles.map((pile) => pile.at(-1));
    return piles.map((pile) => pile.map((card) => (this.dealt.includes(card) ? card : down(card))));
  }

  held(hand) {
    const order = ({ name }) => STANDARD.indexOf(name);
    return this.style.sorted ? hand.toSorted((a, b) => order(a) - order(b)) : [...hand];
  }

  /** The seats as this site sends them. */
  seats([own, ...others]) {
    const theirs = others.map((hand, at) => ({
      seat: at + 1,
      ...(this.style.allSeats ? { cards: hand.map(down) } : { cardCount: hand.length }),
    }));
    return this.style.allSeats
      ? { mySeat: 0, players: [{ seat: 0, cards: this.held(own) }, ...theirs] }
      : { hand: this.held(own), opponents: theirs };
  }

  get left() {
    return this.style.stockCount ? { stockCount: this.stock.length } : {};
  }

  get rest() {
    return { ...this.left, ...(this.style.sendsStock && { stock: this.stock.map(down) }) };
  }
}
