import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { readInput, readInputs } from '../../../core/exports/read';
import { STANDARD_DECK } from '../../../core/model/cards';
import { findScheme } from '../../../core/schemes/registry';
import { hashOf, shuffleV1, shuffleV2 } from '../../../scripts/practice-table/fairness';
import * as samples from './samples';

const { CLIENT, HASH, RECIPE, SEED, codes, diceRow, jsonLines, many, recipeRow, swapped, tally, verify } = samples;

const deck = (nonce = 0) => shuffleV2(SEED, CLIENT, nonce);
const SUITS = { C: 'clubs', D: 'diamonds', H: 'hearts', S: 'spades' };
const objects = (cards) => cards.map((card) => ({ suit: SUITS[card.at(-1)], rank: card.slice(0, -1) }));
const seeds = { serverSeed: SEED, clientSeed: CLIENT, commitmentHash: HASH };

describe('a site’s export', () => {
  const SHAPES = {
    flat: (cards) => ({ ...seeds, nonce: 0, shuffleVersion: 2, deckOrder: cards }),
    'with no nonce': (cards) => ({ ...seeds, version: 'v2', deck: objects(cards) }),
    nested: (cards) => ({
      game: { id: 'g1', type: 'spades', player: 'alice' },
      fairness: { server_seed: SEED, client_seed: CLIENT, server_seed_hash: HASH.toUpperCase(), shuffle_version: '2' },
      deal: { nonce: 0, cards: cards.map((card) => card.toLowerCase()) },
    }),
    'with its seeds together': (cards) => ({
      seeds: { server: SEED, client: CLIENT },
      commitment: { hash: HASH },
      shuffle: { version: 2, deck: cards },
    }),
    'as JSON in a string': (cards) => ({ data: JSON.stringify({ ...seeds, shuffleVersion: 2, deck: cards }) }),
    'with the previous seed': (cards) => ({
      ...seeds,
      previousServerSeed: hashOf('old'),
      shuffleVersion: 2,
      deck: cards,
    }),
    'naming its algorithm': (cards) => ({ ...seeds, scheme: 'HMAC-SHA256', shuffleVersion: 2, deck: cards }),
    'with the game’s outcome': (cards) => ({ ...seeds, outcome: 'won', shuffleVersion: 2, deckOrder: cards }),
    'of one line in a list': (cards) => [{ ...seeds, shuffleVersion: 2, result: 'won', deck: cards.join(' ') }],
  };
  test.each(Object.entries(SHAPES))('%s', async (_, shape) => {
    for (const indent of [0, 2]) {
      const honest = await verify(JSON.stringify(shape(deck()), null, indent));
      expect(honest).toMatchObject({ problems: [], verdict: 'reproduced', rounds: tally(1) });
    }
    const rigged = await verify(JSON.stringify(shape(swapped(deck(), 4, 30))));
    expect(rigged.findings[0]).toMatchObject({ code: 'outcome-mismatch', positions: ['4', '30'] });
  });

  test('as CSV', async () => {
    const header = 'Server Seed;Client Seed;Commitment Hash;Nonce;Shuffle Version;Deck Order;Result';
    const rows = many(2, (nonce) => [SEED, CLIENT, HASH, nonce, 2, deck(nonce).join(' '), 'won'].join(';'));
    expect(await verify([header, ...rows].join('\r\n'))).toMatchObject({ verdict: 'reproduced', rounds: tally(2) });
  });

  test('of several hands', async () => {
    const hands = many(3, (nonce) => ({ deck: deck(nonce) }));
    const text = JSON.stringify({ ...seeds, shuffleVersion: 2, hands });
    expect(await verify(text)).toMatchObject({ verdict: 'reproduced', rounds: tally(3) });
  });

  test.each([
    { deckOrder: deck(0), hands: [deck(0), deck(1), deck(2)] },
    { nonce: 0, deckOrder: deck(0), laterHands: [deck(1), deck(2)] },
    { hands: { 0: deck(0), 1: deck(1), 2: deck(2) } },
    { first: { deck: deck(0) }, second: { deck: deck(1) }, third: { deck: deck(2) } },
  ])('of hands with no nonces keeps their order: %#', async (hands) => {
    const text = JSON.stringify({ ...seeds, shuffleVersion: 2, ...hands });
    expect(await verify(text)).toMatchObject({ verdict: 'reproduced', rounds: tally(3) });
  });

  test.each([
    (damaged) => ({ hands: [deck(0), damaged, deck(2)] }),
    (damaged) => ({ hands: [{ cards: deck(0) }, { cards: damaged }] }),
    (damaged) => ({ hand1: deck(0), hand2: damaged }),
    (damaged) => ({ nonce: 0, deckOrder: deck(0), hands: [{ nonce: 1, deck: damaged }] }),
  ])('with one hand that is no deck is refused, wherever the hands are kept: %#', async (shape) => {
    for (const damaged of [deck(1).slice(12), STANDARD_DECK, null, [], 'n/a']) {
      const { problems } = await verify(JSON.stringify({ ...seeds, shuffleVersion: 2, ...shape(damaged) }));
      expect(codes(problems)).toEqual(['deck-unread']);
    }
  });

  test('quoted in a code fence', async () => {
    const text = ['```json', JSON.stringify(SHAPES.flat(deck()), null, 2), '```', ''].join('\n');
    expect(await verify(text)).toMatchObject({ verdict: 'reproduced', rounds: tally(1) });
  });

  test.each([1, 2])('in version %i, or as a round, with a card lost or added is a mismatch', async (version) => {
    const cards = (version === 1 ? shuffleV1 : shuffleV2)(SEED, CLIENT, 0);
    for (const outcome of [cards.slice(1), cards.toSpliced(20, 2), [...cards, 'AS']]) {
      const row = { ...samples.deckRow(), scheme: `suited/shuffle-v${version}`, outcome };
      for (const file of [row, { ...seeds, site: 'SuitedGames', shuffleVersion: version, nonce: 0, deck: outcome }]) {
        expect((await verify(JSON.stringify(file))).findings[0].code).toBe('outcome-mismatch');
      }
      // With no site or nonce named, the deck must agree place by place to show that it is theirs.
      const { verdict } = await verify(JSON.stringify({ ...seeds, shuffleVersion: version, deck: outcome }));
      expect(verdict).toBe(outcome[0] === cards[0] ? 'mismatch' : 'incomplete');
    }
  });

  test('of a game that leaves a card out before the shuffle is no mismatch', async () => {
    const cards = findScheme('suited/shuffle-v2')
      .dealer(SEED)
      .deal(CLIENT, 0, { params: { deck: STANDARD_DECK.filter((card) => card !== 'QC') } });
    const { findings } = await verify(JSON.stringify({ ...seeds, shuffleVersion: 2, deck: cards }));
    expect(findings[0].code).toBe('scheme-unknown');
  });

  test.each([
    [deck(2).with(5, '??'), 'bad-card'],
    [deck(2).slice(9), 'deck-unread'],
    [null, 'deck-unread'],
  ])('with a hand that cannot be read does not pass: %#', async (damaged, code) => {
    const hands = many(3, (nonce) => ({ nonce, deck: nonce === 2 ? damaged : deck(nonce) }));
    const result = await verify(JSON.stringify({ ...seeds, shuffleVersion: 2, hands }));
    expect(result).toMatchObject({ verdict: 'incomplete', problems: [{ code }] });
  });

  test('takes its commitment from another file, and only one that its seed opens', async () => {
    const text = JSON.stringify({ serverSeed: SEED, clientSeed: CLIENT, shuffleVersion: 2, deck: deck() });
    expect(await verify([text, `Commitment: ${HASH}`])).toMatchObject({
      verdict: 'reproduced',
      series: [{ commitment: HASH }],
    });
    expect((await verify([text, `Commitment: ${hashOf('next')}`])).verdicts).toMatchObject({
      waiting: 1,
      incomplete: 1,
    });
  });

  test('with no version is shuffle v1', async () => {
    const cards = shuffleV1(SEED, CLIENT, 0);
    const honest = await verify(JSON.stringify({ ...seeds, deck: cards }));
    expect(honest.series[0].scheme).toBe('suited/shuffle-v1');
    expect(honest.verdict).not.toBe('mismatch');
    expect(codes(honest.findings)).toContain('scheme-biased');
    const rigged = await verify(JSON.stringify({ ...seeds, deck: swapped(cards, 0, 51) }));
    expect(rigged.findings[0].code).toBe('outcome-mismatch');
  });

  test('of a daily is held to its date’s version', async () => {
    const daily = (date) => {
      const serverSeed = `daily-seed-${date}-spider`;
      const deckOrder = shuffleV2(serverSeed, 'daily-challenge', 0);
      return JSON.stringify({ serverSeed, clientSeed: 'daily-challenge', shuffleVersion: 2, deckOrder });
    };
    expect((await verify(daily('2026-10-01'))).verdict).toBe('reproduced');
    expect(codes((await verify(daily('2026-09-30'))).findings)).toContain('version-changed');
  });
});

describe('Stake’s archive', () => {
  const bet = (nonce, seed = SEED) => {
    const stateDice = { result: Number(diceRow(nonce, seed).outcome) };
    return { data: { gameType: 'Dice', clientSeed: CLIENT, serverSeedHash: hashOf(seed), nonce, stateDice } };
  };
  const archive = JSON.stringify([bet(1), { data: { type: 'sportsbook', amount: 3 } }, bet(2), bet(1, 'second')]);

  test('waits for its seeds', async () => {
    expect(await verify(archive)).toMatchObject({ verdict: 'waiting', problems: [], rounds: tally(0, 0, 3) });
    expect(await verify([archive, SEED])).toMatchObject({ verdict: 'waiting', rounds: tally(2, 0, 1) });
  });

  test.each([
    `${SEED}\nsecond\n`,
    `second\r\nunused\r\n${SEED}`,
    jsonLines([{ serverSeed: SEED }, { serverSeed: 'second', serverSeedHash: hashOf('second') }]),
    `Server seed,Server seed hash\n${SEED},${HASH}\nsecond,${hashOf('second')}`,
    `Server Seed: ${SEED}\nServer Seed: second`,
    JSON.stringify([SEED, 'second']),
  ])('is joined to seeds by their hash, in either order of files: %#', async (revealed) => {
    for (const files of [
      [archive, revealed],
      [revealed, archive],
    ]) {
      const result = await verify(files);
      expect(result).toMatchObject({ problems: [], verdict: 'reproduced', rounds: tally(3) });
      expect(result.series).toHaveLength(2);
    }
    expect(readInputs([{ text: archive }, { text: revealed }]).series).toHaveLength(2);
  });

  test('a seed that opens nothing is tied to nothing', async () => {
    const result = await verify([archive, hashOf('a stranger’s')]);
    expect(result).toMatchObject({ verdict: 'waiting', problems: [{ code: 'seed-alone', file: 'file1' }] });
  });
});

describe('pasted text', () => {
  const bytesHash = createHash('sha256').update(Buffer.from(SEED, 'hex')).digest('hex');
  test.each([
    `${HASH} ${SEED}`,
    `${SEED}\r\n${HASH.toUpperCase()}\r\n`,
    `${SEED}, ${bytesHash}`,
    `Server seed (hashed)\n${HASH}\nServer seed\n${SEED}`,
    `Commitment:\t${HASH}\nRevealed seed:\t${SEED}`,
  ])('a hash and its seed: %#', async (text) => {
    expect((await verify(text)).series).toMatchObject([{ serverSeed: SEED, lines: { seed: 'yes' } }]);
  });

  test('a hash and another seed', async () => {
    const result = await verify(`orchard-lamp ${HASH}`);
    expect(result.series).toMatchObject([{ verdict: 'mismatch', commitment: HASH, serverSeed: 'orchard-lamp' }]);
  });

  test('a seed alone is handed back, for the stored games', () => {
    expect(readInput(` ${SEED}\n`)).toMatchObject({ series: [], seeds: [SEED], problems: [{ code: 'seed-alone' }] });
  });

  test('a whole dialog', async () => {
    const lines = [
      `Hash: ${HASH}`,
      `Server Seed: ${SEED}`,
      `Client Seed: ${CLIENT}`,
      'Nonce: 1',
      'Shuffle version: v2',
    ];
    const result = await verify([...lines, `Deck: ${deck(1).join(' ')}`].join('\n'));
    expect(result).toMatchObject({ verdict: 'reproduced', rounds: tally(1) });
  });

  test('a nonce with no result asks for that round', () => {
    const { series } = readInput(`Server seed hash: ${HASH}\nServer seed: ${SEED}\nClient seed: ${CLIENT}\nNonce: 2`);
    expect(series[0].events.filter(({ kind }) => kind === 'round')).toMatchObject([{ nonce: 2 }]);
  });

  test('a calculator link', () => {
    const link = `https://stake.test/provably-fair/calculation?game=dice&clientSeed=a&serverSeed=${SEED}&nonce=4`;
    const { series, problems } = readInput(link);
    expect(problems).toEqual([]);
    expect(series[0].events).toContainEqual(expect.objectContaining({ scheme: 'stake/dice', nonce: 4 }));
  });
});

describe('a recipe', () => {
  const rounds = jsonLines(many(3, recipeRow));

  test('judges the rounds that name it, and is marked', async () => {
    const result = await verify(rounds, { recipes: [RECIPE] });
    expect(result).toMatchObject({ verdict: 'reproduced', rounds: tally(3) });
    expect(codes(result.findings)).toContain('own-recipe');
  });

  test('may be dropped with them, in any order', () => {
    const input = readInputs([{ text: rounds }, { text: JSON.stringify(RECIPE, null, 2) }]);
    expect(input).toMatchObject({ problems: [], recipes: [RECIPE], series: [{ recipes: [RECIPE] }] });
  });

  test('cannot take a built-in scheme’s name', () => {
    const { problems, recipes } = readInput(JSON.stringify({ ...RECIPE, id: 'stake/dice' }));
    expect({ problems, recipes }).toMatchObject({ problems: [{ code: 'recipe-invalid', field: 'id' }], recipes: [] });
  });

  test('alone is no pass', async () => {
    expect((await verify(JSON.stringify(RECIPE))).problems).toEqual([{ code: 'recipe-alone' }]);
  });
});
