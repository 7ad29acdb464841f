import { Browser } from '../../harness/background';
import { draw } from '../../sites/arithmetic';
import { sha256 } from '../../sites/random';

export function seedsOf(name) {
  const seed = sha256(`server seed ${name}`);
  return { seed, hash: sha256(seed), client: sha256(`client seed ${name}`).slice(0, 16) };
}

/** A roulette site. It announces its rule with the hash, confirms the player's seed, answers each bet and reveals. */
export class Wheel {
  browser = new Browser('https://wheel.test');
  page = this.browser.open();
  announced = { scheme: 'generic/draw', outcomes: 37 };
  /** The path whose reply brings the hash. */
  opens = '/api/new-game';
  seeds;
  nonce = 0;
  private games = 0;

  constructor(announced?) {
    if (announced) this.announced = announced;
  }

  commit(extra = {}) {
    [this.seeds, this.nonce] = [seedsOf(`wheel ${this.games++}`), 0];
    this.page.http(this.opens, {}, { ...this.announced, serverSeedHash: this.seeds.hash, ...extra });
    return this;
  }

  begin(extra = {}) {
    const { client } = this.commit(extra).seeds;
    this.page.http('/api/client-seed', { clientSeed: client }, { clientSeed: client });
    return this;
  }

  /** The honest answer to the next bet, or with `rigged` one with another pocket. */
  spin(rigged = false, nonce = this.nonce++) {
    const pocket = (draw(this.seeds, nonce, 37) + (rigged ? 11 : 0)) % 37;
    return { serverSeedHash: this.seeds.hash, nonce, outcomes: 37, pocket };
  }

  bet(reply = this.spin(), path = '/api/bet') {
    this.page.http(path, { amount: 1, on: 'red' }, reply);
    return this;
  }

  /** `change` gets each honest reply and its place. */
  bets(count, change = (reply, _at) => reply) {
    for (let at = 0; at < count; at++) this.bet(change(this.spin(), at));
    return this;
  }

  reveal(extra = {}) {
    this.page.http('/api/reveal', {}, { serverSeedHash: this.seeds.hash, serverSeed: this.seeds.seed, ...extra });
    return this.browser;
  }
}

export const otherPocket = (reply) => ({ ...reply, pocket: (reply.pocket + 11) % 37 });
