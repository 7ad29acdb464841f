import { ACCOUNT, Casino, PRIVATE } from './casino';
import { Blackjack, fromDigest, otherSuit, RANKS, rankOf, shoeOf, shuffleDown } from './rules';

const API = '/api/v1/fast-games';
const SUITS = { C: 'CLUB', D: 'DIAMOND', H: 'HEART', S: 'SPADE' };
const MOVES = { hit: 'hit', stand: 'stand', double: 'place-double-bet', split: 'place-split-bet' };
const spelled = (cards) => cards.map((card) => `${SUITS[card.at(-1)]}:${RANKS.indexOf(rankOf(card)) + 1}`);

function round({ id, nonce, game }) {
  const [mainBet, splitBet = null] = game.hands.map((cards) => ({
    playerHand: spelled(cards),
    result: game.over ? 'lost' : 'pending',
  }));
  return { id: `round-${id}`, nonce, dealerHand: spelled(game.dealer.slice(0, game.over ? 99 : 1)), mainBet, splitBet };
}

export class Liqd extends Casino {
  newSeed() {
    return super.newSeed().slice(0, 32);
  }

  answer(path, body) {
    return { data: this.data(path, body), errors: [], user: ACCOUNT };
  }

  data(path, body) {
    if (path.includes('/provably-fair/')) {
      const old = body && this.changePair(body.clientSeed);
      const { hash, clientSeed, played: nonce } = this.pair;
      const pair = { activeServerSeedHash: hash, nextServerSeedHash: this.next.hash, clientSeed, nonce };
      return { ...pair, revealedServerSeed: old?.shownSeed };
    }
    if (path.includes('/dice/')) {
      const bet = this.newBet();
      const wagers = [{ outcome: { roll: fromDigest(bet, 0, 10000) / 100 } }];
      return {
        provablyFair: { serverSeedHash: bet.hash },
        round: { roundId: `dice-${bet.id}`, nonce: bet.nonce, wagers },
      };
    }
    if (path.endsWith('/place-bet')) {
      const bet = this.newBet();
      const shoe = shuffleDown(shoeOf('CHSD'), (place) => fromDigest(bet, place, place + 1));
      if (bet.rigged) shoe[3] = otherSuit(shoe[3]);
      bet.game = new Blackjack(() => shoe.shift(), 'liqd');
      return { round: round(bet) };
    }
    const bet = this.bets.at(-1);
    const action = Object.keys(MOVES).find((name) => path.endsWith(MOVES[name]));
    if (action) bet.game.move(action);
    return action === 'stand' ? round(bet) : { round: round(bet) };
  }

  look(send) {
    return send(`${API}/provably-fair/active`);
  }

  async bet(send, { game = 'blackjack', betweenMoves } = {}) {
    const stake = { betAmount: 1, idempotencyKey: PRIVATE.token };
    if (game === 'dice') return send('/api/v1/originals/dice/place-bet', stake);
    await send(`${API}/blackjack-game/place-bet`, { ...stake, clientSeed: this.pair.clientSeed });
    for (const { game: hand } = this.bets.at(-1); !hand.over; ) {
      if (betweenMoves) await betweenMoves().then(() => this.history(send));
      await send(`${API}/blackjack-game/${MOVES[hand.advice]}`, {});
    }
  }

  rotate(send, clientSeed) {
    return send(`${API}/provably-fair/rotate`, { clientSeed });
  }

  history(send) {
    return send(`${API}/blackjack-game/get-unfinished-bet`);
  }

  async strangers() {}
}
