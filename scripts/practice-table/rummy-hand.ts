import { bestMelds, sorted } from './public/melds.js';

const TURNED = 20;
const STOCK_LEFT_AT_END = 2;
/** The bot is patient, so that the player always has a few turns. */
const BOT_KNOCKS = { afterTurns: 5, withPoints: 15 };

const pointsOf = (cards) => bestMelds(cards).points;
const without = (cards, card) => cards.filter((other) => other !== card);

/** One hand of knock rummy. Each move returns the messages that tell the player what they may see of it. */
export class RummyHand {
  /** The place in the deck of the stock's top card. */
  top = TURNED + 1;
  turns = 0;
  stockDraws = 0;
  /** What the player may do next: `draw`, `discard`, or nothing once it is `over`. */
  step = 'draw';

  /** Cards go out one at a time, the first to the seat that is not dealing. The next is turned up. */
  constructor(deck: string[], dealer: 'bot' | 'player') {
    const seat = (first) => deck.slice(0, TURNED).filter((_, place) => place % 2 === first);
    [this.player, this.bot] = dealer === 'bot' ? [seat(0), seat(1)] : [seat(1), seat(0)];
    Object.assign(this, { deck, dealer, pile: [deck[TURNED]] });
  }

  get stockCount() {
    return this.deck.length - this.top;
  }

  open() {
    const { dealer, stockCount } = this;
    const dealt = { type: 'hand-dealt', dealer, hand: sorted(this.player), upcard: this.pile[0], stockCount };
    return dealer === 'player' ? [dealt, this.botTurn()] : [dealt];
  }

  draw(from) {
    this.expect('draw');
    if (from !== 'stock' && from !== 'discard') throw new Error('Draw from the stock or the discard pile.');
    const card = from === 'stock' ? this.deck[this.top++] : this.pile.pop();
    if (from === 'stock') this.stockDraws++;
    this.player.push(card);
    this.mustKeep = from === 'discard' ? card : undefined;
    this.step = 'discard';
    return [{ type: 'card-drawn', from, card, stockCount: this.stockCount }];
  }

  discard(card) {
    this.expect('discard');
    if (!this.player.includes(card)) throw new Error('You do not hold that card.');
    if (card === this.mustKeep) throw new Error('You cannot put back the card that you just took.');
    this.player = without(this.player, card);
    this.pile.push(card);
    this.turns++;
    this.step = 'draw';
    return [{ type: 'card-discarded', card }, this.botEnds() ?? this.botTurn()];
  }

  knock() {
    this.expect('draw');
    if (this.turns === 0) throw new Error('Take a turn before you knock.');
    return [this.end('You knock.')];
  }

  expect(step) {
    if (this.step !== step) throw new Error(this.step === 'over' ? 'This hand is over.' : `You must ${this.step} now.`);
  }

  botEnds() {
    if (this.stockCount <= STOCK_LEFT_AT_END + 1) return this.end('The stock has run low.');
    const knocks = this.turns >= BOT_KNOCKS.afterTurns && pointsOf(this.bot) <= BOT_KNOCKS.withPoints;
    return knocks ? this.end('The bot knocks.') : undefined;
  }

  botTurn() {
    const held = [...this.bot, this.deck[this.top++]];
    const [discard] = held.toSorted((a, b) => pointsOf(without(held, a)) - pointsOf(without(held, b)));
    this.bot = without(held, discard);
    this.pile.push(discard);
    return { type: 'bot-moved', from: 'stock', discard, stockCount: this.stockCount };
  }

  end(reason) {
    this.step = 'over';
    const [player, bot] = [pointsOf(this.player), pointsOf(this.bot)];
    const [winner, words] =
      player === bot ? ['nobody', 'A tie'] : player < bot ? ['player', 'You win'] : ['bot', 'The bot wins'];
    return { type: 'hand-over', winner, summary: `${reason} ${words}: your ${player} points against its ${bot}.` };
  }
}
