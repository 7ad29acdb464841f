import { describe, expect, it } from 'vitest';
import { audit } from '../../../core/examine';
import { readInput } from '../../../core/exports/read';
import { OPERATOR_PROFILES } from '../../../core/read/operators';
import { Browser } from '../../harness/background';
import { asObject, BY_RANK, scaled, sha256, stream, takeOut, upTo } from '../../operators/rules';
import { Stake } from '../../operators/stake';
import { verify } from '../files/samples';

const stakeNamed = (name) => Object.defineProperty(new Stake(name), 'firstNonce', { value: 1 });

/** Plays one game between dice rolls. `change` edits the state in each of that game's replies. */
async function play(game, change, meanwhile?) {
  const [stake, browser] = [stakeNamed('tellings'), new Browser('https://mirror.test', OPERATOR_PROFILES)];
  const page = browser.open();
  const send = async (path, body) => {
    const reply = structuredClone(stake.answer(path, body));
    const [bet] = Object.values(reply);
    if (bet.game === game) change(bet.state, bet);
    page.http(path, body, reply);
    return reply;
  };
  await stake.look(send);
  for (const each of ['dice', 'dice', game, 'dice', 'dice']) await stake.bet(send, { game: each });
  meanwhile?.(page);
  await stake.rotate(send, 'another');
  await stake.reveal(send);
  return (await browser.audits())[0];
}

const safeTile = (mines) => upTo(25).find((tile) => !mines.includes(tile));
const lostOn = (...tiles) => tiles.map((field) => ({ field, payoutMultiplier: 0 }));

describe('in play', () => {
  it.each([
    ['a mine', 'verified', (mines) => lostOn(mines[1])],
    ['a mine and a safe tile at once', 'verified', (mines) => lostOn(mines[1], safeTile(mines))],
    ['a safe tile', 'mismatch', (mines) => lostOn(safeTile(mines))],
  ])('a game of mines that is lost on %s is %s', async (_, verdict, rounds) => {
    const change = (state) => state.mines && Object.assign(state, { rounds: rounds(state.mines) });
    expect((await play('mines', change)).verdict).toBe(verdict);
  });

  it.each([
    ['as it fell', 'verified', () => {}],
    ['reversed', 'mismatch', ({ path }) => path.reverse()],
    ['too long', 'mismatch', ({ path }) => path.push('L')],
    ['too short', 'incomplete', ({ path }) => path.pop()],
  ])('a plinko path that is %s is %s', async (_, verdict, change) => {
    expect((await play('plinko', change)).verdict).toBe(verdict);
  });

  it('a hand of video poker that is shown otherwise than it is later said to have been dealt is an alert', async () => {
    const { findings } = await play('videoPoker', (state, { active }) => {
      if (active)
        state.playerHand = state.playerHand.with(4, state.playerHand[4].rank === '2' ? asObject('3C') : asObject('2C'));
    });
    expect(findings[0]).toMatchObject({ code: 'scheme-unknown', reason: 'second-field', alert: true, round: 2 });
  });

  const errors = [{ errorType: 'insufficientBalance' }];
  it.each([
    [{ errors }, 'bet-refused'],
    [{ errors, data: null }, 'bet-refused'],
    [{ errors, data: { diceRoll: null } }, 'bet-refused'],
    [{ errors, data: { diceRoll: { ticket: 1 } } }, 'round-unanswered'],
    [{ errors: [] }, 'round-unanswered'],
  ])('a bet that is answered with %j gives %s', async (reply, code) => {
    const bet = (page) => page.http('/_api/casino/dice/roll', { amount: 1 }, reply);
    expect((await play('keno', () => {}, bet)).findings.map((finding) => finding.code)).toContain(code);
  });
});

describe('in the archive', () => {
  const seed = sha256('archived');
  const STATES = {
    dice: (words) => ({ stateDice: { result: scaled(words, 10001) / 100 } }),
    mines: (words) => ({ stateMines: { minesCount: 3, _mines: takeOut(words, upTo(25), 3) } }),
    hilo: (words) => ({ stateHilo: { rounds: upTo(3).map(() => ({ card: scaled(words, BY_RANK.length) })) } }),
  };
  function betOf(gameName, nonce, clientSeed = 'mine') {
    const state = STATES[gameName](stream({ seed, clientSeed, nonce }));
    return { type: 'casino', gameName, nonce, clientSeed, serverSeed: seed, serverSeedHash: sha256(seed), ...state };
  }
  const dayOf = (game) => upTo(8).map((index) => betOf(game, index + 1));
  const auditOf = (bets) => audit(readInput(JSON.stringify(bets.map((data) => ({ data })))).series[0]);

  it.each([
    ['lost on a mine', 'reproduced', (mines) => ({ rounds: lostOn(mines[0]), mines: mines.toReversed() })],
    ['lost on a safe tile', 'mismatch', (mines) => ({ rounds: lostOn(safeTile(mines)) })],
    ['shown with another mine', 'mismatch', (mines) => ({ mines: mines.with(0, safeTile(mines)) })],
  ])('a game of mines that is %s is %s', (_, verdict, told) => {
    const bets = dayOf('mines');
    Object.assign(bets[3].stateMines, told(bets[3].stateMines._mines));
    expect(auditOf(bets).verdict).toBe(verdict);
  });

  it.each([0, 3])('bet %i under a client seed of its own does not pass', (index) => {
    const { verdict, findings } = auditOf(dayOf('dice').with(index, betOf('dice', index + 1, 'house')));
    expect([verdict, findings[0]]).toMatchObject(['incomplete', { code: 'client-seed-changed', alert: true }]);
  });

  it('a game of hilo without its second card is an alert, and one that stopped early is none', () => {
    const withoutCard = (place) => {
      const bets = dayOf('hilo');
      bets[3].stateHilo.rounds.splice(place, 1);
      return auditOf(bets).findings.filter(({ alert }) => alert);
    };
    expect(withoutCard(1)).toMatchObject([{ code: 'scheme-unknown', round: 3 }]);
    expect(withoutCard(2)).toEqual([]);
  });

  it('a day without bets is passed over, and an empty file is not', async () => {
    const day = JSON.stringify(dayOf('dice'));
    expect((await verify([day, '[ ]\n'])).problems).toEqual([]);
    expect((await verify([day, ''])).problems).toMatchObject([{ code: 'empty' }]);
  });
});
