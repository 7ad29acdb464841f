import { OPERATOR_PROFILES } from '../../../core/read/operators';
import { Browser } from '../../harness/background';
import { scaled, sha256, stream, takeOut, upTo } from '../../operators/rules';
import { Stake } from '../../operators/stake';
import { is, noPass, twins } from './twins';

/** Plays one seed pair, from a rotation to its reveal, after an honest one that settles the first nonce. */
async function playPair(play) {
  const browser = new Browser('https://stake.test', OPERATOR_PROFILES);
  const [page, stake] = [browser.open(), new Stake('faults')];
  const send = async (path, body) => {
    const reply = stake.answer(path, body);
    page.http(path, body, reply);
    return reply;
  };
  await stake.look(send);
  await stake.rotate(send, 'a-seed-to-begin-with');
  for (const _ of upTo(8)) await stake.bet(send);
  await stake.rotate(send, 'my-first-fresh-seed');
  await stake.reveal(send);
  await play({ page, stake, send });
  await stake.rotate(send, 'my-second-fresh-seed');
  await stake.reveal(send);
  return browser;
}

twins('one mine is asked for, and the last reply has twenty', { rigged: noPass }, (rigged) =>
  playPair(({ page, stake }) => {
    const bet = stake.newBet();
    const told = (active, state) => ({ id: `bet-${bet.id}`, active, game: 'mines', state });
    const minesCount = rigged ? 20 : 1;
    const mines = takeOut(stream(bet), upTo(25), minesCount);
    const opening = told(true, { minesCount: 1, mines: null });
    page.http('/_api/casino/mines/bet', { amount: 1, minesCount: 1 }, { minesBet: opening });
    page.http('/_api/casino/mines/next', { fields: [mines.at(-1)] }, { minesNext: told(false, { minesCount, mines }) });
  }),
);

twins('a dice bet is answered as a roulette bet', { rigged: noPass }, (rigged) =>
  playPair(async ({ page, stake, send }) => {
    await stake.bet(send);
    if (!rigged) return stake.bet(send);
    const bet = stake.newBet();
    const rouletteBet = {
      id: `bet-${bet.id}`,
      active: false,
      game: 'roulette',
      state: { result: scaled(stream(bet), 37) },
    };
    page.http('/_api/casino/dice/roll', { amount: 1, target: 50.5, condition: 'above' }, { rouletteBet });
  }),
);

twins(
  'a slot’s own seeds arrive between dice bets, and a later bet is rigged',
  { rigged: is('mismatch', 'outcome-mismatch') },
  (rigged) =>
    playPair(async ({ page, stake, send }) => {
      for (const _ of upTo(3)) await stake.bet(send);
      const userGameFair = {
        clientSeed: 'the-slots-client-seed',
        serverSeedHash: sha256('the slot’s seed'),
        serverSeedNext: sha256('the slot’s next seed'),
        nonce: 0,
      };
      const query =
        'query UserGameFair($gameId: String!) { userGameFair(gameId: $gameId) { clientSeed serverSeedHash } }';
      page.http('/_api/graphql', { query, variables: { gameId: 'slot-17' } }, { data: { userGameFair } });
      for (const at of upTo(3)) {
        if (rigged && at === 1) stake.cheats.add('outcome');
        await stake.bet(send);
      }
    }),
);
