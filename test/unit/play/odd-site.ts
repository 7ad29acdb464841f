import { Browser } from '../../harness/background';
import { draw, STANDARD, shuffle } from '../../sites/arithmetic';
import { sha256, upTo } from '../../sites/random';

export const ORIGIN = 'https://odd.test';
export const TOKEN = sha256('a login token');
export const PLAIN = {
  hash: 'serverSeedHash',
  client: 'clientSeed',
  nonce: 'nonce',
  result: 'pocket',
  seed: 'serverSeed',
};

/** A wheel, or a card table, whose names for some fields mean nothing. Its messages also hold decoys. */
export class OddSite {
  browser = new Browser(ORIGIN);
  page = this.browser.open();
  names;
  seeds;
  /** More fields for each answer to a bet, given its result. */
  beside = (_result) => ({});
  private games = 0;

  /** `socket`: the answers are pushed. `client`: a client seed that stays. `from`: the first nonce. */
  constructor(
    names = {},
    readonly options: { socket?: boolean; cards?: boolean; client?: unknown; from?: number; verb?: string } = {},
  ) {
    this.names = { ...PLAIN, ...names };
    // A write for each reading would be most of these tests' time.
    this.browser.burst = 32;
  }

  async reload() {
    this.page = this.browser.open();
    await this.browser.entries();
  }

  private ask(verb, body, reply) {
    if (!this.options.socket) return this.page.http(`/api/${verb}`, body, reply);
    this.page.send({ type: verb, ...body });
    this.page.push({ type: `${verb}-done`, ...reply });
  }

  /** The place of a key in the answer to a verb, or with `sent` in the request. */
  where(verb, key, sent = false) {
    if (!this.options.socket) return `${sent ? '>' : '<'}${verb}/${key}`;
    return sent ? `>/${verb}/${key}` : `</${verb}-done/${key}`;
  }

  async begin() {
    const seed = sha256(`odd seed ${this.games}`);
    const client = this.options.client ?? sha256(`odd client ${this.games}`).slice(0, 12);
    this.seeds = { seed, client };
    const decoys = {
      later: sha256(sha256(`odd seed ${this.games + 1}`)),
      earlier: sha256(sha256(`odd seed ${this.games - 1}`)),
      blob: TOKEN,
    };
    this.games++;
    const hidden = this.names.hash === 'ticket' ? { ticketAfter: decoys.later, ticketBefore: decoys.earlier } : {};
    this.ask(
      'new-game',
      {},
      { outcomes: this.options.cards ? undefined : 37, [this.names.hash]: sha256(seed), blob: TOKEN, ...hidden },
    );
    this.ask('prepare', { [this.names.client]: client, blob: TOKEN }, { fine: true });
    await this.browser.entries();
  }

  async bets(count, rigged = -1) {
    const { cards, from = 0, verb = cards ? 'deal' : 'spin' } = this.options;
    const resultOf = (nonce) =>
      cards
        ? upTo(10).map((turn) => STANDARD.indexOf(shuffle(this.seeds, nonce)[2 * turn]))
        : draw(this.seeds, nonce, 37);
    for (const at of upTo(count)) {
      const nonce = from + at;
      const honest = resultOf(nonce);
      const swapped = () => honest.with(3, STANDARD.indexOf(shuffle(this.seeds, nonce)[51]));
      const result = at !== rigged ? honest : cards ? swapped() : (honest + 11) % 37;
      const decoys = { backed: (at * 7) % 37, purse: 98_765.43 - at, amount: 4321, before: this.last ?? 0 };
      this.ask(
        verb,
        { amount: 4321 },
        { [this.names.nonce]: nonce, [this.names.result]: result, ...decoys, ...this.beside(result) },
      );
      this.last = result;
    }
    await this.browser.entries();
  }

  async finish() {
    this.ask('finish', {}, { status: 'finished', [this.names.seed]: this.seeds.seed, blob: TOKEN });
    await this.browser.entries();
  }

  async play(count = 12, rigged = -1) {
    await this.begin();
    await this.bets(count, rigged);
    await this.finish();
  }

  async point(where, meaning) {
    const reply = await this.browser.command({ type: 'point', origin: ORIGIN, where, meaning });
    await this.browser.entries();
    return reply;
  }

  async undo(where) {
    await this.browser.command({ type: 'unpoint', origin: ORIGIN, where });
    await this.browser.entries();
  }

  /** Each game as its verdict and its number of rounds. */
  async verdicts() {
    return (await this.browser.audits()).map(
      ({ verdict, rounds }) => `${verdict} ${rounds.matched + rounds.mismatched + rounds.unchecked}`,
    );
  }

  codes = async () => (await this.browser.audits()).map(({ findings }) => findings.map(({ code }) => code));
}
