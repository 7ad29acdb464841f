import { describe, expect, test } from 'vitest';
import { writeCsv } from '../../../core/exports/csv';
import { readInput } from '../../../core/exports/read';
import { hashOf, pocket, shuffleV2 } from '../../../scripts/practice-table/fairness';
import { CLIENT, codes, deckRow, drawRow, HASH, many, SEED, stamped, swapped, tally, verify } from './samples';

const seeds = { serverSeed: SEED, serverSeedHash: HASH, clientSeed: CLIENT };
const spin = (nonce) => ({ nonce, pocket: pocket(SEED, CLIENT, nonce) });
const wrong = (nonce) => (spin(nonce).pocket + 5) % 37;
const deck = (nonce) => shuffleV2(SEED, CLIENT, nonce);
const textOf = (input) => (typeof input === 'string' ? input : JSON.stringify(input));
const eventsOf = (input, kind) =>
  readInput(textOf(input)).series.flatMap(({ events }) => events.filter((event) => event.kind === kind));
const judge = (input) => verify(textOf(input));

describe('all that looks like a result is checked', () => {
  const wheel = { ...seeds, scheme: 'generic/draw', outcomes: 37 };
  const unnamed = { ...seeds, outcomes: 37, spins: many(12, spin) };

  test.each(['spins', 'feed', 'otherBets', 'winners', 'zork'])('under the key %s', async (key) => {
    for (const head of [wheel, unnamed, drawRow(20)]) {
      const file = (last) => ({ ...head, params: { outcomes: 37 }, [key]: [...many(12, spin), last] });
      expect(await judge(file(spin(12)))).toMatchObject({ verdict: 'reproduced', problems: [] });
      expect((await judge(file({ nonce: 12, pocket: wrong(12) }))).verdict).not.toBe('reproduced');
    }
  });

  test('a deck among other people’s', async () => {
    const file = { ...seeds, shuffleVersion: 2, nonce: 0, deck: deck(0), feed: [{ nonce: 1, deck: swapped(deck(1)) }] };
    expect(await judge(file)).toMatchObject({ verdict: 'mismatch', rounds: tally(1, 1) });
  });

  test('a second field that tells another result', async () => {
    const result = await judge({ ...unnamed, late: { ...spin(12), result: wrong(12) } });
    expect(result).toMatchObject({ verdict: 'incomplete', rounds: tally(12, 0, 1) });
    expect(result.findings[0]).toMatchObject({ reason: 'second-field', nonce: 12 });
  });

  test('rounds beside a top-level round', async () => {
    const rounds = [spin(0), { nonce: 1, result: wrong(1) }];
    expect(await judge({ ...drawRow(2), rounds })).toMatchObject({ verdict: 'mismatch', rounds: tally(2, 1) });
  });

  test.each([
    { late: [{ nonce: 12, pocket: 'red nine' }, spin(13)] },
    { late: { nonce: 12, result: -1 } },
    { late: { nonce: 12, number: 'nine' } },
    { late: { nonce: 12, pocket: null } },
    { late: { nonce: 12, result: { colour: 'red' } } },
    { results: [40, 41] },
  ])('or else the export has a problem: %j', async (more) => {
    expect((await judge(unnamed)).verdict).toBe('reproduced');
    const result = await judge({ ...unnamed, ...more });
    expect(codes(result.problems)).toEqual(['result-unread']);
    expect(result.rounds.matched).toBeGreaterThanOrEqual(12);
  });

  test('or else the line or the paste has', async () => {
    const pasted = `Server seed: ${SEED}\nServer seed hash: ${HASH}\nNonce: 1\nResult: double zero`;
    for (const input of [{ ...drawRow(), rolls: [3, 4] }, { rounds: [drawRow()], last: spin(1) }, pasted]) {
      expect(codes((await judge(input)).problems)).toEqual(['result-unread']);
    }
  });

  test.each([
    [{ result: spin(0).pocket }, 'same'],
    [{ Pocket: String(spin(0).pocket) }, 'same'],
    [{ result: wrong(0) }, 'differs'],
    [{ roll: 'many' }, 'differs'],
    [{ state: { result: wrong(0) } }, 'differs'],
    [{ result: 'won', bet: { stake: 5, choice: 17, multiplier: 36, payout: 0 } }, undefined],
  ])('a second result key %j marks the round: %s', (more, also) => {
    for (const line of [
      { ...drawRow(), ...more },
      { ...more, ...drawRow() },
    ]) {
      expect(eventsOf(line, 'round').map((round) => [round.outcome, round.also])).toEqual([[spin(0).pocket, also]]);
    }
  });

  test('and so does a second column', () => {
    const csv = `scheme,server seed,client seed,nonce,outcomes,result,outcome\ngeneric/draw,${SEED},${CLIENT},0,37,4,9`;
    expect(eventsOf(csv, 'round')).toMatchObject([{ outcome: 9, also: 'differs' }]);
  });

  test('a hand beside a line’s deck goes with the round', () => {
    const hand = deck(0).slice(3, 8);
    const [round] = eventsOf({ ...deckRow(), playerCards: hand }, 'round');
    expect(round.cards.zones).toMatchObject([{ role: 'own', piles: [hand] }]);
  });
});

describe('an honest file is not accused', () => {
  test('a deck is only tried as SuitedGames’, unless the file names that site', () => {
    const file = { ...seeds, hands: [{ deck: deck(1) }, { deck: deck(2) }] };
    const marks = (input) => eventsOf(input, 'round').map(({ doubt, nonce }) => ({ doubt, nonce }));
    expect(marks(file)).toEqual([{ doubt: 'scheme' }, { doubt: 'scheme' }]);
    expect(marks({ site: 'https://suitedgames.com', ...file })).toEqual([{}, {}]);
  });

  test('the beginning of a deck is neither a mismatch nor a pass', async () => {
    const result = await judge({ ...deckRow(), outcome: deck(0).slice(0, -1) });
    expect(result).toMatchObject({ verdict: 'incomplete', rounds: tally(0, 0, 1) });
  });

  test('a salt goes with the commitment, and through our own CSV', () => {
    const hash = hashOf(`${SEED}:007`);
    for (const input of [
      { serverSeed: SEED, serverSeedHash: hash, salt: '007' },
      { ...drawRow(), commitment: hash, serverSeedSalt: '007' },
      `Server seed: ${SEED}\nSalt: 007\nServer seed hash: ${hash}`,
      `Server seed,Salt,Commitment\n${SEED},007,${hash}`,
    ]) {
      for (const text of [input, writeCsv(readInput(textOf(input)).series)]) {
        expect(eventsOf(text, 'commitment')).toMatchObject([{ hash, salt: '007' }]);
      }
    }
  });

  test('but a crash game’s goes with its round', () => {
    const line = { scheme: 'stake/crash', serverSeed: SEED, commitment: HASH, salt: 'block', outcome: '1.50' };
    expect(eventsOf(line, 'round')).toMatchObject([{ params: { salt: 'block' } }]);
    expect(eventsOf(line, 'commitment')[0].salt).toBeUndefined();
  });

  test('our CSV of a game whose rule of commitment is unknown, while that of a wrong seed still is', async () => {
    const game = stamped([
      { kind: 'commitment', hash: hashOf(`secret ${SEED}`), via: 'network' },
      { kind: 'client-seed', seed: CLIENT, by: 'site' },
      { kind: 'round', nonce: 0, outcome: spin(0).pocket },
      { kind: 'reveal', seed: SEED, via: 'network' },
    ]);
    expect((await judge(writeCsv([{ ...game, operator: undefined }]))).verdict).toBe('incomplete');
    const { series } = readInput(JSON.stringify({ ...drawRow(), serverSeed: 'another' }));
    expect(codes((await judge(writeCsv(series))).findings)).toContain('seed-mismatch');
  });
});
