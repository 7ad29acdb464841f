import { ACCOUNT, Casino, PRIVATE } from './casino';
import { baccarat, otherSuit, shoeOf, stream, takeOut, unbiased, upTo } from './rules';

const spelled = (cards) => ({ cards: cards.map((card) => card.replace('10', 'T')) });

function played(bet) {
  const words = stream(bet);
  const [roundId, { hash, clientSeed, nonce }] = [`round-${bet.game}-${bet.id}`, bet];
  const fairness = { hashedServerSeed: hash, clientSeed, nonce };
  if (bet.game === 'keno2') return { roundId, active: false, balls: takeOut(words, upTo(40), 10), fairness };
  if (bet.game === 'limbo') {
    const outcome = Math.max(100, Math.floor((99 * 2 ** 32) / words.next().value)) / 100;
    return { outcome, game: { roundId, hashedSeed: hash, clientSeed, nonce } };
  }
  const shoe = shoeOf('SHDC');
  for (const place of upTo(6)) {
    const other = place + unbiased(words, shoe.length - place);
    [shoe[place], shoe[other]] = [shoe[other], shoe[place]];
  }
  if (bet.rigged) shoe[1] = otherSuit(shoe[1]);
  const { player, banker } = baccarat(shoe);
  return { roundId, player: spelled(player), banker: spelled(banker), fairness: { version: 'shoe8', ...fairness } };
}

/** One game of the site, for each has a seed pair of its own. */
export class HouseBets extends Casino {
  constructor(name, game = 'baccarat') {
    super(`${name} ${game}`);
    this.game = game;
  }

  get firstNonce() {
    return 1;
  }

  answer(path, body) {
    if (path.endsWith('/bet')) {
      return { game: played(Object.assign(this.newBet(), { game: this.game })), balance: PRIVATE.balance };
    }
    if (path.includes('/history')) return { rounds: this.bets.map((bet) => ({ game: played(bet), user: ACCOUNT })) };
    if (path.includes('/live')) {
      const theirs = {
        seed: PRIVATE.strangersSeed,
        hash: PRIVATE.strangersHash,
        clientSeed: PRIVATE.strangersClientSeed,
      };
      return { rounds: [{ user: PRIVATE.stranger, game: played({ ...theirs, id: 1, nonce: 1, game: this.game }) }] };
    }
    const old = body && this.changePair(body.clientSeed);
    const { clientSeed, hash, played: nonce } = this.pair;
    const seed = { clientSeed, hashedServerSeed: hash, hashedNextServerSeed: this.next.hash, nonce };
    return { oldServerSeed: old?.shownSeed, seed };
  }

  look(send) {
    return send(`/housegames/seeds?gameType=${this.game}`);
  }

  bet(send) {
    return send(`/housegames/${this.game}/bet`, { amount: 1, generation: PRIVATE.token });
  }

  rotate(send, clientSeed) {
    return send('/housegames/change_seed', { gameType: this.game, clientSeed });
  }

  history(send) {
    return send(`/housegames/${this.game}/history`);
  }

  strangers(send) {
    return send(`/housegames/${this.game}/live`);
  }
}
