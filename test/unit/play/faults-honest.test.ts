// Honest ways of working that look like cheating, each beside a cheat that must still be caught there.
import { expect, test } from 'vitest';
import { Browser } from '../../harness/background';
import { draw, roll } from '../../sites/arithmetic';
import { upTo } from '../../sites/random';
import { game } from './games';
import { flagged, is, noPass, notAccused, twins } from './twins';
import { otherPocket, seedsOf, Wheel } from './wheel';

const DIFFERS = is('mismatch', 'outcome-mismatch');
const third = (rigged) => (reply, at) => (rigged && at === 2 ? otherPocket(reply) : reply);
const catalogued = () => Object.assign(new Wheel(), { opens: '/api/config' });

for (const [how, tab] of [
  ['a reload', 1],
  ['a second tab', 2],
]) {
  twins(`the game id is a catalogue number, and ${how} gets a new hash`, { rigged: DIFFERS }, (rigged) => {
    const wheel = catalogued().commit({ gameId: 1042 });
    wheel.page = wheel.browser.open(tab);
    return wheel.begin({ gameId: 1042 }).bets(4, third(rigged)).reveal();
  });
  twins(
    `the game id is a catalogue number, and ${how} gets a new hash after some bets`,
    { rigged: DIFFERS },
    (rigged) => {
      const wheel = catalogued().begin({ gameId: 1042 }).bets(2);
      wheel.page = wheel.browser.open(tab);
      return wheel.begin({ gameId: 1042 }).bets(4, third(rigged)).reveal();
    },
  );
}

for (const [when, atEnd] of [
  ['after it', false],
  ['when the match ends', true],
])
  twins(
    `each hand of a match has its own hash, and its seed comes ${when}`,
    { rigged: DIFFERS, honest: notAccused },
    (rigged) => {
      const browser = new Browser();
      const page = browser.open();
      const [matchId, hands] = ['match-81', upTo(3).map((name) => game(name))];
      const reveal = ({ hash, seed }) => page.push({ type: 'hand-over', matchId, commitment: hash, serverSeed: seed });
      for (const [at, hand] of hands.entries()) {
        page.push({ type: 'next-hand', matchId, commitment: hand.hash });
        page.http(
          '/api/client-seed',
          { matchId, clientSeed: hand.clientSeed },
          { matchId, clientSeed: hand.clientSeed },
        );
        const deck = hand.deck(0);
        if (rigged && at === 2) [deck[3], deck[40]] = [deck[40], deck[3]];
        page.http('/api/deal', { matchId }, { matchId, nonce: 0, deck });
        if (!atEnd) reveal(hand);
      }
      if (atEnd) for (const hand of hands) reveal(hand);
      return browser;
    },
  );

twins(
  'the client seed is changed on another device, which the honest site says before the next bet',
  { rigged: is('mismatch'), honest: notAccused },
  (rigged) => {
    const wheel = new Wheel().begin().bets(3);
    const clientSeed = 'typed-on-the-phone';
    wheel.seeds.client = clientSeed;
    if (!rigged) wheel.page.push({ type: 'seeds', serverSeedHash: wheel.seeds.hash, clientSeed });
    return wheel.bets(3).reveal({ clientSeed });
  },
);

for (const clientSeed of ['none', 'null', 'N/A', '???', '...'])
  twins(`the player’s client seed is ${clientSeed}`, { rigged: noPass, honest: notAccused }, (rigged) => {
    const wheel = new Wheel().commit({ clientSeed: 'chosen-by-the-site' });
    wheel.seeds.client = clientSeed;
    wheel.page.http('/api/client-seed', { clientSeed }, { clientSeed });
    return wheel.bets(4, third(rigged)).reveal({ clientSeed });
  });

for (const [when, named] of [
  ['never names it', false],
  ['names it only in the reveal', true],
])
  twins(
    `the server trims the client seed’s trailing space and ${when}`,
    { rigged: noPass, honest: notAccused },
    (rigged) => {
      const wheel = new Wheel().commit();
      const { client } = wheel.seeds;
      wheel.page.http('/api/client-seed', { clientSeed: `${client} ` }, { ok: true });
      return wheel.bets(12, third(rigged)).reveal(named ? { clientSeed: client } : {});
    },
  );

const ANSWERS = {
  'two chips on one spin have two bet ids and one nonce'(wheel, reply) {
    const bets = ['red', 'odd'].map((on) => ({ betId: `${on}-${reply.nonce}`, on, ...reply }));
    wheel.page.http('/api/bet', { chips: [{ on: 'red' }, { on: 'odd' }] }, { bets });
  },
  'two chips on one spin are placed and settled one by one'(wheel, reply) {
    const ids = ['red', 'odd'].map((on) => `${on}-${reply.nonce}`);
    for (const betId of ids) wheel.page.http('/api/chip', { on: betId.slice(0, 3) }, { betId, accepted: true });
    wheel.page.send({ type: 'spin' });
    for (const betId of ids) wheel.page.push({ type: 'settled', betId, ...reply });
  },
  'an acknowledgement echoes the number that was backed'(wheel, reply) {
    const { serverSeedHash, nonce } = reply;
    wheel.page.http('/api/bet', { amount: 1, number: 17 }, { accepted: true, serverSeedHash, nonce, number: 17 });
    wheel.page.push({ type: 'spin', ...reply });
  },
  'the result is the winnings': (wheel, reply) => wheel.bet({ result: reply.pocket % 2 ? 2 : 0, ...reply }),
  'the result is the winnings, and the pocket has an unusual name': (wheel, { pocket, ...reply }) =>
    wheel.bet({ ...reply, result: pocket % 2 ? 2 : 0, ball: pocket }),
  'the reply’s nonce is the count after the bet': (wheel, reply) => wheel.bet({ ...reply, nonce: reply.nonce + 1 }),
};
for (const [name, answer] of Object.entries(ANSWERS))
  twins(name, { rigged: noPass, honest: notAccused }, (rigged) => {
    const wheel = new Wheel().begin();
    for (const at of upTo(14)) answer(wheel, wheel.spin(rigged && at === 5));
    return wheel.reveal();
  });

/** A wheel that names no rule, played until its rule is settled. */
function settledWheel(extra = {}) {
  const wheel = new Wheel({});
  for (const _ of upTo(2)) wheel.begin(extra).bets(14).reveal();
  return wheel;
}

twins('a die is thrown on the seed pair of a settled wheel', { rigged: flagged, honest: notAccused }, (rigged) => {
  const wheel = settledWheel().begin().bets(6, third(rigged));
  for (const _ of upTo(3)) {
    const { serverSeedHash, nonce } = wheel.spin();
    wheel.page.http('/api/die', { amount: 1 }, { serverSeedHash, nonce, result: draw(wheel.seeds, nonce, 6) + 1 });
  }
  return wheel.bets(2).reveal();
});

twins(
  'a settled wheel changes its rule, which the honest site announces before play',
  { rigged: flagged, honest: notAccused },
  (rigged) => {
    const wheel = settledWheel({ algorithm: 'hmac-sha256-v1' }).begin({ algorithm: `hmac-sha256-v${rigged ? 1 : 2}` });
    return wheel.bets(6, (reply) => ({ ...reply, pocket: roll(wheel.seeds, reply.nonce, 37) })).reveal();
  },
);

twins('the dice are Stake’s over 10,000, two bets to a pair', { rigged: noPass, honest: notAccused }, (rigged) => {
  const browser = new Browser('https://dice.test');
  const page = browser.open();
  const shown = ({ client, hash }) => ({ clientSeed: client, serverSeedHash: hash, nonce: 0 });
  // The worst luck: the first pairs' rolls all agree with Stake's rule, and no later pair's do.
  const agrees = (seeds) => [0, 1].every((nonce) => roll(seeds, nonce, 10_000) === roll(seeds, nonce));
  const all = upTo(100).map((at) => ({ ...seedsOf(`dice ${at}`), client: 'my-own-client-seed' }));
  const pairs = [...all.filter(agrees).slice(0, 5), ...all.filter((seeds) => !agrees(seeds)).slice(0, 5)];
  page.http('/fair/seed', undefined, shown(pairs[0]));
  for (const [at, seeds] of pairs.slice(0, -1).entries()) {
    for (const nonce of [0, 1]) {
      const result = (roll(seeds, nonce, 10_000) + (rigged && at === 8 && nonce ? 3700 : 0)) % 10_000;
      const bet = { betAmount: 1, target: 5050, direction: 'over' };
      page.http('/games/dice', bet, { ...bet, result, resultValue: result / 100, rollId: `R${at}${nonce}` });
    }
    const revealed = { ...shown(seeds), serverSeed: seeds.seed, nonce: 2 };
    page.http('/fair/rotate', {}, { revealed, current: shown(pairs[at + 1]) });
  }
  return browser;
});

twins(
  'a rotation does not give the promised hash, since on the honest site another device has just rotated',
  {
    async rigged(browser) {
      await browser.audits();
      expect(browser.accusations).toContainEqual(expect.objectContaining({ code: 'commitment-changed' }));
    },
    honest: notAccused,
  },
  (rigged) => {
    const wheel = new Wheel();
    const [promised, later, last] = ['promised', 'later', 'last'].map(seedsOf);
    wheel.begin({ nextServerSeedHash: promised.hash }).bets(3);
    wheel.browser.wait(20_000);
    // Only the cheat says which pair it retired. Without that, the two cannot be told apart.
    const previous = rigged ? { serverSeed: wheel.seeds.seed, serverSeedHash: wheel.seeds.hash } : undefined;
    const reply = { previous, serverSeedHash: later.hash, nextServerSeedHash: last.hash, clientSeed: later.client };
    wheel.page.http('/api/rotate', { clientSeed: later.client }, reply);
    return wheel.browser;
  },
);

test('a spin that agrees by luck does not prove a client seed that was carried over', async () => {
  const wheel = new Wheel();
  wheel.begin().bets(4).reveal();
  const carried = wheel.seeds.client;
  wheel.commit();
  wheel.page.http('/api/zq', { k1: wheel.seeds.client }, {});
  const lucky = upTo(500).find(
    (nonce) => draw(wheel.seeds, nonce, 37) === draw({ ...wheel.seeds, client: carried }, nonce, 37),
  );
  const browser = wheel.bets(lucky + 3).reveal();
  expect((await browser.audits()).at(-1).verdict).not.toBe('mismatch');
  expect(browser.accusations).toEqual([]);
});
