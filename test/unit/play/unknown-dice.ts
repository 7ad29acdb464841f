import { Browser } from '../../harness/background';
import { sha256 } from '../../sites/random';
import { RULES } from '../../sites/unpublished-rules';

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
