import { ACCOUNT, Casino, PRIVATE } from './casino';
import { asObject, Blackjack, BY_RANK, drawPoker, fromDigest, otherSuit, sha256, shuffleDown } from './rules';

const TRANSACTIONS_FROM = 500_000;
const named = (bet) => ({
  id: bet.id,
  nonce: bet.nonce,
  server_seed_hashed: bet.hash,
  client_seed: bet.clientSeed,
  transaction_id: TRANSACTIONS_FROM + bet.id,
});

function table(bet) {
  const { hands, dealer, over } = bet.game;
  const faceUp = (card) => ({ ...asObject(card), face_down: false });
  const dealerCards = over ? dealer.map(faceUp) : [faceUp(dealer[0]), { face_down: true }];
  const blackjack = {
    available_actions: over ? [] : [bet.game.advice, 'stand'],
    player: { hands: hands.map((cards) => ({ cards: cards.map(faceUp) })) },
    dealer: { hands: [{ cards: dealerCards }] },
  };
  return { ...named(bet), blackjack };
}

export class Duel extends Casino {
  commit(seed) {
    return sha256(Buffer.from(seed, 'hex'));
  }

  answer(path, body) {
    return { success: true, data: this.data(path.split('/').slice(3), body), user: ACCOUNT };
  }

  data([section, part, last], body) {
    if (section === 'client-seed') {
      if (part) this.changePair(body.client_seed);
      const { clientSeed, hash, played } = this.pair;
      const pair = { client_seed: clientSeed, server_seed_hashed: hash, next_server_seed_hash: this.next.hash };
      return part ? pair : { ...pair, nonce: played };
    }
    if (section === 'user') {
      if (!last) return this.bets.map((bet) => ({ data: { ...named(bet), initial_cards: bet.deck?.slice(0, 5) } }));
      const bet = this.bets.find(({ id }) => TRANSACTIONS_FROM + id === Number(last));
      return { server_seed: bet ? (bet.pair.shownSeed ?? null) : sha256('a round of crash') };
    }
    if (section === 'dice') {
      const bet = this.newBet();
      return { round: { ...named(bet), result: fromDigest(bet, undefined, 10001) } };
    }
    const bet = body && !part ? this.newBet() : this.bets.at(-1);
    return section === 'blackjack' ? this.blackjack(bet, last) : this.videoPoker(bet, body);
  }

  blackjack(bet, action) {
    let drawn = 0;
    const draw = () => {
      const card = BY_RANK[fromDigest(bet, drawn++, 52)];
      return bet.rigged && drawn === 4 ? otherSuit(card) : card;
    };
    bet.game ??= new Blackjack(draw, 'duel');
    if (action) bet.game.move(action);
    return action === 'stand' ? { blackjackNext: table(bet) } : table(bet);
  }

  videoPoker(bet, { held_cards }) {
    bet.deck = shuffleDown(BY_RANK, (place) => fromDigest(bet, 51 - place, place + 1));
    if (bet.rigged) bet.deck[5] = bet.deck[20];
    const dealt = { hand_id: bet.id, initial_cards: bet.deck.slice(0, 5) };
    return held_cards ? { ...dealt, held_cards, final_cards: drawPoker(bet.deck, held_cards) } : dealt;
  }

  look(send) {
    return send('/api/v2/client-seed');
  }

  async bet(send, { game = 'blackjack', betweenMoves } = {}) {
    const stake = { amount: '1', security_token: PRIVATE.token };
    let { data } = await send(`/api/v2/${game === 'dice' ? 'dice/bet' : game}`, stake);
    if (data.hand_id) {
      await betweenMoves?.();
      await send(`/api/v2/video-poker/${data.hand_id}/draw`, { held_cards: data.initial_cards.slice(2, 4) });
    }
    while (data.blackjack?.available_actions.length) {
      if (betweenMoves) await betweenMoves().then(() => send('/api/v2/blackjack'));
      ({ data } = await send(`/api/v2/blackjack/${data.id}/${data.blackjack.available_actions[0]}`, {}));
      data = data.blackjackNext ?? data;
    }
  }

  rotate(send, seed) {
    return send('/api/v2/client-seed/rotate', { client_seed: seed, security_token: PRIVATE.token });
  }

  reveal(send, retired = this.retired.at(-1)) {
    const bet = this.bets.find(({ pair }) => pair === retired);
    return bet && send(`/api/v2/user/transactions/${TRANSACTIONS_FROM + bet.id}`);
  }

  history(send) {
    return send('/api/v2/user/transactions');
  }

  /** A game that everyone plays on one seed, which is not the user's pair. */
  strangers(send) {
    return send('/api/v2/user/transactions/1');
  }
}
