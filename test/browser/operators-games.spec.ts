import { expect, test } from '../harness';
import { BcGame } from '../operators/bcgame';
import { Duel } from '../operators/duel';
import { HouseBets } from '../operators/housebets';
import { Liqd } from '../operators/liqd';
import { bcGameRecord, stakeCrashRecord } from '../operators/records';
import { sha256 } from '../operators/rules';
import { Stake } from '../operators/stake';
import { Visit } from '../operators/visit';

const STAKE_GAMES = 'dice limbo roulette wheel plinko keno diamonds dragonTower mines hilo'.split(' ');

test('Stake: every game on one pair, with the socket repeating each bet among strangers’', async ({ extension }) => {
  const visit = await Visit.begin(extension, new Stake('every game'));
  const push = await visit.openSocket('/_api/websockets');
  for (const game of STAKE_GAMES) {
    await visit.bets(1, { game });
    await push(visit.site.feed());
  }
  for (const game of ['videoPoker', 'baccarat', 'blackjack']) await visit.bets(4, { game });
  await visit.expectVerdict(await visit.retire(), 'reproduced', { matched: STAKE_GAMES.length + 12 });
  await visit.expectNothingPrivate();
});

test('Stake: a game without a scheme uses up its nonce, and leaves the pair incomplete', async ({ extension }) => {
  const visit = await Visit.begin(extension, new Stake('unknown game'));
  for (const game of ['dice', 'chicken', 'dice']) await visit.bets(3, { game });
  const { findings } = await visit.expectVerdict(await visit.retire(), 'incomplete', { matched: 6 });
  expect(findings.filter(({ level }) => level === 'incomplete')).toMatchObject([{ code: 'scheme-unknown', count: 3 }]);
});

for (const [Site, game] of [
  [Stake, 'mines'],
  [Duel, 'blackjack'],
  [Duel, 'video-poker'],
  [Liqd, 'blackjack'],
]) {
  test(`${Site.name}: ${game} begun before its hash was seen here is not witnessed`, async ({ extension }) => {
    const visit = await Visit.begin(extension, new Site(`${Site.name} resumes ${game}`));
    await visit.learn();
    for (const seed of ['from my phone', 'and again']) await visit.site.rotate(visit.elsewhere, seed);
    let send = visit.elsewhere;
    const betweenMoves = async () => {
      send = visit.here;
      await visit.reload();
      await visit.site.look(send);
    };
    await visit.site.bet((path, body) => send(path, body), { game, betweenMoves });
    expect(send).toBe(visit.here);
    await visit.bets(4);
    await visit.expectVerdict(await visit.retire(), 'reproduced', { matched: 5 });
  });
}

for (const Site of [Duel, Liqd]) {
  test(`${Site.name}: sixty hands of blackjack, with splits among them`, async ({ extension }) => {
    const visit = await Visit.begin(extension, new Site(`${Site.name} at length`));
    await visit.bets(60);
    expect(visit.site.bets.some(({ game }) => game.hands.length === 2)).toBe(true);
    await visit.expectVerdict(await visit.retire(), 'verified', { matched: 60 });
  });

  test(`${Site.name}: an altered card is still caught after a reload in mid-hand`, async ({ extension }) => {
    const visit = await Visit.begin(extension, new Site(`${Site.name} reloaded`));
    await visit.bets(2);
    visit.site.cheats.add('outcome');
    await visit.bets(1, { betweenMoves: () => visit.reload() });
    await visit.bets(2);
    await visit.expectVerdict(await visit.retire(), 'mismatch', { code: 'outcome-mismatch', matched: 4 });
  });
}

test('Duel: video poker is counted among games that have a nonce, and waits for a past bet', async ({ extension }) => {
  const visit = await Visit.begin(extension, new Duel('video poker'));
  for (const game of ['video-poker', 'blackjack', 'video-poker', 'dice']) await visit.bets(2, { game });
  const { pair } = visit.site;
  await visit.site.rotate(visit.here, 'my own seed');
  await visit.expectVerdict(pair, 'waiting', { code: 'never-revealed' });
  const popup = await extension.openPopup(visit.page);
  await expect(popup.getByText(/past bet/i).first()).toBeVisible();
  await extension.closePopup();
  await visit.site.reveal(visit.here);
  await visit.expectVerdict(pair, 'verified', { matched: 8 });

  await visit.bets(2, { game: 'video-poker' });
  visit.site.cheats.add('outcome');
  await visit.bets(3, { game: 'video-poker' });
  await visit.expectVerdict(await visit.retire(), 'mismatch', { code: 'outcome-mismatch', matched: 4 });
});

test('HouseBets: each game has a pair of its own', async ({ extension }) => {
  const games = ['baccarat', 'keno2', 'limbo'].map((game) => new HouseBets('three games', game));
  const answer = (path, body) =>
    games.find(({ game }) => path.includes(game) || body?.gameType === game).answer(path, body);
  const visit = await Visit.begin(extension, { answer });
  for (const game of games) await game.look(visit.here);
  for (const game of [...games, ...games]) await game.bet(visit.here);
  for (const game of games) {
    const { pair } = game;
    await game.rotate(visit.here, `my seed for ${game.game}`);
    await visit.expectVerdict(pair, 'verified', { matched: 2 });
  }
  expect(await visit.mismatches()).toEqual([]);
});

test('BC.Game: a bet’s record is reproduced, or a mismatch', async ({ extension }) => {
  const answer = (path) => bcGameRecord(sha256(path), 4, { rigged: path === '/rigged' });
  const visit = await Visit.begin(extension, { answer });
  await visit.here('/honest');
  await visit.expectVerdict({ hash: sha256(sha256('/honest')) }, 'reproduced', { matched: 1, code: 'scheme-biased' });
  await visit.here('/rigged');
  await visit.expectVerdict({ hash: sha256(sha256('/rigged')) }, 'mismatch', { code: 'outcome-mismatch' });
  await visit.expectNothingPrivate();
});

test('Stake: a round of crash is recomputed, and is no pass while its chain is unwalked', async ({ extension }) => {
  const visit = await Visit.begin(extension, { answer: () => stakeCrashRecord(sha256('a link'), 'a salt') });
  await visit.here('/_api/graphql', { query: 'query { crashGame { crashpoint } }' });
  await visit.expectVerdict({ hash: undefined }, 'incomplete', { code: 'no-commitment', matched: 1 });
});

test('BC.Game: hands played over its binary socket are verified, or a mismatch', async ({ extension }) => {
  const site = new BcGame('in a browser');
  const visit = await Visit.begin(extension, { answer: () => site.record(site.bets.at(-1)) });
  const url = `${visit.origin.replace('http', 'ws')}/socket.io/`;
  let replies = [];
  await visit.page.routeWebSocket(url, (socket) =>
    socket.onMessage(() => {
      for (const [, bytes] of replies) socket.send(Buffer.from(bytes));
    }),
  );
  await visit.reload();
  await visit.page.evaluate(async (url) => {
    window.socket = Object.assign(new WebSocket(url), { binaryType: 'arraybuffer' });
    await new Promise((open) => socket.addEventListener('open', open));
  }, url);
  const ask = (request) =>
    new Promise((answered) => {
      socket.onmessage = ({ data }) => new Uint8Array(data)[1] === 131 && answered();
      socket.send(Uint8Array.from(request));
    });
  async function play(frames) {
    for (let at = 0; at < frames.length; at += 3) {
      replies = frames.slice(at + 1, at + 3);
      await visit.page.evaluate(ask, [...frames[at][1]]);
    }
  }

  await play(site.look());
  for (const verdict of ['verified', 'mismatch']) {
    const { pair } = site;
    await play(site.bet());
    if (verdict === 'mismatch') site.cheats.add('outcome');
    await play([...site.bet(), ...site.rotate(`my seed after ${verdict}`)]);
    await visit.here('/api/bet-log');
    await visit.expectVerdict(pair, verdict, { operator: 'bcgame', matched: verdict === 'verified' ? 2 : 1 });
  }
  await visit.expectNothingPrivate();
});
