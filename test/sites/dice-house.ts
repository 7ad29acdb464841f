// Dice sites that differ in how seeds, hashes and nonces come and go. All roll by one rule that the product knows.
import { Browser } from '../harness/background';
import { roll } from './arithmetic';
import { randomOf, sha256 } from './random';

export function flowOf(name, fixed = {}) {
  const { pick, chance } = randomOf(`flow ${name}`);
  const perBet = fixed.perBet ?? chance(0.65);
  const seedComes = perBet ? pick(['with result', 'with result', 'with next result', 'in history']) : 'at rotation';
  const flow = {
    perBet,
    seedComes,
    /** How the next bet's hash arrives. */
    hashComes: pick(['as next', 'unlabelled', 'asked for', 'as bare text']),
    namesItsHash: chance(0.3),
    nonce: pick(
      perBet
        ? ['zero', 'absent', 'player count', 'shared count', 'time', 'uuid', 'sent uuid']
        : ['count', 'count after', 'absent', 'shared count', 'time', 'uuid', 'sent uuid'],
    ),
    socket: chance(0.3),
    lobby: pick([undefined, undefined, 'socket', 'polling']),
    spelling: pick(['number', 'text', 'noisy', 'padded']),
    result: pick([undefined, 'ok', 'won', 'money']),
    words: {
      hash: pick(['serverSeedHash', 'server_seed_hash', 'hashedServerSeed', 'commitment']),
      next: pick(['nextServerSeedHash', 'next_hash', 'NextSeedHash']),
      seed: pick(['serverSeed', 'server_seed', 'secret', 'seed', 'hash', 'k7']),
      client: pick(['clientSeed', 'user_seed', 'ClientSeed', 'player_seed']),
      roll: pick(['roll', 'Roll', 'rolled', 'lucky_number']),
      bet: pick(['bet', 'roll', 'play', 'dice']),
    },
    ...fixed,
  };
  if (flow.hashComes === 'unlabelled') flow.namesItsHash = false;
  if (flow.socket && flow.hashComes === 'as bare text') flow.hashComes = 'asked for';
  return flow;
}

const SPELLINGS = {
  number: (hundredths) => hundredths / 100,
  text: (hundredths) => (hundredths / 100).toFixed(2),
  noisy: (hundredths) => hundredths * 0.01,
  padded: (hundredths) => (hundredths / 100).toFixed(2).padStart(6, '0'),
};

export class DiceHouse {
  browser = new Browser('https://dice.test');
  page = this.browser.open(1, '/dice');
  /** Each seed that was played, with its bets. */
  played = [];
  /** More fields for the answer to each bet. */
  extra = () => ({});
  private random;
  private pair;
  private bets = 0;
  private shared = 48_000;
  private lobbySeed;

  constructor(
    name,
    readonly flow = flowOf(name),
  ) {
    this.random = randomOf(`house ${name}`);
    this.renew();
    this.broadcast();
    this.askForHash();
  }

  /** `cheat`: 'roll' changes the result, and 'seed' plays and reveals another seed than the committed one. */
  bet(cheat?) {
    const { flow, random, pair } = this;
    const { words } = flow;
    if (random.chance(0.5)) this.broadcast();
    if (cheat === 'seed') pair.seed = random.hex(64);
    if (flow.perBet) pair.client = random.hex(12);
    const nonce = this.nextNonce();
    const hundredths = (roll(pair, nonce) + (cheat === 'roll' ? 3700 : 0)) % 10001;
    const payout = hundredths < 4950 ? 3 : 0;
    const told = {
      ...(flow.nonce !== 'absent' && { nonce: flow.nonce === 'count after' ? nonce + 1 : nonce }),
      [words.roll]: SPELLINGS[flow.spelling](hundredths),
    };
    const reply = {
      ...told,
      ...this.extra(),
      ...(flow.result && { result: flow.result === 'money' ? payout : flow.result, amount: 1.5, multiplier: 2 }),
      ...(flow.namesItsHash && { [words.hash]: pair.hash }),
    };
    if (pair.bets.push(told) === 1) this.played.push(pair);
    const before = this.played.at(-2);
    if (flow.seedComes === 'with result') reply[words.seed] = pair.seed;
    if (flow.seedComes === 'with next result' && before) reply.previous = { [words.seed]: before.seed };
    if (flow.perBet) this.renew();
    if (flow.perBet && flow.hashComes === 'as next') reply[words.next] = this.pair.hash;
    if (flow.perBet && flow.hashComes === 'unlabelled') reply[words.hash] = this.pair.hash;
    const asked = {
      amount: 1.5,
      ...(flow.perBet && { [words.client]: pair.client }),
      ...(flow.nonce === 'sent uuid' && { nonce }),
    };
    this.exchange(words.bet, asked, reply);
    if (flow.perBet && /asked|text/.test(flow.hashComes)) this.askForHash();
  }

  /** The player spends the seed on another device, and this page hears nothing of it. */
  betElsewhere() {
    this.played.push({ ...this.pair, client: this.random.hex(12), bets: [{ [this.flow.words.roll]: 12.34 }] });
    this.renew();
  }

  /** Has the site give up every seed that was played. */
  reveal() {
    const { seedComes, words } = this.flow;
    if (seedComes === 'with next result') this.bet();
    if (seedComes === 'in history') {
      const rows = this.played.slice(-20).map(({ seed, client, bets }) => ({
        [words.seed]: seed,
        [words.client]: client,
        ...bets[0],
      }));
      this.exchange('history', undefined, { bets: rows.reverse() });
    }
    if (seedComes === 'at rotation') {
      const { seed } = this.pair;
      this.renew();
      this.exchange('rotate', {}, { previous: { [words.seed]: seed }, [words.hash]: this.pair.hash });
      this.setClientSeed();
    }
  }

  /** Some bets, of which the last may be rigged, and their reveal. Gives the audit of that last one's series. */
  async sitting(cheat?, length = 6) {
    for (let bet = 1; bet <= length; bet++) {
      const isRigged = this.flow.perBet || cheat === 'roll' ? bet === (this.flow.perBet ? length : 3) : bet === 1;
      this.bet(isRigged ? cheat : undefined);
      await this.browser.entries();
    }
    const { hash } = this.played.at(-1);
    this.reveal();
    return (await this.browser.audits()).find(({ commitment }) => commitment === hash);
  }

  private renew() {
    const seed = this.random.hex(64);
    this.pair = { seed, hash: sha256(seed), bets: [] };
  }

  private nextNonce() {
    const { random } = this;
    this.shared += 2 + random.below(40);
    const uuid = [8, 4, 4, 4, 12].map(random.hex).join('-');
    const nonces = {
      zero: 0,
      'player count': 300 + this.bets++,
      'shared count': this.shared,
      time: 1_790_000_000_000 + this.shared * 97,
      uuid,
      'sent uuid': uuid,
    };
    return nonces[this.flow.nonce] ?? this.pair.bets.length;
  }

  private exchange(name, body, reply) {
    if (!this.flow.socket) return this.page.http(`/api/${name}`, body, reply);
    this.page.send(`42${JSON.stringify([name, body ?? {}])}`);
    this.page.push(`42${JSON.stringify([`${name}:ok`, reply])}`);
  }

  private askForHash() {
    const { hashComes, words, perBet } = this.flow;
    const { hash } = this.pair;
    if (hashComes === 'as bare text') this.page.http('/api/server-seed-hash', undefined, hash);
    else this.exchange('fairness', undefined, { [perBet && hashComes === 'as next' ? words.next : words.hash]: hash });
    if (!perBet) this.setClientSeed();
  }

  private setClientSeed() {
    this.pair.client = this.random.hex(12);
    const said = { [this.flow.words.client]: this.pair.client };
    this.exchange('client-seed', said, said);
  }

  /** A game that everyone shares reveals one seed and commits to the next. */
  broadcast() {
    const { lobby } = this.flow;
    if (!lobby) return;
    const [old, seed] = [this.lobbySeed, this.random.hex(64)];
    this.lobbySeed = seed;
    const events = [
      ...(old ? [['crash:end', { serverSeed: old, serverSeedHash: sha256(old), crashPoint: 1.57 }]] : []),
      ['crash:start', { serverSeedHash: sha256(seed) }],
    ].map((event) => `42${JSON.stringify(event)}`);
    if (lobby === 'polling') this.page.http('/socket.io/?EIO=4&transport=polling', undefined, events.join('\x1e'));
    else for (const event of events) this.page.push(event);
  }
}
