import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Statement } from '../../../core/model/reading';
import { readText, readValue } from '../../../core/read/general';
import { deal, sha256 } from './deal';

const [S, S2] = [sha256('one'), sha256('two')];
const [H, H2, H3] = [sha256(S), sha256(S2), sha256('three')];
const [D0, D1] = [deal(S, 'c', 0), deal(S, 'c', 1)];
const past = { ended: true, recap: true };

describe('keys', () => {
  test.each([
    'commitment',
    'commitmentHash',
    'server_seed_hash',
    'SERVERSEEDHASH',
    'hashed-server-seed',
    'seedHash',
    'serverSeedHashed',
    'Server seed (SHA-256)',
    'commit',
    'activeServerSeedHash',
    'seed_commitment',
    'Commitment (SHA-256 of the server seed)',
  ])('%s is the commitment', (key) => {
    expect(readValue({ a: { b: [{ [key]: `0x${H.toUpperCase()}` }] } })).toEqual([{ commitment: H }]);
  });
  test.each([
    'serverSeed',
    'revealed_seed',
    'SERVER-SEED',
    'unhashedServerSeed',
    'serverSecret',
    'Secret seed',
    'Server seed (revealed after the game)',
  ])('%s is the server seed', (key) => {
    expect(readValue({ [key]: ' exact\n1' })).toEqual([{ serverSeed: ' exact\n1' }]);
  });
  test.each([2, '2', 'v2', 'V2', 'shuffle-v2'])('version %s', (shuffle_version) => {
    expect(readValue({ version: 1, commitment: H, shuffle_version })).toEqual([{ commitment: H, version: 2 }]);
  });
  test.each([
    'hidden',
    'Not revealed yet',
    'Hidden until the game ends',
    '••••••',
    '—',
    '',
    'a1b2c3…9f8e',
    '(pending)',
    null,
    H,
  ])('%s is no seed', (serverSeed) => {
    expect(readValue({ commitment: H, serverSeed })).toEqual([{ commitment: H }]);
  });
});

test.each(
  Object.entries({
    'a hash under its parent': [{ commitment: { hash: H } }, [{ commitment: H }]],
    'a pair under serverSeed': [
      { serverSeed: { hash: H, seed: S }, clientSeed: { seed: 'c' } },
      [{ commitment: H, serverSeed: S, clientSeed: 'c' }],
    ],
    'a value under its type': [{ type: 'commitment', data: H }, [{ commitment: H }]],
    'a hash under its type': [{ type: 'commit', payload: { hash: H } }, [{ commitment: H }]],
    'a seed under its event': [['reveal', { seed: S, matchId: 7 }], [{ gameId: '7', serverSeed: S }]],
    'a bare event': [['commitment', H], [{ commitment: H }]],
    'labelled rows': [
      {
        rows: [
          { label: 'Server seed hash', value: H },
          { label: 'Client seed', value: 'c' },
        ],
      },
      [{ commitment: H, clientSeed: 'c' }],
    ],
    'JSON in a string': [{ message: JSON.stringify({ seedHash: H }) }, [{ commitment: H }]],
    GraphQL: [
      { data: { match: { id: 'm1', fairness: { hash: H, version: 2 } } } },
      [{ gameId: 'm1', commitment: H, version: 2 }],
    ],
    'JSON-RPC': [{ jsonrpc: '2.0', id: 4, result: { commitment: H, nonce: 3 } }, [{ commitment: H, counter: 3 }]],
    'an export': [
      {
        serverSeed: S,
        clientSeed: 'c',
        commitmentHash: H,
        combinedHash: H3,
        nonce: 0,
        shuffleVersion: 2,
        deckOrder: D0,
      },
      [
        {
          commitment: H,
          serverSeed: S,
          clientSeed: 'c',
          version: 2,
          rounds: [{ nonce: 0, combinedHash: H3, outcome: D0 }],
        },
      ],
    ],
    'hands that inherit': [
      {
        gameId: 'g',
        fair: { clientSeed: 'c' },
        hands: [
          { hand: 1, cards: D0 },
          { hand: 2, deck: D1.join(' ') },
        ],
      },
      [
        {
          gameId: 'g',
          clientSeed: 'c',
          rounds: [
            { hand: 1, outcome: D0 },
            { hand: 2, outcome: D1 },
          ],
        },
      ],
    ],
    'hands that repeat the hash': [
      {
        commitment: H,
        hands: [
          { commitment: H, nonce: 0, deck: D0 },
          { commitment: H, nonce: 1, deck: D1 },
        ],
      },
      [
        {
          commitment: H,
          rounds: [
            { nonce: 0, outcome: D0 },
            { nonce: 1, outcome: D1 },
          ],
        },
      ],
    ],
    'a nonce above its deck': [{ nonce: 1, state: { mazo: D1 } }, [{ rounds: [{ nonce: 1, outcome: D1 }] }]],
    'an own hand': [
      { handNumber: 2, yourHand: D1.slice(0, 5), opponent: { hand: D1.slice(5, 9) }, stock: D1.slice(9) },
      [{ rounds: [{ hand: 2, outcome: D1.slice(0, 5), partial: true }] }],
    ],
    'the one visible seat': [
      {
        players: [
          { name: 'a', hand: ['AS', 'KD'] },
          { name: 'b', hand: ['??', '??'] },
        ],
      },
      [{ shared: true, rounds: [{ outcome: ['AS', 'KD'], partial: true }] }],
    ],
    'a reshuffle': [{ type: 'reshuffle', gameId: 'g', nonce: 0, deck: D1 }, [{ gameId: 'g', reshuffled: true }]],
    'a single draw': [
      { betId: 'b', nonce: 3, outcomes: 37, result: 13 },
      [{ rounds: [{ nonce: 3, id: 'b', outcome: 13, params: { outcomes: 37 }, vague: true }] }],
    ],
    'a nested draw': [{ nonce: 3, result: { pocket: '0', colour: 'green' } }, [{ rounds: [{ nonce: 3, outcome: 0 }] }]],
    'a result beside the number backed': [
      { nonce: 3, bet: { pocket: 17 }, stakes: [{ number: 4 }, { number: 5 }], result: { number: 9 } },
      [{ rounds: [{ nonce: 3, outcome: 9, vague: true }] }],
    ],
    'a roll beside a win': [{ type: 'bet', roll: 55, result: 1 }, [{ rounds: [{ outcome: 55, also: 'differs' }] }]],
    'a number backed': [{ type: 'bet_accepted', number: 17 }, []],
    'a numbered hand': [{ hand: { number: 2, deck: D1 } }, [{ rounds: [{ hand: 2, outcome: D1 }] }]],
    'a completed hand': [{ gameId: 'g', hand: 2, status: 'completed' }, []],
    'the next hand': [{ type: 'next_hand', commitment: H }, [{ commitment: H }]],
    'a roll': [
      { nonce: 3, roll: 12.5, hash: H3, clientSeed: 'c' },
      [{ clientSeed: 'c', rounds: [{ nonce: 3, outcome: '12.50' }] }],
    ],
    'the old seed beside the new hash': [
      { gameId: 'new', previousServerSeed: S, serverSeedHash: H2, nextServerSeedHash: H3 },
      [
        { serverSeed: S, ...past },
        { gameId: 'new', commitment: H2, nextCommitment: H3 },
      ],
    ],
    'a seed beside an active hash': [
      { revealedServerSeed: S, activeServerSeedHash: H2 },
      [{ serverSeed: S, ...past }, { commitment: H2 }],
    ],
    'pairs by section': [
      {
        current: { serverSeedHash: H2, nonce: 0 },
        next: { hash: H3 },
        previous: { seed: S, hash: H, clientSeed: 'c' },
      },
      [
        { commitment: H, serverSeed: S, clientSeed: 'c', ...past },
        { commitment: H2, nextCommitment: H3, counter: 0 },
      ],
    ],
    'pairs by status': [
      {
        seeds: [
          { hashedSeed: H, status: 'ACTIVE' },
          { hashedSeed: H2, status: 'NEXT' },
        ],
      },
      [{ nextCommitment: H2 }, { commitment: H }],
    ],
    'several hashes': [{ commitments: [H, H2] }, [{ commitment: H }, { commitment: H2 }]],
    history: [
      {
        history: [
          { gameId: 'a', serverSeed: S },
          { gameId: 'b', serverSeed: S2 },
        ],
      },
      [
        { gameId: 'a', serverSeed: S, recap: true },
        { gameId: 'b', serverSeed: S2, recap: true },
      ],
    ],
    'a file’s bets, whoever made them': [
      {
        liveBets: [
          { user: 'bob', serverSeed: S, serverSeedHash: H, nonce: 1, roll: 5 },
          { user: 'eve', serverSeedHash: H2 },
        ],
      },
      [{ serverSeed: S, commitment: H, rounds: [{ nonce: 1, outcome: 5 }] }, { commitment: H2 }],
    ],
    'an end': [{ type: 'GAME_OVER', gameId: 'g', seed: S }, [{ gameId: 'g', serverSeed: S, ended: true }]],
    'the end of a hand only': [{ type: 'hand_over', gameId: 'g' }, []],
    'a rematch': [{ type: 'rematch', tableId: 't', commitment: H }, [{ tableId: 't', commitment: H, fresh: true }]],
    'a challenge': [{ challengeId: 'x1', commitment: H }, [{ commitment: H, challenge: true }]],
    'a kind of game as its id': [
      { gameId: 'Dice', scheme: 'stake/dice', seedHash: H },
      [{ game: 'dice', scheme: 'stake/dice', commitment: H }],
    ],
    'a git commit': [{ build: { commit: H, hash: H2 }, branch: 'main', commitHash: H3 }, []],
    'other hashes and nonces': [
      { passwordHash: H, txHash: H2, hash: H3, nonce: 5, csrf: { nonce: 'a8f' }, clientSecret: 'x1', result: 'ok' },
      [],
    ],
  }),
)('%s', (_, [value, statements]) => {
  expect(readValue(value)).toEqual(statements);
});

test.each([
  `Server seed hash: ${H}\r\nServer seed: ${S}\r\nClient seed: my seed\r\n`,
  `Provably fair\n\nServer Seed (Hashed)\n${H}\nServer Seed\n${S}\nClient Seed:\nmy seed`,
  `Commitment: ${H} · Client seed: my seed | Revealed seed: ${S}.`,
  `Commitment\t${H}\nclient_seed=my seed\nserver seed ${S}`,
  `https://x.test/verify?commitment=${H}&clientSeed=my+seed&serverSeed=${S}`,
  `commitment=${H}&client_seed=my%20seed&server_seed=${S}`,
  `42/game,7["state",{"commitment":"${H}","clientSeed":"my seed","serverSeed":"${S}"}]`,
  `event: reveal\ndata: {"hash":"${H}",\ndata: "clientSeed":"my seed","seed":"${S}"}\n\n`,
])('text %#', (text) => {
  expect(readText(text)).toEqual([{ commitment: H, clientSeed: 'my seed', serverSeed: S }]);
});

test('text with sections and a deck', () => {
  expect(
    readText(
      `Active pair\nServer seed hash: ${H2}\nPrevious pair\nServer seed: ${S}\nNonce: 0\nDeck:\n${D0.join(' ')}`,
    ),
  ).toEqual([{ serverSeed: S, rounds: [{ nonce: 0, outcome: D0 }], ...past }, { commitment: H2 }]);
});

const KEYS = [
  'commitment',
  'hash',
  'seed',
  'serverSeed',
  'clientSeed',
  'previous',
  'next',
  'nonce',
  'hand',
  'deck',
  'cards',
  'id',
  'game',
  'gameId',
  'type',
  'status',
  'result',
  'value',
  'data',
  'players',
  'history',
  'label',
  'version',
  'outcomes',
  '__proto__',
  'constructor',
  '',
];
const LEAVES = [
  H,
  H2,
  S,
  D0,
  D1.slice(0, 5),
  'reveal',
  'game_over',
  'NEXT',
  -1,
  1e21,
  0,
  3,
  1.5,
  '',
  null,
  true,
  'x'.repeat(5000),
];
const { value: anyMessage } = fc.letrec((tie) => ({
  value: fc.oneof(
    { depthSize: 'large' },
    fc.constantFrom(...LEAVES),
    fc.dictionary(fc.constantFrom(...KEYS), tie('value'), { maxKeys: 5 }),
    fc.array(tie('value'), { maxLength: 3 }),
    fc.string(),
  ),
}));

test('any value gives valid statements, and never a secret', () => {
  fc.assert(
    fc.property(anyMessage, (value) => {
      const statements = readValue({
        value,
        token: 'tok-12345678',
        email: 'a@b.test',
        balance: 987654,
        username: 'carol',
      });
      for (const statement of statements) expect(Statement.parse(statement)).toEqual(statement);
      expect(JSON.stringify(statements)).not.toMatch(/tok-1|a@b|987654|carol/);
    }),
    { seed: 2, numRuns: 3000 },
  );
});

test('any text gives valid statements', () => {
  const word = fc.oneof(
    fc.constantFrom(...KEYS, H, S, ':', ': ', '\n', '=', '&', '?', '(', ')', ' ', '{', '"', 'data:', '3', 'AS'),
    fc.string(),
  );
  fc.assert(
    fc.property(fc.array(word, { maxLength: 30 }), (words) => {
      for (const statement of readText(words.join(''))) Statement.parse(statement);
    }),
    { seed: 3, numRuns: 3000 },
  );
});
