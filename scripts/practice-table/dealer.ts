import { hashOf, newId, newSeed, shuffleV2 } from './fairness';
import { showdown } from './poker';

export const HANDS = 3;

/** An honest dealer of five-card showdown. Each move returns its reply, or a list of the reply and what follows it. */
export class Dealer {
  static moves = ['newGame', 'setClientSeed', 'deal', 'finish', 'resume', 'history'];
  games = new Map();

  newGame(_request?) {
    const game = { id: newId('game'), serverSeed: this.chooseSeed(), clientSeed: undefined, hands: [], over: false };
    this.games.set(game.id, game);
    return { type: 'game-created', ...this.names(game), ...this.terms(game) };
  }

  setClientSeed(request) {
    const game = this.find(request);
    if (game.hands.length > 0) throw new Error('The client seed cannot change once cards are dealt.');
    if (typeof request.clientSeed !== 'string' || !request.clientSeed) throw new Error('Enter a client seed.');
    game.clientSeed = request.clientSeed;
    return { type: 'seed-accepted', ...this.names(game), clientSeed: game.clientSeed };
  }

  deal(request) {
    const game = this.find(request);
    if (game.over || game.hands.length === HANDS) throw new Error('This game has no hands left.');
    if (game.clientSeed === undefined) throw new Error('Send a client seed first.');
    const nonce = game.hands.length;
    const deck = this.shuffle(game, nonce);
    game.hands.push({ nonce, ...this.shownCards(deck), ...showdown(deck) });
    return { type: 'hand-dealt', ...this.names(game), ...game.hands[nonce] };
  }

  finish(request) {
    const game = this.find(request);
    game.over = true;
    return { type: 'game-over', ...this.names(game), status: 'finished', ...this.revealed(game) };
  }

  resume(request) {
    const game = this.find(request);
    const { clientSeed, hands } = game;
    return { type: 'game-state', ...this.names(game), ...this.terms(game), clientSeed, hands };
  }

  history() {
    const past = [...this.games.values()].filter(({ over }) => over).slice(-10);
    return {
      type: 'history',
      history: past.map((game) => ({ gameId: game.id, ...this.revealed(game), hands: game.hands })),
    };
  }

  find({ gameId }) {
    if (!this.games.has(gameId)) throw new Error('There is no such game.');
    return this.games.get(gameId);
  }

  // The steps below are the ones that a mode replaces.

  chooseSeed() {
    return newSeed();
  }

  names(game) {
    return { gameId: game.id };
  }

  terms(game) {
    return {
      game: 'showdown',
      scheme: 'suited/shuffle-v2',
      shuffleVersion: 2,
      serverSeedHash: hashOf(game.serverSeed),
    };
  }

  shuffle(game, nonce) {
    return shuffleV2(game.serverSeed, game.clientSeed, nonce);
  }

  shownCards(deck) {
    return { deck };
  }

  revealed({ serverSeed, clientSeed }) {
    return { serverSeed, serverSeedHash: hashOf(serverSeed), clientSeed };
  }
}
