// A site gets no choice of rule or length, and a round that its file sets apart is not accused.
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { RuleFinder } from '../../../core/exports/pooling';
import { writeProof } from '../../../core/exports/proof';
import { readInput } from '../../../core/exports/read';
import { verdictSummary } from '../../../core/ui/sentences/verdicts';
import { UnknownDice } from '../play/unknown-dice';
import { jsonLines, many, verify } from './samples';
import { altered, dice, hex, hmac, otherDice, roundsOf, wheel, without } from './unnamed-rules';

const QUICK = { rarest: 4 };
const check = (rows, options = {}) => verify(jsonLines(rows), { ...QUICK, ...options });
const found = (rows) => new RuleFinder(QUICK).withRules(readInput(jsonLines(rows)).series);
const said = ({ findings }) => findings.map(({ reason, code }) => reason ?? code);
const changed = (rows, isChosen, change) => rows.map((row, at) => (isChosen(at) ? { ...row, ...change(row) } : row));

const drawn = (size, count) => (s, c, n) => {
  const left = many(size, (at) => at + 1);
  return many(count, (at) => left.splice(hex(hmac('sha256', s, `${c}:${n}:${at}`), 8) % left.length, 1)[0]);
};
const keno = drawn(80, 20);

describe.each([{}, { game: 'dice' }])('two rules for one game, with %o,', (more) => {
  const rows = [...roundsOf(dice, { series: 4, more }), ...roundsOf(otherDice, { series: 3, name: 'other', more })];

  test('do not both pass', async () => {
    const result = await check(rows);
    expect(result.verdict).toBe('incomplete');
    expect(said(result)).toContain('rule-apart');
  });

  test('do not both pass in a proof, whatever its exporter says', async () => {
    const series = found(rows);
    for (const each of [series, series.map((one) => ({ ...one, ruleDoubt: undefined }))]) {
      const verdicts = (await verify(writeProof(each))).series.map(({ verdict }) => verdict);
      expect(verdicts.sort()).toEqual([...many(3, () => 'incomplete'), ...many(4, () => 'reproduced')]);
    }
  });

  test('accuse nobody when only the first is given, and the search is off', async () => {
    const changedLate = rows.slice(0, 60);
    const [recipe] = found(changedLate)[0].recipes;
    const again = (lines) => verify([JSON.stringify(recipe), jsonLines(lines)], { search: false });
    expect((await again(changedLate)).rounds).toEqual({ matched: 48, mismatched: 0, unchecked: 12 });
    expect((await again(altered(changedLate, 5))).rounds.mismatched).toBe(1);
  });
});

test('a second rule does not pass by taking over in a long file', () => {
  const finder = new RuleFinder(QUICK);
  const place = (rows) => finder.withRules(readInput(jsonLines(rows)).series).map(({ ruleDoubt }) => ruleDoubt);
  expect(place(roundsOf(dice))).toEqual([undefined]);
  expect(place(roundsOf(otherDice, { series: 2, name: 'other' }))).toEqual(['rule-apart', 'rule-apart']);
});

test('a second rule does not pass by leaving out the client seed', async () => {
  const alone = (s, _, n) => ((hex(hmac('sha256', s, `${n}`), 8) % 1e4) / 100).toFixed(2);
  const rows = [...without(roundsOf(alone, { name: 'other' }), 'clientSeed'), ...roundsOf(dice, { series: 3 })];
  expect(said(await check(rows))).toContain('rule-apart');
});

describe.each([
  ['one named series', { each: 24, more: { game: 'keno' } }],
  ['a seed for each line', { series: 24, each: 1 }],
])('a list of an odd length, in %s,', (_, shape) => {
  const rows = roundsOf(keno, shape);
  const cut = (change, isChosen = (at) => at === 9) =>
    changed(rows, isChosen, ({ outcome }) => ({ outcome: change(outcome) }));

  test.each([
    ['stops early', cut((list) => list.slice(0, 19)), 1],
    ['stops far too early', cut((list) => list.slice(0, 10)), 1],
    ['has lost its start', cut((list) => list.slice(4)), 1],
    [
      'stops early in a third of the rounds',
      cut(
        (list) => list.slice(0, 19),
        (at) => at % 3 === 1,
      ),
      8,
    ],
  ])('is no pass when it %s', async (_, lines, unchecked) => {
    for (const result of [await check(lines), await verify(writeProof(found(lines)))])
      expect(result.rounds).toEqual({ matched: 24 - unchecked, mismatched: 0, unchecked });
  });

  test('is a mismatch when one item was taken out', async () => {
    const { rounds } = await check(cut((list) => list.toSpliced(6, 1)));
    expect(rounds).toEqual({ matched: 23, mismatched: 1, unchecked: 0 });
  });
});

test.each([
  ['vary', (at) => [3, 5, 8][at % 3], () => undefined],
  ['are given by a parameter', (at) => (at === 9 ? 12 : 5), (picks) => ({ picks })],
])('lists pass whose lengths %s', async (_, lengthAt, paramsOf) => {
  const rows = roundsOf(drawn(25, 12), { each: 45 }).map((row, at) => ({
    ...row,
    params: paramsOf(lengthAt(at)),
    outcome: row.outcome.slice(0, lengthAt(at)),
  }));
  expect((await check(rows)).verdict).toBe('reproduced');
});

test('in live play, a draw that is one short gets no rule of its own', async () => {
  const site = new UnknownDice(({ seed, client }, nonce) => keno(seed, client, nonce));
  await site.play(4);
  await site.play(4);
  await site.play(4, Object.fromEntries(many(4, (at) => [at, (list) => list.slice(0, 19)])));
  await site.play(4);
  expect(await site.verdicts()).toEqual(['reproduced', 'verified', 'incomplete!', 'verified']);
});

test('a game has one rule in whatever letter case it is named', async () => {
  const rows = [
    ...roundsOf(dice, { series: 4, more: { game: 'dice' } }),
    ...roundsOf(otherDice, { series: 3, name: 'other', more: { game: 'Dice' } }),
  ];
  expect(said(await check(rows))).toContain('rule-apart');
});

test('a board with more mines than its line states is a mismatch', async () => {
  const rows = roundsOf(drawn(25, 6), { each: 40, more: { game: 'mines', mineCount: 3 } });
  const boards = rows.map((row, at) => ({ ...row, outcome: row.outcome.slice(0, at === 20 ? 6 : 3) }));
  expect((await check(boards)).rounds).toEqual({ matched: 39, mismatched: 1, unchecked: 0 });
});

test('a rule that fails a third of the rounds is not passed over in silence', async () => {
  const rows = many(20, (at) => 3 * at + 2).reduce((all, at) => altered(all, at), roundsOf(dice, { each: 60 }));
  const result = await check(rows);
  expect(said(result)).toContain('partly-right');
  expect(verdictSummary(result.series[0])).toMatch(/^Something differs/);
});

describe('a failing round', () => {
  const isOther = (at) => at === 20 || at === 41;
  const withColumn = (name, usual, other, shape = { each: 60 }) =>
    changed(roundsOf(dice, { ...shape, more: { game: 'casino', [name]: usual } }), isOther, () => ({
      outcome: '3.00',
      [name]: other,
    }));
  const asExport = (rows) => JSON.stringify(rows.map(({ outcome, ...row }) => ({ ...row, roll: outcome })));

  test.each([
    ['type', 'dice', 'wheel'],
    ['totalTickets', 10_000, 100],
    ['voided', undefined, true],
    ['params', { level: 1 }, { level: 2 }],
  ])('is not accused where %s sets it apart, and another still is', async (name, usual, other) => {
    for (const shape of [{ each: 60 }, { series: 60, each: 1 }]) {
      const rows = withColumn(name, usual, other, shape);
      expect((await check(rows)).rounds).toEqual({ matched: 58, mismatched: 0, unchecked: 2 });
      expect((await check(altered(rows, 30))).rounds).toEqual({ matched: 57, mismatched: 1, unchecked: 2 });
    }
  });

  test.each([Papa.unparse, asExport])('is set apart in other forms of file too: %#', async (write) => {
    const { rounds } = await verify(write(withColumn('kind', 'dice', 'wheel')), QUICK);
    expect(rounds).toEqual({ matched: 58, mismatched: 0, unchecked: 2 });
  });

  test('is not accused where it was refunded', async () => {
    const rows = roundsOf(dice, { each: 60 }).map((row, at) =>
      at === 9 ? { ...row, outcome: 0, status: 'refunded' } : { ...row, status: row.outcome < 50 ? 'won' : 'lost' },
    );
    expect((await check(rows)).rounds).toEqual({ matched: 59, mismatched: 0, unchecked: 1 });
  });

  test('is not accused where all that fail are of one variant, although most of those hold', async () => {
    const rows = roundsOf(dice, { each: 60 }).map((row, at) => ({ ...row, variant: at < 7 ? 'wide' : 'usual' }));
    const twice = altered(altered(rows, 4), 6);
    expect((await check(twice)).rounds).toEqual({ matched: 58, mismatched: 0, unchecked: 2 });
    expect((await check(altered(twice, 30))).rounds.mismatched).toBe(3);
  });

  test('keeps its doubt in a proof, which does not hold the column', async () => {
    const proof = writeProof(found(withColumn('kind', 'ordinary', 'curious')));
    expect(proof).not.toMatch(/ordinary|curious/);
    expect((await verify(proof)).rounds).toEqual({ matched: 58, mismatched: 0, unchecked: 2 });
  });

  test.each([
    ['its stake', withColumn('amount', 1, 500)],
    ['its currency', withColumn('currency', 'doge', 'btc')],
    ['its target', withColumn('target', 50, 2)],
    ['who won', withColumn('state', 'win', 'lose')],
    ['its id', withColumn('ref', 0, 0).map((row, at) => ({ ...row, ref: `r${at}` }))],
    [
      'a colour that follows from its result',
      changed(roundsOf(wheel, { each: 90 }), isOther, () => ({ outcome: 37 })).map((row) => ({
        ...row,
        shade: row.outcome === 37 ? 'green' : row.outcome > 18 ? 'red' : 'black',
      })),
    ],
  ])('is accused although %s differs', async (_, rows) => {
    expect((await check(rows)).rounds.mismatched).toBe(2);
  });
});

test.each([
  [1, 0],
  [false, true],
])('a board with %s for a mine is read as its places', async (mine, free) => {
  const rows = roundsOf(drawn(25, 20), { each: 40, more: { game: 'mines' } }).map((row, at) => {
    const mines = row.outcome.slice(0, at === 30 ? 20 : 4);
    return { ...row, outcome: many(25, (place) => (mines.includes(place + 1) ? mine : free)) };
  });
  expect((await check(rows)).verdict).toBe('reproduced');
  const moved = changed(
    rows,
    (at) => at === 9,
    ({ outcome }) => ({ outcome: [...outcome.slice(1), outcome[0]] }),
  );
  expect((await check(moved)).rounds.mismatched).toBe(1);
});
