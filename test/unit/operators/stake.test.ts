import { describe, expect, it } from 'vitest';
import { A, B, C, openDocument } from './document';

const GRAPHQL = '/_api/graphql';
const user = {
  activeClientSeed: { seed: ' abc' },
  activeServerSeed: { id: 'S1', nonce: 41, seedHash: A, nextSeedHash: B },
};
const pair = { gameId: 'S1', commitment: A, nextCommitment: B, counter: 41, clientSeed: ' abc' };
const card = (rank, suit) => ({ rank, suit });
const roundOf = (key, state, { active = false, request = {} } = {}) =>
  openDocument().exchange('/_api/casino/game/bet', request, { [key]: { id: 'B1', active, state } }).round;

describe('seed pairs', () => {
  it('keeps the previous seed apart from the active hash', () => {
    const reply = { data: { user: { ...user, previousServerSeed: { seed: C } } } };
    expect(openDocument().exchange(GRAPHQL, {}, reply)).toMatchObject({
      operator: 'stake',
      statements: [{ serverSeed: C, commitment: undefined, recap: true }, pair],
    });
  });

  it.each([
    ['beside', { user }],
    ['in', user],
  ])('reads a rotation, with the user %s the client seed', (_, clientSeed) => {
    const request = { query: 'mutation { rotateSeedPair(seed: $seed) { id } }', variables: { seed: 'new' } };
    expect(openDocument().exchange(GRAPHQL, request, { data: { rotateSeedPair: { clientSeed } } })).toMatchObject({
      intent: 'rotate',
      sent: [{ clientSeed: 'new' }],
      statements: [pair],
    });
  });

  it('names a seed by the hash that was looked up, and takes that hash for no promise', () => {
    const request = { query: 'query { serverSeedByHash(hash: $hash) { seed } }', variables: { hash: A } };
    const read = openDocument().exchange(GRAPHQL, request, { data: { serverSeedByHash: { id: 'S1', seed: C } } });
    expect(read.sent).toEqual([]);
    expect(read.statements).toEqual([{ gameId: 'S1', commitment: A, serverSeed: C, recap: true }]);
  });
});

describe('bets', () => {
  it.each([
    ['/_api/casino/dice/roll', {}, 'bet'],
    ['/_api/casino/mines/cashout', {}, 'play'],
    ['/_api/casino/active-bet/mines', {}, 'query'],
    [GRAPHQL, { query: 'mutation A($x: Float!) { limboBet(x: $x) { id } }' }, 'bet'],
    [GRAPHQL, { operationName: 'HiloNext' }, 'play'],
    [GRAPHQL, { query: 'mutation { multiplayerCrashBet { id } }' }, 'query'],
    [GRAPHQL, { operationName: 'LookUpBet', query: 'query LookUpBet { bet { id } }' }, 'query'],
  ])('%s %j asks for %s', (path, body, intent) => {
    const page = openDocument();
    expect(page.send(path, body).intent).toBeUndefined();
    page.exchange(GRAPHQL, {}, { data: { user } });
    expect(page.send(path, body).intent).toBe(intent);
  });

  it.each([
    ['diceRoll', { result: 1.13 }, { scheme: 'stake/dice', outcome: '1.13' }],
    ['diceRoll', { result: 12.339999999999998 }, { outcome: '12.34' }],
    ['diceRoll', { result: 0 }, { outcome: '0.00' }],
    ['diceRoll', { result: null }, { outcome: undefined }],
    ['limboBet', { result: 2.9999999 }, { scheme: 'stake/limbo', outcome: '2.99' }],
    ['limboBet', { result: 0.9934 }, { outcome: '1.00' }],
    ['limboBet', { result: 16609443.84 }, { outcome: '16609443.84' }],
    ['rouletteBet', { result: 0 }, { scheme: 'stake/roulette', outcome: 0 }],
    ['wheelSpin', { result: 7, segments: 10 }, { outcome: 7, params: { segments: 10 } }],
    ['plinkoBet', { rows: 8, path: [...'LRRLLLLR'] }, { outcome: [0, 1, 1, 0, 0, 0, 0, 1], params: { rows: 8 } }],
    ['plinkoBet', { rows: 2, path: ['up', 'down'] }, { outcome: undefined }],
    ['minesCashout', { minesCount: 2, mines: [0, 24] }, { outcome: [0, 24], params: { mines: 2 } }],
    ['kenoBet', { drawnNumbers: [0, 39] }, { outcome: [1, 40] }],
    ['diamondsBet', { hand: ['orange', 'cyan'] }, { outcome: ['pink', 'cyan'] }],
    ['hiloNext', { startCard: card('2', 'C'), rounds: [{ card: card('10', 'H') }] }, { outcome: ['10H'] }],
  ])('%s %j', (key, state, round) => {
    expect(roundOf(key, state)).toMatchObject({ id: 'B1', ...round });
  });

  it('leaves a game open until it is no longer active', () => {
    expect(roundOf('minesNext', { minesCount: 3, mines: null }, { active: true })).toEqual({
      id: 'B1',
      scheme: 'stake/mines',
      params: { mines: 3 },
      open: true,
    });
  });

  it.each([
    ['a bust', 'KQ5', undefined],
    ['a hand that stood', 'K25', true],
  ])('reads blackjack with one card of the dealer’s after %s', (_, ranks, open) => {
    const state = {
      player: [{ cards: [...ranks].map((rank) => card(rank, 'S')) }],
      dealer: [{ cards: [card('9', 'H')] }],
    };
    expect(roundOf('blackjackNext', state)).toMatchObject({ open, outcome: { dealer: ['9H'] } });
  });

  it('takes the held cards from the request, and states none without it', () => {
    const hand = (ranks) => [...ranks].map((rank) => card(rank, 'S'));
    const state = { initialHand: hand('23456'), playerHand: hand('27486') };
    const request = { variables: { held: hand('62') } };
    expect(roundOf('videoPokerNext', state, { request }).params).toEqual({ held: [0, 4] });
    expect(roundOf('videoPokerNext', state).params).toBeUndefined();
  });

  it.each(['chickenBet', 'constructorBet'])('counts %s, which has no scheme, as a round', (key) => {
    expect(roundOf(key, { deathPoint: 3 })).toEqual({ id: 'B1' });
  });

  it.each(['sportBet', 'multiplayerCrashBet', 'activeCasinoBet'])('does not count %s', (key) => {
    expect(roundOf(key, {})).toBeUndefined();
  });
});

describe('other players', () => {
  const bet = (seedHash) => ({
    id: 'B1',
    game: 'dice',
    nonce: 7,
    clientSeed: { seed: 'theirs' },
    serverSeed: { seed: C, seedHash },
    state: { result: 1 },
  });

  it.each(['allHouseBets', 'highrollerHouseBets', 'houseBets'])('silences %s', (key) => {
    expect(openDocument().push({ type: 'next', payload: { data: { [key]: { bet: bet(B) } } } })).toEqual([]);
  });

  it('reads a bet’s page only when its hash is the user’s', () => {
    const page = openDocument();
    page.exchange(GRAPHQL, {}, { data: { user } });
    const open = (hash) => page.exchange(GRAPHQL, {}, { data: { bet: { bet: bet(hash) } } });
    expect(open(B).statements).toEqual([{ commitment: B, serverSeed: C, recap: true, foreign: true }]);
    expect(open(A).statements[0]).toMatchObject({ commitment: A, recap: true, rounds: [{ id: 'B1', nonce: 7 }] });
  });

  it('reads a round of crash that the user opens, and none that is pushed', () => {
    const data = { crashGame: { crashpoint: 2.3599, seed: { seed: 'salt' }, hash: { hash: A, number: 3 } } };
    expect(openDocument().push({ payload: { data } })).toEqual([]);
    expect(openDocument().exchange(GRAPHQL, {}, { data }).statements).toMatchObject([
      { serverSeed: A, recap: true, rounds: [{ scheme: 'stake/crash', params: { salt: 'salt' }, outcome: '2.35' }] },
    ]);
  });
});
