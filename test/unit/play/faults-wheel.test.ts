// Rigged games of one number, each beside the same game played honestly.
import { draw, roll } from '../../sites/arithmetic';
import { upTo } from '../../sites/random';
import { flagged, is, noPass, notVerified, passed, twins } from './twins';
import { otherPocket, seedsOf, Wheel } from './wheel';

const DIFFERS = is('mismatch', 'outcome-mismatch');

const SECOND_TELLINGS = {
  'the reply is honest and the screen shows another pocket'(wheel, reply, other) {
    wheel.bet(reply).page.show({ rounds: [{ outcome: other }] });
  },
  'an honest result comes beside another pocket': (wheel, reply, other) =>
    wheel.bet({ ...reply, result: reply.pocket, pocket: other }),
  'an honest pocket comes beside another result': (wheel, reply, other) => wheel.bet({ ...reply, result: other }),
};
for (const [name, tell] of Object.entries(SECOND_TELLINGS))
  for (const [when, honestGames, check] of [
    ['in a first game', 0, noPass],
    ['after honest games', 2, DIFFERS],
  ])
    twins(`${name}, ${when}`, { rigged: check }, (rigged) => {
      const wheel = new Wheel();
      for (const game of upTo(honestGames + 1)) {
        wheel.begin();
        for (const at of upTo(game < honestGames ? 12 : 4)) {
          const reply = wheel.spin();
          tell(wheel, reply, (rigged && game === honestGames && at === 2 ? otherPocket(reply) : reply).pocket);
        }
        wheel.reveal();
      }
      return wheel.browser;
    });

twins('each reply names the number of outcomes that gives pocket 0', { rigged: noPass }, (rigged) => {
  const wheel = new Wheel().begin();
  const zero = (reply) => {
    const outcomes = upTo(38).findLast((range) => draw(wheel.seeds, reply.nonce, range) === 0);
    return { ...reply, outcomes, pocket: 0 };
  };
  return wheel.bets(6, rigged ? zero : undefined).reveal();
});

for (const [what, hide] of [
  ['the pocket "00"', (reply) => ({ ...reply, pocket: '00' })],
  ['the pocket "black 17"', (reply) => ({ ...reply, pocket: 'black 17' })],
  ['another result under "feed"', (reply) => ({ feed: otherPocket(reply) })],
])
  for (const [which, places] of [
    ['some bets get', [1, 3]],
    ['the last bet gets', [5]],
  ])
    twins(`${which} ${what}`, { rigged: noPass }, (rigged) =>
      new Wheel()
        .begin()
        .bets(6, (reply, at) => (rigged && places.includes(at) ? hide(reply) : reply))
        .reveal(),
    );

for (const [how, path, hasIds] of [
  ['with the bet id repeated', '/api/bet', true],
  ['at a path that does not say bet', '/api/play', false],
])
  twins(`four bets in a row get one nonce, ${how}`, { rigged: noPass }, (rigged) => {
    const wheel = new Wheel().begin();
    for (const nonce of rigged ? [0, 1, 1, 1, 1, 2] : upTo(6))
      wheel.bet({ ...(hasIds && { betId: `bet-${nonce}` }), ...wheel.spin(false, nonce) }, path);
    return wheel.reveal();
  });

twins(
  'two rules are settled under two names, and the name comes only with the result',
  { rigged: notVerified },
  (rigged) => {
    const wheel = new Wheel({});
    const RULES = { roulette: (nonce) => draw(wheel.seeds, nonce, 37), wheel: (nonce) => roll(wheel.seeds, nonce, 37) };
    for (const game of ['roulette', 'wheel', 'roulette', 'wheel', 'roulette']) {
      wheel.begin(rigged ? {} : { game });
      wheel.bets(14, (reply) => ({ ...reply, game, pocket: RULES[game](reply.nonce) })).reveal();
    }
    return wheel.browser;
  },
);

twins('each seed’s one bet has nonce 0 or 1, as the site likes', { rigged: notVerified }, (rigged) => {
  const wheel = new Wheel();
  for (const nonce of [0, 1, 1, 0, 0, 1, 0, 0, 1, 0, 1, 1])
    wheel
      .begin()
      .bet(wheel.spin(false, rigged ? nonce : 0))
      .reveal();
  return wheel.browser;
});

for (const [when, games, honest] of [
  ['in a first game', 1, is('reproduced')],
  ['in every game', 3, is('verified')],
])
  twins(`one round in twenty is rigged ${when}, with no rule announced`, { rigged: DIFFERS, honest }, (rigged) => {
    const wheel = new Wheel({});
    for (const _ of upTo(games))
      wheel
        .begin()
        .bets(40, (reply, at) => (rigged && at % 20 === 7 ? otherPocket(reply) : reply))
        .reveal();
    return wheel.browser;
  });

twins('the game takes a new name for the series that is rigged', { rigged: DIFFERS, honest: passed }, (rigged) => {
  const wheel = new Wheel({});
  for (const _ of upTo(2)) wheel.begin({ game: 'roulette' }).bets(20).reveal();
  return wheel
    .begin({ game: 'roulette-royale' })
    .bets(20, (reply, at) => (rigged && at === 7 ? otherPocket(reply) : reply))
    .reveal();
});

twins(
  'a rotation returns another seed with its own hash, and that seed gives the rounds',
  { rigged: flagged },
  (rigged) => {
    const wheel = new Wheel().begin();
    const { client } = wheel.seeds;
    if (rigged) wheel.seeds = { ...seedsOf('swapped'), client };
    wheel.bets(12, ({ serverSeedHash: _, ...reply }) => reply);
    const previous = { serverSeed: wheel.seeds.seed, serverSeedHash: wheel.seeds.hash, clientSeed: client };
    const next = seedsOf('next');
    const reply = { previous, serverSeedHash: next.hash, clientSeed: next.client, nonce: 0 };
    wheel.page.http('/api/rotate', { clientSeed: next.client }, reply);
    return wheel.browser;
  },
);
