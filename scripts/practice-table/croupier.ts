import { hashOf, newId, newSeed, POCKETS, pocket } from './fairness';

const RED = [1, 3, 5, 7, 9, 12, 14, 16, 18, 19, 21, 23, 25, 27, 30, 32, 34, 36];

export const colourOf = (number: number) => (number === 0 ? 'green' : RED.includes(number) ? 'red' : 'black');

/** An honest roulette wheel on a rotating seed pair. */
export class Croupier {
  static moves = ['seeds', 'bet', 'rotate', 'history'];
  pair = { serverSeed: newSeed(), clientSeed: newId('house'), nonce: 0, bets: [] };
  nextSeed = newSeed();
  retired = [];

  seeds() {
    return { type: 'seeds', ...this.terms() };
  }

  bet({ colour }) {
    if (colour !== 'red' && colour !== 'black') throw new Error('Bet on red or black.');
    const nonce = this.takeNonce(colour);
    const result = this.spin(nonce);
    const bet = {
      betId: newId('bet'),
      nonce,
      outcomes: POCKETS,
      result,
      colour: colourOf(result),
      won: colourOf(result) === colour,
    };
    this.pair.bets.push(bet);
    return { type: 'bet-settled', ...bet };
  }

  rotate({ clientSeed }) {
    if (typeof clientSeed !== 'string' || !clientSeed) throw new Error('Enter a client seed.');
    const old = this.pair;
    this.retired.push(old);
    this.pair = { serverSeed: this.nextSeed, clientSeed, nonce: 0, bets: [] };
    this.nextSeed = newSeed();
    return { type: 'rotated', ...this.terms(), previous: this.revealed(old) };
  }

  history() {
    return {
      type: 'history',
      history: this.retired.slice(-10).map((pair) => ({ ...this.revealed(pair), bets: pair.bets })),
    };
  }

  terms() {
    const { serverSeed, clientSeed, nonce } = this.pair;
    return {
      game: 'roulette',
      scheme: 'generic/draw',
      outcomes: POCKETS,
      serverSeedHash: hashOf(serverSeed),
      nextServerSeedHash: hashOf(this.nextSeed),
      clientSeed,
      nonce,
    };
  }

  takeNonce(_colour) {
    return this.pair.nonce++;
  }

  spin(nonce) {
    return pocket(this.pair.serverSeed, this.pair.clientSeed, nonce);
  }

  revealed({ serverSeed, clientSeed }) {
    return { serverSeed, serverSeedHash: hashOf(serverSeed), clientSeed };
  }
}
