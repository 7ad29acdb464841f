import { createHmac } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { OPERATOR_PROFILES } from '../../../core/read/operators';
import { Browser } from '../../harness/background';
import { sha256, upTo } from '../../operators/rules';
import { Stake } from '../../operators/stake';

const GRAPHQL = '/_api/graphql';

async function visit(site) {
  const browser = new Browser('https://mirror.test', OPERATOR_PROFILES);
  const page = browser.open();
  const send = async (path, body) => {
    const reply = site.answer(path, body);
    page.http(path, body, reply);
    return reply;
  };
  const bets = async (count, game?) => {
    for (const _ of upTo(count)) await site.bet(send, { game });
  };
  const retire = async () => {
    const { hash } = site.pair;
    await site.rotate(send, `my own seed ${site.retired.length}`);
    await site.reveal(send);
    return (await browser.audits()).find(({ commitment }) => commitment === hash);
  };
  await site.look(send);
  return { browser, page, bets, retire };
}

describe('Stake', () => {
  const countingFrom = (value) => Object.defineProperty(new Stake(`from ${value}`), 'firstNonce', { value });

  it.each([
    [1, ['verified', 'verified']],
    [0, ['reproduced', 'verified']],
  ])('with pairs that start at nonce %i gives %j', async (first, expected) => {
    const { browser, bets, retire } = await visit(countingFrom(first));
    for (const verdict of expected) {
      await bets(6);
      expect(await retire()).toMatchObject({ verdict, rounds: { matched: 6 } });
    }
    expect([...browser.accusations, ...browser.alerts]).toEqual([]);
  });

  it('finds a rigged first bet in the first pair', async () => {
    const stake = countingFrom(1);
    const { bets, retire } = await visit(stake);
    stake.cheats.add('outcome');
    await bets(6);
    expect((await retire()).findings[0]).toMatchObject({ level: 'mismatch', code: 'outcome-mismatch', round: 0 });
  });

  it('keeps a slot’s pair, and the rotation of it, away from the pair of the other games', async () => {
    const { browser, page, bets, retire } = await visit(new Stake('slots'));
    const slot = (name) => ({
      clientSeed: `slot seed ${name}`,
      nonce: 0,
      serverSeedHash: sha256(name),
      serverSeedNext: sha256(`after ${name}`),
    });
    await bets(4);
    page.http(GRAPHQL, { query: 'query { userGameFair { nonce } }' }, { data: { userGameFair: slot('one') } });
    const variables = { clientSeed: 'slot seed two', gameId: 'slot-17' };
    page.http(
      GRAPHQL,
      { query: 'mutation { rotateSeed { nonce } }', variables },
      { data: { rotateSeed: slot('two') } },
    );
    await bets(4);
    expect((await retire()).rounds).toMatchObject({ matched: 8, mismatched: 0 });
    expect(browser.alerts).toEqual([]);
    expect(await browser.dump()).not.toContain('slot seed');
  });

  it('checks blackjack to the end, busts included', async () => {
    const stake = new Stake('busts');
    const { bets, retire } = await visit(stake);
    await bets(30, 'blackjack');
    expect(stake.bets.some(({ state }) => state.dealer[0].cards.length === 1)).toBe(true);
    expect(await retire()).toMatchObject({ verdict: 'reproduced', rounds: { matched: 30 } });
  });
});

it.each(['primediceRoll', 'diceRoll'])(
  'leaves to the general reader a site at Stake’s address with %s',
  async (key) => {
    async function play(profiles) {
      const browser = new Browser('https://dice.test', profiles);
      const page = browser.open();
      const ask = (query, variables, data) => page.http(GRAPHQL, { query, variables }, { data });
      const [seed, clientSeed] = [sha256('another house'), { seed: 'client-of-mine' }];
      const serverSeed = { seedHash: sha256(seed), seed: null, nonce: 0 };
      ask('query { user { id } }', {}, { user: { activeServerSeed: serverSeed, activeClientSeed: clientSeed } });
      const bets = upTo(6).map((nonce) => {
        const digest = createHmac('sha512', seed).update(`${clientSeed.seed}-${nonce}`).digest();
        return {
          id: `b${nonce}`,
          nonce,
          state: { result: (digest.readUInt16BE() % 10000) / 100 },
          serverSeed,
          clientSeed,
        };
      });
      for (const bet of bets) ask(`mutation { ${key} { id } }`, { amount: 1 }, { [key]: bet });
      const next = {
        rotateServerSeed: { seed: null, seedHash: sha256('next') },
        changeClientSeed: { seed: 'fresh-1' },
      };
      ask('mutation RotateSeed { rotateServerSeed { seed } }', { seed: 'fresh-1' }, next);
      ask('query { bet { id } }', { id: 'b5' }, { bet: { ...bets[5], serverSeed: { ...serverSeed, seed } } });
      return browser.series();
    }
    const series = await play(OPERATOR_PROFILES);
    expect(series[0].events.some(({ kind }) => kind === 'round')).toBe(true);
    expect(series).toEqual(await play([]));
  },
);
