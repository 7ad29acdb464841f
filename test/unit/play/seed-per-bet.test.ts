// One site with a seed for each bet, and all that may happen between the hash and the answer.
import { expect, test } from 'vitest';
import { Browser } from '../../harness/background';
import { roll } from '../../sites/arithmetic';
import { randomOf, sha256, upTo } from '../../sites/random';

const event = (name, value) => `42${JSON.stringify([name, value])}`;
const WITH_RESULT = ({ rolled, seed, next }) => ({ roll: rolled, serverSeed: seed, nextServerSeedHash: next });

class Site {
  browser = new Browser('https://lucky.test');
  page = this.browser.open();
  hex = randomOf('lucky').hex;
  seed = this.hex(64);
  last;

  /** `reply` writes the answer to a bet, and `asks` gives more fields for its request. */
  constructor(
    readonly reply = WITH_RESULT,
    readonly asks = () => ({}),
  ) {
    this.showHash();
  }

  showHash() {
    this.page.http('/api/fair', undefined, { serverSeedHash: sha256(this.seed) });
  }

  /** Plays a bet under any seed and nonce. Gives its request and its reply. */
  play({ seed = this.seed, client = this.hex(12), shift = 0, ...given } = {}) {
    const asked = { amount: 1, clientSeed: client, ...this.asks() };
    const { nonce = asked.nonce ?? 0 } = given;
    const rolled = ((roll({ seed, client: given.used ?? client }, nonce) + shift) % 10001) / 100;
    const { last } = this;
    [this.last, this.seed] = [seed, this.hex(64)];
    return [asked, { ...this.reply({ rolled, seed, last, nonce, next: sha256(this.seed) }), ...given.extra }];
  }

  async bet(options?) {
    this.browser.wait(3000);
    this.page.http('/api/dice/bet', ...this.play(options));
    await this.browser.entries();
  }

  async auditOf(seed) {
    return (await this.browser.audits()).findLast(({ commitment }) => commitment === sha256(seed));
  }
}

async function taught(...how) {
  const site = new Site(...how);
  for (const _ of upTo(7)) await site.bet();
  return site;
}

const alertOf = ({ findings }) => findings.find(({ alert }) => alert)?.code;
const codesOf = ({ findings }) => findings.map(({ code }) => code);

test.each([
  ['was pushed for another game', (site, other) => site.page.push(event('crash:next', { hash: sha256(other) }))],
  [
    'was left behind at a reload',
    async (site, other) => {
      for (site.seed of [other, site.hex(64)]) {
        site.page = site.browser.open();
        site.showHash();
      }
      await site.bet();
    },
  ],
])('a bet that is settled under a hash which %s is an alert', async (_, offer) => {
  const site = await taught();
  const other = site.hex(64);
  await offer(site, other);
  await site.bet({ seed: other });
  expect(alertOf(await site.auditOf(other))).toBe('commitment-changed');
});

test('a bet that is settled under a seed which is already out is an alert', async () => {
  const site = await taught();
  const { seed } = site;
  await site.bet({ seed: site.last });
  expect(alertOf(await site.auditOf(seed))).toBe('seed-unexplained');
});

test('another nonce than the one that the page sent is an alert', async () => {
  let time = 1_790_000_000_000;
  const site = await taught(
    (bet) => ({ ...WITH_RESULT(bet), nonce: bet.nonce }),
    () => ({ nonce: time++ }),
  );
  expect((await site.auditOf(site.last)).verdict).toBe('verified');
  await site.bet({ nonce: 0 });
  expect(alertOf(await site.auditOf(site.last))).toBe('terms-changed');
});

test('a site that picks its nonces has picked 0 too', async () => {
  const site = new Site((bet) => ({ ...WITH_RESULT(bet), nonce: bet.nonce }));
  for (const nonce of [...upTo(7).map((at) => 1_790_000_000_000 + at), 0]) await site.bet({ nonce });
  expect(codesOf(await site.auditOf(site.last))).toEqual(['nonce-not-witnessed']);
});

test('a roll from another nonce of a seed that serves one bet is an alert', async () => {
  const site = await taught();
  await site.bet({ nonce: 1 });
  expect(alertOf(await site.auditOf(site.last))).toBe('nonce-gap');
});

test('a client seed of the site’s own, in place of the one sent with the bet, is an alert', async () => {
  const site = await taught();
  await site.bet({ used: 'house-7781', extra: { clientSeed: 'house-7781' } });
  expect(alertOf(await site.auditOf(site.last))).toBe('client-seed-changed');
});

test('a hash that comes only once the stake and the client seed are in is never Verified', async () => {
  const site = await taught();
  for (const at of upTo(7)) {
    const [asked, { roll: rolled, serverSeed }] = site.play();
    const gameId = `game-${at}`;
    site.page.http('/api/game/create', asked, { gameId, serverSeedHash: sha256(serverSeed) });
    site.page.http('/api/game/reveal', { gameId }, { gameId, roll: rolled, serverSeed });
  }
  expect(await site.auditOf(site.last)).toMatchObject({ verdict: 'reproduced', lines: { witnessed: 'no' } });
});

test('nor is a hash that comes with the refusal of a bet which is then sent again', async () => {
  const site = await taught();
  site.seed = site.hex(64);
  const [asked, reply] = site.play();
  site.page.ask('/api/dice/bet', asked)({ error: 'Expired', serverSeedHash: sha256(reply.serverSeed) }, 409);
  site.page.http('/api/dice/bet', asked, reply);
  expect(codesOf(await site.auditOf(site.last))).toContain('commitment-not-witnessed');
});

const REPLIES = {
  'its own seed': WITH_RESULT,
  'its own seed, called the previous one': ({ rolled, seed, next }) => ({
    roll: rolled,
    previousServerSeed: seed,
    serverSeedHash: next,
  }),
  'the seed of the bet before': ({ rolled, last, next }) => ({
    roll: rolled,
    previousServerSeed: last,
    serverSeedHash: next,
  }),
};

const strangers = (site) => {
  const [serverSeed, clientSeed] = [site.hex(64), 'seed-of-bob-1'];
  return { roll: roll({ seed: serverSeed, client: clientSeed }, 0) / 100, serverSeed, clientSeed };
};

const MISHAPS = {
  'a lost answer': (site) => site.page.ask('/api/dice/bet', site.play()[0])('Gateway Time-out', 504),
  'a faucet with a seed of its own': (site) => site.page.http('/api/faucet/roll', {}, strangers(site)),
  'a look at a stranger’s bet': (site) =>
    site.page.http('/api/bet-info', { id: 9912 }, { id: 9912, username: 'bob', ...strangers(site) }),
  'a shared result during a bet': (site) => {
    const [asked, reply] = site.play();
    const answer = site.page.ask('/api/dice/bet', asked);
    site.page.push(event('roulette:result', { result: 7, serverSeed: site.hex(64) }));
    answer(reply);
  },
  'two bets that are answered in reverse': (site) => {
    const sent = [site.play(), site.play()].map(([asked, reply]) => [site.page.ask('/api/dice/bet', asked), reply]);
    for (const [answer, reply] of sent.reverse()) answer(reply);
  },
};

test.each(Object.keys(REPLIES).flatMap((reply) => Object.keys(MISHAPS).map((mishap) => [reply, mishap])))(
  'where a result comes with %s, %s accuses nobody, and a rigged roll is still caught',
  async (reply, mishap) => {
    const site = await taught(REPLIES[reply]);
    MISHAPS[mishap](site);
    for (const _ of upTo(3)) await site.bet();
    expect(site.browser.accusations).toEqual([]);
    const { seed } = site;
    for (const shift of [3300, 0]) await site.bet({ shift });
    expect(codesOf(await site.auditOf(seed))).toContain('outcome-mismatch');
  },
);

test.each([true, false])('a stranger’s bet that is opened is not stored, and takes no bets (seed: %s)', async (out) => {
  const site = await taught();
  const { serverSeed, ...told } = strangers(site);
  const record = { id: 99121, username: 'bob', serverSeedHash: sha256(serverSeed), ...told };
  site.page.http(out ? '/api/bets/99121' : '/api/bet?id=99121', undefined, out ? { ...record, serverSeed } : record);
  await site.bet({ shift: 3300 });
  expect((await site.auditOf(site.last)).verdict).toBe('mismatch');
  expect(await site.browser.dump()).not.toContain(told.clientSeed);
});

test('a form’s token that is called a nonce is neither used nor kept', async () => {
  const site = await taught(
    (bet) => ({ ...WITH_RESULT(bet), nonce: 'a7c31f09be' }),
    () => ({ _wpnonce: 'a7c31f09be' }),
  );
  expect((await site.auditOf(site.last)).verdict).toBe('verified');
  expect(await site.browser.dump()).not.toContain('a7c31f09be');
});

test('a seed that is fetched by its bet’s id is held to that bet’s hash', async () => {
  const site = new Site(({ rolled, next }) => ({
    betId: sha256(next).slice(0, 8),
    roll: rolled,
    nextServerSeedHash: next,
  }));
  for (const at of upTo(7)) {
    await site.bet();
    const serverSeed = at === 6 ? site.hex(64) : site.last;
    site.page.http(`/api/bets/${sha256(sha256(site.seed)).slice(0, 8)}/seed`, undefined, { serverSeed });
  }
  expect(codesOf(await site.auditOf(site.last))).toContain('seed-mismatch');
});

test('a form that is posted gets its result from the page that follows', async () => {
  const site = new Site();
  const post = (options, loads = 1) => {
    const [asked, { roll: outcome, serverSeed, nextServerSeedHash: commitment }] = site.play(options);
    site.page.ask('/bet', asked);
    for (const _ of upTo(loads)) {
      site.page = site.browser.open();
      site.page.show({ commitment, serverSeed });
      site.page.show({ rounds: [{ outcome: outcome.toFixed(2) }] });
    }
    return site.auditOf(serverSeed);
  };
  for (const _ of upTo(7)) await post({}, 2);
  expect(await post()).toMatchObject({ verdict: 'verified', rounds: { matched: 1, unchecked: 0 } });
  expect(codesOf(await post({ shift: 3300 }))).toContain('outcome-mismatch');
  const { seed } = site;
  await post({ seed: site.hex(64) });
  expect(alertOf(await site.auditOf(seed))).toBe('seed-unexplained');
  expect((await post()).verdict).toBe('verified');
  await site.browser.update();
  expect(alertOf(await site.auditOf(seed))).toBe('seed-unexplained');
});
