import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { diceRow, jsonLines, many, verify } from './samples';
import {
  altered,
  coin,
  crashPoint,
  dice,
  diceWithoutNonce,
  digest,
  hex,
  hmac,
  otherDice,
  rocket,
  roundsOf,
  wheel,
  without,
} from './unnamed-rules';

const check = (rows, options = {}) => verify(jsonLines(rows), { rarest: 4, ...options });
const accused = ({ findings }) => findings.filter(({ level }) => level === 'mismatch').map(({ line }) => line);
const reasons = ({ findings }) => findings.map(({ reason }) => reason);
const states = ({ rules }) => rules.map(({ state }) => state).sort();
const random = (s, _, n) => ((hex(digest('md5', `${n} salt ${s}`), 8) % 1e4) / 100).toFixed(2);
const interleaved = (a, b) => a.flatMap((row, at) => [row, ...(b[at] ? [b[at]] : [])]);
const BUILT_IN = many(40, (at) => diceRow(1, digest('sha256', `line ${at}`)));

describe.each([
  ['one series', roundsOf(dice, { each: 40 })],
  ['a seed for each line', roundsOf(dice, { series: 40, each: 1 })],
  ['many short series', roundsOf(wheel, { series: 20, each: 2 })],
  ['tosses with a seed each', roundsOf(coin, { series: 120, each: 1 })],
  ['multipliers', roundsOf(rocket, { series: 4, each: 10 })],
  ['lines with no nonce', without(roundsOf(diceWithoutNonce, { series: 40, each: 1 }), 'nonce')],
  ['lines whose order is their nonce', without(roundsOf(dice, { series: 2, each: 20 }), 'nonce')],
  ['a built-in rule with a seed for each line', without(BUILT_IN, 'scheme')],
  ['a built-in rule with no nonce', without(BUILT_IN, 'scheme', 'nonce')],
  ['a scheme that is not one of ours', roundsOf(dice, { each: 40, more: { scheme: 'acme/dice' } })],
])('%s', (_, rows) => {
  test('is reproduced', async () => {
    const result = await check(rows);
    expect(result).toMatchObject({ verdict: 'reproduced', rules: [{ state: 'found', rounds: rows.length }] });
    expect(result.findings.map(({ code }) => code)).toContain('scheme-inferred');
  });

  test.each([17, 33])('is a mismatch on line %i alone when that is altered', async (line) => {
    const result = await check(altered(rows, line));
    expect(accused(result)).toEqual([line]);
    expect(result.rounds).toEqual({ matched: rows.length - 1, mismatched: 1, unchecked: 0 });
  });
});

test('an altered first line is caught too', async () => {
  expect(accused(await check(altered(roundsOf(dice, { series: 30, each: 1 }), 1)))).toEqual([1]);
});

test('lines with no commitment match or mismatch, and never pass', async () => {
  const rows = without(roundsOf(dice, { series: 30, each: 1 }), 'commitment');
  expect(await check(rows)).toMatchObject({ verdict: 'incomplete', rounds: { matched: 30 } });
  expect(accused(await check(altered(rows, 9)))).toEqual([9]);
});

test('a missing line near the end of an unnumbered series accuses none', async () => {
  const result = await check(without(roundsOf(dice, { each: 30 }), 'nonce').toSpliced(27, 1));
  expect(result).toMatchObject({ verdict: 'incomplete', rounds: { matched: 27, mismatched: 0 } });
});

test('tables and several files pool alike', async () => {
  const rows = roundsOf(dice, { series: 9, each: 1 });
  const files = [Papa.unparse(rows.slice(0, 3)), jsonLines(rows.slice(3, 6)), JSON.stringify(rows.slice(6))];
  expect((await verify(files[0], { rarest: 4 })).verdict).toBe('incomplete');
  expect((await verify(files, { rarest: 4 })).verdict).toBe('reproduced');
});

test('too few rounds name the likely rule, and how many more it needs', async () => {
  const rows = roundsOf(wheel, { each: 40 });
  const { verdict, rules } = await check(rows.slice(0, 7));
  expect(verdict).toBe('incomplete');
  expect(rules).toMatchObject([{ state: 'likely', recipe: { hash: 'sha512', message: '{client}:{nonce}' } }]);
  expect((await check(rows.slice(0, 7 + rules[0].roundsNeeded))).verdict).toBe('reproduced');
});

test('a line that is repeated is no evidence', async () => {
  const [row] = roundsOf(dice);
  expect((await check(many(50, () => row))).verdict).toBe('incomplete');
});

test('results that follow no rule neither pass nor accuse', async () => {
  const result = await check(roundsOf(random, { series: 30, each: 1 }), { rarest: 2 });
  expect(result).toMatchObject({ rounds: { unchecked: 30 }, rules: [{ state: 'unknown', rounds: 30 }] });
});

test('without the search, only a built-in rule is pooled', async () => {
  expect((await check(roundsOf(dice), { search: false })).verdict).toBe('incomplete');
  expect((await check(without(BUILT_IN, 'scheme'), { search: false })).verdict).toBe('reproduced');
});

describe('a file of several games', () => {
  const lines = (rule, count, name, more?) => roundsOf(rule, { series: count, each: 1, name, more });
  const long = (rule, count, name, more?) => roundsOf(rule, { series: count, each: 10, name, more });

  test.each([
    [
      'named, under one seed',
      interleaved(long(dice, 1, 'a', { game: 'Dice' }), long(rocket, 1, 'a', { game: 'Limbo' })),
    ],
    [
      'named, with a seed each',
      interleaved(lines(dice, 12, 'a', { game: 'dice' }), lines(otherDice, 12, 'b', { game: 'hilo' })),
    ],
    ['told apart by their results', interleaved(lines(dice, 30, 'a'), lines(wheel, 20, 'b'))],
    ['told apart by their series', [...long(dice, 3, 'a'), ...long(rocket, 1, 'b'), ...long(wheel, 2, 'c')]],
  ])('%s, is reproduced, and an altered line is caught', async (_, rows) => {
    expect((await check(rows)).verdict).toBe('reproduced');
    expect(accused(await check(altered(rows, 8)))).toEqual([8]);
  });

  test.each([
    ['a series', [...long(dice, 4, 'a'), ...long(otherDice, 1, 'b')]],
    ['the first series', [...long(otherDice, 1, 'b'), ...long(dice, 4, 'a')]],
    ['a series under a built-in rule', [...long(dice, 4, 'a'), ...without(many(10, diceRow), 'scheme')]],
    ['some bets', [...lines(dice, 30, 'a'), ...interleaved(lines(dice, 30, 'c'), lines(otherDice, 10, 'b'))]],
  ])('does not pass %s by a rule of its own', async (_, rows) => {
    const result = await check(rows);
    expect(result.verdict).toBe('incomplete');
    expect(states(result)).toEqual(['apart', 'found']);
    expect(reasons(result)).toContain('rule-apart');
  });

  test('does not pass turned coins by the rule with its sides exchanged', async () => {
    const turned = many(70, (at) => 200 + 3 * at);
    expect(accused(await check(altered(lines(coin, 420, 'a'), ...turned)))).toEqual(turned);
  });

  test.each([
    ['a series', long(random, 1, 'b')],
    ['lines with a seed each, beside long series,', lines(random, 2, 'b')],
    ['a spin', lines(wheel, 1, 'b')],
    ['a game with another name', lines(random, 2, 'b', { game: 'slide' })],
    ['lines that a likely rule gives', lines(otherDice, 3, 'b')],
  ])('does not accuse %s of another game', async (_, other) => {
    const result = await check([...other, ...long(dice, 4, 'a')], { rarest: 2 });
    expect(result.rounds).toEqual({ matched: 40, mismatched: 0, unchecked: other.length });
  });

  test('does not accuse multipliers among the rolls of one seed, and still catches a rigged roll', async () => {
    const [rolls, multipliers] = [roundsOf(dice, { each: 40 }), roundsOf(rocket, { each: 40 })];
    const rows = [...rolls.slice(0, 33), ...multipliers.slice(33)];
    expect(await check(rows)).toMatchObject({ verdict: 'incomplete', rounds: { matched: 33, unchecked: 7 } });
    expect(accused(await check(altered(rows, 9)))).toEqual([9]);
  });

  test('accuses rolls that a second rule for dice gives, among those of one seed', async () => {
    const [rolls, others] = [roundsOf(dice, { each: 40 }), roundsOf(otherDice, { each: 40 })];
    expect((await check([...rolls.slice(0, 33), ...others.slice(33)])).rounds.mismatched).toBe(7);
  });

  test('accuses a series that fails throughout under the game’s own name', async () => {
    const more = { game: 'dice' };
    const result = await check([...long(dice, 4, 'a', more), ...long(random, 1, 'b', more)], { rarest: 3 });
    expect(result.rounds).toEqual({ matched: 40, mismatched: 10, unchecked: 0 });
  });
});

describe('results under a name that we do not know', () => {
  const renamed = (rows, more = (_, __) => ({})) =>
    rows.map(({ outcome, ...row }, at) => ({
      id: 900 + at,
      ...row,
      luck: random(row.serverSeed, '', at),
      zahl: outcome,
      stake: (at * 7) % 5,
      result: at % 3 ? 'win' : 'lose',
      ...more(outcome, at),
    }));
  const rows = roundsOf(dice, { series: 40, each: 3 });

  test.each([
    ['JSON Lines', jsonLines],
    ['a table', Papa.unparse],
  ])('are found by hashing in %s', async (_, write) => {
    const result = await verify(write(renamed(rows)), { rarest: 4 });
    expect(result).toMatchObject({ verdict: 'reproduced', rounds: { matched: 120 }, rules: [{ field: 'zahl' }] });
    const header = Number(write !== jsonLines);
    expect(accused(await verify(write(renamed(altered(rows, 5, 110))), { rarest: 4 }))).toEqual([
      5 + header,
      110 + header,
    ]);
  });

  test('are found under a scheme that is named', async () => {
    expect((await check(renamed(many(8, diceRow)), { search: false })).verdict).toBe('reproduced');
  });

  test('are not passed on a column of what the seeds give, beside one that differs', async () => {
    const played = altered(rows, 50);
    const { verdict } = await check(renamed(rows, (_, at) => ({ shown: played[at].outcome })));
    expect(verdict).not.toBe('reproduced');
  });

  test('leave a list of seeds with other numbers beside them as it is', async () => {
    const seeds = rows
      .filter(({ nonce }) => nonce === 1)
      .map(({ serverSeed }, at) => ({ serverSeed, fee: (at * 7) % 11 }));
    const bets = without(rows, 'serverSeed');
    expect((await verify([jsonLines(bets), jsonLines(seeds)], { rarest: 3 })).verdict).toBe('reproduced');
  });
});

test.each([
  ['roll', dice, String],
  ['result', dice, Number],
  ['result', rocket, String],
  ['result', coin, String],
  ['outcome', rocket, (value) => `${value}x`],
  ['multiplier', rocket, (value) => `${value}x`],
  ['number', wheel, Number],
])('a site’s export with its results under %s is reproduced: %#', async (key, rule, write) => {
  const rows = roundsOf(rule, { each: 90 }).map((row) => ({
    server_seed: row.serverSeed,
    server_seed_hash: row.commitment,
    client_seed: row.clientSeed,
    nonce: row.nonce,
    [key]: write(row.outcome),
  }));
  for (const text of [JSON.stringify(rows), Papa.unparse(rows)])
    expect(await verify(text, { rarest: 4 })).toMatchObject({ verdict: 'reproduced', rounds: { matched: 90 } });
});

test('hands of a shuffle that nobody has described are pooled, and a swapped card is caught', async () => {
  function deck(server, client, nonce) {
    const cards = [...'SHDC'].flatMap((suit) => 'A 2 3 4 5 6 7 8 9 10 J Q K'.split(' ').map((rank) => rank + suit));
    for (let last = 51; last > 0; last--) {
      const other = hex(hmac('sha256', server, `${client}:${nonce}:${51 - last}`), 8) % (last + 1);
      [cards[last], cards[other]] = [cards[other], cards[last]];
    }
    return cards;
  }
  const games = roundsOf(deck, { series: 6, each: 1 });
  const hands = games.map(({ outcome, ...game }) => ({ ...game, hand: outcome.slice(0, 10) }));
  expect(await check(hands)).toMatchObject({ verdict: 'reproduced', rules: [{ state: 'found' }] });
  const stacked = hands.with(4, { ...hands[4], hand: hands[4].hand.with(3, games[4].outcome[40]) });
  expect(accused(await check(stacked))).toEqual([5]);
});

test('pasted dialogs are pooled', async () => {
  const texts = roundsOf(dice, { series: 7, each: 1 }).map(
    (row) =>
      `Server seed: ${row.serverSeed}\nServer seed hash: ${row.commitment}\nClient seed: ${row.clientSeed}\nNonce: 1\nRoll: ${row.outcome}`,
  );
  expect((await verify(texts, { rarest: 4 })).verdict).toBe('reproduced');
});

describe('a long file', () => {
  const crash = (s, c) => crashPoint(hmac('sha256', s, c), 33);
  const games = without(roundsOf(crash, { series: 1100, each: 1 }), 'nonce');
  const isBust = ({ outcome }) => outcome === '0.00';

  test('is reproduced although its first instant bust comes in round 900', async () => {
    const rows = [...games.filter((row) => !isBust(row)).slice(0, 899), games.find(isBust)];
    expect((await check(rows)).verdict).toBe('reproduced');
  });

  test('does not pass a bust that the site’s rule does not give', async () => {
    const at = games.findLastIndex(({ outcome }) => Number(outcome) > 5);
    const { rounds } = await check(games.with(at, { ...games[at], outcome: '0.00' }));
    expect(rounds.matched).toBe(1099);
  });

  test('is searched once, and its rare game waits for enough rounds', async () => {
    const rare = roundsOf(otherDice, { series: 8, each: 1, name: 'rare', more: { game: 'hilo' } });
    const common = roundsOf(dice, { series: 8000, each: 1, more: { game: 'dice' } });
    const rows = common.flatMap((row, at) => (at % 1000 === 0 ? [rare[at / 1000], row] : [row]));
    const result = await check(altered(rows, 7500));
    expect(result.rounds).toEqual({ matched: 8007, mismatched: 1, unchecked: 0 });
    expect(accused(result)).toEqual([7500]);
    expect(states(result)).toEqual(['found', 'found']);
  });

  test('numbers its slices on from each other', async () => {
    const rows = without(roundsOf(dice, { each: 9000 }), 'nonce');
    expect((await check(rows)).rounds.matched).toBe(9000);
  });

  test('does not repeat a search that found nothing', async () => {
    const searchesOf = async (each) => {
      let [searches, last] = [0, Number.POSITIVE_INFINITY];
      const onProgress = ({ tried }) => {
        if (tried < last) searches++;
        last = tried;
      };
      await check(roundsOf(random, { each }), { rarest: 3, onProgress });
      return searches;
    };
    expect(await searchesOf(20_000)).toBe(1);
  });
});
