import { Dealer } from './dealer';
import { hashOf } from './fairness';
import { RummyHand } from './rummy-hand';

export const RUMMY_HANDS = 2;

/** An honest dealer of rummy, who names no scheme and sends no card that the player may not see. */
export class RummyDealer extends Dealer {
  static moves = ['newGame', 'setClientSeed', 'deal', 'draw', 'discard', 'knock', 'finish'];

  deal(request) {
    const game = this.find(request);
    const nonce = game.hands.length;
    if (game.over || nonce === RUMMY_HANDS) throw new Error('This game has no hands left.');
    if (game.clientSeed === undefined) throw new Error('Send a client seed first.');
    if (nonce > 0 && game.hands.at(-1).step !== 'over') throw new Error('Play this hand out first.');
    game.hands.push(new RummyHand(this.shuffle(game, nonce), nonce % 2 === 0 ? 'bot' : 'player'));
    return this.play(request, (hand) => hand.open());
  }

  draw(request) {
    return this.play(request, (hand) => hand.draw(request.from));
  }

  discard(request) {
    return this.play(request, (hand) => hand.discard(request.card));
  }

  knock(request) {
    return this.play(request, (hand) => hand.knock());
  }

  play(request, move) {
    const game = this.find(request);
    if (game.over || game.hands.length === 0) throw new Error('No hand is in play.');
    const nonce = game.hands.length - 1;
    return move(game.hands[nonce]).map(({ type, ...told }) => ({ type, ...this.names(game), nonce, ...told }));
  }

  terms(game) {
    return { game: 'rummy', serverSeedHash: hashOf(game.serverSeed) };
  }
}
