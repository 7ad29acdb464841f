import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Statement } from '../../../core/model/reading';
import { SiteProfile } from '../../../core/model/site-profile';
import { findScheme } from '../../../core/schemes/registry';
import { A, B, C, D, openDocument } from './document';

const FOLDER = new URL('../../../core/model/profiles/', import.meta.url);

it.each(readdirSync(FOLDER))('%s is a profile, and names only schemes that exist', (file) => {
  const { name, traffic, published } = SiteProfile.parse(JSON.parse(readFileSync(new URL(file, FOLDER), 'utf8')));
  const schemes = published?.schemes ?? Object.values(traffic.games).map(({ scheme }) => scheme);
  expect(file).toBe(`${name}.json`);
  expect(schemes.map((id) => findScheme(id)?.id)).toEqual(schemes);
});

describe('Shuffle', () => {
  const seed = (status, hashedSeed, seed = null) => ({
    clientSeed: 'abc',
    seed,
    hashedSeed,
    status,
    currentNonce: '97',
  });

  it('reads a rotation, whatever the order of its list', () => {
    const request = { operationName: 'ChangeGameSeed', variables: { clientSeed: 'abc' } };
    const reply = { data: { gameSeedChangeAndReveal: [seed('NEXT', B), seed('ACTIVE', C, D), seed('ACTIVE', A)] } };
    expect(openDocument().exchange('/graphql', request, reply)).toMatchObject({
      intent: 'rotate',
      sent: [{ clientSeed: 'abc' }],
      statements: [
        { commitment: C, serverSeed: D, recap: true },
        { commitment: A, nextCommitment: B, counter: 97, clientSeed: 'abc' },
      ],
    });
  });

  it('holds dice to Stake’s rule only as a fit, and never takes a bet’s page for play', () => {
    const bet = { id: 'B1', shuffleOriginalActions: [{ action: { dice: { resultValue: '12.3', resultRaw: D } } }] };
    const read = (data) => openDocument().exchange('/graphql', {}, { data });
    expect(read({ dicePlay: bet }).round).toEqual({
      id: 'B1',
      scheme: 'stake/dice',
      outcome: '12.30',
      doubt: 'scheme',
    });
    expect(read({ bet: { ...bet, gameSeed: seed('ACTIVE', A) } }).statements).toEqual([]);
  });

  it.each([
    ['minesAuto', 'bet', { id: 'B1', nonce: 12 }],
    ['towerAuto', 'bet', { id: 'B1', nonce: 12 }],
    ['chickenAuto', 'bet', { id: 'B1', nonce: 12 }],
    ['minesNext', 'play', { id: 'B1', nonce: 12 }],
    ['minesActiveBet', 'query', undefined],
  ])('takes %s for a %s', (name, intent, round) => {
    const query = `mutation { ${name} { id shuffleOriginalActions { id } } }`;
    const bet = { id: 'B1', gameSeedNonce: 12, shuffleOriginalActions: [{ action: {} }] };
    const read = openDocument().exchange('/graphql', { query }, { data: { [name]: bet } });
    expect([read.intent, read.round]).toEqual([intent, round]);
  });
});

describe('blackjack', () => {
  const up = (...ranks) => ({ cards: ranks.map((rank) => ({ rank, suit: 'D', face_down: false })) });
  const table = (hands, available_actions = ['hit']) => {
    const hole = { rank: 'K', suit: 'S', face_down: available_actions.length > 0 };
    const dealer = { hands: [{ cards: [...up('9').cards, hole] }] };
    return { id: 1, nonce: 7, server_seed_hashed: A, blackjack: { available_actions, player: { hands }, dealer } };
  };
  const deal = (page) => page.exchange('/api/v2/blackjack', {}, table([up('2', '2')]));
  const move = (page, name, ...hands) => page.exchange(`/api/v2/blackjack/1/${name}`, {}, table(hands)).round;

  it('hides the hole card and collects the moves', () => {
    const page = openDocument();
    page.exchange('/api/v2/client-seed', undefined, { server_seed_hashed: A, next_server_seed_hash: B });
    expect(deal(page)).toMatchObject({
      intent: 'bet',
      round: { nonce: 7, open: true, params: { actions: [] }, outcome: { player: [['2D', '2D']], dealer: ['9D'] } },
    });
    move(page, 'insurance', up('2', '2'));
    move(page, 'hit', up('2', '2', '10'));
    const last = { success: true, data: { blackjackNext: table([up('2', '2', '10')], []) } };
    expect(page.exchange('/api/v2/blackjack/1/stand', {}, last).round).toEqual({
      id: 'blackjack 1',
      nonce: 7,
      scheme: 'duel/blackjack',
      params: { actions: ['insurance-answer', 'hit', 'stand'] },
      outcome: { player: [['2D', '2D', '10D']], dealer: ['9D', 'KS'] },
    });
  });

  it('states no moves after a reload, or after one that got no answer', () => {
    expect(move(openDocument(), 'hit', up('2', '2', '3', '4')).params).toBeUndefined();
    const page = openDocument();
    deal(page);
    page.send('/api/v2/blackjack/1/hit', {});
    expect(move(page, 'hit', up('2', '2', '3', '4')).params).toBeUndefined();
  });

  it('doubts a card that nobody here asked for, and a second split', () => {
    const page = openDocument();
    deal(page);
    expect(move(page, 'stand', up('2', '2', '3'))).toMatchObject({ params: { actions: ['stand'] }, doubt: 'reading' });
    expect(move(openDocument(), 'split', up('2', '3'), up('2', '4'), up('2', '5')).doubt).toBe('reading');
  });

  it('states no outcome when it cannot read the player’s cards', () => {
    expect(move(openDocument(), 'hit', up('2', 'knight')).outcome).toBeUndefined();
  });

  it('reads LIQD’s cards, with the round under `round` or directly under `data`', () => {
    const page = openDocument();
    const round = { id: 'R1', nonce: 3, dealerHand: ['HEART:5'], mainBet: { playerHand: ['CLUB:1', 'SPADE:12'] } };
    const play = (name, data) => page.exchange(`/api/v1/fast-games/blackjack-game/${name}`, {}, { data }).round;
    expect(play('place-bet', { round })).toMatchObject({ id: 'R1', nonce: 3, open: true });
    expect(play('stand', { ...round, dealerHand: ['HEART:5', 'DIAMOND:10'] })).toMatchObject({
      open: undefined,
      params: { actions: ['stand'] },
      outcome: { player: [['AC', 'QS']], dealer: ['5H', '10D'] },
    });
  });
});

describe('the old seed beside the new hash', () => {
  const sites = {
    housebets: (page, [hashedServerSeed, hashedNextServerSeed], oldServerSeed) =>
      page.exchange(
        oldServerSeed ? '/housegames/change_seed' : '/housegames/seeds?gameType=baccarat',
        oldServerSeed && { gameType: 'baccarat', clientSeed: 'new' },
        { oldServerSeed, seed: { hashedServerSeed, hashedNextServerSeed } },
      ),
    liqd: (page, [activeServerSeedHash, nextServerSeedHash], revealedServerSeed) =>
      page.exchange(
        `/api/v1/fast-games/provably-fair/${revealedServerSeed ? 'rotate' : 'active'}`,
        revealedServerSeed && { clientSeed: 'new' },
        { data: { activeServerSeedHash, nextServerSeedHash, revealedServerSeed } },
      ),
  };

  describe.each(Object.entries(sites))('at %s', (_, ask) => {
    it.each([
      ['the promised hash follows, so it is the last pair’s', B, A],
      ['another hash follows, so it may be a pair’s that we never saw', C, undefined],
    ])('%s', (_, follows, named) => {
      const page = openDocument();
      ask(page, [A, B]);
      const { intent, sent, statements } = ask(page, [follows, D], 'old');
      expect([intent, sent[0].clientSeed]).toEqual(['rotate', 'new']);
      expect(statements[0]).toEqual({ commitment: named, serverSeed: 'old', recap: true });
      expect(statements[1]).toMatchObject({ commitment: follows });
      expect(statements[1].serverSeed).toBeUndefined();
    });
  });
});

it('doubts a version of HouseBets’ baccarat whose rule is not known', () => {
  const game = (version) => ({
    roundId: 'R1',
    player: { cards: ['TH', '5S'] },
    banker: { cards: ['2C', '7D'] },
    fairness: { version, hashedServerSeed: A, clientSeed: 'abc', nonce: 1 },
  });
  const play = (version) => openDocument().exchange('/housegames/baccarat/bet', {}, { game: game(version) });
  expect(play('shoe8').statements).toMatchObject([
    { game: 'baccarat', commitment: A, rounds: [{ outcome: { player: ['10H', '5S'] }, doubt: undefined }] },
  ]);
  expect(play('shoe6').round.doubt).toBe('reading');
});

describe('BC.Game', () => {
  // A real round, from ProvablyFair.org's bcgame-videopoker (CC BY 4.0).
  const record = {
    betLog: { nonce: 2, gv: { players: [205, 170, 219], bankers: [218, 171, 209] } },
    seedHistory: {
      serverSeed: 'a61537e0c99e75dac5a301df0ef9691b49d98a2e6c3b4959e25817686f41d82a',
      clientSeed: 'pfbcbac16nov2026pair1',
      serverSeedHash: '3260306b8019be20a6fee64c4c45d9b123ba291f22aba99ebf11e48f804f5156',
    },
  };

  it.each([
    ['a record', record],
    ['an older record', { gameData: record }],
  ])('reproduces baccarat from %s', (_, data) => {
    const { round, statements } = openDocument().exchange('/bet', {}, { data: { gameUnique: 'baccarat', ...data } });
    const [{ serverSeed, clientSeed }] = statements;
    expect(round.doubt).toBeUndefined();
    expect(findScheme(round.scheme).dealer(serverSeed).holds(clientSeed, round.nonce, round)).toBe(true);
  });
});

describe('any other site', () => {
  const seeds = { serverSeedHash: A, clientSeed: 'abc', nonce: 1 };

  it.each([
    [
      '/graphql',
      { query: 'mutation { dicePlay { id } }', variables: seeds },
      { data: { dicePlay: { id: 1, ...seeds } } },
    ],
    ['/graphql', {}, { data: { diceRoll: { id: 1, game: 'dice', state: { result: 1 } } } }],
    ['/graphql', {}, { data: { bet: seeds } }],
    ['/_api/graphql', { variables: { seed: 'mine' } }, { data: { user: seeds, bet: seeds } }],
    ['/api/v2/blackjack', seeds, { id: 1, ...seeds, blackjack: { player: ['AS'], dealer: ['2C'] } }],
    ['/api/v2/poker', {}, { hand_id: 1, initial_cards: ['AS'] }],
    ['/api/v2/lottery/bet', {}, { id: 1, server_seed_hashed: A, nonce: 1 }],
    ['/api/v1/fast-games/seeds', undefined, seeds],
    ['/housegames/seeds', undefined, seeds],
    ['/play?from=/housegames/', {}, { seed: { hashedServerSeed: A } }],
    ['/bet', {}, { data: { gameUnique: 'dice', ...seeds } }],
  ])('is left to the general reader: %s %j', (path, body, reply) => {
    expect(openDocument().exchange(path, body, reply)).toMatchObject({ sent: undefined, statements: undefined });
  });
});

it('gives valid statements, or none, whatever stands under an operator’s field names', () => {
  const keys =
    `data user activeServerSeed seedHash seed diceRoll minesBet blackjackBet videoPokerNext id state result bet
    currentGameSeeds status hashedSeed blackjack player hands cards available_actions server_seed_hashed nonce game
    fairness hashedServerSeed roundId activeServerSeedHash round mainBet playerHand gameUnique betLog seedHistory
    serverSeedHash`.split(/\s+/);
  const leaf = fc.oneof(fc.constantFrom(A, 'ACTIVE', 'AS', '', null, true), fc.double());
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      leaf,
      fc.array(tie('value'), { maxLength: 2 }),
      fc.dictionary(fc.constantFrom(...keys), tie('value'), { minKeys: 6, maxKeys: 14 }),
    ),
  }));
  const paths = ['/_api/graphql', '/api/v2/blackjack', '/housegames/limbo/bet', '/api/v1/originals/dice/place-bet'];
  let read = 0;
  const property = fc.property(fc.constantFrom(...paths), value, (path, reply) => {
    const { statements = [] } = openDocument().exchange(path, {}, reply);
    for (const statement of statements) Statement.parse(statement);
    read += statements.length;
  });
  fc.assert(property, { seed: 5, numRuns: 600 });
  expect(read).toBeGreaterThan(0);
});
