import { sha256 } from './rules';

/** Planted in the traffic of every operator. None may be stored or exported. */
export const PRIVATE = {
  token: sha256('a login token'),
  email: 'ada.player@mail.test',
  balance: '73519.28461937',
  account: 'AdaThePlayer',
  stranger: 'HighRollerHarriet',
  strangersClientSeed: 'harriets-client-seed',
  strangersSeed: sha256('a stranger’s server seed'),
  strangersHash: sha256(sha256('a stranger’s server seed')),
};

export const ACCOUNT = { name: PRIVATE.account, email: PRIVATE.email, balance: PRIVATE.balance, token: PRIVATE.token };

/** Makes one request of a site: a GET without `body`, a POST with one. */
export type Send = (path: string, body?: object) => Promise<unknown>;

/**
 * An operator's seed pairs. A subclass answers requests in that operator's shapes, and has the player's side too:
 * `look`, `bet`, `rotate`, `reveal`, `history` and `strangers`, each over a {@link Send}.
 */
export class Casino {
  /** Each cheat happens once, at the next chance. */
  cheats = new Set<'outcome' | 'seed' | 'promise'>();
  bets = [];
  retired = [];
  private made = 0;

  /** `name` decides every seed, so that a test always plays the same rounds. */
  constructor(private name: string) {
    this.pair = { ...this.newPair(), clientSeed: 'chosen-by-the-site' };
    this.next = this.newPair();
  }

  get firstNonce() {
    return 0;
  }

  newSeed() {
    return sha256(`${this.name} ${this.made++}`);
  }

  commit(seed) {
    return sha256(seed);
  }

  newPair() {
    const seed = this.newSeed();
    return { id: `pair-${this.made}`, seed, hash: this.commit(seed), played: 0 };
  }

  changePair(clientSeed) {
    const old = this.pair;
    old.shownSeed = this.cheats.delete('seed') ? this.newSeed() : old.seed;
    this.retired.push(old);
    this.pair = { ...(this.cheats.delete('promise') ? this.newPair() : this.next), clientSeed };
    this.next = this.newPair();
    return old;
  }

  newBet() {
    const { pair } = this;
    const nonce = this.firstNonce + pair.played++;
    const bet = { ...pair, pair, nonce, id: 7001 + this.bets.length, rigged: this.cheats.delete('outcome') };
    this.bets.push(bet);
    return bet;
  }

  async reveal(_send: Send) {}
}
