import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { OPERATOR_PROFILES } from '../../../core/read/operators';
import { Browser } from '../../harness/background';
import { Duel } from '../../operators/duel';
import { asObject, Blackjack, BY_RANK, scaled, sha256, stream, upTo } from '../../operators/rules';
import { Stake } from '../../operators/stake';
import { draw, roll } from '../../sites/arithmetic';

const stakeNamed = (name) => Object.defineProperty(new Stake(name), 'firstNonce', { value: 1 });

const KEYS = { seed: sha256('a house of its own'), client: 'my-own-seed' };

function open(profiles = OPERATOR_PROFILES) {
  const browser = new Browser('https://house.test', profiles);
  return { browser, page: browser.open() };
}

const sender = (site, page) => async (path, body) => {
  const reply = site.answer(path, body);
  page.http(path, body, reply);
  return reply;
};

it('reads a site that has only an operator’s addresses as if there were no profiles', async () => {
  const site = fc.record({
    base: fc.constantFrom('/api/v2', '/_api/casino', '/housegames', '/api/v1/originals', '/api/v1/fast-games'),
    look: fc.constantFrom('fairness', 'client-seed', 'seeds', 'provably-fair/active'),
    choose: fc.constantFrom('client-seed/rotate', 'change_seed', 'provably-fair/rotate', 'set-client'),
    bet: fc.constantFrom('dice/bet', 'dice/roll', 'dice/start', 'dice/place-bet', 'blackjack', 'video-poker'),
    reveal: fc.constantFrom('seed/reveal', 'user/transactions/7'),
    hashKey: fc.constantFrom('server_seed_hashed', 'activeServerSeedHash', 'hashedServerSeed', 'seedHash'),
    repeatsHash: fc.boolean(),
  });
  async function play({ base, look, choose, bet, reveal, hashKey, repeatsHash }, profiles) {
    const { browser, page } = open(profiles);
    const hash = { [hashKey]: sha256(KEYS.seed) };
    page.http(`${base}/${look}`, undefined, { ...hash, nonce: 0 });
    page.http(`${base}/${choose}`, { client_seed: KEYS.client }, { ...hash, client_seed: KEYS.client });
    for (const nonce of upTo(3))
      page.http(`${base}/${bet}`, { amount: 1 }, { ...(repeatsHash && hash), nonce, roll: roll(KEYS, nonce) / 100 });
    page.http(`${base}/${reveal}`, {}, { server_seed: KEYS.seed });
    return browser.series();
  }
  const property = fc.asyncProperty(site, async (each) => {
    const series = await play(each, OPERATOR_PROFILES);
    expect(series[0].events.some(({ kind }) => kind === 'round')).toBe(true);
    expect(series).toEqual(await play(each, []));
  });
  await fc.assert(property, { seed: 3, numRuns: 25 });
});

describe('an honest site with an operator’s shapes and a rule of its own', () => {
  async function expectOnlyAnAlert(browser, reason = 'lookalike') {
    const [audit] = await browser.audits();
    expect(audit).toMatchObject({ verdict: 'incomplete', rounds: { mismatched: 0 } });
    expect(audit.findings).toContainEqual(expect.objectContaining({ code: 'scheme-unknown', reason }));
    expect(browser.accusations).toEqual([]);
  }

  function playRoulette(page, serverSeedHash, spin) {
    page.http('/_api/fairness', { clientSeed: KEYS.client }, { clientSeed: KEYS.client, serverSeedHash, nonce: 0 });
    for (const nonce of upTo(12)) {
      const rouletteBet = { id: `spin-${nonce}`, nonce, state: { result: spin(nonce) } };
      page.http('/_api/casino/roulette/bet', { amount: 1 }, { rouletteBet });
    }
    page.http('/_api/fairness/reveal', {}, { serverSeed: KEYS.seed });
  }

  it('is not accused where its commitment came in a shape of its own', async () => {
    const { browser, page } = open();
    playRoulette(page, sha256(KEYS.seed), (nonce) => draw(KEYS, nonce, 37));
    await expectOnlyAnAlert(browser);
  });

  it('is not held to the operator’s hashing either', async () => {
    const { browser, page } = open();
    playRoulette(page, sha256(`pepper ${KEYS.seed}`), (nonce) => draw(KEYS, nonce, 37));
    expect(await browser.audits()).not.toContainEqual(expect.objectContaining({ verdict: 'mismatch' }));
  });

  it('is accused of one spin once the others have shown that the rule is the operator’s', async () => {
    const { browser, page } = open();
    const spin = (nonce) => scaled(stream({ seed: KEYS.seed, clientSeed: KEYS.client, nonce }), 37);
    playRoulette(page, sha256(KEYS.seed), (nonce) => (spin(nonce) + Number(nonce === 5)) % 37);
    expect(await browser.audits()).toMatchObject([{ verdict: 'mismatch', rounds: { matched: 11, mismatched: 1 } }]);
  });

  it('is not accused where its commitment opens by another rule', async () => {
    const { browser, page } = open();
    const pair = { client_seed: KEYS.client, server_seed_hashed: sha256(KEYS.seed) };
    page.http('/api/v2/client-seed', undefined, { ...pair, next_server_seed_hash: sha256('next'), nonce: 0 });
    for (const nonce of upTo(4)) {
      const words = stream({ seed: KEYS.seed, clientSeed: KEYS.client, nonce });
      const game = new Blackjack(() => BY_RANK[scaled(words, 52)], 'duel');
      while (!game.over) game.move('stand');
      const seat = (cards) => ({ hands: [{ cards: cards.map(asObject) }] });
      const blackjack = { available_actions: [], player: seat(game.hands[0]), dealer: seat(game.dealer) };
      page.http('/api/v2/blackjack', { amount: 1 }, { id: nonce + 1, nonce, ...pair, blackjack });
    }
    page.http('/api/v2/seed/reveal', {}, { server_seed: KEYS.seed });
    await expectOnlyAnAlert(browser);
  });
});

describe('the operator itself', () => {
  it('is a mismatch on its very first round', async () => {
    const [duel, { browser, page }] = [new Duel('first round'), open()];
    const send = sender(duel, page);
    await duel.look(send);
    duel.cheats.add('outcome');
    await duel.bet(send);
    await duel.rotate(send, 'another');
    await duel.reveal(send);
    expect((await browser.audits())[0]).toMatchObject({ verdict: 'mismatch', rounds: { matched: 0, mismatched: 1 } });
  });

  it.each([
    ['Duel', new Duel('reloads'), 'blackjack'],
    ['Duel', new Duel('reloads'), 'video-poker'],
    ['Stake', stakeNamed('reloads'), 'mines'],
    ['Stake', stakeNamed('reloads'), 'dice'],
  ])('is verified though each bet, rotation and reveal is its page’s first request: %s %#', async (_, site, game) => {
    const { browser } = open();
    const afresh = () => sender(site, browser.open());
    await site.look(afresh());
    await site.rotate(afresh(), 'my first');
    for (const _ of upTo(4)) await site.bet(afresh(), { game });
    const { hash } = site.pair;
    await site.rotate(afresh(), 'my second');
    await site.reveal(afresh());
    const audit = (await browser.audits()).find(({ commitment }) => commitment === hash);
    expect(audit).toMatchObject({ verdict: 'verified', rounds: { matched: 4 } });
    expect([...browser.accusations, ...browser.alerts]).toEqual([]);
  });

  it('is held to the terms of a page’s first request', async () => {
    const [stake, { browser, page }] = [stakeNamed('terms'), open()];
    await stake.look(sender(stake, page));
    const send = sender(stake, browser.open());
    await stake.bet((path, body) => send(path, { ...body, minesCount: 1 }), { game: 'mines' });
    await stake.rotate(send, 'another');
    await stake.reveal(send);
    expect((await browser.audits())[0].findings).toContainEqual(expect.objectContaining({ code: 'terms-changed' }));
  });
});
