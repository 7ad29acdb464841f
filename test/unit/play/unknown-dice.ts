import { createHash, createHmac } from 'node:crypto';
import { Browser } from '../../harness/background';
import { sha256 } from '../../sites/random';

const hmac = (hash, key, text) => createHmac(hash, key).update(text).digest('hex');
const first = (digest, digits) => Number.parseInt(digest.slice(0, digits), 16);

/** Rules that no built-in scheme has, written apart from the product's code. */
export const RULES = {
  dice: ({ seed, client }, nonce) => (first(hmac('sha512', seed, `${client}|${nonce}`), 8) % 10_000) / 100,
  otherDice: ({ seed, client }, nonce) => (first(sha256(`${seed}-${client}-${nonce}`), 8) % 10_000) / 100,
  coin: ({ seed, client }, nonce) => first(hmac('sha512', seed, `${client}-${nonce}`), 8) % 2,
  named: ({ seed, client }, nonce) => (first(hmac('sha256', seed, `${client}:${nonce}:zephyr`), 8) % 10_000) / 100,
  seedAlone: ({ seed }) => (first(createHash('sha512').update(seed).digest('hex'), 8) % 10_000) / 100,
  /** It has a secret of the site's own in it. */
  outOfReach: ({ seed, client }, nonce) => (first(sha256(`${seed} pepper-71 ${client} ${nonce}`), 8) % 10_000) / 100,
  limbo: ({ seed, client }, nonce) =>
    Math.max(1, Math.floor(99 / (1 - first(hmac('sha256', seed, `${client}-${nonce}`), 13) / 2 ** 52)) / 100),
  crash: (seeds, nonce) =>
    BigInt(`0x${hmac('sha256', seeds.seed, `${seeds.client}-${nonce}`)}`) % 33n === 0n ? 1 : RULES.limbo(seeds, nonce),
};

export const shifted = (roll) => ((Math.round(roll * 100) + 3700) % 10_000) / 100;

/** A site that says nothing of its rule. */
export class UnknownDice {
  browser = new Browser('https://dice.test');
  page;
  /** Whether it has client seeds, and tells each bet's nonce. */
  hasClient = true;
  tellsNonce = true;
  firstNonce = 0;
  seeds;
  nonce = 0;
  private games = 0;

  constructor(
    public rule = RULES.dice,
    path = '/',
  ) {
    this.page = this.browser.open(1, path);
    this.browser.search = {};
    this.browser.burst = 32;
  }

  begin() {
    const name = `dice ${this.games++}`;
    const [seed, client] = [sha256(`seed ${name}`), sha256(`client ${name}`).slice(0, 12)];
    [this.seeds, this.nonce] = [{ seed, client }, this.firstNonce];
    this.page.http('/api/seeds', {}, { serverSeedHash: sha256(seed) });
    if (this.hasClient) this.page.http('/api/client-seed', { clientSeed: client }, { clientSeed: client });
  }

  bet({ change = (roll) => roll, asked = {}, told = {}, path = '/api/bet' } = {}) {
    const nonce = this.nonce++;
    const reply = { serverSeedHash: sha256(this.seeds.seed), nonce: this.tellsNonce ? nonce : undefined };
    this.page.http(path, { amount: 1, ...asked }, { ...reply, result: change(this.rule(this.seeds, nonce)), ...told });
  }

  async reveal() {
    this.page.http('/api/reveal', {}, { serverSeedHash: sha256(this.seeds.seed), serverSeed: this.seeds.seed });
    await this.browser.entries();
  }

  /** `changes`: by the place of a bet, what is done to its result. */
  async play(count = 8, changes = {}) {
    this.begin();
    for (let at = 0; at < count; at++) this.bet({ change: changes[at] });
    await this.reveal();
  }

  /** Each game's verdict, with `!` for an alert. */
  async verdicts() {
    const audits = await this.browser.audits();
    return audits.map(({ verdict, findings }) => verdict + (findings.some(({ alert }) => alert) ? '!' : ''));
  }

  command = (type) => this.browser.command({ type, origin: this.browser.origin });
}
